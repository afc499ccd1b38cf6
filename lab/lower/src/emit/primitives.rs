//! Lowers primitives to instructions, or to the runtime's service of the same name.

use super::Body;
use super::builder::{WORD, word};
use super::constructors::CONS_TAG;
use super::holes::HOLE;
use super::representation::{Rep, Value};
use dictlab_core::Prim;
use dictlab_low::*;

fn rep_of(letter: char) -> Rep {
    match letter {
        'I' => Rep::Int,
        'C' => Rep::Char,
        'D' => Rep::Double,
        'F' => Rep::Float,
        'a' | 'b' => Rep::Generic,
        _ => Rep::Pointer,
    }
}

fn binary(prim: Prim) -> Option<Binary> {
    use Prim::*;
    Some(match prim {
        IntAdd | DoubleAdd | FloatAdd => Binary::Add,
        IntSub | DoubleSub | FloatSub => Binary::Sub,
        IntMul | DoubleMul | FloatMul => Binary::Mul,
        IntQuot | DoubleDiv | FloatDiv => Binary::Div,
        IntEq | DoubleEq | FloatEq | SlotsSame => Binary::Eq,
        IntLt | DoubleLt | FloatLt => Binary::Lt,
        IntLe | DoubleLe | FloatLe => Binary::Le,
        IntRem => Binary::Rem,
        WordQuot => Binary::UnsignedDiv,
        WordRem => Binary::UnsignedRem,
        WordLt => Binary::UnsignedLt,
        WordLe => Binary::UnsignedLe,
        IntAnd => Binary::And,
        IntOr => Binary::Or,
        IntXor => Binary::Xor,
        IntShiftLeft => Binary::ShiftLeft,
        IntShiftRight => Binary::ShiftRight,
        WordShiftRight => Binary::UnsignedShiftRight,
        _ => return None,
    })
}

fn unary(prim: Prim) -> Option<Unary> {
    use Prim::*;
    Some(match prim {
        IntPopCount => Unary::PopCount,
        IntLeadingZeros => Unary::LeadingZeros,
        IntTrailingZeros => Unary::TrailingZeros,
        DoubleNegate | FloatNegate => Unary::Negate,
        DoubleAbs | FloatAbs => Unary::Abs,
        DoubleSqrt | FloatSqrt => Unary::Sqrt,
        DoubleFloor => Unary::Floor,
        DoubleCeiling => Unary::Ceiling,
        DoubleRoundEven => Unary::RoundEven,
        DoubleTruncate => Unary::Truncate,
        IntToDouble | IntToFloat | FloatToDouble | DoubleToFloat => Unary::Convert,
        DoubleFromBits | DoubleToBits | FloatFromBits | FloatToBits => Unary::Reinterpret,
        _ => return None,
    })
}

pub fn service(prim: Prim) -> Service {
    if prim == Prim::RaiseInOrder {
        return Service::Raise;
    }
    prim.to_string().parse().unwrap_or_else(|_| unreachable!("{prim} has neither instructions nor a service"))
}

impl Body<'_, '_> {
    /// The method goes on with the copy in the box.
    fn box_receiver(&mut self, Value { operand, rep }: Value) -> Value {
        let words: Vec<Operand> = match rep {
            Rep::Record(fields) => (0..fields.into()).map(|index| self.code.load(operand, index)).collect(),
            Rep::Reference => vec![self.convert(rep.holding(operand), Rep::Generic)],
            _ => vec![operand],
        };
        let boxed = self.code.allocate([vec![word(0)], words].concat(), 0, Kind::Box);
        rep.at_rest().holding(match rep {
            Rep::Record(_) => self.code.binary(Binary::Add, boxed, word(WORD.into())),
            _ => self.code.field(boxed, 0, 1, rep.ty(), Kind::Unbox),
        })
    }

    pub(super) fn primitive(&mut self, prim: Prim, args: &[Value]) -> Value {
        if prim == Prim::BoxReceiver {
            return self.box_receiver(args[0]);
        }
        let mut reps: Vec<Rep> =
            prim.signature().chars().filter(|letter| *letter != '>').map(rep_of).collect();
        let result = reps.remove(args.len());
        let mut args = self.convert_all(args, &reps);
        if let Some(value) = self.exception_primitive(prim, &args) {
            return result.holding(value);
        }
        let code = &mut self.code;
        let mut slot = |slots, index| {
            let offset = code.binary(Binary::Mul, index, word(WORD.into()));
            code.binary(Binary::Add, slots, offset)
        };
        result.holding(match (prim, &args[..]) {
            (_, &[a, b]) if let Some(op) = binary(prim) => code.binary(op, a, b),
            (_, &[a]) if let Some(op) = unary(prim) => code.unary(op, a, result.ty()),
            (Prim::CharToInt | Prim::IntToChar | Prim::Cast, &[a]) => a,
            (Prim::HasRun, &[cell]) => super::cells::has_run(code, cell),
            (Prim::BytesLength, &[bytes]) => code.load(bytes, 0),
            (Prim::SlotsRead, &[slots, index]) => {
                let address = slot(slots, index);
                code.load(address, 1)
            }
            (Prim::SlotsWrite, &[slots, index, value]) => {
                let address = slot(slots, index);
                code.update(address, 0, 1, value);
                word(0)
            }
            (Prim::ListStart | Prim::ListOpen, &[head]) => {
                code.allocate(vec![head, HOLE], CONS_TAG, Kind::Allocation)
            }
            (Prim::ListClose, &[cell, rest]) => {
                code.store(cell, CONS_TAG, 1, rest);
                word(0)
            }
            (Prim::ListRest, &[cell]) => code.field(cell, CONS_TAG, 1, Ty::Word, Kind::Plain),
            _ if let Some(value) = super::integers::inline(code, prim, &args) => value,
            _ => {
                // A `()` is no argument of a service.
                args.truncate(if prim.signature().starts_with('U') { 0 } else { args.len() });
                if service(prim).signature().ends_with('!') {
                    code.mark_cold();
                }
                code.service(service(prim), args)
            }
        })
    }
}
