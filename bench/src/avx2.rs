//! Capping every party to AVX2. Only sortwire and vqsort would go beyond it.

use std::env;
use std::process::Command;

use crate::{Result, process};

const CAP_VARIABLE: &str = "SORTWIRE_ISA";
const CAP: &str = "avx2";

/// Whether sortwire is capped in this process, in which case vqsort must be too.
pub fn is_capped() -> bool {
    env::var(CAP_VARIABLE).is_ok_and(|cap| cap.eq_ignore_ascii_case(CAP))
}

/// Runs the AVX2 case with the same options in a child, since sortwire reads its cap only once.
pub fn run_in_child() -> Result<()> {
    let mut child = Command::new(env::current_exe()?);
    process::run(child.arg("--avx2-child").args(env::args_os().skip(1)).env(CAP_VARIABLE, CAP))
}
