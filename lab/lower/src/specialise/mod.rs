//! The one specialiser, which copies polymorphic functions for the types and dictionaries that they are
//! called with, where a `Policy` says so.
//!
//! ```text
//! square @a dNum x = dNum.(*) x x                 square@Int x = Num[Int].* x x
//! … square @Int Num[Int] 3 …                ==>   … square@Int 3 …
//! ```

mod calls;
mod displaced;
mod ghc;
mod locals;
mod modules;
mod outcome;
mod policy;
mod specialisations;
mod survey;
mod template;

pub use ghc::Ghc;
pub use outcome::*;
pub use policy::*;
pub use survey::{Split, Survey};

use dictlab_core::*;
use locals::Local;
use modules::PragmaRule;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;
use template::{Fixing, Key, Template};

/// A global or local function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Function {
    Global(Name),
    Local(Var),
}

/// The specialisation that is being visited, and those that requested it.
struct Chain {
    function: Function,
    /// The size of its types; generic code has none.
    size: Option<u32>,
    /// Whether it, or one that requested it, fixes only its constrained types.
    is_generalised: bool,
    module: Name,
    requester: Option<Rc<Chain>>,
}

impl Chain {
    fn start(function: Function, module: Name) -> Rc<Chain> {
        Rc::new(Chain { function, size: None, is_generalised: false, module, requester: None })
    }

    /// `template` is `None` for generic code.
    fn link(self: &Rc<Chain>, function: Function, template: Option<&Template>) -> Rc<Chain> {
        Rc::new(Chain {
            function,
            size: template.map(Template::size),
            is_generalised: self.is_generalised
                || template.is_some_and(|template| template.fixing == Fixing::ConstrainedTypes),
            module: self.module,
            requester: Some(self.clone()),
        })
    }
}

struct Specialiser<'a> {
    declarations: &'a Declarations,
    policy: &'a dyn Policy,
    generic: OrderedMap<Name, Definition>,
    program: &'a mut Program,
    specialisations: FxHashMap<(Name, Key, bool), Name>,
    unvisited: FxHashMap<Name, (Definition, Rc<Chain>)>,
    /// What `visit_imported_modules` has specialised, until the program turns out to use it.
    visited: FxHashMap<Name, Definition>,
    rules: Vec<PragmaRule>,
    /// See Note [Automatic rules].
    automatic_rules: FxHashMap<Name, FxHashSet<Key>>,
    /// Empty unless the policy compiles modules apart.
    use_counts: FxHashMap<Name, usize>,
    fallbacks: Vec<(Name, Fallback)>,
    splits: OrderedMap<Name, Split>,
    /// Whether each overloaded function is recursive, and the size of its unfolding.
    unfoldings: FxHashMap<Name, (bool, usize)>,
    current: Name,
    locals: FxHashMap<Var, Local>,
    /// Variables that name a known dictionary.
    dictionaries: FxHashMap<Var, Expr>,
}

/// Note [Out-of-line calls]
/// `mono-calls` keeps out of line exactly the calls that `dict` makes through a dictionary. Under `dict`,
/// inlining an INLINE function resolves its calls on the instances that its caller names. So those
/// functions are specialised first; every dictionary that is still a parameter then is opaque under
/// `dict`. Overloaded literals stay inline, because `dict` hoists them out of loops.
pub fn specialise(program: &mut Program, policy: &dyn Policy) -> Specialised {
    if policy.calls_out_of_line() {
        apply_policy(program, &InlineFunctions);
    }
    apply_policy(program, policy)
}

fn apply_policy(program: &mut Program, policy: &dyn Policy) -> Specialised {
    let declarations = program.declarations.clone();
    let mut specialiser = Specialiser {
        declarations: &declarations,
        policy,
        generic: std::mem::take(&mut program.definitions),
        program,
        specialisations: Default::default(),
        unvisited: Default::default(),
        visited: Default::default(),
        rules: Vec::new(),
        automatic_rules: Default::default(),
        use_counts: Default::default(),
        fallbacks: Vec::new(),
        splits: Default::default(),
        unfoldings: Default::default(),
        current: Name::default(),
        locals: Default::default(),
        dictionaries: Default::default(),
    };
    std::mem::take(&mut specialiser.program.pragmas).iter().for_each(|pragma| specialiser.add_rule(pragma));
    if policy.compiles_modules_apart() {
        specialiser.use_counts = modules::count_uses(&specialiser.generic);
        specialiser.visit_imported_modules();
    }
    let mut reach = Reach::new(&declarations, specialiser.program.unselected_slots);
    // The first round may add to what is kept.
    for roots in [Program::measured_roots, Program::measured_roots, Program::roots] {
        roots(specialiser.program).into_iter().for_each(|root| reach.add(root));
        while let Some(name) = reach.next() {
            if let Some(definition) = specialiser.take_specialised(name) {
                reach.note(&definition.body);
                specialiser.program.definitions.insert(name, definition);
            }
        }
        reach.every_slot = false;
    }
    let Specialiser { program, fallbacks, rules, splits, .. } = specialiser;
    let measured = program.reach(&[program.entry], false);
    let reached = fallbacks.into_iter().filter(|(within, _)| measured.contains(within));
    let unique: OrderedSet<Fallback> = reached.map(|(_, fallback)| fallback).collect();
    let rules = rules.into_iter().map(|rule| rule.rule).collect();
    Specialised {
        fallbacks: unique.into_iter().collect(),
        rules,
        survey: Survey::of(program, &measured, splits),
    }
}

impl Specialiser<'_> {
    /// A specialisation or a generic definition, with its own calls specialised.
    fn take_specialised(&mut self, name: Name) -> Option<Definition> {
        if let Some(definition) = self.visited.remove(&name) {
            return Some(definition);
        }
        let (mut definition, chain) = self.unvisited.remove(&name).or_else(|| {
            let generic = self.generic.get(&name)?;
            Some((generic.clone(), Chain::start(Function::Global(name), generic.module)))
        })?;
        self.current = name;
        self.dictionaries.clear();
        self.visit(&mut definition.body, &chain);
        Some(definition)
    }
}
