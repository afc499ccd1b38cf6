//! Type inference, which also finds the dictionary for each use of an overloaded name.
//!
//! ```text
//! twice x = x + x    ==>    twice = \@a (dNum :: Num a) (x :: a) -> (+) @a dNum x x
//! ```
//!
//! It is Hindley–Milner inference in which the expected type flows inwards, so that signatures can
//! give arguments polymorphic types. A use of an overloaded name leaves a wanted constraint, and
//! the solver later finds its evidence among the givens and the instances.
//!
//! An error is recorded and inference goes on, so that one run reports several.

mod application;
mod binding;
mod classes;
mod data;
mod declarations;
mod deriving;
mod entries;
mod expr;
mod families;
mod instances;
mod kinds;
mod methods;
mod mirrors;
mod module;
mod pattern;
mod pragmas;
mod settle;
mod signatures;
mod written;

use crate::env::Env;
use crate::scope::Scope;
use crate::settings::Settings;
use crate::solver::{Origin, Solver};
use crate::term::Id;
use crate::typed::{Arg, CheckedModule, Group, GroupId, Typed};
use crate::types::{self, QUALIFIED};
use dictlab_core::{Name, Param, Shape, Span, Type, Var};
use dictlab_source::{Diagnostic, Note};
use dictlab_syntax::ast;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub struct Checker<'a> {
    module: &'a ast::Module,
    scope: &'a Scope,
    settings: &'a Settings<'a>,
    solver: Solver<'a>,
    output: CheckedModule,
    errors: Vec<Diagnostic>,
    /// The source location of each instance that the module declares.
    instance_spans: FxHashMap<Name, Span>,
    locals: Locals,
    /// The type variables that the user can name here, innermost last.
    type_scope: Vec<TypeVariable>,
    /// A pragma from the command line stands in no module, so it sees all the user's names.
    sees_all_modules: bool,
    /// The type being read follows `@`, so `_` in it is for inference to find.
    allows_holes: bool,
}

/// The local variables met so far, and the bindings whose types are inferred.
#[derive(Default)]
struct Locals {
    /// In the order of their binding.
    types: IndexMap<Var, Type, FxBuildHasher>,
    /// The bindings that mention no variable of an enclosing function. See Note [MonoLocalBinds].
    closed: FxHashSet<Var>,
    /// The least index in `types` of a variable that is not closed and that the current binding uses.
    first_open_use: usize,
    /// The bindings whose types are being inferred.
    inferring: FxHashMap<Id, (Type, GroupId)>,
    groups: Vec<Group>,
    /// The local groups, in the order in which they were generalised.
    generalised: Vec<GroupId>,
}

#[derive(Clone)]
struct TypeVariable {
    name: Name,
    ty: Type,
    /// Known while the declaration or signature that binds it is read.
    kind: Option<Type>,
}

impl<'a> Checker<'a> {
    pub fn new(module: &'a ast::Module, scope: &'a Scope, env: Env, settings: &'a Settings<'a>) -> Self {
        Checker {
            module,
            scope,
            settings,
            solver: Solver::new(scope, env),
            output: CheckedModule { name: scope.module, ..CheckedModule::default() },
            errors: Vec::new(),
            instance_spans: FxHashMap::default(),
            locals: Locals::default(),
            type_scope: Vec::new(),
            sees_all_modules: false,
            allows_holes: false,
        }
    }

    pub fn env(&self) -> &Env {
        &self.solver.env
    }

