//! Checks each operation on one input, line by line against the plain reference.

use std::any::type_name;
use std::cell::OnceCell;
use std::fmt::Debug;
use std::ops::DerefMut;

use bytemuck::{Pod, bytes_of};
use fastrand::Rng;
use sortwire::{Error, Isa, Order, Sorter};

use super::layout::{Layout, Line, shaped};
use super::quantile::Quantile;
use super::{Reference, argsorted, from_bits, pick, same_bits, sorted};

/// What a test may change about the calls into the library.
pub trait Surroundings {
    /// A copy of `contents` for the library to read or write.
    fn buffer<T: Pod>(&self, contents: &[T]) -> impl DerefMut<Target = [T]> + use<Self, T> {
        contents.to_vec()
    }

    fn call<R>(&self, call: impl FnOnce() -> R) -> R {
        call()
    }
}

pub struct Ordinary;

impl Surroundings for Ordinary {}

pub struct Case<'a, K, S = Ordinary> {
    keys: &'a [K],
    layout: &'a Layout,
    order: Order,
    /// Chooses whatever the caller leaves open.
    seed: u64,
    surroundings: S,
    lines: Vec<Line>,
    sorted: OnceCell<Vec<K>>,
    sources: OnceCell<Vec<usize>>,
}

impl<'a, K: Reference> Case<'a, K> {
    pub fn new(keys: &'a [K], layout: &'a Layout, order: Order, seed: u64) -> Self {
        Self::within(Ordinary, keys, layout, order, seed)
    }
}

impl<'a, K: Reference, S: Surroundings> Case<'a, K, S> {
    pub fn within(
        surroundings: S,
        keys: &'a [K],
        layout: &'a Layout,
        order: Order,
        seed: u64,
    ) -> Self {
        let (lines, sorted, sources) = (layout.lines(keys.len()), OnceCell::new(), OnceCell::new());
        Self { keys, layout, order, seed, surroundings, lines, sorted, sources }
    }

    pub fn check_all(&self) {
        self.check_comparisons();
        let rng = &mut Rng::with_seed(self.seed);
        let several = [rng.f64(), 1.0, 0.25, 0.0];
        self.check_quantiles(if rng.bool() { &[0.5] } else { &several }, rng.bool());
    }

    /// Checks the operations that do no arithmetic on keys.
    pub fn check_comparisons(&self) {
        self.check_sort();
        self.check_stable_sort();
        self.check_argsort();
        self.check_pairs();
        self.check_sort_by_key();
        let rng = &mut Rng::with_seed(self.seed);
        let shortest = self.lines.iter().map(|line| line.len).min().unwrap_or(0);
        // Log-uniform, since a small k has kernels of its own.
        self.check_top_k((shortest as f64).powf(rng.f64()).round() as usize);
        if shortest > 0 {
            let places = Vec::from_iter((0..rng.usize(1..4)).map(|_| rng.usize(..shortest)));
            self.check_partition(&places);
            self.check_argpartition(&places);
        }
    }

    pub fn check_sort(&self) {
        for call in self.calls("sort") {
            let mut keys = self.surroundings.buffer(self.keys);
            self.run(&call, || shaped!(self.layout, call.sorter, infallible sort(&mut keys)));
            call.assert_same("keys", &keys, self.sorted());
            let (keys, mut out) = (self.surroundings.buffer(self.keys), self.output(keys.len()));
            self.run(&call, || shaped!(self.layout, call.sorter, sort_into(&keys, &mut out)));
            call.assert_same("sorted copy", &out, self.sorted());
        }
    }

    pub fn check_stable_sort(&self) {
        let expected = pick(self.keys, self.sources());
        for call in self.calls("stable sort") {
            let (sorter, mut keys) = (call.sorter.stable(), self.surroundings.buffer(self.keys));
            let mut out = self.output(keys.len());
            self.run(&call, || shaped!(self.layout, sorter, sort_into(&keys, &mut out)));
            call.assert_same("sorted copy", &out, &expected);
            self.run(&call, || shaped!(self.layout, sorter, infallible sort(&mut keys)));
            call.assert_same("keys", &keys, &expected);
        }
    }

