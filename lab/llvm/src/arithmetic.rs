//! Low's operations on words, doubles and floats.

use dictlab_low::{Binary, Ty, Unary};
use inkwell::intrinsics::Intrinsic;
use inkwell::values::{BasicValueEnum, FloatValue, IntValue};
use inkwell::{FloatPredicate, IntPredicate};

use crate::function::Emitter;
use crate::{Error, Result};

impl<'ctx> Emitter<'_, 'ctx> {
    /// Calls the variant of an LLVM intrinsic that suits the first argument's type.
    fn intrinsic(&self, name: &str, args: &[BasicValueEnum<'ctx>]) -> Result<Vec<BasicValueEnum<'ctx>>> {
        let declared = Intrinsic::find(name)
            .and_then(|intrinsic| intrinsic.get_declaration(self.unit.module, &[args[0].get_type()]))
            .ok_or_else(|| Error::Invalid(format!("there is no {name}")))?;
        self.results(self.call(declared, args)?)
    }

    fn widen(&self, bits: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        Ok(self.builder.build_int_z_extend(bits, self.unit.word, "")?)
    }

    /// The same bits at another type. A float is the low half of a word.
    pub fn reinterpret(&self, value: BasicValueEnum<'ctx>, to: Ty) -> Result<BasicValueEnum<'ctx>> {
        let (builder, half, target) = (&self.builder, self.unit.context.i32_type(), self.unit.ty(to));
        Ok(if value.get_type() == target {
            value
        } else if value.get_type() == self.unit.ty(Ty::Float) {
            self.widen(builder.build_bit_cast(value, half, "")?.into_int_value())?.into()
        } else if to == Ty::Float {
            builder.build_bit_cast(
                builder.build_int_truncate(value.into_int_value(), half, "")?,
                target,
                "",
            )?
        } else {
            builder.build_bit_cast(value, target, "")?
        })
    }

    /// The same number at another type.
    fn convert(&self, value: BasicValueEnum<'ctx>, to: Ty) -> Result<BasicValueEnum<'ctx>> {
        let (builder, target) = (&self.builder, self.unit.ty(to));
        Ok(match (value, to) {
            (BasicValueEnum::IntValue(word), _) => {
                builder.build_signed_int_to_float(word, target.into_float_type(), "")?.into()
            }
            (_, Ty::Word) => {
                builder.build_float_to_signed_int(value.into_float_value(), self.unit.word, "")?.into()
            }
            _ => builder.build_float_cast(value.into_float_value(), target.into_float_type(), "")?.into(),
        })
    }

    pub fn unary(&self, op: Unary, value: BasicValueEnum<'ctx>, result: Ty) -> Result<BasicValueEnum<'ctx>> {
        let zero_is_poison = self.unit.context.bool_type().const_zero().into();
        let results = match op {
            Unary::Convert => return self.convert(value, result),
            Unary::Reinterpret => return self.reinterpret(value, result),
            Unary::Negate => return Ok(self.builder.build_float_neg(value.into_float_value(), "")?.into()),
            Unary::PopCount => self.intrinsic("llvm.ctpop", &[value]),
            Unary::LeadingZeros => self.intrinsic("llvm.ctlz", &[value, zero_is_poison]),
            Unary::TrailingZeros => self.intrinsic("llvm.cttz", &[value, zero_is_poison]),
            Unary::Abs => self.intrinsic("llvm.fabs", &[value]),
            Unary::Sqrt => self.intrinsic("llvm.sqrt", &[value]),
            Unary::Floor => self.intrinsic("llvm.floor", &[value]),
            Unary::Ceiling => self.intrinsic("llvm.ceil", &[value]),
            Unary::RoundEven => self.intrinsic("llvm.roundeven", &[value]),
            Unary::Truncate => self.intrinsic("llvm.trunc", &[value]),
        };
        Ok(results?[0])
    }

    pub fn binary(
        &self,
        op: Binary,
        a: BasicValueEnum<'ctx>,
        b: BasicValueEnum<'ctx>,
    ) -> Result<BasicValueEnum<'ctx>> {
        use BasicValueEnum::{FloatValue, IntValue};
        match (a, b) {
            (IntValue(a), IntValue(b)) => Ok(self.on_words(op, a, b)?.into()),
            (FloatValue(a), FloatValue(b)) => self.on_floats(op, a, b),
            _ => Err(Error::Invalid(format!("{op} is given a word and a floating-point number"))),
        }
    }

    pub fn on_words(&self, op: Binary, a: IntValue<'ctx>, b: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let builder = &self.builder;
        let compare = |predicate| self.widen(builder.build_int_compare(predicate, a, b, "")?);
        let count = || builder.build_and(b, self.unit.int(63), "");
        Ok(match op {
            Binary::Add => builder.build_int_add(a, b, "")?,
            Binary::Sub => builder.build_int_sub(a, b, "")?,
            Binary::Mul => builder.build_int_mul(a, b, "")?,
            Binary::Div => builder.build_int_signed_div(a, b, "")?,
            Binary::Rem => builder.build_int_signed_rem(a, b, "")?,
            Binary::UnsignedDiv => builder.build_int_unsigned_div(a, b, "")?,
            Binary::UnsignedRem => builder.build_int_unsigned_rem(a, b, "")?,
            Binary::Eq => compare(IntPredicate::EQ)?,
            Binary::Lt => compare(IntPredicate::SLT)?,
            Binary::Le => compare(IntPredicate::SLE)?,
            Binary::UnsignedLt => compare(IntPredicate::ULT)?,
            Binary::UnsignedLe => compare(IntPredicate::ULE)?,
            Binary::And => builder.build_and(a, b, "")?,
            Binary::Or => builder.build_or(a, b, "")?,
            Binary::Xor => builder.build_xor(a, b, "")?,
            Binary::ShiftLeft => builder.build_left_shift(a, count()?, "")?,
            Binary::ShiftRight => builder.build_right_shift(a, count()?, true, "")?,
            Binary::UnsignedShiftRight => builder.build_right_shift(a, count()?, false, "")?,
        })
    }

    fn on_floats(
        &self,
        op: Binary,
        a: FloatValue<'ctx>,
        b: FloatValue<'ctx>,
    ) -> Result<BasicValueEnum<'ctx>> {
        let builder = &self.builder;
        let compare = |predicate| self.widen(builder.build_float_compare(predicate, a, b, "")?);
        Ok(match op {
            Binary::Add => builder.build_float_add(a, b, "")?.into(),
            Binary::Sub => builder.build_float_sub(a, b, "")?.into(),
            Binary::Mul => builder.build_float_mul(a, b, "")?.into(),
            Binary::Div => builder.build_float_div(a, b, "")?.into(),
            Binary::Eq => compare(FloatPredicate::OEQ)?.into(),
            Binary::Lt => compare(FloatPredicate::OLT)?.into(),
            Binary::Le => compare(FloatPredicate::OLE)?.into(),
            _ => return Err(Error::Invalid(format!("{op} is given floating-point numbers"))),
        })
    }

    pub fn checked(
        &self,
        op: Binary,
        a: IntValue<'ctx>,
        b: IntValue<'ctx>,
    ) -> Result<Vec<BasicValueEnum<'ctx>>> {
        let results = self.intrinsic(&format!("llvm.s{op}.with.overflow"), &[a.into(), b.into()])?;
        Ok(vec![results[0], self.widen(results[1].into_int_value())?.into()])
    }
}
