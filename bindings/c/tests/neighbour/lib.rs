//! Another Rust library in the same program, with a standard library of its own.

#[unsafe(no_mangle)]
pub extern "C" fn neighbour_catches_a_panic() -> bool {
    std::panic::catch_unwind(|| panic!("the neighbour's panic")).is_err()
}
