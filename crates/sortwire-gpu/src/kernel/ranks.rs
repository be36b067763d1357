//! The map from the bits of a key to its *rank*, which sorts upward as an unsigned word.
//!
//! It is the map of the `sortwire` crate with the top bit inverted. No key meets a floating-point
//! instruction. In either direction, the ranks of floats go:
//!
//! ```text
//! 0    ..    ZERO  ZERO + 1    ..    NAN - 1  NAN .. MAX
//! infinity   the two zeros           infinity   NaNs
//! ```

use super::{Function, Type};
use crate::{Job, KeyType};

const SIGN: u32 = 1 << 31;
/// The number of NaNs of one sign.
const NANS: u32 = (1 << 23) - 1;
const ZERO: u32 = f32::INFINITY.to_bits();
const NAN: u32 = 2 * (ZERO + 1);

/// Whether a stable job ties keys whose bits differ.
pub fn has_ties(job: Job) -> bool {
    job.key_type == KeyType::F32 && job.operation.is_stable()
}

/// The rank by which a job orders the key `bits`.
pub fn sorting_rank(job: Job, bits: &str) -> String {
    if has_ties(job) { format!("first_tie(rank_of({bits}))") } else { format!("rank_of({bits})") }
}

/// The bits of the key with the highest rank, which fills the places that have no key.
pub const PADDING: &str = "key_of(0xffffffffu)";

pub fn functions(job: Job) -> Vec<Function> {
    let function = |comment, name, parameter, body| Function {
        comment,
        name,
        parameters: vec![(parameter, Type::Word)],
        returns: true,
        body,
    };
    let flip = if job.descending { u32::MAX } else { 0 };
    let xor = |word: &str, mask: u32| match mask {
        0 => word.to_owned(),
        _ => format!("{word} ^ {mask:#x}u"),
    };
    let (encode, decode) = if job.key_type == KeyType::F32 {
        // Fold the negatives, turn round if descending, and rotate the NaNs at the bottom to the top.
        let folded = xor(&format!("bits ^ ((0u - (bits >> 31u)) | {SIGN:#x}u)"), flip);
        let unrotated = xor(&format!("(rank + {NANS:#x}u)"), flip);
        (
            format!("return ({folded}) - {NANS:#x}u;"),
            format!(
                "let folded = {unrotated};
                 return folded ^ (((folded >> 31u) - 1u) | {SIGN:#x}u);"
            ),
        )
    } else {
        let mask = flip ^ if job.key_type == KeyType::I32 { SIGN } else { 0 };
        (format!("return {};", xor("bits", mask)), format!("return {};", xor("rank", mask)))
    };
    let mut functions = vec![
        function("A word that sorts upward, one for each key.", "rank_of", "bits", encode),
        function("The bits of the key with this rank.", "key_of", "rank", decode),
    ];
    if has_ties(job) {
        let second_zero = ZERO + 1;
        functions.extend([
            function(
                "The two zeros tie, and so do all NaNs. The lowest rank that ties with this one.",
                "first_tie",
                "rank",
                format!(
                    "return select(min(rank, {NAN:#x}u), {ZERO:#x}u, rank == {second_zero:#x}u);"
                ),
            ),
            function(
                "The highest rank that ties with this one.",
                "last_tie",
                "rank",
                format!(
                    "let number = select(rank, {second_zero:#x}u, rank == {ZERO:#x}u);
                     return select(number, 0xffffffffu, rank >= {NAN:#x}u);"
                ),
            ),
        ]);
    }
    functions
}
