//! Answers the lab's requests for a Rust twin. `--cfg generic` or `--cfg dynamic` chooses the function.

#![allow(dead_code)]

mod twin;

use std::fmt::Display;
use std::hint::black_box;
use std::io::{Write, stdin, stdout};
use std::time::Instant;

#[cfg(dynamic)]
use twin::dynamic as kernel;
#[cfg(generic)]
use twin::generic as kernel;

/// The lab finds the twin's code by this name.
#[no_mangle]
#[inline(never)]
fn twin_entry(size: i64) -> impl Display {
    kernel(size)
}

fn reply(text: &str) {
    print!("ok {}\n{text}", text.len());
    stdout().flush().unwrap();
}

fn serve() {
    reply("");
    for line in stdin().lines() {
        let line = line.unwrap();
        let words: Vec<&str> = line.split(' ').collect();
        let (size, calls): (i64, u64) = (words[1].parse().unwrap(), words[2].parse().unwrap());
        if words[0] == "show" {
            reply(&format!("{}\n", twin_entry(size)));
        } else {
            let began = Instant::now();
            for _ in 0..calls {
                black_box(twin_entry(black_box(size)));
            }
            reply(&format!("{} - -", began.elapsed().as_nanos()));
        }
    }
}

fn main() {
    std::thread::Builder::new().stack_size(1 << 30).spawn(serve).unwrap().join().unwrap();
}
