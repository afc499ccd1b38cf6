//! The constraints that are given at a point of the program, and the equalities that follow from them.
//!
//! ```text
//! given xs ~ (y ': ys), All Show xs    ==>    rewrite xs to y ': ys; given Show y, All Show ys
//! ```

use super::Solver;
use crate::names::short;
use crate::typed::{Evidence, EvidenceId};
use crate::types::{self, Assumptions, Fit};
use dictlab_core::library_items as wired;
use dictlab_core::{Binder, Shape, Span, Type, Var};
use dictlab_syntax::limits;
use indexmap::IndexSet;
use std::cell::RefCell;
use std::rc::Rc;

/// How often the given constraints are rewritten by the equalities among them.
const MAX_REWRITE_ROUNDS: usize = 10;
/// The most steps that turn given equalities into rewrites. Equalities left over are not used.
const MAX_ORIENTATION_STEPS: usize = 10_000;

/// What one signature, instance or constructor pattern provides.
pub struct Givens {
    pub outer: Option<Rc<Givens>>,
    pub variables: Vec<Var>,
    pub written: Vec<Type>,
    pub span: Span,
    /// `written` and all their superclasses, nearest first.
    pub closure: Vec<(Type, EvidenceId)>,
    /// Those of a GADT constructor, which have no dictionary.
    equalities: Vec<(Type, Type)>,
    /// The level of the innermost equality in scope, or 0 if there is none.
    pub touchable_level: u32,
    /// With the solver's progress when it was computed, if solving an unknown can change it.
    theory: RefCell<Option<(Rc<Theory>, Option<u64>)>>,
}

/// All that is given at one point, in normal form.
#[derive(Default)]
pub struct Theory {
    rewrites: Vec<(Type, Type)>,
    touchable_level: u32,
    /// Innermost first.
    pub dictionaries: Vec<(Type, EvidenceId)>,
}

impl Theory {
    pub fn assumptions(&self) -> Assumptions<'_> {
        Assumptions { rewrites: &self.rewrites, touchable_level: self.touchable_level }
    }
}

impl Givens {
    pub fn chain(innermost: &Option<Rc<Givens>>) -> impl Iterator<Item = &Givens> {
        std::iter::successors(innermost.as_deref(), |givens| givens.outer.as_deref())
    }

    pub fn get_touchable_level(innermost: &Option<Rc<Givens>>) -> u32 {
        innermost.as_ref().map_or(0, |givens| givens.touchable_level)
    }
}

