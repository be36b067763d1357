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
        self.interpolate(Layout::whole(keys.len()), keys, &[0.5], &mut median);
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
    /// Each of the `quantiles` of each line, by NumPy's default linear method: first all lines'
    /// results for the first quantile, then those for the second. The order setting plays no part.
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
        let (layout, len) = self.check_quantiles(keys, quantiles)?;
        let mut results = vec![K::Real::zeroed(); len];
        self.interpolate(layout, keys, quantiles, &mut results);
        Ok(results)
    }

    /// [`quantiles`](Self::quantiles) into a slice that has an item for each quantile and line.
    pub fn quantiles_into<K: Key>(
        &self,
        keys: &[K],
        quantiles: &[f64],
        results: &mut [K::Real],
    ) -> Result<(), Error> {
        let (layout, len) = self.check_quantiles(keys, quantiles)?;
        Error::check_len("results", len, results.len())?;
        self.interpolate(layout, keys, quantiles, results);
        Ok(())
    }

    /// Returns the layout of the keys, and the length of the results.
    fn check_quantiles<K: Key>(
        &self,
        keys: &[K],
        quantiles: &[f64],
    ) -> Result<(Layout<'_>, usize), Error> {
        let layout = self.shape.layout(keys.len())?;
        match quantiles.iter().find(|quantile| !(0.0..=1.0).contains(*quantile)) {
            Some(&quantile) => Err(Error::Quantile(quantile)),
            None => Ok((layout, result_len::<K::Real>(layout, quantiles.len())?)),
        }
    }

    fn interpolate<K: Key>(
        &self,
        layout: Layout<'_>,
        keys: &[K],
        quantiles: &[f64],
        results: &mut [K::Real],
    ) {
        if !results.is_empty() {
            let results = Layout::of_axis(1, quantiles.len(), layout.lines.count()).write(results);
            let keys = layout.read(bytemuck::cast_slice(keys));
            quantile::quantiles::<K>(keys, quantiles, self.skip_nan, results, &self.machine);
        }
    }
}
