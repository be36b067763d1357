//! The process that runs one column of a table. It answers each line that it reads with one line.
//!
//! | Request | Answer |
//! |---|---|
//! | `enter ROW` | Empty, once the row's kernels are compiled |
//! | `check` | Empty, or what is wrong with the result |
//! | `warm` | Empty, once the device has been busy for a while |
//! | `time SEED` | The microseconds of several sorts |

use std::io::stdin;

use fastrand::Rng;

use crate::case::Case;
use crate::entry::{Entry, STRIDE};
use crate::tables::{self, Library, Scale};
use crate::{Result, device, device19, oracle};

pub fn serve(scale: Scale, table: usize, column: usize) -> Result<()> {
    let table = tables::all(scale).swap_remove(table);
    let cases = Vec::from_iter(table.rows.iter().map(|row| row.cases[column]));
    match table.columns[column].1 {
        Library::Sortwire => {
            let gpu = device::open()?;
            answer(scale, &cases, |case| device::sortwire::enter(&gpu, case))
        }
        Library::Lampshade => {
            let gpu = device::open()?;
            answer(scale, &cases, |case| device::lampshade::enter(&gpu, case))
        }
        Library::WgpuSort => {
            // Some drivers do not survive being unloaded, so the first instance stays.
            let adapter = device::adapter()?;
            let info = adapter.get_info();
            let gpu = device19::open(&info.name)?;
            let enter = |case| device19::wgpu_sort::enter(&gpu, info.subgroup_min_size, case);
            answer(scale, &cases, enter)
        }
    }
}

fn answer<'a>(
    scale: Scale,
    cases: &[Case],
    enter: impl Fn(Case) -> Result<Box<dyn Entry + 'a>>,
) -> Result<()> {
    let mut current = None;
    for request in stdin().lines() {
        let request = request?;
        let answer = match (request.split_once(' '), &mut current) {
            (Some(("enter", row)), _) => {
                let case = cases[row.parse::<usize>()?];
                current = Some((case, enter(case)?));
                String::new()
            }
            (None, Some((case, entry))) if request == "check" => {
                oracle::examine(*case, |keys, values| entry.sort(keys, values))?.unwrap_or_default()
            }
            (None, Some((_, entry))) if request == "warm" => {
                entry.warm_up()?;
                String::new()
            }
            (Some(("time", seed)), Some((case, entry))) => {
                let len = case.used() + STRIDE * (scale.pick(16, 2) - 1);
                let pool =
                    oracle::random_keys(case.key_type, len, &mut Rng::with_seed(seed.parse()?));
                let times = entry.time(&pool, case.used())?;
                Vec::from_iter(times.iter().map(f64::to_string)).join(" ")
            }
            _ => return Err(format!("cannot answer \"{request}\"").into()),
        };
        println!("{answer}");
    }
    Ok(())
}
