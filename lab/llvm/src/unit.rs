//! The LLVM module: its functions' declarations, its data, and the descriptor that the runtime reads.

use std::collections::BTreeMap;

use dictlab_abi::{DESCRIPTOR_SYMBOL, State};
use dictlab_low::{DataId, FunctionId, Inlining, Operand, Program, Role, Ty};
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::context::Context;
use inkwell::module::{Linkage, Module};
use inkwell::targets::TargetMachine;
use inkwell::types::{BasicMetadataTypeEnum, BasicType, BasicTypeEnum, FunctionType, IntType, PointerType};
use inkwell::values::{FunctionValue, GlobalValue, IntValue, MetadataValue, PointerValue};
use inkwell::{AddressSpace, GlobalVisibility};

use crate::lines::Lines;
use crate::reach::{Instance, reach};
use crate::{Error, OptLevel, Result, Settings, convention, function, heap};

/// Starts the symbol of a copy: see Note [Printing has its own copies].
pub const PRINTING_PREFIX: &str = "dictlab.printing.";

/// What the translation of every function shares.
pub struct Unit<'a, 'ctx> {
    pub context: &'ctx Context,
    pub module: &'a Module<'ctx>,
    pub program: &'a Program,
    pub word: IntType<'ctx>,
    pub pointer: PointerType<'ctx>,
    pub lines: Lines<'ctx>,
    pub functions: BTreeMap<Instance, FunctionValue<'ctx>>,
    /// The library's [`State`].
    pub state: GlobalValue<'ctx>,
    /// See Note [Two kinds of memory].
    pub object_memory: MetadataValue<'ctx>,
    pub runtime_memory: MetadataValue<'ctx>,
    pub stack_maps: bool,
    data: BTreeMap<DataId, GlobalValue<'ctx>>,
    roots: GlobalValue<'ctx>,
    counters: GlobalValue<'ctx>,
}

/// Gives the module, and the functions of `Settings::retain`.
pub fn translate<'ctx>(
    context: &'ctx Context,
    machine: &TargetMachine,
    program: &Program,
    settings: &Settings,
) -> Result<(Module<'ctx>, Vec<FunctionValue<'ctx>>)> {
    let module = context.create_module("dictlab");
    module.set_triple(&machine.get_triple());
    module.set_data_layout(&machine.get_target_data().get_data_layout());

    let [object_memory, runtime_memory] = heap::memory_kinds(context);
    let mut unit = Unit {
        context,
        module: &module,
        program,
        word: context.i64_type(),
        pointer: context.ptr_type(AddressSpace::default()),
        lines: Lines::new(context, &module),
        functions: BTreeMap::new(),
        state: zeroed_words(&module, "dictlab.state", size_of::<State>() / 8),
        object_memory,
        runtime_memory,
        stack_maps: settings.stack_maps,
        data: BTreeMap::new(),
        roots: zeroed_words(&module, "dictlab.roots", program.root_words as usize),
        counters: zeroed_words(&module, "dictlab.counters", program.counters.len()),
    };

    let reached = reach(program, &settings.retain);
    for instance in reached.functions {
        let declared = unit.declare(instance, settings)?;
        unit.functions.insert(instance, declared);
    }
    for id in reached.data {
        let data = &program.data[id.index()];
        // An empty datum takes a word, so that its address is its own.
        unit.data.insert(id, zeroed_words(&module, &data.symbol, data.words.len()));
    }
    unit.fill_data();
    unit.describe();
    for &instance in unit.functions.keys() {
        function::translate(&unit, instance)?;
    }
    let retained: Vec<_> = settings.retain.iter().map(|&id| unit.original(id)).collect();
    retained.iter().copied().for_each(hide_callers);
    unit.lines.finish();
    drop(unit);
    Ok((module, retained))
}

/// An internal array of at least one word.
pub fn zeroed_words<'ctx>(module: &Module<'ctx>, symbol: &str, words: usize) -> GlobalValue<'ctx> {
    let ty = module.get_context().i64_type().array_type(words.max(1) as u32);
    let global = module.add_global(ty, None, symbol);
    global.set_initializer(&ty.const_zero());
    global.set_linkage(Linkage::Internal);
    global.set_alignment(8);
    global
}

/// Makes LLVM allow for callers that it cannot see. Calls stay direct.
pub fn hide_callers(function: FunctionValue) {
    function.set_linkage(Linkage::External);
    function.as_global_value().set_visibility(GlobalVisibility::Hidden);
}

