//! Which functions and data are built, and in what order a function's blocks are translated.
//!
//! Note [Printing has its own copies]
//! LLVM compiles a function by what it knows of all its callers: one with a single caller is inlined
//! and dropped. If the code that prints a kernel's result also called it, the kernel's speed and size
//! would depend on how its result is shown. So a direct call from printing goes to a private copy.
//! Addresses of functions and data stay shared, because code may compare them.

use std::collections::BTreeSet;

use dictlab_low::{BlockId, DataId, Function, FunctionId, Operand, Program, Role};

/// One LLVM function: a function of Low, or printing's copy of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Instance {
    pub function: FunctionId,
    pub printing: bool,
}

impl Instance {
    pub fn original(program: &Program, function: FunctionId) -> Self {
        Instance { function, printing: program.functions[function.index()].role == Role::Printing }
    }

    /// Where a direct call from this instance goes.
    pub fn callee(self, program: &Program, function: FunctionId) -> Self {
        Instance { function, printing: self.printing || Instance::original(program, function).printing }
    }
}

#[derive(Default)]
pub struct Reached {
    pub functions: BTreeSet<Instance>,
    pub data: BTreeSet<DataId>,
}

enum Item {
    Function(Instance),
    Data(DataId),
}

pub fn reach(program: &Program, retain: &[FunctionId]) -> Reached {
    let address = |operand: &Operand| match *operand {
        Operand::Function(id) => Some(Item::Function(Instance::original(program, id))),
        Operand::Data(id, _) => Some(Item::Data(id)),
        _ => None,
    };
    let entries = [program.main, program.kernel, program.print, program.indirection].into_iter().flatten();
    let mut pending: Vec<Item> = entries
        .chain(retain.iter().copied())
        .map(|id| Item::Function(Instance::original(program, id)))
        .collect();
    let mut reached = Reached::default();
    while let Some(item) = pending.pop() {
        match item {
            Item::Data(id) if reached.data.insert(id) => {
                pending.extend(program.data[id.index()].words.iter().filter_map(address));
            }
            Item::Function(instance) if reached.functions.insert(instance) => {
                let function = &program.functions[instance.function.index()];
                for block in block_order(function) {
                    function.blocks[block.index()].each_operand(|operand, called| match *operand {
                        Operand::Function(id) if called => {
                            pending.push(Item::Function(instance.callee(program, id)));
                        }
                        _ => pending.extend(address(operand)),
                    });
                }
            }
            _ => {}
        }
    }
    reached
}

/// The reachable blocks, depth first. A block comes after one that jumps to it, and so after every
/// block that defines a value it may use.
pub fn block_order(function: &Function) -> Vec<BlockId> {
    let mut seen = vec![false; function.blocks.len()];
    let mut pending = vec![BlockId(0)];
    let mut order = Vec::new();
    while let Some(block) = pending.pop() {
        if !std::mem::replace(&mut seen[block.index()], true) {
            order.push(block);
            pending.extend(function.blocks[block.index()].exit.list_successors().into_iter().rev());
        }
    }
    order
}
