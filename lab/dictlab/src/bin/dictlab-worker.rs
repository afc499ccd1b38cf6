//! Runs built code for `dictlab`, without loading LLVM.

fn main() {
    dictlab_worker::main();
}
