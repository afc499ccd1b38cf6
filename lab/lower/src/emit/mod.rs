//! Core to Low: gives every value a representation, and spells out closures, constructors and
//! dictionaries as words in memory. The Core must be in the simplifier's normal form.

mod builder;
mod calls;
mod cells;
mod closures;
mod constructors;
mod data;
mod dictionaries;
mod dispatch;
mod entries;
mod exceptions;
mod expressions;
mod holes;
mod integers;
mod layout;
mod primitives;
mod representation;
mod results;
mod roles;
mod selectors;
mod signatures;

pub use builder::{Builder, WORD, is_constant, word};
pub use closures::split_wide_lambdas;
pub use dispatch::{Dispatch, MethodCall};
pub use expressions::Target;
pub use layout::Layout;
pub use representation::{Rep, Value};
pub use signatures::Signature;

use dictlab_core::{self as core, Declarations, Inline, Lineage, Slot, Var};
use dictlab_low::*;
use representation::types;
use rustc_hash::{FxHashMap, FxHashSet};
use signatures::Signatures;

#[derive(Default)]
pub struct Lowered {
    pub program: Program,
    /// Functions to build though nothing may call them.
    pub kept: Vec<FunctionId>,
}

pub fn lower(program: &core::Program, layout: &dyn Layout, dispatch: &dyn Dispatch) -> Lowered {
    let mut module = Module {
        program,
        declarations: &program.declarations,
        layout,
        dispatch,
        signatures: Signatures::new(program, layout, dispatch),
        selected: dictionaries::selected_slots(program, program.definitions.keys()),
        low: Program::default(),
        functions: Default::default(),
        undefined: Vec::new(),
        data: Default::default(),
        symbols: Default::default(),
        constants: Default::default(),
        dictionaries: Default::default(),
        interned: Default::default(),
        strings: Default::default(),
        slots: Default::default(),
        largest_arity: 0,
        thunk_list: None,
        overflow: Vec::new(),
    };
    module.define_entries();
    // Inlined into the runtime's wrapper, the program would not be counted as code.
    let entry = module.global(program.entry);
    module.low.functions[entry.index()].inlining = Inlining::Never;
    let kept: Vec<FunctionId> = program.kept.iter().map(|name| module.global(*name)).collect();
    while let Some(name) = module.undefined.pop() {
        module.define_global(name);
    }
    module.define_applications();
    module.assign_roles(&kept);
    Lowered { program: module.low, kept }
}

/// What a function is for. Each is made once.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Purpose {
    Global(Name),
    /// Evaluates a top-level constant and stores it.
    Initialiser(Name),
    /// The code of a closure that holds some first arguments of a function.
    Partial(FunctionId, usize),
    /// Calls a closure with a number of arguments that is not its arity.
    Apply(usize),
    /// The code of what `Apply` makes: how many arguments it holds, and how many it lacks.
    Applied(usize, usize),
    /// What a dictionary's slot points to.
    Slot(Name),
    /// Makes an instance's dictionary from those of its context.
    Dictionary(Name),
    Named(String),
}

/// The Low program under construction.
pub struct Module<'a> {
    pub program: &'a core::Program,
    pub declarations: &'a Declarations,
    layout: &'a dyn Layout,
    dispatch: &'a dyn Dispatch,
    pub signatures: Signatures<'a>,
    selected: FxHashSet<(Name, Slot)>,
    low: Program,
    functions: FxHashMap<Purpose, FunctionId>,
    undefined: Vec<Name>,
    /// Each interned datum, with the names that it was requested under.
    data: FxHashMap<Vec<Operand>, (DataId, Vec<String>)>,
    symbols: FxHashMap<String, usize>,
    constants: FxHashMap<Name, cells::Constant>,
    dictionaries: FxHashMap<(Name, Vec<Operand>), Operand>,
    /// The state of the layout and the dispatch: see `intern_operand`.
    interned: FxHashMap<String, Operand>,
    strings: FxHashMap<Vec<u32>, DataId>,
    /// The slot that each `Purpose::Slot` function fills.
    slots: FxHashMap<FunctionId, (Name, Slot)>,
    largest_arity: usize,
    /// Once it is known: the root of the thunks under evaluation, if the program catches exceptions.
    thunk_list: Option<Option<usize>>,
    /// The root for each position of a result that gets no register.
    overflow: Vec<usize>,
}

/// Whose bytes a function or a datum counts as.
#[derive(Clone)]
pub struct Owner {
    lineage: Lineage,
    span: Span,
    pub role: Role,
}

impl Owner {
    pub fn runtime() -> Owner {
        Owner {
            lineage: Lineage { source: "runtime".into(), types: Vec::new() },
            span: Span::default(),
            role: Role::Runtime,
        }
    }
}

/// One function under construction.
pub struct Body<'m, 'a> {
    pub module: &'m mut Module<'a>,
    id: FunctionId,
    owner: Owner,
    pub code: Builder,
    pub results: Vec<Rep>,
    variables: FxHashMap<Var, Value>,
    /// The code and the arity of local functions.
    known: FxHashMap<Var, (FunctionId, usize)>,
    labels: FxHashMap<Var, (BlockId, Vec<Rep>)>,
    captures: std::rc::Rc<closures::Captures>,
    recursion: Option<holes::Recursion>,
}

