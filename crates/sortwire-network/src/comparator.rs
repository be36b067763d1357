/// Joins two wires and puts their keys in order. It may point either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Comparator {
    /// The wire that receives the smaller key.
    pub min: usize,
    /// The wire that receives the larger key.
    pub max: usize,
}

impl Comparator {
    /// The comparator that leaves the smaller key on wire `min` and the larger on wire `max`.
    pub const fn new(min: usize, max: usize) -> Self {
        Self { min, max }
    }
}
