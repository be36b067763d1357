//! The operations that put only some keys in their places.

use std::borrow::Cow;

use bytemuck::cast_slice_mut;

use super::Sorter;
use crate::batch::Layout;
use crate::engine::Engine;
use crate::error::Error;
use crate::key::Key;
use crate::ops::sort::Goal;
use crate::shape::AnyShape;

/// Fewer keys are sorted outright, which takes less time than to start a selection.
const SELECT_FROM: usize = 192;

impl<S: AnyShape> Sorter<S> {
    /// Puts at place `n` of each line the key that a sort would put there, with the keys that sort
    /// before it in front and the others behind. Their order there is unspecified.
    ///
    /// # Errors
    ///
    /// Also if a line has no place `n`.
    #[inline]
    pub fn select_nth<K: Key>(&self, keys: &mut [K], n: usize) -> Result<(), Error> {
        self.select(self.check_places(keys.len(), &[n])?, keys, &[n]);
        Ok(())
    }

    /// [`select_nth`](Self::select_nth) for all of the `places` at once, which may come in any order.
    ///
    /// ```
    /// let mut keys = [50, 10, 40, 20, 30];
    /// sortwire::Sorter::new().partition(&mut keys, &[3, 0])?;
    /// assert_eq!([keys[0], keys[3], keys[4]], [10, 40, 50]);
    /// # Ok::<(), sortwire::Error>(())
    /// ```
    pub fn partition<K: Key>(&self, keys: &mut [K], places: &[usize]) -> Result<(), Error> {
        let layout = self.check_places(keys.len(), places)?;
        if !places.is_empty() {
            self.select(layout, keys, &rising(places));
        }
        Ok(())
    }

    /// The indices that would [`partition`](Self::partition) each line. At each of the `places` stands
    /// the index that [`argsort`](crate::argsort()) has there.
    pub fn argpartition<K: Key>(&self, keys: &[K], places: &[usize]) -> Result<Vec<usize>, Error> {
        let mut indices = vec![0; keys.len()];
        self.argpartition_into(keys, places, &mut indices)?;
        Ok(indices)
    }

    /// [`argpartition`](Self::argpartition) into a slice that is as long as the keys.
    pub fn argpartition_into<K: Key>(
        &self,
        keys: &[K],
        places: &[usize],
        indices: &mut [usize],
    ) -> Result<(), Error> {
        let layout = self.check_places(keys.len(), places)?;
        Error::check_len("indices", keys.len(), indices.len())?;
        let places = rising(if places.is_empty() { &[0] } else { places });
        self.argsort_lines(layout, keys, Some(&places), indices);
        Ok(())
    }

    #[inline]
    fn check_places(&self, len: usize, places: &[usize]) -> Result<Layout<'_>, Error> {
        let layout = self.shape.layout(len)?;
        if let Some(&n) = places.iter().max()
            && let Some((line, len)) = layout.lines.find_shorter(n.saturating_add(1))
        {
            return Err(Error::Nth { n, line, len });
        }
        Ok(layout)
    }

    #[inline]
    fn select<K: Key>(&self, layout: Layout<'_>, keys: &mut [K], places: &[usize]) {
        let (keys, map) = (cast_slice_mut(keys), self.map::<K>());
        if layout.is_whole(keys.len()) && keys.len() < SELECT_FROM {
            K::Lane::sort(keys, map, &self.machine);
        } else if layout.is_whole(keys.len()) {
            K::Lane::select(keys, places, map, &self.machine);
        } else {
            K::Lane::sort_lines(
                (layout.write(keys), None),
                Goal::Places(places),
                map,
                &self.machine,
            );
        }
    }
}

fn rising(places: &[usize]) -> Cow<'_, [usize]> {
    let mut places = Cow::from(places);
    if !places.is_sorted() {
        crate::sort(places.to_mut());
    }
    places
}
