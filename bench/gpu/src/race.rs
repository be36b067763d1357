//! Checks the contenders of each row, and then times them in turns.

use std::time::Duration;

use crate::remote::{Fault, Remote};
use crate::tables::{self, Figure, Library, Scale, Table};
use crate::{Result, device, report};

pub struct Outcome {
    /// The median. A table of checks has none, and of the faulty only a wrong peer has one.
    pub micros: Option<f64>,
    pub fault: Option<Fault>,
}

struct Race {
    scale: Scale,
    /// How long an answer may take.
    patience: Duration,
    /// The peers that have timed out, and are not waited for again.
    hung: Vec<Library>,
}

/// A contender in one row.
struct Runner {
    remote: Remote,
    is_peer: bool,
    wrong: Option<Fault>,
    times: Vec<f64>,
}

type Lane = std::result::Result<Runner, Fault>;

pub fn run(scale: Scale, pattern: &str) -> Result<()> {
    let tables = tables::all(scale).into_iter().enumerate();
    let tables = Vec::from_iter(tables.filter(|it| !it.1.matching(pattern).is_empty()));
    if tables.is_empty() {
        return Err(format!("no case on wgpu matches \"{pattern}\"").into());
    }
    let adapter = device::adapter()?;
    let is_software = adapter.get_info().device_type == wgpu::DeviceType::Cpu;
    report::adapter(&adapter, is_software);
    let patience = Duration::from_secs(if is_software { 600 } else { 60 });
    let mut race = Race { scale, patience, hung: Vec::new() };
    let mut faults = 0;
    for (number, mut table) in tables {
        if is_software {
            table.rows.iter_mut().for_each(|row| row.aim = None);
        }
        faults += race.table(number, &table, pattern)?;
    }
    if is_software {
        println!("\n{}", report::SOFTWARE);
    }
    match faults {
        0 => Ok(()),
        _ => Err(format!("sortwire was wrong or failed in {faults} cases on wgpu").into()),
    }
}

impl Race {
    /// Prints the table, and returns the number of sortwire's faults.
    fn table(&mut self, number: usize, table: &Table, pattern: &str) -> Result<usize> {
        report::heading(table);
        let mut lanes = Vec::from_iter(table.columns.iter().map(|_| Err(Fault::Failed)));
        let mut faults = 0;
        for (at, row) in table.matching(pattern) {
            for (column, lane) in lanes.iter_mut().enumerate() {
                let library = table.columns[column].1;
                if self.hung.contains(&library) {
                    *lane = Err(Fault::TimedOut);
                } else if lane.is_err() {
                    let remote = Remote::start(self.scale, number, column)?;
                    let is_peer = library != Library::Sortwire;
                    *lane = Ok(Runner { remote, is_peer, wrong: None, times: Vec::new() });
                }
            }
            let outcomes = self.row(at, table.figure != Figure::Checked, &mut lanes);
            report::row(table, row, &outcomes);
            for (&(_, library), outcome) in table.columns.iter().zip(&outcomes) {
                match (library, &outcome.fault) {
                    (Library::Sortwire, Some(_)) => faults += 1,
                    (peer, Some(Fault::TimedOut)) => self.hung.push(peer),
                    _ => {}
                }
            }
        }
        Ok(faults)
    }

    fn row(&self, at: usize, is_timed: bool, lanes: &mut [Lane]) -> Vec<Outcome> {
        // They compile side by side. From then on, one at a time has the GPU.
        each(lanes.iter_mut(), |it| it.remote.send(&format!("enter {at}")));
        each(lanes.iter_mut(), |it| it.remote.receive(self.patience).map(drop));
        each(lanes.iter_mut(), |it| match self.ask(it, "check")? {
            fault if fault.is_empty() => Ok(()),
            fault if it.is_peer => {
                it.wrong = Some(Fault::Wrong(fault));
                Ok(())
            }
            fault => Err(Fault::Wrong(fault)),
        });
        if is_timed {
            each(lanes.iter_mut(), |it| self.ask(it, "warm").map(drop));
        }
        for round in 0..if is_timed { self.scale.pick(8, 2) } else { 0 } {
            let (last, first) = lanes.split_at_mut(round % lanes.len());
            each(first.iter_mut().chain(last), |it| {
                let answer = self.ask(it, &format!("time {round}"))?;
                // The first round is the warm-up.
                for time in answer.split(' ').filter(|_| round > 0) {
                    it.times.push(time.parse().map_err(|_| Fault::Failed)?);
                }
                Ok(())
            });
        }
        let outcome = |lane: &mut Lane| match lane {
            Ok(runner) => Outcome {
                micros: median(std::mem::take(&mut runner.times)),
                fault: runner.wrong.take(),
            },
            Err(fault) => Outcome { micros: None, fault: Some(fault.clone()) },
        };
        lanes.iter_mut().map(outcome).collect()
    }

    fn ask(&self, runner: &mut Runner, request: &str) -> std::result::Result<String, Fault> {
        runner.remote.send(request)?;
        runner.remote.receive(self.patience)
    }
}

/// Takes a step with each contender that is still running. A fault ends its process.
fn each<'a>(
    lanes: impl Iterator<Item = &'a mut Lane>,
    step: impl Fn(&mut Runner) -> std::result::Result<(), Fault>,
) {
    for lane in lanes {
        if let Ok(Err(fault)) = lane.as_mut().map(&step) {
            *lane = Err(fault);
        }
    }
}

fn median(mut times: Vec<f64>) -> Option<f64> {
    times.sort_by(f64::total_cmp);
    times.get(times.len() / 2).copied()
}
