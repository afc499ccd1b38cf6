//! `dynamic` hides its instance from the optimiser, as a module boundary would.

use std::hint::black_box;

trait Num<T> {
    fn equal(&self, a: T, b: T) -> bool;
    fn minus(&self, a: T, b: T) -> T;
    fn times(&self, a: T, b: T) -> T;
    fn literal(&self, value: i64) -> T;
}

struct Int;

impl Num<i64> for Int {
    fn equal(&self, a: i64, b: i64) -> bool {
        a == b
    }
    fn minus(&self, a: i64, b: i64) -> i64 {
        a.wrapping_sub(b)
    }
    fn times(&self, a: i64, b: i64) -> i64 {
        a.wrapping_mul(b)
    }
    fn literal(&self, value: i64) -> i64 {
        value
    }
}

fn factorial<T: Copy, N: Num<T> + ?Sized>(num: &N, n: T) -> T {
    fn go<T: Copy, N: Num<T> + ?Sized>(num: &N, zero: T, one: T, n: T) -> T {
        if num.equal(n, zero) { one } else { num.times(n, go(num, zero, one, num.minus(n, one))) }
    }
    go(num, num.literal(0), num.literal(1), n)
}

fn kernel<N: Num<i64> + ?Sized>(num: &N, mut left: i64) -> i64 {
    let mut total = 0_i64;
    while left > 0 {
        let run = 1 + (left - 1) % 20;
        total = total.wrapping_add(factorial(num, run));
        left -= run;
    }
    total
}

pub fn generic(size: i64) -> i64 {
    kernel(&Int, size)
}

pub fn dynamic(size: i64) -> i64 {
    kernel(black_box(&Int as &dyn Num<i64>), size)
}
