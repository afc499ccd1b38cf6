use dictlab_syntax::ast::{ExprKind, Literal};

use crate::{expr, same};

fn literal(text: &str) -> Literal {
    match expr(text).kind {
        ExprKind::Literal(literal) => literal,
        other => panic!("{other:?}"),
    }
}

#[test]
fn integers_come_in_four_bases() {
    for text in ["255", "2_5_5", "0xfF", "0x_ff", "0o377", "0b1111_1111"] {
        assert_eq!(literal(text), Literal::Integer(255.into()), "{text}");
    }
}

#[test]
fn fractions_are_exact() {
    for (text, digits, exponent) in
        [("1.25", 125, -2), ("1e3", 1, 3), ("2.5E-3", 25, -4), ("1e1000000000", 1, 1_000_000_000)]
    {
        assert_eq!(literal(text), Literal::Fractional { digits: digits.into(), exponent }, "{text}");
    }
    assert!(
        matches!(literal("1e99999999999999999999"), Literal::Fractional { exponent, .. } if exponent > 1 << 60)
    );
}

#[test]
fn a_number_ends_where_its_digits_do() {
    same("f = [1..2]", "f = [1 .. 2]");
    same("f = g 1e 0x 2.h", "f = g 1 e 0 x 2 . h");
}

#[test]
fn escapes_name_code_points() {
    assert_eq!(
        literal(r#""\n\SOH\SO\&H\^A\DEL\955\x3bb\o7\1\&2\55296λ""#),
        Literal::String(vec![10, 1, 14, 72, 1, 127, 955, 955, 7, 1, 50, 55296, 955])
    );
    assert_eq!(literal(r"'\''"), Literal::Char(39));
    assert_eq!(literal("'\"'"), Literal::Char(34));
}
