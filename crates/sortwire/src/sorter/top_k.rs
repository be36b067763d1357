use bytemuck::{cast_slice, cast_slice_mut};

use super::{Sorter, result_len, write_indices};
use crate::batch::Layout;
use crate::engine::Engine;
use crate::error::Error;
use crate::key::{Key, KeyMap, Order};
use crate::shape::AnyShape;

/// The best `k` keys of each line, best first. Both lists are laid out like the keys, with lines of
/// `k`.
#[derive(Clone, Debug, PartialEq)]
pub struct TopK<K> {
    /// The keys, bit for bit.
    pub values: Vec<K>,
    /// Where each stands in its line.
    pub indices: Vec<usize>,
}

impl<S: AnyShape> Sorter<S> {
    /// The `k` largest keys of each line, or with [`ascending`](Self::ascending) the smallest.
    ///
    /// They are the first `k` of a stable argsort: ties go to the lower index, and a NaN is taken
    /// only when the numbers have run out.
    ///
    /// ```
    /// let top = sortwire::Sorter::new().rows(4).top_k(&[1, 9, 9, 9, 5, 0, 7, 2], 2)?;
    /// assert_eq!((top.values, top.indices), (vec![9, 9, 7, 5], vec![1, 2, 2, 0]));
    /// # Ok::<(), sortwire::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also if a line has fewer than `k` keys.
    pub fn top_k<K: Key>(&self, keys: &[K], k: usize) -> Result<TopK<K>, Error> {
        let (layout, len) = self.check_top_k(keys.len(), k)?;
        let mut top = TopK { values: vec![K::zeroed(); len], indices: vec![0; len] };
        self.pick(layout, keys, k, &mut top.values, &mut top.indices);
        Ok(top)
    }

    /// [`top_k`](Self::top_k) into slices that have `k` items for each line.
    pub fn top_k_into<K: Key>(
        &self,
        keys: &[K],
        k: usize,
        values: &mut [K],
        indices: &mut [usize],
    ) -> Result<(), Error> {
        let (layout, len) = self.check_top_k(keys.len(), k)?;
        Error::check_len("values", len, values.len())?;
        Error::check_len("indices", len, indices.len())?;
        self.pick(layout, keys, k, values, indices);
        Ok(())
    }

    /// Returns the layout of `len` keys, and the length of the results.
    fn check_top_k(&self, len: usize, k: usize) -> Result<(Layout<'_>, usize), Error> {
        let layout = self.shape.layout(len)?;
        match layout.lines.find_shorter(k) {
            Some((line, len)) => Err(Error::TopK { k, line, len }),
            None => Ok((layout, result_len::<u8>(layout, k)?)),
        }
    }

    fn pick<K: Key>(
        &self,
        layout: Layout<'_>,
        keys: &[K],
        k: usize,
        values: &mut [K],
        indices: &mut [usize],
    ) {
        if values.is_empty() {
            return;
        }
        let map = KeyMap::new(K::KIND, self.order.unwrap_or(Order::Descending));
        write_indices(indices, |indices| {
            let top = layout.with_len(k);
            let results = (top.write(cast_slice_mut(values)), top.write(indices));
            K::Lane::top_k(layout.read(cast_slice(keys)), results, map, &self.machine);
        });
    }
}
