//! Reads and rewrites the calls of an optimised module.

use inkwell::builder::Builder;
use inkwell::llvm_sys::core::{LLVMGetCalledValue, LLVMReplaceAllUsesWith};
use inkwell::types::BasicType;
use inkwell::values::{
    AsValueRef, BasicValueEnum, CallSiteValue, FunctionValue, InstructionValue, OperandBundle, PointerValue,
};

use crate::Result;

pub fn calls(function: FunctionValue<'_>) -> Vec<CallSiteValue<'_>> {
    let instructions = function.get_basic_block_iter().flat_map(|block| block.get_instructions());
    instructions.filter_map(|instruction| CallSiteValue::try_from(instruction).ok()).collect()
}

pub fn instruction(call: CallSiteValue<'_>) -> InstructionValue<'_> {
    // SAFETY: a call is an instruction.
    unsafe { InstructionValue::new(call.as_value_ref()) }
}

pub fn arguments(call: CallSiteValue<'_>) -> impl Iterator<Item = BasicValueEnum<'_>> {
    (0..call.count_arguments()).filter_map(move |index| instruction(call).get_operand(index)?.value())
}

/// Calls the same function with other operands, where the builder stands, and removes `call`.
pub fn replace_call<'ctx>(
    builder: &Builder<'ctx>,
    call: CallSiteValue<'ctx>,
    args: Vec<BasicValueEnum<'ctx>>,
    bundles: &[OperandBundle<'ctx>],
) -> Result<CallSiteValue<'ctx>> {
    // SAFETY: `call` is a live call, and what it calls is a pointer.
    let callee = unsafe { PointerValue::new(LLVMGetCalledValue(call.as_value_ref())) };
    let params: Vec<_> = args.iter().map(|arg| arg.get_type().into()).collect();
    let signature = match call.try_as_basic_value().basic() {
        Some(result) => result.get_type().fn_type(&params, false),
        None => callee.get_type().get_context().void_type().fn_type(&params, false),
    };
    let args: Vec<_> = args.into_iter().map(Into::into).collect();
    let new = builder.build_indirect_call_with_operand_bundles(signature, callee, &args, bundles, "")?;
    new.set_call_convention(call.get_call_convention());
    new.set_tail_call_kind(call.get_tail_call_kind());
    // SAFETY: both are live calls with one result type.
    unsafe { LLVMReplaceAllUsesWith(call.as_value_ref(), new.as_value_ref()) };
    instruction(call).erase_from_basic_block();
    Ok(new)
}
