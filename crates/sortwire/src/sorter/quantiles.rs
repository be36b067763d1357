use bytemuck::Zeroable;

use super::{Sorter, result_len};
use crate::batch::Layout;
use crate::error::Error;
use crate::key::Key;
use crate::ops::quantile;
use crate::shape::{AnyShape, Shape};

impl Sorter {
    /// See [`median`](crate::median).
    #[must_use]
    pub fn median<K: Key>(&self, keys: &[K]) -> K::Real {
        let mut median = [K::Real::zeroed()];
        self.interpolate(Layout::whole(keys.len()), keys, &[0.5], &mut median, K::between);
        median[0]
    }
}

impl Sorter<Shape<'_>> {
    /// The median of each line, which is its [quantile](Self::quantiles) 0.5.
    pub fn median<K: Key>(&self, keys: &[K]) -> Result<Vec<K::Real>, Error> {
        self.quantiles(keys, &[0.5])
    }
}

impl<S: AnyShape> Sorter<S> {
    /// Each of the `quantiles` of each line, by the [`method`](Self::method): first all lines' results
    /// for the first quantile, then those for the second. The order setting plays no part.
    ///
    /// A line with a NaN gives NaN, unless [`skip_nan`](Self::skip_nan) is set. So does a line with
    /// no numbers. Nothing overflows.
    ///
    /// ```
    /// let quartiles = sortwire::Sorter::new().quantiles(&[40, 10, 30, 20], &[0.25, 0.5, 0.75])?;
    /// assert_eq!(quartiles, [17.5, 25.0, 32.5]);
    /// # Ok::<(), sortwire::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Also if a quantile is not from 0 to 1.
    pub fn quantiles<K: Key>(&self, keys: &[K], quantiles: &[f64]) -> Result<Vec<K::Real>, Error> {
        let (layout, len) = self.check_quantiles::<K::Real>(keys.len(), quantiles)?;
        let mut results = vec![K::Real::zeroed(); len];
        self.interpolate(layout, keys, quantiles, &mut results, K::between);
        Ok(results)
    }

    /// [`quantiles`](Self::quantiles) into a slice that has an item for each quantile and line.
    pub fn quantiles_into<K: Key>(
        &self,
        keys: &[K],
        quantiles: &[f64],
        results: &mut [K::Real],
    ) -> Result<(), Error> {
        self.quantiles_with(keys, quantiles, results, K::between)
    }

    /// [`quantiles_into`](Self::quantiles_into) with your own interpolation, and so any type of result.
    ///
    /// `between` gets the two keys that a quantile lies between, and the weight of the higher. If the
    /// keys are the same, the weight is any from 0 to 1. A line that has no result gives two NaNs, or
    /// for integers two of the largest value with a NaN for their weight.
    ///
    /// ```
    /// use sortwire::{Method, Sorter};
    ///
    /// let (keys, mut exact) = ([u64::MAX, 7, u64::MAX - 1], [0]);
    /// Sorter::new().method(Method::Lower).quantiles_with(&keys, &[0.6], &mut exact, |key, _, _| key)?;
    /// assert_eq!(exact, [u64::MAX - 1]);
    /// # Ok::<(), sortwire::Error>(())
    /// ```
    pub fn quantiles_with<K: Key, R: Send>(
        &self,
        keys: &[K],
        quantiles: &[f64],
        results: &mut [R],
        between: impl Fn(K, K, f64) -> R + Sync,
    ) -> Result<(), Error> {
        let (layout, len) = self.check_quantiles::<R>(keys.len(), quantiles)?;
        Error::check_len("results", len, results.len())?;
        self.interpolate(layout, keys, quantiles, results, between);
        Ok(())
    }

    /// Returns the layout of `len` keys, and the length of the results.
    fn check_quantiles<R>(
        &self,
        len: usize,
        quantiles: &[f64],
    ) -> Result<(Layout<'_>, usize), Error> {
        let layout = self.shape.layout(len)?;
        match quantiles.iter().find(|quantile| !(0.0..=1.0).contains(*quantile)) {
            Some(&quantile) => Err(Error::Quantile(quantile)),
            None => Ok((layout, result_len::<R>(layout, quantiles.len())?)),
        }
    }

    fn interpolate<K: Key, R: Send>(
        &self,
        layout: Layout<'_>,
        keys: &[K],
        quantiles: &[f64],
        results: &mut [R],
        between: impl Fn(K, K, f64) -> R + Sync,
    ) {
        if !results.is_empty() {
            let results = Layout::of_axis(1, quantiles.len(), layout.lines.count()).write(results);
            let keys = layout.read(bytemuck::cast_slice(keys));
            quantile::quantiles(keys, (quantiles, self.rules), results, between, &self.machine);
        }
    }
}