    pub fn check_argsort(&self) {
        let mut expected = vec![0; self.keys.len()];
        for line in &self.lines {
            line.write(&mut expected, &self.first_indices(*line, line.len));
        }
        let keys = self.surroundings.buffer(self.keys);
        for call in self.calls("argsort") {
            let mut indices = self.output(expected.len());
            self.run(&call, || {
                shaped!(self.layout, call.sorter, argsort_into(&keys, &mut indices))
            });
            call.assert_same("indices", &indices, &expected);
            if call.chosen {
                let indices = self
                    .run(&call, || shaped!(self.layout, call.sorter, infallible argsort(&keys)));
                call.assert_same("returned indices", &indices, &expected);
            }
        }
    }

    pub fn check_pairs(&self) {
        let places: Vec<u32> = (0..self.keys.len() as u32).collect();
        let expected = (pick(self.keys, self.sources()), pick(&places, self.sources()));
        for call in self.calls("sort_pairs") {
            let mut keys = self.surroundings.buffer(self.keys);
            let mut values = self.surroundings.buffer(&places);
            self.run(&call, || {
                shaped!(self.layout, call.sorter, sort_pairs(&mut keys, &mut values))
            });
            call.assert_same("keys", &keys, &expected.0);
            call.assert_same("values", &values, &expected.1);
        }
    }

    pub fn check_sort_by_key(&self) {
        let places: Vec<usize> = (0..self.keys.len()).collect();
        let keys = self.keys;
        let key = |&place: &usize| keys[place];
        for call in self.calls("sort_by_key") {
            let mut items = self.surroundings.buffer(&places);
            self.run(
                &call,
                || shaped!(self.layout, call.sorter, infallible sort_by_key(&mut items, key)),
            );
            call.assert_same("items", &items, self.sources());
        }
    }

    pub fn check_partition(&self, places: &[usize]) {
        for call in self.calls(&format!("partition({places:?})")) {
            let mut keys = self.surroundings.buffer(self.keys);
            self.run(&call, || match places {
                &[n] => shaped!(self.layout, call.sorter, select_nth(&mut keys, n)),
                _ => shaped!(self.layout, call.sorter, partition(&mut keys, places)),
            });
            for line in &self.lines {
                let expected = line.read(self.sorted());
                call.assert_divided(&line.read(&keys), &expected, places);
                line.write(&mut keys, &expected);
            }
            call.assert_same("keys outside the lines", &keys, self.sorted());
        }
    }

    pub fn check_argpartition(&self, places: &[usize]) {
        let keys = self.surroundings.buffer(self.keys);
        for call in self.calls(&format!("argpartition({places:?})")) {
            let mut indices = self.output(keys.len());
            self.run(&call, || {
                shaped!(self.layout, call.sorter, argpartition_into(&keys, places, &mut indices))
            });
            for &line in &self.lines {
                call.assert_divided(
                    &line.read(&indices),
                    &self.first_indices(line, line.len),
                    places,
                );
                line.write(&mut indices, &vec![0; line.len]);
            }
            call.assert_same("indices outside the lines", &indices, &vec![0; keys.len()]);
        }
    }

    pub fn check_top_k(&self, k: usize) {
        let len = self.lines.len() * k;
        let mut expected = (vec![K::zeroed(); len], vec![0; len]);
        for (number, &line) in self.lines.iter().enumerate() {
            let (step, indices) = (line.step, self.first_indices(line, k));
            let result = Line { start: number / step * k * step + number % step, step, len: k };
            result.write(&mut expected.0, &pick(&line.read(self.keys), &indices));
            result.write(&mut expected.1, &indices);
        }
        let keys = self.surroundings.buffer(self.keys);
        for call in self.calls(&format!("top_k({k})")) {
            let (mut values, mut indices) = (self.output(len), self.output(len));
            self.run(&call, || {
                shaped!(self.layout, call.sorter, top_k_into(&keys, k, &mut values, &mut indices))
            });
            call.assert_same("indices", &indices, &expected.1);
            call.assert_same("values", &values, &expected.0);
            if call.chosen {
                let top = self.run(&call, || shaped!(self.layout, call.sorter, top_k(&keys, k)));
                call.assert_same("returned indices", &top.indices, &expected.1);
                call.assert_same("returned values", &top.values, &expected.0);
            }
        }
    }

