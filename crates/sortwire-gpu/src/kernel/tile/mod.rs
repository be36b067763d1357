//! The kernel of a [`Tile`]: load, network, store.

mod comparators;
mod network;

use network::{Writer, thread_part};

use super::ranks::{PADDING, has_ties, sorting_rank};
use super::{Body, emit, plus, runs};
use crate::plan::Stream;
use crate::plan::layout::Layout;
use crate::plan::runs::Runs;
use crate::plan::tile::{Step, Tile};
use crate::{Job, Operation, Plan, Role};

pub fn body(plan: &Plan, tile: Tile, to: Stream) -> Body {
    let job = plan.job;
    let runs = plan.stages[0].result(job);
    let steps = tile.steps(runs.span);
    let has_shuffles = steps.iter().any(|step| matches!(step, Step::Shuffle { .. }));
    let mut functions = vec![comparators::order(job.operation)];
    functions.extend(has_shuffles.then(|| comparators::meet(job.operation)));

    let mut writer = Writer::new(tile, job.operation.words(), plan.limits.shared_words());
    runs::open_turns(&mut writer.code, plan);
    let kernel = Kernel { job, tile, runs };
    kernel.load(&mut writer);
    for step in steps {
        writer.step(step);
    }
    writer.step(Step::Move(tile.striped()));
    kernel.store(&mut writer.code, to);
    emit!(writer.code, "}}");

    let shared = vec![("tile", writer.shared_words())];
    let syncs_buffers = stores_over_source(job, to);
    Body { code: writer.code, functions, shared, has_shuffles, syncs_buffers, has_tally: false }
}

/// Whether a thread may overwrite what another has yet to fetch.
fn stores_over_source(job: Job, to: Stream) -> bool {
    job.operation == Operation::Pairs && to.payload == Some(Role::Values)
}

struct Kernel {
    job: Job,
    tile: Tile,
    runs: Runs,
}

/// The place of one register in a layout, apart from the thread's share.
struct Place {
    row: u32,
    column: u32,
    /// The tests that it holds a key, of which there may be none.
    tests: Vec<String>,
}

impl Place {
    fn guard(&self, statements: &str) -> String {
        match &self.tests[..] {
            [] => statements.into(),
            [test] => format!("if ({test}) {{ {statements} }}"),
            tests => format!("if (({})) {{ {statements} }}", tests.join(") & (")),
        }
    }
}

impl Kernel {
    /// Declares the thread's `{name}_row` and `{name}_column` in a layout, and returns each
    /// register's place. Only the first `kept` columns count.
    fn places(&self, code: &mut String, name: &str, layout: &Layout, kept: u32) -> Vec<Place> {
        let (bits, mask) = (self.tile.run_bits, (1 << self.tile.run_bits) - 1);
        emit!(
            code,
            "let {name}_place = {};
             let {name}_row = {name}_place >> {bits}u;
             let {name}_column = {name}_place & {mask}u;",
            thread_part(layout)
        );
        let has_rows = self.tile.bits > bits;
        if has_rows {
            emit!(code, "let {name}_rows = rows - min(rows, {name}_row);");
        }
        emit!(
            code,
            "let {name}_columns = min(len, {kept}u) - min(min(len, {kept}u), {name}_column);"
        );

        // Every run has so many columns, and a thread's part of a column is at most this.
        let shortest = runs::shortest(self.job, self.runs.span);
        let furthest = mask & !layout.register_part(self.tile.registers() - 1);
        let place = |register| {
            let part = layout.register_part(register);
            let (row, column) = (part >> bits, part & mask);
            let may_be_past = column + furthest >= shortest.min(kept);
            let tests = [
                has_rows.then(|| format!("{row}u < {name}_rows")),
                may_be_past.then(|| format!("{column}u < {name}_columns")),
            ];
            Place { row, column, tests: tests.into_iter().flatten().collect() }
        };
        (0..self.tile.registers()).map(place).collect()
    }

    /// Leaves ranks in the home layout, with their values or, if stable, their columns.
    fn load(&self, writer: &mut Writer) {
        let (job, tile, width) = (self.job, self.tile, self.job.width());
        let has_values = job.operation == Operation::UnstablePairs;
        // Without indices to tell it from the highest key, padding has to begin at the end.
        let direct = tile.striped_by_run().filter(|_| !has_values);
        let layout = direct.clone().unwrap_or(tile.striped());
        let code = &mut writer.code;
        let places = self.places(code, "in", &layout, self.runs.span);
        emit!(code, "address in_at = source + in_row * {width}u + in_column;");
        for (r, place) in places.iter().enumerate() {
            let at = plus("in_at", place.row * width + place.column);
            let (declare, load) = match has_values {
                true => (format!(" var v{r} = 0u;"), format!(" v{r} = values[{at}];")),
                false => Default::default(),
            };
            let load = place.guard(&format!("k{r} = keys[{at}];{load}"));
            emit!(code, "var k{r} = {PADDING};{declare} {load}");
        }
        for r in 0..tile.registers() {
            emit!(code, "k{r} = {};", sorting_rank(job, &format!("k{r}")));
        }

        if direct.is_some() {
            writer.layout = tile.home();
        } else {
            writer.change(tile.home(), if has_values { &['k', 'v'] } else { &['k'] });
        }
        if job.operation.is_stable() {
            let (layout, mask) = (direct.unwrap_or(tile.home()), (1 << tile.run_bits) - 1);
            emit!(writer.code, "let column = ({}) & {mask}u;", thread_part(&layout));
            for r in 0..tile.registers() {
                emit!(
                    writer.code,
                    "var v{r} = {};",
                    plus("column", layout.register_part(r) & mask)
                );
            }
        }
    }

    /// Writes the runs from the striped layout.
    fn store(&self, code: &mut String, to: Stream) {
        let (job, width, entries) = (self.job, self.job.width(), self.runs.entries());
        let places = self.places(code, "out", &self.tile.striped(), self.runs.len());

        // A stable sort has moved columns, and fetches by them what it left behind. They are clamped
        // in case a driver's shuffles are wrong.
        let restores_keys = has_ties(job) && job.operation != Operation::Argsort;
        let fetches_values = job.operation == Operation::Pairs;
        if restores_keys || fetches_values {
            emit!(code, "let out_source = source + out_row * {width}u;");
            for (r, place) in places.iter().enumerate() {
                let at = plus(&format!("out_source + min(v{r}, len - 1u)"), place.row * width);
                let fetches = [
                    restores_keys.then(|| {
                        format!("if (last_tie(k{r}) != k{r}) {{ k{r} = rank_of(keys[{at}]); }}")
                    }),
                    fetches_values.then(|| format!("v{r} = values[{at}];")),
                ];
                let fetches: Vec<String> = fetches.into_iter().flatten().collect();
                emit!(code, "{}", place.guard(&fetches.join(" ")));
            }
        }
        if stores_over_source(job, to) {
            emit!(code, "sync_buffers();");
        }

        emit!(code, "address out_at = sink + out_row * {entries}u + out_column;");
        for (r, place) in places.iter().enumerate() {
            let at = plus("out_at", place.row * entries + place.column);
            let payload = match job.operation {
                Operation::Argsort | Operation::TopK(_) => format!("start + v{r}"),
                _ => format!("v{r}"),
            };
            emit!(code, "{}", place.guard(&runs::store(to, &at, &format!("k{r}"), &payload)));
        }
    }
}
