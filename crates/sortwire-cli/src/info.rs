//! `sortwire info`

use std::io::{self, Write};

use anyhow::Result;
use sortwire::Isa;

use crate::{adapters, threads};

pub fn run(isa: Isa) -> Result<()> {
    let available: Vec<String> = Isa::available().map(|isa| isa.to_string()).collect();
    let mut out = io::stdout().lock();
    writeln!(out, "version:          {}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "instruction set:  {isa}")?;
    writeln!(out, "available:        {}", available.join(", "))?;
    writeln!(out, "threads:          {}", threads::available())?;
    for line in adapters::describe() {
        writeln!(out, "gpu:              {line}")?;
    }
    Ok(())
}
