//! Tells the collector which words of each frame are still needed.
//!
//! ```text
//! %n = call @length(%xs)         ==>     %n = call @length(%xs) [ "deopt"(%k) ]
//! %r = add %n, %k                        %r = add %n, %k
//! ```
//!
//! Note [Stale words]
//! A frame keeps words that it has finished with: spills, saved registers, padding. Under strict
//! evaluation such a word holds on to a value that was in memory anyway. Under lazy evaluation it holds
//! the head of a stream, and so every element that is ever made. So each call of a lazy program lists
//! the words that are used after it. LLVM stores those in the frame and writes their places in a table,
//! and the collector reads no others. This runs after the optimiser, which the lists would hinder.

use std::collections::BTreeSet;

use inkwell::attributes::AttributeLoc;
use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::module::Module;
use inkwell::types::IntType;
use inkwell::values::{
    AnyValue, BasicValueEnum, CallSiteValue, FunctionValue, InstructionOpcode, InstructionValue,
    LLVMTailCallKind, OperandBundle,
};

use crate::Result;
use crate::calls::{arguments, calls, instruction, replace_call};
use crate::liveness::Liveness;
use crate::references::Continuations;
use crate::runtime::{COLLECTING_STUB, FORWARDING_STUB, PLAIN_STUB};

/// Leaves the mark only on the calls that must be jumps, as those have no frame to describe.
pub fn forget_optional_tail_calls(module: &Module) {
    for call in module.get_functions().flat_map(calls) {
        if call.get_tail_call_kind() == LLVMTailCallKind::LLVMTailCallKindTail {
            call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindNone);
        }
    }
}

pub fn list_live_words(module: &Module, continuations: &Continuations) -> Result<()> {
    let (builder, word) = (module.get_context().create_builder(), module.get_context().i64_type());
    for function in module.get_functions().filter(|f| !has(*f, COLLECTING_STUB) && !has(*f, PLAIN_STUB)) {
        let Some(entry) = function.get_first_basic_block() else { continue };
        let mut liveness = Liveness::of(function);
        let mut locals = locals(entry, &liveness);
        for (call, mut live) in liveness.after_each(may_collect) {
            let passed: BTreeSet<usize> = arguments(call).filter_map(|each| liveness.number(each)).collect();
            // The runtime's own frames are not read, so its caller holds the operands.
            let reads_operands = |callee| has(callee, COLLECTING_STUB) && !has(callee, FORWARDING_STUB);
            if call.get_called_fn_value().is_some_and(reads_operands) {
                live.extend(&passed);
            }
            let is_needed = |local: &&mut Local| {
                !local.addresses.is_disjoint(&live) || !local.addresses.is_disjoint(&passed)
            };
            let mut needed = vec![word.const_int(continuations.get_node(call) as u64, false).into()];
            needed.extend(describe(&builder, word, locals.iter_mut().filter(is_needed).collect())?);
            liveness.replace(call, |values| attach(&builder, call, &live, values, &needed))?;
        }
    }
    Ok(())
}

fn has(function: FunctionValue, attribute: &str) -> bool {
    function.get_string_attribute(AttributeLoc::Function, attribute).is_some()
}

fn may_collect(call: CallSiteValue) -> bool {
    let is_harmless = |callee: FunctionValue| callee.get_intrinsic_id() != 0 || has(callee, PLAIN_STUB);
    call.get_tail_call_kind() != LLVMTailCallKind::LLVMTailCallKindTail
        && !call.get_called_fn_value().is_some_and(is_harmless)
}

/// Memory in the frame, which the collector reads whole for as long as an address in it is needed.
struct Local<'ctx> {
    alloca: InstructionValue<'ctx>,
    addresses: BTreeSet<usize>,
    is_cleared: bool,
}

fn locals<'ctx>(entry: BasicBlock<'ctx>, liveness: &Liveness<'ctx>) -> Vec<Local<'ctx>> {
    let allocas = entry.get_instructions().filter(|each| each.get_opcode() == InstructionOpcode::Alloca);
    allocas
        .map(|alloca| Local { alloca, addresses: liveness.computed_from(alloca), is_cleared: false })
        .collect()
}

/// The number of locals, then the address of each and its size in bytes. A local may be read before it is
/// first written, so this also clears it on entry.
fn describe<'ctx>(
    builder: &Builder<'ctx>,
    word: IntType<'ctx>,
    locals: Vec<&mut Local<'ctx>>,
) -> Result<Vec<BasicValueEnum<'ctx>>> {
    let number = |n: usize| word.const_int(n as u64, false).into();
    let mut description = vec![number(locals.len())];
    for local in locals {
        let address = local.alloca.as_any_value_enum().into_pointer_value();
        let ty = local.alloca.get_allocated_type().expect("a local has a type");
        if !std::mem::replace(&mut local.is_cleared, true) {
            builder.position_before(&local.alloca.get_next_instruction().expect("a block has an end"));
            builder.build_store(address, ty.const_zero())?;
        }
        let words = if ty.is_array_type() { ty.into_array_type().len() as usize } else { 1 };
        description.extend([address.into(), number(8 * words)]);
    }
    Ok(description)
}

fn attach<'ctx>(
    builder: &Builder<'ctx>,
    call: CallSiteValue<'ctx>,
    live: &BTreeSet<usize>,
    values: &[BasicValueEnum<'ctx>],
    locals: &[BasicValueEnum<'ctx>],
) -> Result<CallSiteValue<'ctx>> {
    builder.position_before(&instruction(call));
    let mut words = locals.to_vec();
    for &number in live {
        add_words(builder, values[number], &mut words)?;
    }
    let words: Vec<_> = words.iter().map(|word| word.as_any_value_enum()).collect();
    replace_call(builder, call, arguments(call).collect(), &[OperandBundle::create("deopt", &words)])
}

/// The parts of a value that could be an address.
fn add_words<'ctx>(
    builder: &Builder<'ctx>,
    value: BasicValueEnum<'ctx>,
    words: &mut Vec<BasicValueEnum<'ctx>>,
) -> Result<()> {
    match value {
        BasicValueEnum::IntValue(number) if number.get_type().get_bit_width() == 64 => words.push(value),
        BasicValueEnum::PointerValue(_) => words.push(value),
        BasicValueEnum::StructValue(results) => {
            for index in 0..results.get_type().count_fields() {
                add_words(builder, builder.build_extract_value(results, index, "")?, words)?;
            }
        }
        BasicValueEnum::VectorValue(lanes) => {
            let position = lanes.get_type().get_context().i32_type();
            for index in 0..lanes.get_type().get_size() {
                let index = position.const_int(index.into(), false);
                add_words(builder, builder.build_extract_element(lanes, index, "")?, words)?;
            }
        }
        _ => {}
    }
    Ok(())
}
