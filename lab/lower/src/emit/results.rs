//! Returns more results than there are registers for: the rest go through static words, which the
//! caller reads at once. A tail call leaves them where its callee put them.

use super::Body;
use dictlab_low::*;

/// What the calling convention returns in registers.
const WORD_REGISTERS: usize = 3;
const FLOAT_REGISTERS: usize = 2;

/// For each result, whether it gets a register.
fn in_registers(types: &[Ty]) -> Vec<bool> {
    let fits = |(position, ty): (usize, &Ty)| {
        let earlier =
            types[..position].iter().filter(|other| (**other == Ty::Word) == (*ty == Ty::Word)).count();
        earlier < if *ty == Ty::Word { WORD_REGISTERS } else { FLOAT_REGISTERS }
    };
    types.iter().enumerate().map(fits).collect()
}

pub fn register_types(types: &[Ty]) -> Vec<Ty> {
    types.iter().zip(in_registers(types)).filter(|(_, fits)| *fits).map(|(ty, _)| *ty).collect()
}

impl Body<'_, '_> {
    fn overflow_root(&mut self, position: usize) -> usize {
        while self.module.overflow.len() <= position {
            let root = self.module.reserve_roots(1);
            self.module.overflow.push(root);
        }
        self.module.overflow[position]
    }

    pub(super) fn return_all(&mut self, results: Vec<Operand>) {
        let types: Vec<Ty> = results.iter().map(|result| self.code.ty(*result)).collect();
        let mut registers = Vec::new();
        for (position, (result, fits)) in results.into_iter().zip(in_registers(&types)).enumerate() {
            if fits {
                registers.push(result);
            } else {
                let root = self.overflow_root(position);
                self.code.store(Operand::Roots, 0, root, result);
            }
        }
        self.code.exit(Exit::Return(registers));
    }

    pub(super) fn call_for_all(&mut self, call: Call, types: &[Ty], kind: Kind) -> Vec<Operand> {
        let mut results = self.code.push(Op::Call(call), &register_types(types), kind);
        for (position, _) in in_registers(types).into_iter().enumerate().filter(|(_, fits)| !fits) {
            let root = self.overflow_root(position);
            results.insert(position, self.code.field(Operand::Roots, 0, root, types[position], Kind::Plain));
            // See Note [Stale words].
            if self.module.program.is_lazy {
                self.code.store(Operand::Roots, 0, root, Operand::Word(0));
            }
        }
        results
    }
}
