//! Ranks players by score, with ties that fall the same way on every machine.

use sortwire::{Isa, Sorter};

fn main() {
    let players = ["Ada", "Ben", "Cai", "Dee", "Eli", "Fay"];
    let scores = [7.5, 9.0, f32::NAN, 7.5, 9.0, 7.5];

    // Equal scores keep their order, and a missing one comes last.
    let ranking = Sorter::new().descending().argsort(&scores);

    for (place, &player) in (1..).zip(&ranking) {
        println!("{place}. {} {:.1}", players[player], scores[player]);
    }
    assert_eq!(ranking, [1, 4, 0, 3, 5, 2]);

    // Another CPU would use another instruction set.
    for isa in Isa::available() {
        assert_eq!(Sorter::new().descending().isa(isa).argsort(&scores), ranking);
        println!("The same ranking with {isa}.");
    }
}
