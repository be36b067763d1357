//! Sorts a million short lists in one call: the neighbours of each node of a graph.

use sortwire::{Error, Sorter};

const NODES: u32 = 1_000_000;

fn main() -> Result<(), Error> {
    // All lists share one buffer, as in Arrow or a sparse matrix. List `i` goes from `offsets[i]`
    // to `offsets[i + 1]`, and may be empty.
    let mut rng = fastrand::Rng::with_seed(1);
    let (mut neighbours, mut offsets) = (Vec::new(), vec![0]);
    for _ in 0..NODES {
        let count = rng.usize(..8);
        neighbours.extend((0..count).map(|_| rng.u32(..NODES)));
        offsets.push(neighbours.len());
    }
    let unsorted = neighbours.clone();

    Sorter::new().segments(&offsets).sort(&mut neighbours)?;

    println!("Sorted {NODES} lists, with {} neighbours in all.", neighbours.len());
    for (node, ends) in offsets.windows(2).enumerate() {
        let (before, after) = (&unsorted[ends[0]..ends[1]], &neighbours[ends[0]..ends[1]]);
        if node < 4 {
            println!("node {node}: {before:?}\n     -> {after:?}");
        }

        let mut expected = before.to_vec();
        expected.sort_unstable();
        assert_eq!(after, expected);
    }
    Ok(())
}
