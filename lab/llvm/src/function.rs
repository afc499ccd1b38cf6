//! Translates one function. Low is in SSA form already, so a block's parameters become phis:
//!
//! ```text
//! b1(v2, v3):                      b1: %v2 = phi i64 [1, %b0], [%v4, %b1]
//!   v4 = mul v2, v3        ==>         %v3 = phi i64 ...
//!   jump b1(v4, ...)                   %v4 = mul i64 %v2, %v3
//! ```

use dictlab_low::{BlockId, Call, Exit, Function, Instruction, Kind, Op, Operand, Origin, Ty, ValueId};
use inkwell::IntPredicate;
use inkwell::basic_block::BasicBlock;
use inkwell::builder::Builder;
use inkwell::values::{
    BasicMetadataValueEnum, BasicValueEnum, CallSiteValue, FunctionValue, InstructionValue, IntValue,
    LLVMTailCallKind, PhiValue,
};

use crate::lines::Scopes;
use crate::reach::{Instance, block_order};
use crate::unit::Unit;
use crate::{Error, Result, convention};

/// How much more often a branch goes to an ordinary block than to a cold one.
const HOT_WEIGHT: u64 = 2000;

/// Writes instructions at the end of a block.
pub struct Emitter<'a, 'ctx> {
    pub unit: &'a Unit<'a, 'ctx>,
    pub builder: Builder<'ctx>,
    pub function: FunctionValue<'ctx>,
}

struct Translator<'a, 'ctx> {
    emit: Emitter<'a, 'ctx>,
    instance: Instance,
    source: &'a Function,
    scopes: Scopes<'ctx>,
    values: Vec<Option<BasicValueEnum<'ctx>>>,
    /// For each reachable block, where it starts and its parameters.
    blocks: Vec<Option<(BasicBlock<'ctx>, Vec<PhiValue<'ctx>>)>>,
}

pub fn translate<'a, 'ctx>(unit: &'a Unit<'a, 'ctx>, instance: Instance) -> Result<()> {
    let source = &unit.program.functions[instance.function.index()];
    let function = unit.functions[&instance];
    let mut translator = Translator {
        emit: Emitter { unit, builder: unit.context.create_builder(), function },
        instance,
        source,
        scopes: unit.lines.enter(source, function),
        values: vec![None; source.values.len()],
        blocks: vec![None; source.blocks.len()],
    };
    let order = block_order(source);
    order.iter().try_for_each(|&block| translator.declare_block(block))?;
    order.iter().try_for_each(|&block| translator.block(block))
}

impl<'ctx> Emitter<'_, 'ctx> {
    pub fn new_block(&self) -> BasicBlock<'ctx> {
        self.unit.context.append_basic_block(self.function, "")
    }

    pub fn current_block(&self) -> BasicBlock<'ctx> {
        self.builder.get_insert_block().expect("the builder is inside a block")
    }

    pub fn is_not_zero(&self, word: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        Ok(self.builder.build_int_compare(IntPredicate::NE, word, self.unit.int(0), "")?)
    }

    /// Says of each of a branch's targets whether it is cold.
    pub fn weigh(&self, branch: InstructionValue<'ctx>, cold: &[bool]) -> Result<()> {
        if !cold.contains(&true) || !cold.contains(&false) {
            return Ok(());
        }
        let context = self.unit.context;
        let weight = |&cold| context.i32_type().const_int(if cold { 1 } else { HOT_WEIGHT }, false).into();
        let mut node = vec![context.metadata_string("branch_weights").into()];
        node.extend(cold.iter().map::<BasicMetadataValueEnum, _>(weight));
        Ok(branch.set_metadata(context.metadata_node(&node), context.get_kind_id("prof"))?)
    }

    /// A direct call, in the callee's convention.
    pub fn call(
        &self,
        callee: FunctionValue<'ctx>,
        args: &[BasicValueEnum<'ctx>],
    ) -> Result<CallSiteValue<'ctx>> {
        let args: Vec<_> = args.iter().map(|&arg| arg.into()).collect();
        let call = self.builder.build_call(callee, &args, "")?;
        call.set_call_convention(callee.get_call_conventions());
        Ok(call)
    }

    pub fn return_result_of(&self, call: CallSiteValue<'ctx>) -> Result<()> {
        match call.try_as_basic_value().basic() {
            Some(result) => self.builder.build_return(Some(&result))?,
            None => self.builder.build_return(None)?,
        };
        Ok(())
    }

    /// A call's results: none, one, or the fields of a structure.
    pub fn results(&self, call: CallSiteValue<'ctx>) -> Result<Vec<BasicValueEnum<'ctx>>> {
        match call.try_as_basic_value().basic() {
            Some(BasicValueEnum::StructValue(all)) => (0..all.get_type().count_fields())
                .map(|index| Ok(self.builder.build_extract_value(all, index, "")?))
                .collect(),
            other => Ok(other.into_iter().collect()),
        }
    }
}

