//! Gathers what a program uses, and fixes its order of evaluation once, for every strategy.
//!
//! ```text
//! f n = if n > 0 && p n then q else 0           f n = case n > 0 of
//!   where q = 100 `div` n                 ==>     True  -> case p n of True -> 100 `div` n; False -> 0
//!                                                 False -> 0
//! ```
//!
//! See Note [Evaluation order].

mod branches;
mod entries;
mod fusion;
mod knots;
mod lazy;
mod strict;
mod tails;

use dictlab_core::*;
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;

/// The definitions that the front end made, the library's among them.
pub trait Source {
    fn definition(&self, name: Name) -> Option<Definition>;
    fn is_library(&self, name: Name) -> bool;
}

/// Loads each definition of a [`Source`] once, since the library's are decoded on every request.
pub struct SourceCache<'a> {
    source: &'a dyn Source,
    decoded: RefCell<FxHashMap<Name, Rc<Definition>>>,
}

impl<'a> SourceCache<'a> {
    pub fn new(source: &'a dyn Source) -> Self {
        SourceCache { source, decoded: Default::default() }
    }
}

/// What the rules may consult.
struct Context<'a> {
    declarations: &'a Declarations,
    source: &'a dyn Source,
    is_lazy: bool,
    decoded: &'a RefCell<FxHashMap<Name, Rc<Definition>>>,
}

impl Context<'_> {
    /// What the class says of the default, if this method is one that its instance omits.
    fn default_of(&self, method: &Definition) -> Option<Inline> {
        let Expr::Global(callee) = method.body.inner().spine().0 else { return None };
        Some(self.definition(*callee).inline).filter(|inline| matches!(inline, Inline::Default { .. }))
    }

    fn definition(&self, name: Name) -> Rc<Definition> {
        let decode =
            || Rc::new(self.source.definition(name).unwrap_or_else(|| panic!("{name} is not defined")));
        self.decoded.borrow_mut().entry(name).or_insert_with(decode).clone()
    }
}

/// The rewrites of one definition, in the order in which they apply.
const STEPS: [fn(&Context, &mut Definition); 4] = [
    branches::unfold,
    |context, definition| {
        fusion::fuse(context, &mut definition.body);
        tails::share_tails(&mut definition.body);
    },
    |context, definition| resolve_selections(context.declarations, &mut definition.body),
    make_call_by_value,
];

/// Fills `program` with the definitions reachable from its roots and pragmas, and unfolds the calls that
/// evaluate only some of their operands.
pub fn unfold_branches(program: &mut Program, cache: &SourceCache) {
    let declarations = program.declarations.clone();
    program.pragmas.iter_mut().for_each(|pragma| resolve_selections(&declarations, &mut pragma.usage));
    apply_steps(program, cache, 1);
}

pub fn fuse_lists(program: &mut Program, cache: &SourceCache) {
    apply_steps(program, cache, 2);
}

pub fn resolve_methods(program: &mut Program, cache: &SourceCache) {
    apply_steps(program, cache, 3);
}

/// Makes Core call-by-value, with explicit thunks.
pub fn fix_evaluation(program: &mut Program, cache: &SourceCache) {
    apply_steps(program, cache, 4);
    if program.is_lazy {
        let declarations = program.declarations.clone();
        program.declarations = lazy::lazy_declarations(&declarations).into();
        program.pragmas.iter_mut().for_each(|pragma| lazy::lazy_types(&declarations, &mut pragma.usage));
        entries::wrap_entries(program);
    } else {
        knots::untie_globals(program);
    }
}

/// Brings every reachable definition through the first `step_count` of `STEPS`. Those in `program` lack
/// only the last of them. One that this step makes reachable, such as a fused twin, gets them all.
fn apply_steps(program: &mut Program, cache: &SourceCache, step_count: usize) {
    let declarations = program.declarations.clone();
    let SourceCache { source, decoded } = cache;
    let context = Context { declarations: &declarations, source: *source, is_lazy: program.is_lazy, decoded };
    let mut previous = std::mem::take(&mut program.definitions);
    program.inherited.clear();
    let mut reach = Reach::new(&declarations, program.unselected_slots);
    program.pragmas.iter().for_each(|pragma| reach.note(&pragma.usage));
    for roots in
        [program.measured_roots(), program.roots(), Vec::from_iter(program.module_exports.iter().copied())]
    {
        roots.into_iter().for_each(|root| reach.add(root));
        while let Some(name) = reach.next() {
            let (mut definition, first_step) = match previous.swap_remove(&name) {
                Some(definition) => (definition, step_count - 1),
                None => (load_definition(&context, name), 0),
            };
            STEPS[first_step..step_count].iter().for_each(|step| step(&context, &mut definition));
            reach.note(&definition.body);
            program.definitions.insert(name, definition);
            // A plugin may have added a definition that the source lacks.
            let original = decoded.borrow().get(&name).cloned();
            program
                .inherited
                .extend(original.and_then(|original| context.default_of(&original)).map(|_| name));
        }
        // Printing is not measured, so the slots that it leaves unselected are of no interest.
        reach.every_slot = false;
    }
}

fn load_definition(context: &Context, name: Name) -> Definition {
    let mut definition = (*context.definition(name)).clone();
    // The front end numbers each definition's variables from 0, and some analyses span several.
    Copier::default().rename(&mut definition.body);
    definition
}

fn make_call_by_value(context: &Context, definition: &mut Definition) {
    let thunks = context.is_lazy.then(|| lazy::suspend_operands(context.declarations, definition));
    if !context.is_lazy {
        knots::defer_failure(context.declarations, definition);
    }
    strict::make_strict(context.declarations, &mut definition.body, thunks);
}

/// A method of a known instance is a direct call, under every strategy.
fn resolve_selections(declarations: &Declarations, expr: &mut Expr) {
    expr.rewrite(&mut |node| {
        declarations.resolve_selection(node);
        merge_calls(node);
    });
}

pub(crate) fn merge_calls(expr: &mut Expr) {
    if let Expr::Call { callee, args, span } = expr
        && matches!(**callee, Expr::Call { .. })
    {
        *expr = Expr::call(callee.take(), std::mem::take(args), *span);
    }
}

/// The position of a class's method, by name.
fn method_slot(declarations: &Declarations, class: Name, method: &str) -> Option<Slot> {
    let index = declarations.classes[&class].methods.iter().position(|each| each.name == method)?;
    Some(Slot::Method(index as u32))
}

fn method_name(declarations: &Declarations, class: Name, slot: Slot) -> Option<Name> {
    let Slot::Method(index) = slot else { return None };
    Some(declarations.classes[&class].methods[index as usize].name)
}
