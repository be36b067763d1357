//! Compiles `src/ffi.cc` and links the peers that `install-peers` put in `SORTWIRE_PEERS`.

fn main() {
    println!("cargo::rerun-if-changed=src/ffi.cc");
    println!("cargo::rerun-if-env-changed=SORTWIRE_PEERS");
    // Clippy links nothing, so it works without the peers.
    let Ok(peers) = std::env::var("SORTWIRE_PEERS") else { return };

    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .opt_level(3)
        .flag("-fno-plt")
        .include(format!("{peers}/vqsort/include"))
        .file("src/ffi.cc")
        .compile("ffi");
    for peer in ["vqsort", "djbsort"] {
        println!("cargo::rustc-link-search=native={peers}/{peer}/lib");
        println!("cargo::rustc-link-arg=-Wl,-rpath,{peers}/{peer}/lib");
    }
    for library in ["hwy_contrib", "hwy", "djbsort"] {
        println!("cargo::rustc-link-lib=dylib={library}");
    }
}
