fn main() {
    // `include_dir!` embeds the kernels, but cannot tell cargo to watch for new ones.
    println!("cargo::rerun-if-changed=../../kernels");
}
