//! Origins as DWARF line entries: the file and line are the span's, and the column is the kind.

use std::cell::RefCell;

use dictlab_low::{Function, Kind, Name, Origin, Span};
use inkwell::context::Context;
use inkwell::debug_info::{
    AsDIScope, DIFile, DIFlags, DIFlagsConstants, DILocation, DIScope, DWARFEmissionKind,
    DWARFSourceLanguage, DebugInfoBuilder, debug_metadata_version,
};
use inkwell::llvm_sys::core::LLVMGetDebugLocFilename;
use inkwell::module::{FlagBehavior, Module};
use inkwell::values::{AsValueRef, FunctionValue, InstructionValue};
use rustc_hash::FxHashMap;

/// The file of code that has no source location.
const GENERATED: &str = "<generated>";

/// valgrind 3.19 cannot read version 5.
const DWARF_VERSION: u64 = 4;

pub struct Lines<'ctx> {
    context: &'ctx Context,
    builder: DebugInfoBuilder<'ctx>,
}

/// In DWARF the file belongs to a scope, so a function has a scope for each file that it draws on.
pub struct Scopes<'ctx> {
    function: DIScope<'ctx>,
    span: Span,
    by_file: RefCell<FxHashMap<Name, DIScope<'ctx>>>,
}

impl<'ctx> Lines<'ctx> {
    pub fn new(context: &'ctx Context, module: &Module<'ctx>) -> Self {
        let flags =
            [("Debug Info Version", debug_metadata_version().into()), ("Dwarf Version", DWARF_VERSION)];
        for (flag, value) in flags {
            module.add_basic_value_flag(
                flag,
                FlagBehavior::Warning,
                context.i32_type().const_int(value, false),
            );
        }
        let (language, kind) = (DWARFSourceLanguage::Haskell, DWARFEmissionKind::LineTablesOnly);
        let (builder, _) = module.create_debug_info_builder(
            true, language, GENERATED, "", "dictlab", true, "", 0, "", kind, 0, false, false, "", "",
        );
        Lines { context, builder }
    }

    fn file(&self, name: Name) -> DIFile<'ctx> {
        self.builder.create_file(&name, "")
    }

    pub fn enter(&self, function: &Function, value: FunctionValue<'ctx>) -> Scopes<'ctx> {
        let nowhere = Span { file: GENERATED.into(), line: 1, ..Span::default() };
        let span = if function.span.is_known() { function.span } else { nowhere };
        let (file, line, flags) = (self.file(span.file), span.line, DIFlags::ZERO);
        let ty = self.builder.create_subroutine_type(file, None, &[], flags);
        let name = &function.symbol;
        let subprogram = self.builder.create_function(
            file.as_debug_info_scope(),
            name,
            None,
            file,
            line,
            ty,
            true,
            true,
            line,
            flags,
            true,
        );
        value.set_subprogram(subprogram);
        let scope = subprogram.as_debug_info_scope();
        Scopes { function: scope, span, by_file: RefCell::new(FxHashMap::from_iter([(span.file, scope)])) }
    }

    /// An origin with no span takes its function's: LLVM drops the column of an entry for line 0.
    pub fn locate(&self, scopes: &Scopes<'ctx>, origin: Origin) -> DILocation<'ctx> {
        let span = if origin.span.is_known() { origin.span } else { scopes.span };
        let scope = *scopes.by_file.borrow_mut().entry(span.file).or_insert_with(|| {
            self.builder
                .create_lexical_block(scopes.function, self.file(span.file), 0, 0)
                .as_debug_info_scope()
        });
        self.builder.create_debug_location(self.context, span.line, origin.kind as u32, scope, None)
    }

    pub fn finish(&self) {
        self.builder.finalize();
    }
}

/// The inverse of [`Lines::locate`]. The optimiser leaves some instructions with no origin.
pub fn read_origin(instruction: InstructionValue) -> Origin {
    let Some(location) = instruction.get_debug_location().filter(|location| location.get_line() > 0) else {
        return Origin::default();
    };
    let mut length = 0;
    // SAFETY: the instruction is live. LLVM returns `length` bytes, which live as long as the context.
    let file = unsafe {
        let start = LLVMGetDebugLocFilename(instruction.as_value_ref(), &mut length);
        if length == 0 { &[] } else { std::slice::from_raw_parts(start.cast::<u8>(), length as usize) }
    };
    let span = match &*String::from_utf8_lossy(file) {
        GENERATED => Span::default(),
        file => Span { file: file.into(), line: location.get_line(), ..Span::default() },
    };
    Origin { span, kind: Kind::from_repr(location.get_column()).unwrap_or_default() }
}
