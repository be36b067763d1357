//! The caller's buffers, and the checks on them.

use std::ops::Range;

use wgpu::{Buffer, BufferSlice, BufferUsages};

use crate::{Binding, Error, Role};

/// The buffers for a [`Sorter`](crate::Sorter). Each needs the usage `STORAGE`, and may be longer
/// than the job needs. A slice begins at a multiple of `min_storage_buffer_offset_alignment`.
#[derive(Clone, Debug)]
pub struct Buffers<'a>(Vec<(Role, BufferSlice<'a>)>);

/// The bytes of a buffer that a binding takes.
#[derive(Clone)]
pub struct Bound<'a> {
    pub binding: Binding,
    pub buffer: &'a Buffer,
    pub range: Range<u64>,
}

impl<'a> Buffers<'a> {
    /// Begins with the keys.
    pub fn keys(keys: BufferSlice<'a>) -> Self {
        Self(Vec::new()).with(Role::Keys, keys)
    }

    /// Adds the values of a pair sort.
    #[must_use]
    pub fn values(self, values: BufferSlice<'a>) -> Self {
        self.with(Role::Values, values)
    }

    /// Adds room for the indices of argsort or top-k.
    #[must_use]
    pub fn indices(self, indices: BufferSlice<'a>) -> Self {
        self.with(Role::Indices, indices)
    }

    /// Adds room for the keys that top-k finds.
    #[must_use]
    pub fn top(self, top: BufferSlice<'a>) -> Self {
        self.with(Role::Top, top)
    }

    /// Adds the count of a [counted](crate::Job::counted) job: the `u32` at the start of the slice.
    /// That may be at any multiple of 4, as in `draw_args.slice(4..)` for the instance count of an
    /// indirect draw. This buffer needs `STORAGE` too.
    #[must_use]
    pub fn counter(self, counter: BufferSlice<'a>) -> Self {
        self.with(Role::Counter, counter)
    }

    pub(super) fn with(mut self, role: Role, slice: BufferSlice<'a>) -> Self {
        self.0.retain(|given| given.0 != role);
        self.0.push((role, slice));
        self
    }

    /// Checks the buffers against the bindings, and returns the range of each.
    pub(super) fn fit(
        &self,
        bindings: &[Binding],
        alignment: u64,
    ) -> Result<Vec<Bound<'a>>, Error> {
        let is_unused = |role: &Role| bindings.iter().all(|binding| binding.role != *role);
        if let Some(role) = self.0.iter().map(|given| given.0).find(is_unused) {
            return Err(Error::UnusedBuffer(role));
        }
        let mut all: Vec<Bound<'a>> = Vec::new();
        for &binding in bindings {
            let next = self.fit_one(binding, alignment)?;
            if let Some(earlier) = all.iter().find(|earlier| earlier.clashes_with(&next)) {
                return Err(Error::SharedBuffer(earlier.binding.role, binding.role));
            }
            all.push(next);
        }
        Ok(all)
    }

    fn fit_one(&self, binding: Binding, alignment: u64) -> Result<Bound<'a>, Error> {
        let Binding { role, bytes: needs, .. } = binding;
        let given = self.0.iter().find(|given| given.0 == role);
        let slice = given.ok_or(Error::MissingBuffer(role))?.1;
        let (buffer, offset, found) = (slice.buffer(), slice.offset(), slice.size());
        // The counter is bound from an aligned offset, and the kernels read its last word.
        let range = offset - offset % alignment..offset + needs;
        let alignment = if role == Role::Counter { 4 } else { alignment };
        if !buffer.usage().contains(BufferUsages::STORAGE) {
            Err(Error::Usage(role))
        } else if found < needs {
            Err(Error::BufferTooSmall { role, needs, found })
        } else if !offset.is_multiple_of(alignment) {
            Err(Error::Offset { role, offset, alignment })
        } else {
            Ok(Bound { binding, buffer, range })
        }
    }
}

impl Bound<'_> {
    /// wgpu does not let a dispatch bind one buffer both for reading only and for writing.
    fn clashes_with(&self, other: &Self) -> bool {
        let overlap = self.range.start < other.range.end && other.range.start < self.range.end;
        let written = (self.binding.is_written, other.binding.is_written);
        self.buffer == other.buffer && (written.0 != written.1 || written.0 && overlap)
    }
}
