//! How functions of Low call each other.
//!
//! Note [Tail calls]
//! While LLVM optimises, functions are `tailcc` and a tail call is `musttail`: that is the one form
//! which no pass takes out of tail position, whatever the two signatures. It is a poor form to generate
//! code from. LLVM 22.1 loses the stack arguments of such a call (llvm-project issue 199224), and
//! `tailcc` adjusts the stack after every call, which would be charged to the strategies that make
//! most calls.
//!
//! So just before code generation everything changes to the C convention, and arguments that do not
//! fit its registers go through static words, which the callee reads as soon as it starts:
//!
//! ```text
//! musttail call tailcc @f(a, b, c, d, e, f, g)    ==>    store g, @dictlab.argument.0
//!                                                        tail call @f(a, b, c, d, e, f)
//! ```
//!
//! No argument is on the stack, so each tail call is a plain jump.

use dictlab_low::Ty;
use inkwell::builder::Builder;
use inkwell::llvm_sys::core::LLVMReplaceAllUsesWith;
use inkwell::module::Module;
use inkwell::values::{
    AsValueRef, BasicValueEnum, CallSiteValue, FunctionValue, LLVMTailCallKind, PointerValue,
};

use crate::Result;
use crate::calls::{arguments, calls, instruction, replace_call};
use crate::unit::zeroed_words;

// LLVM's numbers for calling conventions.
pub const C: u32 = 0;
pub const PRESERVE_MOST: u32 = 14;
pub const PRESERVE_ALL: u32 = 15;
pub const TAIL: u32 = 18;

const WORD_ARGUMENTS: usize = 6;
const FLOAT_ARGUMENTS: usize = 8;
const WORD_RESULTS: usize = 3;
const FLOAT_RESULTS: usize = 2;

pub fn fits_result_registers(results: &[Ty]) -> bool {
    let words = results.iter().filter(|&&ty| ty == Ty::Word).count();
    words <= WORD_RESULTS && results.len() - words <= FLOAT_RESULTS
}

/// Ends `musttail` once the optimiser has run. That may have put a shared return after such a call,
/// which is invalid with the mark, and which the code generator copies back.
pub fn relax_tail_calls(module: &Module) {
    for call in module.get_functions().flat_map(calls) {
        if call.get_tail_call_kind() == LLVMTailCallKind::LLVMTailCallKindMustTail {
            call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindTail);
        }
    }
}

pub fn switch_to_c(module: &Module) -> Result<()> {
    let builder = module.get_context().create_builder();
    for function in module.get_functions().filter(|function| function.get_call_conventions() == TAIL) {
        function.set_call_conventions(C);
        receive_arguments(module, &builder, function)?;
        for call in calls(function).into_iter().filter(|call| call.get_call_convention() == TAIL) {
            call.set_call_convention(C);
            send_arguments(module, &builder, call)?;
        }
    }
    Ok(())
}

/// Those that fit in registers, and the rest.
fn split<'ctx>(
    arguments: impl Iterator<Item = BasicValueEnum<'ctx>>,
) -> (Vec<BasicValueEnum<'ctx>>, Vec<BasicValueEnum<'ctx>>) {
    let (mut words, mut floats) = (0..WORD_ARGUMENTS, 0..FLOAT_ARGUMENTS);
    arguments
        .partition(|argument| if argument.is_float_value() { floats.next() } else { words.next() }.is_some())
}

fn slot<'ctx>(module: &Module<'ctx>, index: usize) -> PointerValue<'ctx> {
    let symbol = format!("dictlab.argument.{index}");
    module.get_global(&symbol).unwrap_or_else(|| zeroed_words(module, &symbol, 1)).as_pointer_value()
}

/// The parameters that are left over stay in the signature, unused: in C the caller owns them.
fn receive_arguments<'ctx>(
    module: &Module<'ctx>,
    builder: &Builder<'ctx>,
    function: FunctionValue<'ctx>,
) -> Result<()> {
    let first = function.get_first_basic_block().and_then(|entry| entry.get_first_instruction());
    builder.position_before(&first.expect("a function of Low has a body"));
    for (index, param) in split(function.get_param_iter()).1.into_iter().enumerate() {
        let loaded = builder.build_load(param.get_type(), slot(module, index), "")?;
        // SAFETY: both are live values of one type in this function.
        unsafe { LLVMReplaceAllUsesWith(param.as_value_ref(), loaded.as_value_ref()) };
    }
    Ok(())
}

fn send_arguments<'ctx>(
    module: &Module<'ctx>,
    builder: &Builder<'ctx>,
    call: CallSiteValue<'ctx>,
) -> Result<()> {
    let (in_registers, left_over) = split(arguments(call));
    if left_over.is_empty() {
        return Ok(());
    }
    builder.position_before(&instruction(call));
    for (index, argument) in left_over.into_iter().enumerate() {
        builder.build_store(slot(module, index), argument)?;
    }
    replace_call(builder, call, in_registers, &[]).map(drop)
}
