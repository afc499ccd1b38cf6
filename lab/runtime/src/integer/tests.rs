//! The services against num-bigint, with the heap under stress so that operands meet collections.

use num_bigint::{BigInt, Sign};
use num_integer::Integer as _;
use num_traits::{FromPrimitive, Zero};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::Config;
use crate::running::as_built_code;

fn under_stress(test: impl FnMut()) {
    as_built_code(Config { stress: true, ..Config::default() }, test);
}

fn ours(n: &BigInt) -> Integer {
    let (sign, digits) = n.to_u64_digits();
    Integer::build(sign == Sign::Minus, digits.len(), [], |out| out.copy_from_slice(&digits))
}

/// Also checks that the number is in its one permitted form.
fn theirs(n: Integer) -> BigInt {
    let parts = n.parts();
    let magnitude = parts.limbs().iter().rev().fold(BigInt::ZERO, |high, &limb| (high << 64) + limb);
    let value = if parts.negative { -magnitude } else { magnitude };
    assert_ne!(parts.limbs().last(), Some(&0));
    assert_eq!(n.small().is_some(), (-power(62)..power(62)).contains(&value), "{value}");
    value
}

fn power(exponent: usize) -> BigInt {
    BigInt::from(1) << exponent
}

/// Favours the limbs at which carries and tags change.
fn arbitrary(rng: &mut ChaCha8Rng) -> BigInt {
    let len = [0, 1, 1, 1, 1, 2, 2, 3, 8, 9, 17, 33, 70][rng.random_range(0..13)];
    let magnitude = (0..len).fold(BigInt::ZERO, |high, _| {
        let edges = [0, 1, (1 << 62) - 1, 1 << 62, (1 << 62) + 1, 1 << 63, u64::MAX];
        (high << 64) + edges.get(rng.random_range(0..10)).copied().unwrap_or_else(|| rng.random())
    });
    if rng.random() { -magnitude } else { magnitude }
}

#[test]
fn arithmetic_agrees_with_another_library() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    under_stress(|| {
        for _ in 0..5000 {
            let (a, b) = (arbitrary(&mut rng), arbitrary(&mut rng));
            let check =
                |name: &str, service: extern "C" fn(Integer, Integer) -> Integer, expected: BigInt| {
                    assert_eq!(theirs(service(ours(&a), ours(&b))), expected, "{name} {a} {b}");
                };
            check("add", add, &a + &b);
            check("sub", sub, &a - &b);
            check("mul", mul, &a * &b);
            check("gcd", gcd, a.gcd(&b));
            check("and", and, &a & &b);
            check("or", or, &a | &b);
            check("xor", xor, &a ^ &b);
            if !b.is_zero() {
                check("quot", quot, &a / &b);
                check("rem", rem, &a % &b);
                check("div", div, a.div_floor(&b));
                check("mod", modulo, a.mod_floor(&b));
            }
            let count = rng.random_range(0..200);
            assert_eq!(theirs(shift_left(ours(&a), count)), &a << count, "{a} << {count}");
            assert_eq!(theirs(shift_right(ours(&a), count)), &a >> count, "{a} >> {count}");
            assert_eq!(compare(ours(&a), ours(&b)), a.cmp(&b) as i64);
            assert_eq!(bit_length(ours(&a)) as u64, a.bits());
            assert_eq!(pop_count(ours(&a)), a.magnitude().count_ones());
        }
    });
}

/// The expected values are GHC 9.6.6's.
#[test]
fn conversion_to_floating_point_rounds_to_nearest() {
    under_stress(|| {
        let cases = [
            (power(62) + 1023, 4.611686018427389e18),
            (power(63) - 1, 9.223372036854776e18),
            (-power(63) - 2047, -9.223372036854778e18),
            (power(64) - 1, 1.8446744073709552e19),
            (power(100) + power(48) - 1, 1.2676506002282297e30),
            (power(200) + power(147), 1.6069380442589903e60),
            (power(200) + power(147) + 1, 1.6069380442589906e60),
            (power(1024) - power(970) - 1, f64::MAX),
            (power(1024) - 1, f64::INFINITY),
            (power(1024), f64::INFINITY),
        ];
        for (n, expected) in cases {
            assert_eq!(float::to_double(ours(&n)), expected, "{n}");
        }
        assert_eq!(float::to_float(ours(&(power(100) + power(76) + 1))), 1.2676508e30);
        assert_eq!(float::to_float(ours(&power(128))), f32::INFINITY);
        assert_eq!(theirs(float::from_double(f64::INFINITY)), power(1024));
    });
}

#[test]
fn intermediate_integers_count_as_allocated() {
    under_stress(|| {
        let get_allocated_words =
            || crate::running::serve(|running| Ok(running.heap.totals().allocated_words));
        let (one, three) = (from_int(1), from_int(3));
        let before = get_allocated_words();
        float::ratio_to_double(one, three);
        // 2^63 and 2^63 / 3: the first has one limb and a count, and the second is small.
        assert_eq!(get_allocated_words() - before, 2);
        shift_left(one, 640);
        // Eleven limbs and a count, outside the heap and then on it.
        assert_eq!(get_allocated_words() - before, 2 + 2 * 12);
    });
}

#[test]
fn from_double_truncates() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    under_stress(|| {
        for _ in 0..2000 {
            let x = rng.random_range(-1.0..1.0) * 2f64.powi(rng.random_range(-2..140));
            assert_eq!(Some(theirs(float::from_double(x))), BigInt::from_f64(x), "{x}");
        }
    });
}

/// Rust reads a decimal number with correct rounding, subnormals and overflow included.
#[test]
fn ratios_round_to_nearest() {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    under_stress(|| {
        for _ in 0..5000 {
            let digits = rng.random::<i64>() >> rng.random_range(0..64);
            let exponent: i32 =
                [0, rng.random_range(-60..40), rng.random_range(-350..320)][rng.random_range(0..3)];
            let ten_to = |exponent: i32| BigInt::from(10).pow(exponent.max(0) as u32);
            let (n, d) = (ours(&(digits * ten_to(exponent))), ours(&ten_to(-exponent)));
            let text = format!("{digits}e{exponent}");
            assert_eq!(Ok(float::ratio_to_double(n, d)), text.parse(), "{text}");
            assert_eq!(Ok(float::ratio_to_float(n, d)), text.parse(), "{text}");
        }
    });
}
