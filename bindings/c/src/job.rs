//! Runs the work of a call whose arguments have been checked.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};

use sortwire::{Error, Isa};
use sortwire_host::Workers;

use crate::status::{Outcome, Status};

/// Runs `work` on so many `keys` with at most so many `threads`. No panic gets out.
#[inline]
pub fn run(
    keys: usize,
    threads: NonZero<usize>,
    work: impl FnOnce(Workers) -> Result<(), Error> + Send,
) -> Outcome {
    if !ISA_IS_KNOWN.load(Ordering::Relaxed) {
        check_isa()?;
    }
    Ok(sortwire_host::run(keys, Some(threads), work)??)
}

/// Spares a short sort the call to [`Isa::current`], whose first success is final.
static ISA_IS_KNOWN: AtomicBool = AtomicBool::new(false);

/// Left to the library, a bad `SORTWIRE_ISA` would be a panic, and for some lengths only.
#[cold]
fn check_isa() -> Outcome {
    Isa::current().map_err(|unknown| Status::ErrorIsa.because(unknown))?;
    ISA_IS_KNOWN.store(true, Ordering::Relaxed);
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No C program can cause such a panic at will.
    #[test]
    fn a_bug_becomes_a_status() {
        let outcome = run(0, NonZero::<usize>::MIN, |_| panic!("a bug"));
        assert_eq!(Status::of(outcome), Status::ErrorInternal);
    }
}
