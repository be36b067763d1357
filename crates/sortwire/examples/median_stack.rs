//! Removes a satellite's trail from a stack of images, by taking the median of each pixel.

use sortwire::{Error, Sorter};

const WIDTH: usize = 12;
const HEIGHT: usize = 5;
const FRAMES: usize = 11;
const PIXELS: usize = WIDTH * HEIGHT;

fn main() -> Result<(), Error> {
    let mut sky = [0.0_f32; PIXELS];
    for star in [3, 20, 37, 58] {
        sky[star] = 5.0;
    }

    // The frames lie one after another, so each is a row of a matrix and each pixel a column.
    let mut stack = sky.repeat(FRAMES);
    for (number, frame) in stack.chunks_mut(PIXELS).enumerate() {
        frame[number % HEIGHT * WIDTH..][..WIDTH].fill(9.0); // The trail.
        frame[number * 7 % PIXELS] = f32::NAN; // A pixel that was not read.
    }

    let median = Sorter::new().columns(PIXELS).skip_nan().median(&stack)?;

    show("One frame (* star, = trail, ? missing):", &stack[2 * PIXELS..][..PIXELS]);
    show(&format!("The median of {FRAMES} frames:"), &median);
    assert_eq!(median, sky);
    Ok(())
}

fn show(title: &str, image: &[f32]) {
    let symbol = |&brightness: &f32| match brightness {
        9.0.. => '=',
        1.0.. => '*',
        0.0.. => '.',
        _ => '?',
    };
    println!("{title}");
    for row in image.chunks(WIDTH) {
        println!("  {}", row.iter().map(symbol).collect::<String>());
    }
}
