//! `dynamic` hides its instance from the optimiser, as a module boundary would.

use std::hint::black_box;

trait Num<T> {
    fn less(&self, a: T, b: T) -> bool;
    fn plus(&self, a: T, b: T) -> T;
    fn minus(&self, a: T, b: T) -> T;
    fn literal(&self, value: i64) -> T;
}

struct Int;

impl Num<i64> for Int {
    fn less(&self, a: i64, b: i64) -> bool {
        a < b
    }
    fn plus(&self, a: i64, b: i64) -> i64 {
        a.wrapping_add(b)
    }
    fn minus(&self, a: i64, b: i64) -> i64 {
        a.wrapping_sub(b)
    }
    fn literal(&self, value: i64) -> i64 {
        value
    }
}

fn fibonacci<T: Copy, N: Num<T> + ?Sized>(num: &N, n: T) -> T {
    let (one, two) = (num.literal(1), num.literal(2));
    if num.less(n, two) {
        n
    } else {
        num.plus(fibonacci(num, num.minus(n, one)), fibonacci(num, num.minus(n, two)))
    }
}

fn kernel<N: Num<i64> + ?Sized>(num: &N, size: i64) -> i64 {
    (1..=size).map(|k| fibonacci(num, k % 16)).sum()
}

pub fn generic(size: i64) -> i64 {
    kernel(&Int, size)
}

pub fn dynamic(size: i64) -> i64 {
    kernel(black_box(&Int as &dyn Num<i64>), size)
}