    pub fn check_quantiles(&self, qs: &[f64], skip_nan: bool) {
        let rising = |line: &Line| -> Vec<f64> {
            sorted(&line.read(self.keys), Order::Ascending).into_iter().map(K::to_f64).collect()
        };
        let lines: Vec<_> = self.lines.iter().map(rising).collect();
        let of_each_line = |&q| lines.iter().map(move |line| Quantile::of(line, q, skip_nan));
        let expected: Vec<Quantile> = qs.iter().flat_map(of_each_line).collect();
        let keys = self.surroundings.buffer(self.keys);
        let mut first = None;
        for call in self.calls(&format!("quantiles({qs:?}), skip_nan {skip_nan}")) {
            let sorter = if skip_nan { call.sorter.skip_nan() } else { call.sorter };
            let mut out = self.output::<K::Real>(expected.len());
            self.run(&call, || shaped!(self.layout, sorter, quantiles_into(&keys, qs, &mut out)));
            for (at, (&actual, expected)) in out.iter().zip(&expected).enumerate() {
                assert!(
                    expected.accepts(actual),
                    "{}: {actual:?} at {at} for {expected:?}",
                    call.name
                );
            }
            call.assert_same(
                "results, against the first call's,",
                &out,
                first.get_or_insert(out.to_vec()),
            );
            if call.chosen {
                let returned = self.run(&call, || match (qs, self.layout.apply(sorter)) {
                    ([0.5], None) => Ok(vec![sorter.median(&keys)]),
                    ([0.5], Some(sorter)) => sorter.median(&keys),
                    _ => shaped!(self.layout, sorter, quantiles(&keys, qs)),
                });
                call.assert_same("returned quantiles", &returned, &out);
            }
        }
    }

    /// Puts the keys before `middle` in order, and the rest, and merges the two.
    pub fn check_merge(&self, middle: usize) {
        let parts = [&self.keys[..middle], &self.keys[middle..]];
        let [a, b] = parts.map(|part| sorted(part, self.order));
        self.check_merge_of(&a, &b);
        // A stable sort leaves zeros and NaNs of either sign mixed, which takes another path.
        let mixed = parts.map(|part| pick(part, &argsorted(part, self.order)));
        if !same_bits(&mixed[0], &a) || !same_bits(&mixed[1], &b) {
            self.check_merge_of(&mixed[0], &b);
            self.check_merge_of(&a, &mixed[1]);
        }
    }

    fn check_merge_of(&self, a: &[K], b: &[K]) {
        let (a, b) = (self.surroundings.buffer(a), self.surroundings.buffer(b));
        for call in self.calls(&format!("merge of {} and {}", a.len(), b.len())) {
            let mut out = self.output(self.keys.len());
            self.run(&call, || call.sorter.merge_into(&a, &b, &mut out));
            call.assert_same("keys", &out, self.sorted());
            if call.chosen {
                let merged = self.run(&call, || call.sorter.merge(&a, &b));
                call.assert_same("returned keys", &merged, self.sorted());
            }
        }
    }

    /// For each place, the place whose key a stable sort brings there.
    pub fn sources(&self) -> &[usize] {
        self.sources.get_or_init(|| {
            let mut sources: Vec<usize> = (0..self.keys.len()).collect();
            for line in &self.lines {
                let indices = argsorted(&line.read(self.keys), self.order);
                let places = pick(&line.read(&sources), &indices);
                line.write(&mut sources, &places);
            }
            sources
        })
    }

