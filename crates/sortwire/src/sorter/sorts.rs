//! The operations that put keys in order.

use bytemuck::{cast_slice, cast_slice_mut};

use super::{Sorter, write_indices};
use crate::batch::{Layout, Opaque};
use crate::engine::Engine;
use crate::error::Error;
use crate::key::Key;
use crate::ops::pairs;
use crate::ops::sort::Goal;
use crate::shape::{AnyShape, Sealed, Shape};

/// One line of up to so many keys would notice the time that a batch takes to set up.
const MAX_UNCHUNKED: usize = 4096;

impl Sorter {
    /// See [`sort`](crate::sort).
    #[inline(always)]
    pub fn sort<K: Key>(&self, keys: &mut [K]) {
        let (keys, map) = (cast_slice_mut(keys), self.map::<K>());
        if self.goal == Goal::Sorted {
            K::Lane::sort(keys, map, &self.machine);
        } else {
            K::Lane::sort_lines(
                (Layout::whole(keys.len()).write(keys), None),
                self.goal,
                map,
                &self.machine,
            );
        }
    }

    /// See [`argsort`](crate::argsort()). Ties keep their order also when descending.
    #[must_use]
    pub fn argsort<K: Key>(&self, keys: &[K]) -> Vec<usize> {
        // Asking for zeroed memory takes longer than the argsort of a few keys.
        let mut indices =
            if keys.len() <= 128 { Vec::from_iter(0..keys.len()) } else { vec![0; keys.len()] };
        self.argsort_lines(Layout::whole(keys.len()), keys, None, &mut indices);
        indices
    }

    /// See [`sort_by_key`](crate::sort_by_key).
    pub fn sort_by_key<T, K: Key>(&self, items: &mut [T], mut key: impl FnMut(&T) -> K) {
        let keys = items.iter().map(|item| bytemuck::cast(key(item))).collect();
        pairs::sort_by_keys(items, keys, self.map::<K>(), &self.machine);
    }

    /// Merges two slices that are sorted in this direction. The result is that of sorting both.
    ///
    /// ```
    /// let merged = sortwire::Sorter::new().merge(&[1, 4, 9], &[2, 4])?;
    /// assert_eq!(merged, [1, 2, 4, 4, 9]);
    /// # Ok::<(), sortwire::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If one is not sorted. Zeros of either sign may come in any order, and so may NaNs, but that
    /// takes as long as a sort.
    pub fn merge<K: Key>(&self, a: &[K], b: &[K]) -> Result<Vec<K>, Error> {
        let mut merged = vec![K::zeroed(); a.len() + b.len()];
        self.merge_into(a, b, &mut merged)?;
        Ok(merged)
    }

    /// [`merge`](Self::merge) into a slice that is as long as both.
    pub fn merge_into<K: Key>(&self, a: &[K], b: &[K], merged: &mut [K]) -> Result<(), Error> {
        Error::check_len("merged", a.len() + b.len(), merged.len())?;
        let (a, b) = (cast_slice(a), cast_slice(b));
        K::Lane::merge(a, b, cast_slice_mut(merged), self.map::<K>(), &self.machine)
    }
}

impl Sorter<Shape<'_>> {
    /// Sorts each line in place.
    pub fn sort<K: Key>(&self, keys: &mut [K]) -> Result<(), Error> {
        let keys = self.shape.layout(keys.len())?.write(cast_slice_mut(keys));
        K::Lane::sort_lines((keys, None), self.goal, self.map::<K>(), &self.machine);
        Ok(())
    }

    /// The indices that sort each line, stably. They are laid out like the keys, and count from the
    /// start of their line.
    pub fn argsort<K: Key>(&self, keys: &[K]) -> Result<Vec<usize>, Error> {
        let layout = self.shape.layout(keys.len())?;
        let mut indices = vec![0; keys.len()];
        self.argsort_lines(layout, keys, None, &mut indices);
        Ok(indices)
    }

    /// [`sort_by_key`](crate::sort_by_key) on each line. If `key` panics, some lines may be sorted.
    pub fn sort_by_key<T: Send, K: Key>(
        &self,
        items: &mut [T],
        key: impl Fn(&T) -> K + Sync,
    ) -> Result<(), Error> {
        let items = self.shape.layout(items.len())?.write(items);
        let lane = |item: &T| bytemuck::cast(key(item));
        pairs::sort_by_key(items, lane, self.map::<K>(), &self.machine);
        Ok(())
    }
}

impl<S: AnyShape> Sorter<S> {
    /// `sort` into a slice that is as long as the keys. For many lines, that is faster than a copy and
    /// then a sort.
    #[inline]
    pub fn sort_into<K: Key>(&self, keys: &[K], sorted: &mut [K]) -> Result<(), Error> {
        let layout = self.shape.layout(keys.len())?;
        Error::check_len("sorted", keys.len(), sorted.len())?;
        let (keys, sorted) = (cast_slice(keys), cast_slice_mut(sorted));
        if layout.is_whole(keys.len()) && keys.len() <= MAX_UNCHUNKED && self.goal == Goal::Sorted {
            sorted.copy_from_slice(keys);
            K::Lane::sort(sorted, self.map::<K>(), &self.machine);
            return Ok(());
        }
        for range in layout.outside(keys.len()) {
            sorted[range.clone()].copy_from_slice(&keys[range]);
        }
        let job = (layout.write(sorted), Some(layout.read(keys)));
        K::Lane::sort_lines(job, self.goal, self.map::<K>(), &self.machine);
        Ok(())
    }

    /// `argsort` into a slice that is as long as the keys.
    pub fn argsort_into<K: Key>(&self, keys: &[K], indices: &mut [usize]) -> Result<(), Error> {
        let layout = self.shape.layout(keys.len())?;
        Error::check_len("indices", keys.len(), indices.len())?;
        self.argsort_lines(layout, keys, None, indices);
        Ok(())
    }

    /// Sorts each line of `keys`, and moves each value along with its key. It is stable, with the
    /// ties of [`argsort`](crate::argsort()).
    ///
    /// ```
    /// let (mut depths, mut names) = ([2.5, 0.5, 2.5], ['a', 'b', 'c']);
    /// sortwire::Sorter::new().descending().sort_pairs(&mut depths, &mut names)?;
    /// assert_eq!(names, ['a', 'c', 'b']);
    /// # Ok::<(), sortwire::Error>(())
    /// ```
    pub fn sort_pairs<K: Key, V: Copy>(
        &self,
        keys: &mut [K],
        values: &mut [V],
    ) -> Result<(), Error> {
        let layout = self.shape.layout(keys.len())?;
        Error::check_len("values", keys.len(), values.len())?;
        let (keys, values) =
            (layout.write(cast_slice_mut(keys)), layout.write(Opaque::from_mut(values)));
        pairs::sort_pairs(keys, values, self.map::<K>(), &self.machine);
        Ok(())
    }

    #[inline]
    pub(super) fn argsort_lines<K: Key>(
        &self,
        layout: Layout<'_>,
        keys: &[K],
        places: Option<&[usize]>,
        indices: &mut [usize],
    ) {
        write_indices(indices, |indices| {
            let (keys, map) = (cast_slice(keys), self.map::<K>());
            if layout.is_whole(keys.len()) && places.is_none() {
                K::Lane::argsort_line(keys, indices, map, &self.machine);
            } else {
                K::Lane::argsort(
                    layout.read(keys),
                    layout.write(indices),
                    places,
                    map,
                    &self.machine,
                );
                layout.outside(keys.len()).into_iter().for_each(|range| indices[range].fill(0));
            }
        });
    }
}