impl<'ctx> Translator<'_, 'ctx> {
    fn ty(&self, value: ValueId) -> Ty {
        self.source.values[value.index()]
    }

    fn target(&self, block: BlockId) -> &(BasicBlock<'ctx>, Vec<PhiValue<'ctx>>) {
        self.blocks[block.index()].as_ref().expect("the target of a reachable block is reachable")
    }

    fn locate(&self, origin: Origin) {
        self.emit.builder.set_current_debug_location(self.emit.unit.lines.locate(&self.scopes, origin));
    }

    fn operand(&self, operand: Operand) -> Result<BasicValueEnum<'ctx>> {
        let unit = self.emit.unit;
        match operand {
            Operand::Value(value) => self.values[value.index()].ok_or_else(|| {
                Error::Invalid(format!("{} uses v{} where it is not defined", self.source.symbol, value.0))
            }),
            Operand::Double(_) => self.emit.reinterpret(unit.constant(operand).into(), Ty::Double),
            Operand::Float(_) => self.emit.reinterpret(unit.constant(operand).into(), Ty::Float),
            _ => Ok(unit.constant(operand).into()),
        }
    }

    fn operands(&self, operands: &[Operand]) -> Result<Vec<BasicValueEnum<'ctx>>> {
        operands.iter().map(|&operand| self.operand(operand)).collect()
    }

    /// The bits of an operand of any type.
    fn word(&self, operand: Operand) -> Result<IntValue<'ctx>> {
        Ok(self.emit.reinterpret(self.operand(operand)?, Ty::Word)?.into_int_value())
    }

    fn declare_block(&mut self, id: BlockId) -> Result<()> {
        let start = self.emit.new_block();
        self.emit.builder.position_at_end(start);
        let mut phis = Vec::new();
        for (index, &param) in self.source.blocks[id.index()].params.iter().enumerate() {
            self.values[param.index()] = if id == BlockId(0) {
                self.emit.function.get_nth_param(index as u32)
            } else {
                phis.push(self.emit.builder.build_phi(self.emit.unit.ty(self.ty(param)), "")?);
                Some(phis[index].as_basic_value())
            };
        }
        self.blocks[id.index()] = Some((start, phis));
        Ok(())
    }

    fn block(&mut self, id: BlockId) -> Result<()> {
        let block = &self.source.blocks[id.index()];
        self.emit.builder.position_at_end(self.target(id).0);
        for instruction in &block.instructions {
            self.locate(instruction.origin);
            for (result, value) in instruction.results.iter().zip(self.instruction(instruction)?) {
                self.values[result.index()] = Some(value);
            }
        }
        let span = block.instructions.last().map(|last| last.origin.span).unwrap_or_default();
        self.locate(Origin { span, kind: Kind::Plain });
        self.exit(&block.exit)
    }

    fn instruction(&self, instruction: &Instruction) -> Result<Vec<BasicValueEnum<'ctx>>> {
        let emit = &self.emit;
        let types: Vec<Ty> = instruction.results.iter().map(|&result| self.ty(result)).collect();
        Ok(match instruction.op {
            Op::Unary(op, a) => vec![emit.unary(op, self.operand(a)?, types[0])?],
            Op::Binary(op, a, b) => vec![emit.binary(op, self.operand(a)?, self.operand(b)?)?],
            Op::Checked(op, a, b) => emit.checked(op, self.word(a)?, self.word(b)?)?,
            Op::Select(condition, yes, no) => {
                let condition = emit.is_not_zero(self.word(condition)?)?;
                vec![emit.builder.build_select(condition, self.operand(yes)?, self.operand(no)?, "")?]
            }
            Op::Load(address, offset) => vec![emit.load_field(self.word(address)?, offset, types[0])?],
            Op::Store { address, offset, value } => {
                emit.store_field(self.word(address)?, offset, self.word(value)?)?;
                Vec::new()
            }
            Op::Update { address, offset, value } => {
                emit.update_field(self.word(address)?, offset, self.word(value)?)?;
                Vec::new()
            }
            Op::Allocate { ref fields, tag } => {
                let fields: Result<Vec<_>> = fields.iter().map(|&field| self.word(field)).collect();
                vec![emit.allocate(&fields?, tag)?.into()]
            }
            Op::Local(words) => vec![emit.local(words)?.into()],
            Op::Call(ref call) => emit.results(self.call(call, &types)?)?,
            Op::Service(service, ref args) => {
                emit.results(emit.call(emit.unit.service(service)?, &self.operands(args)?)?)?
            }
        })
    }

    fn call(&self, call: &Call, results: &[Ty]) -> Result<CallSiteValue<'ctx>> {
        let (unit, builder) = (self.emit.unit, &self.emit.builder);
        let args = self.operands(&call.args)?;
        let params: Vec<_> = args.iter().map(|arg| arg.get_type().into()).collect();
        let signature = unit.signature(&params, results);
        let callee = match call.callee {
            Operand::Function(id) => {
                let callee = unit.functions[&self.instance.callee(unit.program, id)];
                // LLVM's verifier lets this pass, and the optimiser then deletes the call.
                if callee.get_type() != signature {
                    let (caller, name) = (&self.source.symbol, &unit.program.functions[id.index()].symbol);
                    let wanted = callee.get_type();
                    return Err(Error::Invalid(format!("{caller} calls {name}, {wanted}, as {signature}")));
                }
                callee.as_global_value().as_pointer_value()
            }
            other => builder.build_int_to_ptr(self.word(other)?, unit.pointer, "")?,
        };
        let args: Vec<_> = args.into_iter().map(Into::into).collect();
        let site = builder.build_indirect_call(signature, callee, &args, "")?;
        site.set_call_convention(convention::TAIL);
        Ok(site)
    }

    fn exit(&self, exit: &Exit) -> Result<()> {
        let (emit, builder) = (&self.emit, &self.emit.builder);
        let last = match exit {
            Exit::Jump(target, args) => {
                let (start, phis) = self.target(*target);
                for (phi, arg) in phis.iter().zip(self.operands(args)?) {
                    phi.add_incoming(&[(&arg, emit.current_block())]);
                }
                builder.build_unconditional_branch(*start)?
            }
            Exit::Branch(condition, yes, no) => {
                let condition = emit.is_not_zero(self.word(*condition)?)?;
                builder.build_conditional_branch(condition, self.target(*yes).0, self.target(*no).0)?
            }
            Exit::Switch { value, cases, default } => {
                let cases: Vec<_> = cases
                    .iter()
                    .map(|&(case, target)| (emit.unit.int(case), self.target(target).0))
                    .collect();
                builder.build_switch(self.word(*value)?, self.target(*default).0, &cases)?
            }
            Exit::Return(results) => match &self.operands(results)?[..] {
                [] => builder.build_return(None)?,
                [only] => builder.build_return(Some(only))?,
                several => builder.build_aggregate_return(several)?,
            },
            Exit::TailCall(call, origin) => {
                self.locate(*origin);
                let site = self.call(call, &self.source.results)?;
                site.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindMustTail);
                return emit.return_result_of(site);
            }
            Exit::Unreachable => builder.build_unreachable()?,
        };
        let cold: Vec<bool> =
            exit.list_successors().iter().map(|next| self.source.blocks[next.index()].cold).collect();
        emit.weigh(last, &cold)
    }
}
