//! The lab's worker, for the benchmarks: cargo builds for them only their own package's programs.

fn main() {
    dictlab_worker::main();
}
