//! Which values of an LLVM function are used after each of its calls.

use std::collections::BTreeSet;

use inkwell::basic_block::BasicBlock;
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::values::{
    AnyValue, AsValueRef, BasicValue, BasicValueEnum, CallSiteValue, FunctionValue, InstructionOpcode,
    InstructionValue, PhiValue,
};
use rustc_hash::FxHashMap;

use crate::Result;

/// Parameters and results are numbered in order, so that a build repeats.
pub struct Liveness<'ctx> {
    values: Vec<BasicValueEnum<'ctx>>,
    numbers: FxHashMap<LLVMValueRef, usize>,
    blocks: Vec<BasicBlock<'ctx>>,
    /// For each block, the values that some later block uses.
    leaving: Vec<BTreeSet<usize>>,
}

impl<'ctx> Liveness<'ctx> {
    pub fn of(function: FunctionValue<'ctx>) -> Self {
        let blocks = function.get_basic_blocks();
        let position: FxHashMap<BasicBlock, usize> = blocks.iter().copied().zip(0..).collect();
        let mut values = function.get_params();
        let mut homes = vec![0; values.len()];
        let mut predecessors = vec![Vec::new(); blocks.len()];
        for (index, block) in blocks.iter().enumerate() {
            values.extend(block.get_instructions().filter_map(result));
            homes.resize(values.len(), index);
            let operands = block.get_terminator().into_iter().flat_map(InstructionValue::get_operands);
            operands
                .filter_map(|operand| operand?.block())
                .for_each(|next| predecessors[position[&next]].push(index));
        }
        let numbers = values.iter().map(AsValueRef::as_value_ref).zip(0..).collect();
        let mut this = Liveness { values, numbers, leaving: vec![BTreeSet::new(); blocks.len()], blocks };

        // Each is a value and a block that it must outlive.
        let mut pending = Vec::new();
        for (index, block) in this.blocks.iter().enumerate() {
            for instruction in block.get_instructions() {
                if let Ok(phi) = PhiValue::try_from(instruction) {
                    let incoming = phi.get_incomings();
                    pending.extend(
                        incoming.filter_map(|(value, from)| Some((this.number(value)?, position[&from]))),
                    );
                }
                for used in this.uses(instruction).into_iter().filter(|&used| homes[used] != index) {
                    pending.extend(predecessors[index].iter().map(|&earlier| (used, earlier)));
                }
            }
        }
        while let Some((value, block)) = pending.pop() {
            if this.leaving[block].insert(value) && homes[value] != block {
                pending.extend(predecessors[block].iter().map(|&earlier| (value, earlier)));
            }
        }
        this
    }

    /// Constants have none.
    pub fn number(&self, value: impl AsValueRef) -> Option<usize> {
        self.numbers.get(&value.as_value_ref()).copied()
    }

    /// An address, and every value that arithmetic or a choice makes of it.
    pub fn computed_from(&self, address: InstructionValue<'ctx>) -> BTreeSet<usize> {
        use InstructionOpcode::*;
        let (mut found, mut pending) = (BTreeSet::new(), Vec::from_iter(self.number(address)));
        while let Some(number) = pending.pop() {
            if found.insert(number) {
                let uses = std::iter::successors(self.values[number].get_first_use(), |it| it.get_next_use());
                let users = uses.filter_map(|each| self.number(each.get_user()));
                pending.extend(users.filter(|&user| {
                    let made = self.values[user].as_instruction_value();
                    made.is_some_and(|made| !matches!(made.get_opcode(), Load | Call | ICmp))
                }));
            }
        }
        found
    }

    /// The wanted calls, each with the values that were made before it and are used after it.
    pub fn after_each(
        &self,
        is_wanted: impl Fn(CallSiteValue) -> bool,
    ) -> Vec<(CallSiteValue<'ctx>, BTreeSet<usize>)> {
        let mut found = Vec::new();
        for (block, leaving) in self.blocks.iter().zip(&self.leaving) {
            let mut live = leaving.clone();
            for instruction in
                std::iter::successors(block.get_last_instruction(), |it| it.get_previous_instruction())
            {
                self.number(instruction).map(|made| live.remove(&made));
                let call = CallSiteValue::try_from(instruction).ok().filter(|call| is_wanted(*call));
                found.extend(call.map(|call| (call, live.clone())));
                live.extend(self.uses(instruction));
            }
        }
        found
    }

    /// Gives the number of a call to the one that `rebuild` puts in its place.
    pub fn replace(
        &mut self,
        call: CallSiteValue<'ctx>,
        rebuild: impl FnOnce(&[BasicValueEnum<'ctx>]) -> Result<CallSiteValue<'ctx>>,
    ) -> Result<()> {
        let number = self.numbers.remove(&call.as_value_ref());
        if let (Some(result), Some(number)) = (rebuild(&self.values)?.try_as_basic_value().basic(), number) {
            self.values[number] = result;
            self.numbers.insert(result.as_value_ref(), number);
        }
        Ok(())
    }

    /// A load or store also uses what its address was computed from. The optimiser may move part of that
    /// sum out of a loop, and the part need not point into the object.
    fn uses(&self, instruction: InstructionValue<'ctx>) -> Vec<usize> {
        use InstructionOpcode::*;
        let mut used: Vec<BasicValueEnum> = operands(instruction).collect();
        let mut terms = match instruction.get_opcode() {
            Phi => return Vec::new(),
            Load | Store => Vec::from_iter(used.pop()),
            _ => Vec::new(),
        };
        while let Some(term) = terms.pop() {
            match term.as_instruction_value() {
                _ if used.contains(&term) => {}
                Some(made) if matches!(made.get_opcode(), GetElementPtr | IntToPtr) => {
                    terms.extend(operands(made))
                }
                Some(made) if matches!(made.get_opcode(), Add | Sub) && used.len() < LONGEST_SUM => {
                    used.push(term);
                    terms.extend(operands(made));
                }
                _ => used.push(term),
            }
        }
        used.into_iter().filter_map(|value| self.number(value)).collect()
    }
}

/// An address is a base and a few offsets. A longer sum is the program's own arithmetic.
const LONGEST_SUM: usize = 32;

fn operands(instruction: InstructionValue<'_>) -> impl Iterator<Item = BasicValueEnum<'_>> {
    instruction.get_operands().filter_map(|operand| operand?.value())
}

fn result(instruction: InstructionValue<'_>) -> Option<BasicValueEnum<'_>> {
    match CallSiteValue::try_from(instruction) {
        Ok(call) => call.try_as_basic_value().basic(),
        Err(()) if let Ok(phi) = PhiValue::try_from(instruction) => Some(phi.as_basic_value()),
        Err(()) => instruction.as_any_value_enum().try_into().ok(),
    }
}
