//! Every operation on every shape.

use sortwire_gpu::Operation::{Argsort, Pairs, Sort, TopK, UnstablePairs};
use sortwire_gpu::Shape::Whole;

use crate::common::{cases, rows};
use crate::device::{BEST, PLAIN, check_all};

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn short_lines() {
    for gpu in [&PLAIN, &BEST] {
        let operations = [Sort, Pairs, UnstablePairs, Argsort, TopK(3)];
        check_all(gpu, &cases(&operations, &[rows(70, 33), Whole(100)], 0));
    }
}
