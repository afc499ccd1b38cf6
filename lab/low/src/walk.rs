//! The one traversal of Low.

use crate::*;

impl Block {
    /// The origin of each instruction, then that of the tail call if there is one.
    pub fn iter_origins(&self) -> impl Iterator<Item = Origin> {
        let tail_call = if let Exit::TailCall(_, origin) = self.exit { Some(origin) } else { None };
        self.instructions.iter().map(|instruction| instruction.origin).chain(tail_call)
    }

    /// Visits each operand, saying whether it is being called.
    pub fn each_operand(&self, mut visit: impl FnMut(&Operand, bool)) {
        self.instructions.iter().for_each(|instruction| instruction.op.each_operand(&mut visit));
        self.exit.each_operand(visit);
    }
}

impl Op {
    /// As [`Block::each_operand`].
    pub fn each_operand(&self, mut visit: impl FnMut(&Operand, bool)) {
        let operands = match self {
            Op::Unary(_, a) | Op::Load(a, _) => &[*a][..],
            Op::Binary(_, a, b) | Op::Checked(_, a, b) => &[*a, *b],
            Op::Select(a, b, c) => &[*a, *b, *c],
            Op::Store { address, value, .. } | Op::Update { address, value, .. } => &[*address, *value],
            Op::Allocate { fields: all, .. } | Op::Service(_, all) => all,
            Op::Call(call) => {
                visit(&call.callee, true);
                &call.args
            }
            Op::Local(_) => &[],
        };
        operands.iter().for_each(|operand| visit(operand, false));
    }
}

impl Exit {
    /// As [`Block::each_operand`].
    pub fn each_operand(&self, mut visit: impl FnMut(&Operand, bool)) {
        let operands = match self {
            Exit::Jump(_, all) | Exit::Return(all) => all,
            Exit::Branch(value, ..) | Exit::Switch { value, .. } => std::slice::from_ref(value),
            Exit::TailCall(call, _) => {
                visit(&call.callee, true);
                &call.args
            }
            Exit::Unreachable => &[],
        };
        operands.iter().for_each(|operand| visit(operand, false));
    }

    /// A switch's default comes first.
    pub fn list_successors(&self) -> Vec<BlockId> {
        match self {
            Exit::Jump(target, _) => vec![*target],
            Exit::Branch(_, yes, no) => vec![*yes, *no],
            Exit::Switch { cases, default, .. } => {
                std::iter::once(*default).chain(cases.iter().map(|(_, target)| *target)).collect()
            }
            Exit::Return(_) | Exit::TailCall(..) | Exit::Unreachable => Vec::new(),
        }
    }
}

impl Function {
    pub fn get_type(&self, operand: Operand) -> Ty {
        operand.get_type(&self.values)
    }
}

impl Operand {
    /// `values` has the type of each `ValueId`.
    pub fn get_type(self, values: &[Ty]) -> Ty {
        match self {
            Operand::Value(id) => values[id.index()],
            Operand::Double(_) => Ty::Double,
            Operand::Float(_) => Ty::Float,
            _ => Ty::Word,
        }
    }
}
