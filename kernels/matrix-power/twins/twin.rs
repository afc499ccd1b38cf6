//! `dynamic` hides its instances from the optimiser, as a module boundary would.

use std::fmt;
use std::hint::black_box;

const PRIME: i64 = 1_000_000_007;

trait Ring<T> {
    fn plus(&self, a: T, b: T) -> T;
    fn times(&self, a: T, b: T) -> T;
}

#[derive(Clone, Copy)]
pub struct Modular(i64);

impl fmt::Display for Modular {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Modular {}", self.0)
    }
}

struct Modulars;

impl Ring<Modular> for Modulars {
    fn plus(&self, a: Modular, b: Modular) -> Modular {
        Modular((a.0 + b.0) % PRIME)
    }
    fn times(&self, a: Modular, b: Modular) -> Modular {
        Modular((a.0 * b.0) % PRIME)
    }
}

struct Matrices<'a, R: ?Sized>(&'a R);

impl<T: Copy, R: Ring<T> + ?Sized> Ring<[T; 4]> for Matrices<'_, R> {
    fn plus(&self, x: [T; 4], y: [T; 4]) -> [T; 4] {
        std::array::from_fn(|index| self.0.plus(x[index], y[index]))
    }
    fn times(&self, [a, b, c, d]: [T; 4], [e, f, g, h]: [T; 4]) -> [T; 4] {
        let dot = |p, q, r, s| self.0.plus(self.0.times(p, q), self.0.times(r, s));
        [dot(a, e, b, g), dot(a, f, b, h), dot(c, e, d, g), dot(c, f, d, h)]
    }
}

/// By squaring, for an exponent of 1 or more.
fn power<T: Copy, R: Ring<T> + ?Sized>(ring: &R, mut base: T, mut exponent: i64) -> T {
    let mut product = None;
    loop {
        if exponent % 2 == 1 {
            let so_far = product.map_or(base, |product| ring.times(base, product));
            if exponent == 1 {
                return so_far;
            }
            product = Some(so_far);
        }
        base = ring.times(base, base);
        exponent /= 2;
    }
}

fn kernel<R: Ring<[Modular; 4]> + ?Sized>(matrices: &R, size: i64) -> Modular {
    let step = [1, 1, 1, 0].map(Modular);
    (1..=size).fold(Modular(0), |total, k| Modulars.plus(total, power(matrices, step, k)[1]))
}

pub fn generic(size: i64) -> Modular {
    kernel(&Matrices(&Modulars), size)
}

pub fn dynamic(size: i64) -> Modular {
    let matrices = Matrices(black_box(&Modulars as &dyn Ring<Modular>));
    kernel(black_box(&matrices as &dyn Ring<[Modular; 4]>), size)
}
