//! The values of numeric literals.

use super::Emitter;
use crate::term::Number;
use crate::typed::Typed;
use crate::types;
use dictlab_core::library_items as wired;
use dictlab_core::{ConRef, Expr, Literal, Span, Type, known};
use dictlab_source::Diagnostic;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

/// The largest power of ten in a literal that must be held exactly.
const MAX_EXPONENT: u64 = 10_000;

impl Number {
    /// The literal itself, if `ty` is a built-in type that has it.
    pub fn at_type(&self, ty: &Type) -> Option<Literal> {
        let whole = || {
            self.exponent.is_none().then(|| if self.negated { -&self.digits } else { self.digits.clone() })
        };
        let text = || {
            format!("{}{}e{}", if self.negated { "-" } else { "" }, self.digits, self.exponent.unwrap_or(0))
        };
        Some(match ty.as_con()?.0.as_str() {
            known::INT => Literal::Int((whole()? & BigInt::from(u64::MAX)).to_u64()?.cast_signed()),
            known::INTEGER => Literal::Integer(whole()?),
            known::DOUBLE => Literal::Double(text().parse::<f64>().ok()?.to_bits()),
            known::FLOAT => Literal::Float(text().parse::<f32>().ok()?.to_bits()),
            _ => return None,
        })
    }
}

impl Emitter<'_> {
    pub(super) fn as_literal(&self, typed: &Typed) -> Option<Literal> {
        let Typed::Number { number, ty, .. } = typed else { return None };
        number.at_type(&self.solution.variables.normalize(ty, &[]))
    }

    pub(super) fn rational(&mut self, number: &Number, span: Span) -> Expr {
        let mut exponent = number.exponent.unwrap_or(0);
        if exponent.unsigned_abs() > MAX_EXPONENT {
            let label = format!("unless its type is Double or Float, the limit is {MAX_EXPONENT}");
            self.errors.push(Diagnostic::new("this literal's exponent is too large").at(span, label));
            exponent = 0;
        }
        let power = |exponent: i64| BigInt::from(10).pow(exponent.max(0) as u32);
        let (numerator, denominator) = (&number.digits * power(exponent), power(-exponent));
        let common = numerator.gcd(&denominator);
        let fields =
            [numerator, denominator].map(|part| Expr::Literal(Literal::Integer(part / &common))).into();
        let con = ConRef { data: wired::RATIO.into(), index: 0 };
        Expr::Con { con, types: vec![types::named(known::INTEGER)], fields, span }
    }
}