    /// Runs `work`, then forgets the type variables and the givens that it brought into scope.
    fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let (level, givens, names) = (self.solver.level, self.solver.givens.clone(), self.type_scope.len());
        let result = work(self);
        (self.solver.level, self.solver.givens) = (level, givens);
        self.type_scope.truncate(names);
        result
    }

    fn error(&mut self, title: impl Into<String>, span: Span, label: impl Into<String>) {
        self.errors.push(Diagnostic::new(title).at(span, label));
    }

    fn note(&mut self, span: Span, text: String) {
        self.output.notes.push(Note { span, text });
    }

    fn solve(&mut self, mark: usize) {
        self.solver.solve(mark, false);
        self.errors.append(&mut self.solver.errors);
    }

    /// Ends inference: what is still wanted after defaulting is an error.
    fn solve_everything(&mut self, defaults: &[Type]) {
        self.solver.solve_everything(defaults);
        self.errors.append(&mut self.solver.errors);
        self.solver.report_unsolved(!self.errors.is_empty());
        self.errors.append(&mut self.solver.errors);
    }

    /// Returns whether a value needs a cast between the two types.
    fn unify(&mut self, found: &Type, expected: &Type, span: Span) -> bool {
        self.solver.equate(found, expected, span).unwrap_or_else(|clash| {
            self.errors.push(self.solver.mismatch(clash, found, expected, span));
            false
        })
    }

    /// `value`, of type `found`, as a value of type `expected`.
    fn coerce(&mut self, value: Typed, found: &Type, expected: &Type, span: Span) -> Typed {
        if self.unify(found, expected, span) { value.cast(found, expected) } else { value }
    }

    /// The parameter and the result of a function type, solving an unknown to be one.
    fn as_function(&mut self, ty: &Type, span: Span) -> Option<(Type, Type)> {
        if let Some([from, to]) = self.solver.variables.resolve(ty).args_of(dictlab_core::known::FUNCTION) {
            return Some((from.clone(), to.clone()));
        }
        let (from, to) = (self.solver.unknown(), self.solver.unknown());
        self.solver.equate(ty, &Type::function(from.clone(), to.clone()), span).ok()?;
        Some((from, to))
    }

    /// Uses a value of type `ty`: its leading variables become unknowns and its constraints wanted.
    fn instantiate(&mut self, ty: &Type, args: &mut Vec<Arg>, origin: Origin, span: Span) -> Type {
        let mut ty = ty.clone();
        loop {
            ty = self.supply_dictionaries(ty, args, origin, span);
            let Shape::Forall(..) = ty.shape() else { return ty };
            let (vars, body) = types::split_forall(&ty);
            let unknowns = self.solver.unknowns_for(&vars);
            ty = body.instantiate(&vars, &unknowns);
            args.extend(unknowns.into_iter().map(Arg::Type));
        }
    }

    fn supply_dictionaries(&mut self, mut ty: Type, args: &mut Vec<Arg>, origin: Origin, span: Span) -> Type {
        while let Some([constraint, body]) = ty.args_of(QUALIFIED) {
            args.extend(Arg::instantiation(&[], &[self.solver.want(constraint.clone(), origin, span)]));
            ty = body.clone();
        }
        ty
    }

    /// Starts to define a value of type `ty`: its leading variables become rigid and its constraints
    /// given, until the enclosing [`Self::scoped`] ends. `span` is where the type was written.
    fn open(&mut self, ty: &Type, params: &mut Vec<Param>, span: Span) -> Type {
        let mut ty = ty.clone();
        while types::is_scheme(&ty) {
            self.solver.level += 1;
            let (vars, body) = types::split_forall(&ty);
            let rigid = self.solver.rigid_for(&vars);
            let opened = body.instantiate(&vars, &types::of_vars(&rigid));
            let (context, body) = types::split_context(&opened);
            params.extend(rigid.iter().copied().map(Param::Type));
            params.extend(
                self.solver
                    .assume(&rigid, &context, Vec::new(), span)
                    .into_iter()
                    .map(|(binder, _)| Param::Value(binder)),
            );
            ty = body.clone();
        }
        ty
    }

    /// Lets the user name the type variables among `params`.
    fn name_variables(&mut self, params: &[Param]) {
        for param in params.iter().filter(|_| self.module.has_extension("ScopedTypeVariables")) {
            if let Param::Type(var) = param {
                let name = types::get_written_name(*var);
                self.type_scope.push(TypeVariable { name, ty: Type::var(*var), kind: None });
            }
        }
    }
}