impl Solver<'_> {
    /// Makes `context` and `equalities` given, and returns the variables that hold the dictionaries.
    pub fn assume(
        &mut self,
        variables: &[Var],
        context: &[Type],
        equalities: Vec<(Type, Type)>,
        span: Span,
    ) -> Vec<(Binder, EvidenceId)> {
        let dictionary = |constraint: &Type| {
            let class = constraint.as_con().map_or("", |(class, _)| short(class));
            let var =
                Var::fresh(format!("d{}", if class.starts_with(char::is_alphabetic) { class } else { "" }));
            (Binder { var, ty: constraint.clone() }, self.record(Evidence::Given(var, self.level)))
        };
        let dictionaries: Vec<_> = context.iter().map(dictionary).collect();
        let closure = self.add_superclasses(
            dictionaries.iter().map(|(binder, id)| (binder.ty.clone(), *id)).collect(),
            &[],
        );
        let has_equality =
            !equalities.is_empty() || closure.iter().any(|(ty, _)| ty.args_of(wired::EQUALITY).is_some());
        self.givens = Some(Rc::new(Givens {
            touchable_level: if has_equality {
                self.level
            } else {
                Givens::get_touchable_level(&self.givens)
            },
            outer: self.givens.take(),
            variables: variables.to_vec(),
            written: context.to_vec(),
            span,
            closure,
            equalities,
            theory: RefCell::default(),
        }));
        dictionaries
    }

    pub fn has_given_equalities(&self) -> bool {
        Givens::get_touchable_level(&self.givens) > 0
    }

    /// Normalises `dictionaries` under `rewrites`, and appends their superclasses.
    fn add_superclasses(
        &mut self,
        mut dictionaries: Vec<(Type, EvidenceId)>,
        rewrites: &[(Type, Type)],
    ) -> Vec<(Type, EvidenceId)> {
        let mut seen: rustc_hash::FxHashSet<Type> = dictionaries.iter().map(|(ty, _)| ty.clone()).collect();
        // A superclass that is a type family can imply constraints without end.
        for next in 0..dictionaries.len() + 10 * limits::SUPERCLASSES {
            let Some((written, of)) = dictionaries.get(next).cloned() else { break };
            let constraint = self.variables.normalize(&written, rewrites);
            let of = if rewrites.is_empty() {
                of
            } else {
                self.record(Evidence::Cast { of, from: written, to: constraint.clone() })
            };
            dictionaries[next] = (constraint.clone(), of);
            for (superclass, index) in self.superclasses(&constraint).into_iter().zip(0..) {
                if let Some((class, _)) = constraint.as_con()
                    && seen.insert(superclass.clone())
                {
                    dictionaries.push((superclass, self.record(Evidence::Superclass { class, index, of })));
                }
            }
        }
        dictionaries
    }

    pub fn get_theory(&mut self, givens: &Option<Rc<Givens>>) -> Rc<Theory> {
        let Some(innermost) = givens else { return Rc::default() };
        if let Some((theory, progress)) = &*innermost.theory.borrow()
            && progress.is_none_or(|progress| progress == self.variables.progress)
        {
            return theory.clone();
        }
        let closure: Vec<_> = Givens::chain(givens).flat_map(|givens| &givens.closure).cloned().collect();
        let mut equalities: IndexSet<_> =
            Givens::chain(givens).flat_map(|givens| &givens.equalities).cloned().collect();
        let mut theory = Theory {
            rewrites: Vec::new(),
            touchable_level: innermost.touchable_level,
            dictionaries: closure.clone(),
        };
        let mut has_unknowns = false;
        if innermost.touchable_level > 0 || closure.iter().any(|(ty, _)| self.variables.mentions_family(ty)) {
            for round in 0..MAX_REWRITE_ROUNDS {
                let known = equalities.len();
                let stated = theory.dictionaries.iter().filter_map(|(ty, _)| ty.args_of(wired::EQUALITY));
                equalities.extend(
                    stated
                        .filter(|sides| sides[0] != sides[1])
                        .map(|sides| (sides[0].clone(), sides[1].clone())),
                );
                if round > 0 && equalities.len() == known {
                    break;
                }
                theory.rewrites = self.orient_equalities(equalities.iter().cloned().collect());
                theory.dictionaries = self.add_superclasses(closure.clone(), &theory.rewrites);
            }
            let mut types = equalities
                .iter()
                .flat_map(|(left, right)| [left, right])
                .chain(closure.iter().map(|(ty, _)| ty));
            has_unknowns = types.any(|ty| {
                self.variables.open_variables(ty).iter().any(|var| self.variables.is_unknown(*var))
            });
        }
        let theory = Rc::new(theory);
        innermost.theory.replace(Some((theory.clone(), has_unknowns.then_some(self.variables.progress))));
        theory
    }

    /// Turns equalities into rewrites that terminate. A contradiction marks dead code, and is dropped.
    fn orient_equalities(&self, mut pending: Vec<(Type, Type)>) -> Vec<(Type, Type)> {
        let mut rewrites: Vec<(Type, Type)> = Vec::new();
        for _ in 0..MAX_ORIENTATION_STEPS {
            let Some(sides) = pending.pop() else { break };
            let [left, right] = <[Type; 2]>::from(sides).map(|ty| self.variables.normalize(&ty, &rewrites));
            // A family is replaced before a variable, and an inner variable before an outer one.
            let rank = |ty: &Type, other: &Type| match (types::as_var(ty), self.variables.family_arity(ty)) {
                _ if contains(other, ty) => None,
                (Some(var), _) if !self.variables.is_unknown(var) => {
                    Some((0, self.variables.level(var), var.id))
                }
                (_, Some(arity)) if ty.as_con().is_some_and(|(_, args)| args.len() == arity) => {
                    Some((1, ty.size(), 0))
                }
                _ => None,
            };
            let (from, to) = match (rank(&left, &right), rank(&right, &left)) {
                (None, None) => {
                    let split = |ty: &Type| {
                        let (function, argument) = types::split_last(ty)?;
                        let fixed = self.variables.family_arity(ty).unwrap_or(0);
                        function
                            .as_con()
                            .is_none_or(|(_, args)| args.len() >= fixed)
                            .then(|| [function, argument.clone()])
                    };
                    let is_contradiction = left.as_con().zip(right.as_con()).is_some_and(|(a, b)| {
                        a.0 != b.0
                            && self
                                .variables
                                .family_arity(&left)
                                .or(self.variables.family_arity(&right))
                                .is_none()
                    });
                    if let Some((lefts, rights)) =
                        split(&left).zip(split(&right)).filter(|_| left != right && !is_contradiction)
                    {
                        pending.extend(lefts.into_iter().zip(rights));
                    }
                    continue;
                }
                (a, b) if a > b => (left, right),
                _ => (right, left),
            };
            pending.extend(
                rewrites.extract_if(.., |(left, right)| contains(left, &from) || contains(right, &from)),
            );
            rewrites.push((from, to));
        }
        rewrites
    }

    pub fn superclasses(&self, constraint: &Type) -> Vec<Type> {
        let Some((class, args)) = self.env.class_of(constraint) else { return Vec::new() };
        class.superclasses.iter().map(|superclass| superclass.instantiate(&class.params, args)).collect()
    }

    /// All that `constraints` imply through superclasses. It stays small: see `bounded_superclasses`.
    pub fn implied(&self, constraints: &[Type]) -> IndexSet<Type> {
        let mut implied: IndexSet<Type> = constraints.iter().flat_map(|ty| self.superclasses(ty)).collect();
        let mut next = 0;
        while let Some(constraint) = implied.get_index(next).filter(|_| next <= 10 * limits::SUPERCLASSES) {
            implied.extend(self.superclasses(constraint));
            next += 1;
        }
        implied
    }

    /// Leaves out repeats, and what the others imply.
    pub fn minimise(&self, constraints: IndexSet<Type>) -> Vec<Type> {
        let mut constraints = Vec::from_iter(constraints);
        let implied = self.implied(&constraints);
        constraints.retain(|constraint| !implied.contains(constraint));
        constraints
    }

    /// The one of `dictionaries` that fits `constraint` best, if any might.
    pub fn find_given(
        &self,
        dictionaries: &[(Type, EvidenceId)],
        constraint: &Type,
    ) -> Option<(Fit, EvidenceId)> {
        let class = |ty: &Type| ty.as_con().map(|(name, _)| name);
        let mut best = None;
        for (given, id) in dictionaries.iter().filter(|(given, _)| class(given) == class(constraint)) {
            // The argument of `Abstract` is compared, as two stuck families never surely differ.
            let [given, constraint] =
                [given, constraint].map(|ty| ty.args_of(wired::ABSTRACT).map_or(ty, |args| &args[0]));
            match self.variables.same(given, constraint) {
                Fit::Yes => return Some((Fit::Yes, *id)),
                Fit::Maybe => best = Some((Fit::Maybe, *id)),
                Fit::No => {}
            }
        }
        best
    }
}

/// Whether `part`, a variable or a family application, occurs in `ty`, with or without more arguments.
fn contains(ty: &Type, part: &Type) -> bool {
    match (ty.shape(), part.shape()) {
        (Shape::Apply(head, args), Shape::Apply(other, others)) => {
            head == other && args.starts_with(others) || args.iter().any(|arg| contains(arg, part))
        }
        (Shape::Forall(_, body), _) => contains(body, part),
        _ => false,
    }
}
