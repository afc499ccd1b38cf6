//! gungraun hands its benchmarks to a separate program, which is usually installed by hand. Here the
//! benchmark starts itself in that role, so the runner is only a development dependency and `cargo build`
//! never compiles it.

fn main() {
    println!("cargo::rustc-env=GUNGRAUN_RUNNER=/proc/self/exe");
    println!("cargo::rerun-if-changed=build.rs");
}
