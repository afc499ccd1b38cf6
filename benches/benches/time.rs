//! Criterion times every kernel under every strategy.

use std::path::Path;

use dictlab::{Error, Lab, Strategy, Target};

fn main() -> Result<(), Error> {
    let lab = Lab::with_worker(env!("CARGO_BIN_EXE_bench-worker"));
    dictlab::bench::kernels(&lab, &Target::in_folder(Path::new("../kernels"))?, &Strategy::all());
    Ok(())
}