impl<'a> Module<'a> {
    fn unique_symbol(&mut self, symbol: &str) -> String {
        let taken = self.symbols.entry(symbol.into()).or_default();
        *taken += 1;
        if *taken == 1 { symbol.into() } else { format!("{symbol}#{taken}") }
    }

    pub fn role_of(&self, module: Name) -> Role {
        match self.program.user_modules.contains(&module) {
            true => Role::Kernel,
            false if module.is_empty() => Role::Runtime,
            false => Role::Library,
        }
    }

    pub fn owner(&self, name: Name) -> Owner {
        let definition = &self.program.definitions[&name];
        Owner {
            lineage: self.program.lineage(name),
            span: definition.span,
            role: self.role_of(definition.module),
        }
    }

    fn declare(&mut self, symbol: &str, owner: &Owner, inlining: Inlining) -> FunctionId {
        let function = Function {
            symbol: self.unique_symbol(symbol),
            source_name: owner.lineage.source,
            types: owner.lineage.types.clone(),
            span: owner.span,
            role: owner.role,
            inlining,
            results: Vec::new(),
            values: Vec::new(),
            blocks: Vec::new(),
        };
        self.low.functions.push(function);
        FunctionId(self.low.functions.len() as u32 - 1)
    }

    /// Gives a declared function its code; `build` gets the parameters.
    fn define(
        &mut self,
        id: FunctionId,
        signature: &Signature,
        build: impl FnOnce(&mut Body<'_, 'a>, Vec<Value>),
    ) {
        let Function { source_name, types: copy_of, span, role, .. } = &self.low.functions[id.index()];
        let owner = Owner {
            lineage: Lineage { source: *source_name, types: copy_of.clone() },
            span: *span,
            role: *role,
        };
        let (code, params) = Builder::new(&types(&signature.params), owner.span);
        let mut body = Body {
            module: self,
            id,
            owner,
            code,
            results: signature.results.clone(),
            variables: Default::default(),
            known: Default::default(),
            labels: Default::default(),
            captures: Default::default(),
            recursion: None,
        };
        let params = body.receive(&signature.params, params);
        build(&mut body, params);
        let Builder { values, blocks, .. } = body.code;
        let function = &mut self.low.functions[id.index()];
        (function.results, function.values, function.blocks) =
            (results::register_types(&types(&signature.results)), values, blocks);
    }

    /// The function for a purpose, which `build` makes the first time.
    fn function(
        &mut self,
        purpose: Purpose,
        symbol: &str,
        owner: &Owner,
        signature: &Signature,
        build: impl FnOnce(&mut Body<'_, 'a>, Vec<Value>),
    ) -> FunctionId {
        if let Some(id) = self.functions.get(&purpose) {
            return *id;
        }
        let id = self.declare(symbol, owner, Inlining::Free);
        self.functions.insert(purpose, id);
        self.define(id, signature, build);
        id
    }

    /// The function named `symbol`, which `build` defines the first time. `build` gets the parameters.
    pub fn intern_function(
        &mut self,
        symbol: &str,
        owner: &Owner,
        signature: &Signature,
        inlining: Inlining,
        build: impl FnOnce(&mut Body<'_, 'a>, Vec<Value>),
    ) -> FunctionId {
        let id = self.function(Purpose::Named(symbol.into()), symbol, owner, signature, build);
        self.low.functions[id.index()].inlining = inlining;
        id
    }

    /// As `intern_function`, for a function of the runtime that is never inlined.
    pub fn helper(
        &mut self,
        symbol: &str,
        signature: &Signature,
        build: impl FnOnce(&mut Body<'_, 'a>, Vec<Value>),
    ) -> FunctionId {
        self.intern_function(symbol, &Owner::runtime(), signature, Inlining::Never, build)
    }

    /// See Note [Opaque dictionaries].
    fn inlining(&self, function: &core::Expr, inline: Inline) -> Inlining {
        match inline {
            Inline::Always | Inline::Branch => Inlining::Free,
            _ if self.declarations.takes_dictionary(function.params()) => Inlining::Opaque,
            Inline::Never => Inlining::Never,
            _ => Inlining::Free,
        }
    }

    /// A top-level function, or the code that computes a top-level constant.
    fn global(&mut self, name: Name) -> FunctionId {
        if let Some(id) = self.functions.get(&Purpose::Global(name)) {
            return *id;
        }
        let definition = &self.program.definitions[&name];
        let id = self.declare(&name, &self.owner(name), self.inlining(&definition.body, definition.inline));
        self.functions.insert(Purpose::Global(name), id);
        self.undefined.push(name);
        id
    }

    fn define_global(&mut self, name: Name) {
        let (id, function) = (self.global(name), &self.program.definitions[&name].body);
        if !self.low.functions[id.index()].blocks.is_empty() {
            return;
        }
        self.define(id, &self.signatures.global(name), |body, params| {
            let params = body.begin_recursion(name, function, params);
            body.function_body(function, params);
        });
    }
}

impl Body<'_, '_> {
    fn function_body(&mut self, function: &core::Expr, params: Vec<Value>) {
        self.captures = closures::captures(function).into();
        self.variables.extend(core::binders(function.params()).map(|binder| binder.var).zip(params));
        self.expr(function.inner(), &Target::Return);
    }
}
