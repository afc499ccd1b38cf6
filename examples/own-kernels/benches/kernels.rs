//! `cargo bench` times every kernel in `kernels/` under every strategy.

fn main() -> Result<(), dictlab::Error> {
    dictlab::bench::folder("kernels")
}
