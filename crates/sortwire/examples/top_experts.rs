//! Sends each token to the 8 of 256 experts that score it highest, as a mixture of experts does.

use sortwire::{Error, Sorter};

const TOKENS: usize = 1000;
const EXPERTS: usize = 256;
const CHOSEN: usize = 8;

fn main() -> Result<(), Error> {
    // A row of scores for each token.
    let mut rng = fastrand::Rng::with_seed(1);
    let scores: Vec<f32> = (0..TOKENS * EXPERTS).map(|_| rng.f32()).collect();

    let top = Sorter::new().rows(EXPERTS).top_k(&scores, CHOSEN)?;

    // The results have a row for each token too, with the best expert first.
    for (token, row) in scores.chunks(EXPERTS).enumerate() {
        let experts = &top.indices[token * CHOSEN..][..CHOSEN];
        let best = &top.values[token * CHOSEN..][..CHOSEN];
        if token < 3 {
            println!("token {token} goes to experts {experts:?}\n  with scores {best:.3?}");
        }

        let mut ranking: Vec<usize> = (0..EXPERTS).collect();
        ranking.sort_by(|&a, &b| row[b].total_cmp(&row[a]));
        assert_eq!(experts, &ranking[..CHOSEN]);
        assert!(experts.iter().zip(best).all(|(&expert, &score)| row[expert] == score));
    }
    Ok(())
}
