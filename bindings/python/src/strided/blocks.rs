//! Cuts the arrays of a call into blocks of whole lines, each of which is a slice or fits a buffer.

use bytemuck::Pod;
use sortwire::{Error, Shape, Sorter};
use sortwire_host::Workers;

use super::{Buffer, View};

/// A block of this size stays in the L2 cache between its copy and its sort.
const BLOCK_BYTES: usize = 256 << 10;

/// So many lines fill a vector's lanes, and as columns they share cache lines. They stay together up
/// to `MAX_BLOCK_BYTES`.
const LINES: usize = 16;
const MAX_BLOCK_BYTES: usize = 2 << 20;

/// Smaller parts are not shared out, so that their blocks can use the same buffers.
const TASK_BYTES: usize = 4 * BLOCK_BYTES;

/// The offsets of at most so many segments are copied at a time.
const SEGMENTS: usize = 16 << 10;

/// The same lines of each array.
pub struct Block<'a, 'b, const N: usize> {
    /// It has the shape of the first array.
    pub sorter: Sorter<Shape<'b>>,
    pub workers: Workers,
    pub parts: [Part<'a, 'b>; N],
}

pub struct Part<'a, 'b> {
    view: View<'a>,
    buffer: &'b mut Buffer,
    workers: Workers,
}

impl Part<'_, '_> {
    pub fn line_len(&self) -> usize {
        self.view.shape()[1]
    }

    pub fn read<T: Pod>(&mut self) -> &[T] {
        self.view.read(self.buffer, self.workers)
    }

    pub fn write<T: Pod>(&mut self, fill: impl FnOnce(&mut [T]) -> Outcome) -> Outcome {
        self.view.write(self.buffer, self.workers, fill)
    }

    /// Has `change` work on the keys of `source`, which may be this part itself, and keeps the result.
    pub fn update<T: Pod>(
        &mut self,
        source: &Self,
        change: impl FnOnce(&mut [T]) -> Outcome,
    ) -> Outcome {
        if source.view.is(&self.view) {
            return self.view.update(self.buffer, self.workers, change);
        }
        self.write(|keys| {
            source.view.copy_to(keys, source.workers);
            change(keys)
        })
    }

    /// Whether it can be read without a copy, while `other` is written.
    pub fn is_slice_apart_from(&self, other: &Self) -> bool {
        self.view.is_slice() && !self.view.is(&other.view)
    }
}

pub type Outcome = Result<(), Error>;
pub type Work<'w, const N: usize> = &'w (dyn Fn(Block<'_, '_, N>) -> Outcome + Sync);

/// What is done with each block, and by whom.
pub struct Job<'w, const N: usize> {
    pub sorter: Sorter,
    pub workers: Workers,
    pub work: Work<'w, N>,
}

impl<const N: usize> Job<'_, N> {
    /// For views that one [`Plan`](super::Plan) has arranged.
    pub fn on_lines(&self, views: [View<'_>; N]) -> Outcome {
        // The last is an output, and there may be any number of lines to put nothing in it for.
        if views[N - 1].len() == 0 { Ok(()) } else { self.lines(views, &mut buffers()) }
    }

    /// For views of one dimension. The `offsets` are checked before anything is changed.
    pub fn on_segments<O: sortwire::Offset + Into<i128> + Sync>(
        &self,
        views: [View<'_>; N],
        offsets: &[O],
    ) -> Outcome {
        self.sorter.segments(offsets).line_count(views[0].len())?;
        self.segments(views, 0, offsets, &mut buffers())
    }

    fn lines(&self, views: [View<'_>; N], buffers: &mut [Buffer; N]) -> Outcome {
        let (shape, bytes) = (views[0].shape(), largest(&views));
        let lines = shape[0] * shape[2];
        let limit = if lines <= LINES { MAX_BLOCK_BYTES } else { BLOCK_BYTES };
        // The few results of long lines are no reason to copy those.
        let needs_little = |view: &View<'_>| view.is_slice() || view.bytes() <= limit;
        if lines <= 1 || views.iter().all(needs_little) {
            return self.run(self.sorter.axis(&shape, 1), views, buffers);
        }
        // The outermost dimension that tells lines apart, by its number among those.
        let dim = |view: &View<'_>, other: usize| {
            if other < view.line.start { other } else { other + view.line.len() }
        };
        let len = |other: usize| views[0].dims[dim(&views[0], other)].len;
        let other = (0..).find(|&other| len(other) > 1).expect("several lines");
        let half = len(other) / 2;
        let half = if half > LINES { half.next_multiple_of(LINES) } else { half };
        let (front, back) = split(views, |view| (dim(view, other), half));
        self.both(
            bytes,
            buffers,
            |buffers| self.lines(front, buffers),
            |buffers| self.lines(back, buffers),
        )
    }

    /// The views begin at key number `start`.
    fn segments<O: Copy + Into<i128> + Sync>(
        &self,
        views: [View<'_>; N],
        start: usize,
        offsets: &[O],
        buffers: &mut [Buffer; N],
    ) -> Outcome {
        let within = |&offset: &O| (offset.into() as usize).wrapping_sub(start);
        let bytes = largest(&views);
        let fits = offsets.len() <= 2 || bytes <= BLOCK_BYTES || views.iter().all(View::is_slice);
        if fits && offsets.len() <= SEGMENTS {
            // A copy is also out of other threads' reach, as the library needs offsets to be.
            let offsets = Vec::from_iter(offsets.iter().map(within));
            return self.run(self.sorter.segments(&offsets), views, buffers);
        }
        let middle = offsets.len() / 2;
        let keys = within(&offsets[middle]);
        let (front, back) = split(views, |_| (0, keys));
        self.both(
            bytes,
            buffers,
            |buffers| self.segments(front, start, &offsets[..=middle], buffers),
            |buffers| self.segments(back, start + keys, &offsets[middle..], buffers),
        )
    }

    fn both(
        &self,
        bytes: usize,
        own: &mut [Buffer; N],
        front: impl FnOnce(&mut [Buffer; N]) -> Outcome + Send,
        back: impl FnOnce(&mut [Buffer; N]) -> Outcome + Send,
    ) -> Outcome {
        if self.workers == Workers::One || bytes <= TASK_BYTES {
            return front(own).and_then(|()| back(own));
        }
        let outcomes = rayon::join(|| front(&mut buffers()), || back(&mut buffers()));
        outcomes.0.and(outcomes.1)
    }

    fn run(
        &self,
        sorter: Sorter<Shape<'_>>,
        views: [View<'_>; N],
        buffers: &mut [Buffer; N],
    ) -> Outcome {
        let (mut buffers, workers) = (buffers.iter_mut(), self.workers);
        let parts =
            views.map(|view| Part { view, buffer: buffers.next().expect("one each"), workers });
        (self.work)(Block { sorter, workers, parts })
    }
}

fn buffers<const N: usize>() -> [Buffer; N] {
    std::array::from_fn(|_| Buffer::default())
}

fn largest(views: &[View<'_>]) -> usize {
    views.iter().map(View::bytes).max().unwrap_or(0)
}

/// `place` gives a view's dimension, and where to cut that.
fn split<'a, const N: usize>(
    views: [View<'a>; N],
    place: impl Fn(&View<'a>) -> (usize, usize),
) -> ([View<'a>; N], [View<'a>; N]) {
    let halves = views.map(|view| {
        let (dim, at) = place(&view);
        view.split(dim, at)
    });
    (halves.each_ref().map(|(front, _)| front.clone()), halves.map(|(_, back)| back))
}
