//! Races sortwire-gpu against the other sorts for wgpu, and prints the CUDA kernels to be raced.

mod case;
mod cuda;
mod device;
mod device19;
mod entry;
mod oracle;
mod race;
mod remote;
mod report;
mod tables;
mod worker;

use std::process::ExitCode;

use tables::Scale;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "\
usage: race-wgpu [--quick] [--only PATTERN]  check, and then measure
       race-wgpu print-cuda FOLDER           write the CUDA kernels and their lists";

fn run(arguments: &[&str]) -> Result<()> {
    let (scale, arguments) = match arguments {
        ["--quick", rest @ ..] => (Scale::Quick, rest),
        _ => (Scale::Full, arguments),
    };
    match arguments {
        [] => race::run(scale, ""),
        ["--only", pattern] => race::run(scale, pattern),
        ["print-cuda", folder] => cuda::print(folder.as_ref()),
        ["examine-cuda", name] => cuda::examine(name),
        ["worker", table, column] => worker::serve(scale, table.parse()?, column.parse()?),
        _ => Err(USAGE.into()),
    }
}

fn main() -> ExitCode {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match run(&Vec::from_iter(arguments.iter().map(String::as_str))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}
