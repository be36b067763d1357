//! The output, which is Markdown.

use std::iter;

use crate::race::Outcome;
use crate::tables::{Aim, Figure, Library, Row, Table};

pub const SOFTWARE: &str = "**THIS IS A SOFTWARE ADAPTER. ITS TIMES SAY NOTHING ABOUT A GPU.**";

pub fn adapter(adapter: &wgpu::Adapter, is_software: bool) {
    let info = adapter.get_info();
    let is_tuned = lampshade::KeyValueSoaSorter::requirements(adapter).accelerated;
    println!("## wgpu on {}\n", info.name);
    if is_software {
        println!("{SOFTWARE}\n");
    }
    println!(
        "{:?}, {:?}, driver {} {}, subgroups of {} to {}. lampshade sorts pairs on its {} path.",
        info.device_type,
        info.backend,
        info.driver,
        info.driver_info,
        info.subgroup_min_size,
        info.subgroup_max_size,
        if is_tuned { "native" } else { "portable" },
    );
    let aims = if is_software { "" } else { " The aims are for an H100." };
    println!("Times are medians, in microseconds.{aims}");
}

fn line<'a>(cells: impl IntoIterator<Item = &'a str>) {
    println!("| {} |", Vec::from_iter(cells).join(" | "));
}

fn has_aims(table: &Table) -> bool {
    table.rows.iter().any(|row| row.aim.is_some())
}

pub fn heading(table: &Table) {
    let mut cells = vec!["Case"];
    cells.extend(table.columns.iter().map(|column| column.0));
    cells.extend(match table.figure {
        Figure::Checked => None,
        Figure::Lead => Some("Lead on the faster peer"),
        Figure::Growth => Some("Ratio"),
        Figure::Rate => Some("Gkeys/s"),
    });
    cells.extend(has_aims(table).then_some("Aim"));
    println!("\n### {}\n", table.title);
    line(cells.iter().copied());
    line(iter::repeat_n("---", cells.len()));
}

pub fn row(table: &Table, row: &Row, outcomes: &[Outcome]) {
    let mut cells = vec![row.label.clone()];
    cells.extend(outcomes.iter().map(|outcome| match (outcome.micros, &outcome.fault) {
        (Some(micros), None) => format!("{micros:.1}"),
        (Some(micros), Some(fault)) => format!("{micros:.1} ({fault})"),
        (None, None) => "right".into(),
        (None, Some(fault)) => fault.to_string(),
    }));
    let times = Vec::from_iter(outcomes.iter().map(|outcome| outcome.micros));
    let figure = figure(table, row, &times);
    if table.figure != Figure::Checked {
        let unit = if table.figure == Figure::Rate { "" } else { "x" };
        cells.push(figure.map_or(String::new(), |figure| format!("{figure:.2}{unit}")));
    }
    if has_aims(table) {
        cells.push(row.aim.map_or(String::new(), |aim| verdict(aim, figure.zip(times[0]))));
    }
    line(cells.iter().map(String::as_str));
}

fn figure(table: &Table, row: &Row, times: &[Option<f64>]) -> Option<f64> {
    let above = match table.figure {
        Figure::Checked => None,
        Figure::Lead => {
            let peers = iter::zip(&table.columns, times).filter(|it| it.0.1 != Library::Sortwire);
            // A peer without a time may be the faster one.
            peers.map(|it| *it.1).reduce(|a, b| Some(a?.min(b?)))?
        }
        Figure::Growth => times[1],
        Figure::Rate => Some(row.cases[0].used() as f64 / 1e3),
    };
    Some(above? / times[0]?)
}

/// The aim, and whether sortwire's figure and time meet it.
fn verdict(aim: Aim, measured: Option<(f64, f64)>) -> String {
    let text = match aim {
        Aim::AtLeast(least) => format!("{least}x"),
        Aim::AtMost(most) => format!("at most {most}x"),
        Aim::AheadWithin { micros } => format!("ahead, under {micros}"),
    };
    let is_met = measured.map(|(figure, time)| match aim {
        Aim::AtLeast(least) => figure >= least,
        Aim::AtMost(most) => figure <= most,
        Aim::AheadWithin { micros } => figure > 1.0 && time < micros,
    });
    format!("{text}: {}", is_met.map_or("not measured", |it| if it { "met" } else { "missed" }))
}
