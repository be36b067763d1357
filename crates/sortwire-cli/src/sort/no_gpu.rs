//! `--device gpu` in a build without the feature `gpu`.

use anyhow::{Result, bail};
use sortwire::{Order, TopK};

use super::lines::Lines;
use crate::adapters::NO_SUPPORT;

/// It has no values, so the compiler drops every path that needs one.
#[derive(Debug)]
pub enum Gpu {}

impl Gpu {
    pub fn open() -> Result<Self> {
        bail!("cannot use --device gpu: {NO_SUPPORT}")
    }

    pub fn sort<K>(&self, _: &mut [K], _: &Lines, _: Order) -> Result<()> {
        match *self {}
    }

    pub fn argsort<K>(&self, _: &[K], _: &Lines, _: Order) -> Result<Vec<usize>> {
        match *self {}
    }

    pub fn top_k<K>(&self, _: &[K], _: &Lines, _: Order, _: usize) -> Result<TopK<K>> {
        match *self {}
    }
}