impl<'ctx> Unit<'_, 'ctx> {
    pub fn ty(&self, ty: Ty) -> BasicTypeEnum<'ctx> {
        match ty {
            Ty::Word => self.word.into(),
            Ty::Double => self.context.f64_type().into(),
            Ty::Float => self.context.f32_type().into(),
        }
    }

    /// Several results travel as one structure, which LLVM returns in registers.
    pub fn signature(&self, params: &[BasicMetadataTypeEnum<'ctx>], results: &[Ty]) -> FunctionType<'ctx> {
        match results {
            [] => self.context.void_type().fn_type(params, false),
            [only] => self.ty(*only).fn_type(params, false),
            several => {
                let fields: Vec<_> = several.iter().map(|&ty| self.ty(ty)).collect();
                self.context.struct_type(&fields, false).fn_type(params, false)
            }
        }
    }

    pub fn add_attributes(&self, function: FunctionValue<'ctx>, names: &[&str]) {
        for name in names {
            let attribute = match Attribute::get_named_enum_kind_id(name) {
                0 => self.context.create_string_attribute(name, ""),
                // Zero is the only value of most attributes. For `memory` it means none.
                kind => self.context.create_enum_attribute(kind, 0),
            };
            function.add_attribute(AttributeLoc::Function, attribute);
        }
    }

    pub fn int(&self, value: i64) -> IntValue<'ctx> {
        self.word.const_int(value as u64, false)
    }

    /// The address of a global plus a number of bytes.
    pub fn inside(&self, global: GlobalValue<'ctx>, offset: i64) -> PointerValue<'ctx> {
        // SAFETY: one index into bytes is well formed, and the address is not claimed to be in bounds.
        unsafe { global.as_pointer_value().const_gep(self.context.i8_type(), &[self.int(offset)]) }
    }

    /// The bits of any operand but a `Value`.
    pub fn constant(&self, operand: Operand) -> IntValue<'ctx> {
        let address = |global, offset| self.inside(global, offset).const_to_int(self.word);
        match operand {
            Operand::Word(word) => self.int(word),
            Operand::Double(bits) => self.int(bits as i64),
            Operand::Float(bits) => self.int(bits.into()),
            Operand::Function(id) => address(self.original(id).as_global_value(), 0),
            Operand::Data(id, offset) => address(self.data[&id], offset.into()),
            Operand::Roots => address(self.roots, 0),
            Operand::Counters => address(self.counters, 0),
            Operand::Value(value) => unreachable!("{value:?} is not a constant"),
        }
    }

    fn original(&self, id: FunctionId) -> FunctionValue<'ctx> {
        self.functions[&Instance::original(self.program, id)]
    }

    fn declare(&self, instance: Instance, settings: &Settings) -> Result<FunctionValue<'ctx>> {
        let function = &self.program.functions[instance.function.index()];
        if !convention::fits_result_registers(&function.results) {
            return Err(Error::Invalid(format!("{} has more results than registers", function.symbol)));
        }
        let params: Vec<_> = function.blocks[0]
            .params
            .iter()
            .map(|param| self.ty(function.values[param.index()]).into())
            .collect();
        let is_copy = instance.printing && function.role != Role::Printing;
        let symbol = format!("{}{}", if is_copy { PRINTING_PREFIX } else { "" }, function.symbol);
        let signature = self.signature(&params, &function.results);
        let declared = self.module.add_function(&symbol, signature, Some(Linkage::Internal));
        declared.set_call_conventions(convention::TAIL);
        self.add_attributes(declared, &["nounwind"]);
        if instance.printing || is_huge_constant(function) {
            self.add_attributes(declared, &["optnone", "noinline"]);
            return Ok(declared);
        }
        if settings.opt == OptLevel::Size {
            self.add_attributes(declared, &["optsize"]);
        }
        let opaque = function.inlining == Inlining::Opaque && !settings.lto;
        if opaque || function.inlining == Inlining::Never {
            self.add_attributes(declared, &["noinline"]);
        }
        if opaque {
            hide_callers(declared);
        }
        Ok(declared)
    }

    fn fill_data(&self) {
        for (id, global) in &self.data {
            let words: Vec<_> =
                self.program.data[id.index()].words.iter().map(|&w| self.constant(w)).collect();
            if !words.is_empty() {
                global.set_initializer(&self.word.const_array(&words));
            }
            global.set_constant(true);
        }
    }

    /// The address of a symbol that the code generator or the linker makes, or zero if neither does.
    fn defined_later(&self, symbol: &str) -> IntValue<'ctx> {
        let global = self.module.add_global(self.word, None, symbol);
        global.set_linkage(Linkage::ExternalWeak);
        global.set_visibility(GlobalVisibility::Hidden);
        global.as_pointer_value().const_to_int(self.word)
    }

    /// The fields of [`dictlab_abi::Descriptor`], in order.
    fn describe(&self) {
        let program = self.program;
        let entry = |id: Option<FunctionId>| self.constant(id.map_or(Operand::Word(0), Operand::Function));
        let fields = self.word.const_array(&[
            self.inside(self.state, 0).const_to_int(self.word),
            self.constant(Operand::Roots),
            self.int(program.root_words.into()),
            self.constant(Operand::Counters),
            self.int(program.counters.len() as i64),
            entry(program.main),
            entry(program.kernel),
            entry(program.print),
            entry(program.indirection),
            self.defined_later("__ehdr_start"),
            self.defined_later("__LLVM_StackMaps"),
        ]);
        let descriptor = self.module.add_global(fields.get_type(), None, DESCRIPTOR_SYMBOL);
        descriptor.set_initializer(&fields);
        descriptor.set_constant(true);
    }
}

/// Code without parameters runs once, and one this long is a table written out. Optimising it would take
/// far longer than running it.
fn is_huge_constant(function: &dictlab_low::Function) -> bool {
    const HUGE: usize = 2000;
    function.blocks[0].params.is_empty()
        && function.blocks.iter().any(|block| block.instructions.len() > HUGE)
}
