/// The ends of each type's range, and each kind of float with both signs. Every key that could be
/// taken for padding is here.
const EDGES: [u32; 9] = [
    0,
    1,
    0x3f80_0000,
    0x7f7f_ffff,
    0x7f80_0000,
    0x7f80_0001,
    0x7fc0_0000,
    0x7fc0_0001,
    0x7fff_ffff,
];

#[derive(Clone, Copy, Debug)]
pub enum Pattern {
    Edges,
    Random,
    /// Random keys with a few edges among them.
    Mixed,
    /// Zeros of both signs, which all tie as floats.
    Zeros,
    /// NaNs of both signs, among them the highest rank of each direction.
    Nans,
    Ascending,
    Descending,
    /// A period that lines up with the threads.
    Periodic,
    /// Stretches that are dense in one run and sparse in the next.
    Clustered,
}

impl Pattern {
    pub const ALL: [Self; 9] = [
        Self::Edges,
        Self::Random,
        Self::Mixed,
        Self::Zeros,
        Self::Nans,
        Self::Ascending,
        Self::Descending,
        Self::Periodic,
        Self::Clustered,
    ];

    pub fn keys(self, len: usize, seed: u64) -> Vec<u32> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let key = |i: u32| {
            let (sign, edge) = (rng.u32(..2) << 31, EDGES[rng.usize(..EDGES.len())]);
            match self {
                Self::Edges => sign | edge,
                Self::Mixed if rng.u8(..8) == 0 => sign | edge,
                Self::Random | Self::Mixed => rng.u32(..),
                Self::Zeros => sign,
                Self::Nans => sign | [0x7f80_0001, 0x7fff_ffff][rng.usize(..2)],
                Self::Ascending => i / 2,
                Self::Descending => len as u32 - i,
                Self::Periodic => i % 64,
                Self::Clustered => {
                    (i / 300).wrapping_mul(0x9e37_79b9) ^ rng.u32(..) >> (i / 300 % 16)
                }
            }
        };
        (0..len as u32).map(key).collect()
    }
}