    /// The start of the stable argsort of `line`.
    fn first_indices(&self, line: Line, len: usize) -> Vec<usize> {
        let sources = Line { len, ..line }.read(self.sources());
        sources.into_iter().map(|place| (place - line.start) / line.step).collect()
    }

    fn sorted(&self) -> &[K] {
        self.sorted.get_or_init(|| {
            let mut keys = self.keys.to_vec();
            for line in &self.lines {
                line.write(&mut keys, &sorted(&line.read(self.keys), self.order));
            }
            keys
        })
    }

    /// Not zeros, which would hide a result that was never written.
    fn output<T: Pod>(&self, len: usize) -> impl DerefMut<Target = [T]> {
        self.surroundings.buffer(&vec![from_bits(0x5a5a_5a5a_5a5a_5a5a); len])
    }

    fn run<R>(&self, call: &Call, work: impl FnOnce() -> Result<R, Error>) -> R {
        self.surroundings.call(work).unwrap_or_else(|error| panic!("{}: {error}", call.name))
    }

    pub fn calls(&self, operation: &str) -> Vec<Call> {
        let (len, key, layout) = (self.keys.len(), type_name::<K>(), self.layout);
        Call::all(&format!("{operation}, {layout}, {len} {key}"), self.order, self.seed)
    }
}

/// The settings for one call into the library.
pub struct Call {
    pub sorter: Sorter,
    /// All that is needed to repeat it.
    pub name: String,
    /// Set in one call of each list, which also tries the form that allocates its result.
    chosen: bool,
}

impl Call {
    /// Every instruction set on one thread, then one of them on the pool. Threads only divide
    /// the work, so the whole product would repeat the same kernels.
    fn all(input: &str, order: Order, seed: u64) -> Vec<Self> {
        let rng = &mut Rng::with_seed(!seed);
        let mut settings: Vec<_> = Isa::available().map(|isa| (isa, false)).collect();
        settings.push((settings[rng.usize(..settings.len())].0, true));
        let chosen = settings[rng.usize(..settings.len())];
        let call = |(isa, parallel)| {
            let sorter = Sorter::new().order(order).isa(isa);
            Self {
                sorter: if parallel { sorter.parallel() } else { sorter },
                name: format!("{input}, {order:?}, {isa}, parallel {parallel}, seed {seed}"),
                chosen: (isa, parallel) == chosen,
            }
        };
        settings.into_iter().map(call).collect()
    }

    /// The items at the `places` are those of `sorted`, and between them are the same in any order.
    #[track_caller]
    fn assert_divided<T: Pod>(&self, actual: &[T], sorted: &[T], places: &[usize]) {
        let mut cuts = Vec::from_iter(places.iter().flat_map(|&place| [place, place + 1]));
        cuts.extend([0, sorted.len()]);
        cuts.sort();
        for part in cuts.windows(2).map(|ends| ends[0]..ends[1]) {
            let same = fingerprint(&actual[part.clone()]) == fingerprint(&sorted[part.clone()]);
            assert!(same, "{}: wrong items at {part:?} of a line of {}", self.name, sorted.len());
        }
    }

    #[track_caller]
    pub fn assert_same<T: Pod + Debug>(&self, what: &str, actual: &[T], expected: &[T]) {
        if !same_bits(actual, expected) {
            let at = actual
                .iter()
                .zip(expected)
                .take_while(|(a, b)| bytes_of(*a) == bytes_of(*b))
                .count();
            // NaNs differ only in their bits.
            let show = |item: &T| format!("{item:?} ({:#x})", bits(item));
            let [actual, expected] = [actual, expected].map(|all| all.get(at).map(show));
            panic!("{}: {what} at {at}: {actual:?}, not {expected:?}", self.name);
        }
    }
}

fn bits<T: Pod>(item: &T) -> u64 {
    bytes_of(item).iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// The same for the same bit patterns in any order, and much cheaper than sorting them.
fn fingerprint<K: Pod>(keys: &[K]) -> u64 {
    keys.iter().fold(0, |sum, key| sum.wrapping_add(Rng::with_seed(bits(key)).u64(..)))
}
