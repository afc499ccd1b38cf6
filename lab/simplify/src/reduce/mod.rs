//! One sweep of local rewrites over Core in normal form: inlining, known constructors, constants.
//!
//! ```text
//! let f = \x -> Just x in case f 1 of Just y -> y + 1      ==>   2
//! ```
//!
//! The sweep carries a continuation, which says what happens to the value in hand, and pushes it
//! into branches. So in its output a `let` binds one operation, never a `case` or another `let`.
//!
//! Note [No scopes]
//! Each input expression is consumed once, and whatever is inlined is first given new binders. So the
//! substitution is one flat map that only grows. Only facts learnt on a path are undone.

mod calls;
mod continuation;
mod values;

pub use calls::{Global, Globals, Unfolding};

use crate::occurrences::Occurrences;
use continuation::Cont;
use dictlab_core::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// What is known of a variable's value.
#[derive(Clone)]
enum Fact {
    /// A constructor, an instance, a conversion, a variable at some types, or an evaluated thunk.
    Is(Rc<Expr>),
    Function(Rc<Unfolding>),
}

struct Reducer<'a> {
    declarations: &'a Declarations,
    globals: &'a Globals,
    typing: Typing<'a>,
    occurrences: Occurrences,
    types: TypeMap,
    atoms: FxHashMap<Var, Expr>,
    facts: FxHashMap<Var, Fact>,
    /// Functions and join points with one use, set aside unsimplified until it is reached.
    waiting_functions: FxHashMap<Var, Expr>,
    waiting_points: FxHashMap<Var, JoinPoint>,
    /// Join points so small that a jump is replaced by their body.
    trivial_points: FxHashMap<Var, JoinPoint>,
    /// How much more may be inlined. It ends inlining that recurs through data.
    fuel: &'a mut usize,
    changed: bool,
}

/// Says whether anything was done that another sweep might build on.
pub fn reduce(declarations: &Declarations, globals: &Globals, fuel: &mut usize, body: &mut Expr) -> bool {
    let global = |name| globals.get(&name).map(|global| global.ty.clone());
    let mut reducer = Reducer {
        declarations,
        globals,
        typing: Typing::new(declarations, &global),
        occurrences: Occurrences::of(body),
        types: Default::default(),
        atoms: Default::default(),
        facts: Default::default(),
        waiting_functions: Default::default(),
        waiting_points: Default::default(),
        trivial_points: Default::default(),
        fuel,
        changed: false,
    };
    *body = reducer.function(body.take());
    reducer.changed
}

impl Reducer<'_> {
    fn declare(&mut self, binder: &mut Binder) {
        binder.ty = binder.ty.substitute(&self.types);
        self.typing.locals.insert(binder.var, binder.ty.clone());
    }

    /// Applies the substitution to an atom, or to an operation on atoms.
    fn substitute(&self, expr: &mut Expr) {
        if let Expr::Var(var) = expr {
            if let Some(atom) = self.atoms.get(var) {
                *expr = atom.clone();
            }
            return;
        }
        expr.each_part(|part| {
            if let Part::Type(ty) = part {
                *ty = ty.substitute(&self.types);
            }
        });
        expr.each_child_mut(|child| self.substitute(child));
    }

    /// The operation that made an atom, as far as it is known; else the atom.
    fn origin(&self, atom: &Expr) -> Rc<Expr> {
        match atom {
            Expr::Var(var) if let Some(Fact::Is(value)) = self.facts.get(var) => value.clone(),
            _ => Rc::new(atom.clone()),
        }
    }

    /// Simplifies on a path where `atom` is known to be `value`.
    fn assuming(&mut self, atom: &Expr, value: Expr, simplify: impl FnOnce(&mut Self) -> Expr) -> Expr {
        let Expr::Var(var) = *atom else { return simplify(self) };
        let before = self.facts.insert(var, Fact::Is(Rc::new(value)));
        let result = simplify(self);
        match before {
            Some(fact) => self.facts.insert(var, fact),
            None => self.facts.remove(&var),
        };
        result
    }

    /// Simplifies a lambda, a thunk or a definition's body. `\x -> \y -> e` becomes `\x y -> e`.
    fn function(&mut self, expr: Expr) -> Expr {
        if let Expr::Delay(body) = expr {
            return Expr::Delay(Box::new(self.expr(*body, Cont::Return)));
        }
        let (mut params, body, span) = expr.into_function();
        for param in &mut params {
            if let Param::Value(binder) = param {
                self.declare(binder);
            }
        }
        match self.expr(body, Cont::Return) {
            Expr::Let { binders, value, body } if value.arity() > 0 && *body == binders[0].expr() => {
                self.changed = true;
                Expr::lambda(params, *value, span)
            }
            body => Expr::lambda(params, body, span),
        }
    }

    fn expr(&mut self, expr: Expr, cont: Cont) -> Expr {
        match expr {
            Expr::Let { binders, value, body } => match *value {
                value @ (Expr::Lambda { .. } | Expr::Delay(_)) => self.closure(binders, value, *body, cont),
                value => {
                    let cont = self.binding(binders, *body, cont);
                    self.expr(value, cont)
                }
            },
            Expr::Rec { mut bindings, body } => {
                for Binding { binder, value, .. } in &mut bindings {
                    self.declare(binder);
                    if value.arity() > 0 {
                        self.facts.insert(binder.var, Fact::Function(Rc::new(Unfolding::hidden(value))));
                    }
                }
                bindings.iter_mut().for_each(|binding| binding.value = self.function(binding.value.take()));
                Expr::Rec { bindings, body: Box::new(self.expr(*body, cont)) }
            }
            Expr::Case { mut scrutinee, alts } => {
                self.substitute(&mut scrutinee);
                self.case(*scrutinee, alts, cont)
            }
            Expr::Join { points, body } => self.join(points, *body, cont),
            Expr::Jump { label, mut args } => {
                args.iter_mut().for_each(|arg| self.substitute(arg));
                self.jump(label, args, cont)
            }
            Expr::Lambda { .. } | Expr::Delay(_) | Expr::Where { .. } => unreachable!("not in normal form"),
            mut operation => {
                self.substitute(&mut operation);
                self.operation(operation, cont)
            }
        }
    }

    /// A default that stands for one constructor becomes a match of it, so that its fields are known.
    fn spell_out_default(&self, scrutinee: &Expr, alts: &mut [Alt]) -> Option<()> {
        let [earlier @ .., Alt { pattern: default @ Pattern::Default, .. }] = alts else { return None };
        let ty = self.declarations.unfold(&self.typing.of(scrutinee)?);
        let (data, args) = ty.as_con()?;
        let constructors = self.declarations.constructors(data);
        let is_matched = |con: &ConRef| {
            earlier.iter().any(|alt| matches!(alt.pattern, Pattern::Con { con: other, .. } if other == *con))
        };
        let all = (0..constructors.len() as u32).map(|index| ConRef { data, index });
        let con = all.filter(|_| constructors.len() == earlier.len() + 1).find(|con| !is_matched(con))?;
        if self.declarations.constructor(con).existentials.is_empty() {
            let fields = self
                .declarations
                .field_types(con, args)
                .into_iter()
                .map(|ty| Binder::fresh("x", ty))
                .collect();
            *default = Pattern::Con { con, types: Vec::new(), fields };
        }
        Some(())
    }

    fn case(&mut self, scrutinee: Expr, mut alts: Vec<Alt>, cont: Cont) -> Expr {
        let known = self.origin(&scrutinee);
        let matches = |alt: &Alt| match (&alt.pattern, &*known) {
            (Pattern::Con { con, .. }, Expr::Con { con: built, .. }) => con == built,
            (Pattern::Literal(literal), Expr::Literal(given)) => literal == given,
            (Pattern::Default, Expr::Literal(given)) => !matches!(given, Literal::String(_)),
            (Pattern::Default, Expr::Con { .. }) => true,
            _ => false,
        };
        if let Some(index) = alts.iter().position(matches) {
            let Alt { pattern, body } = alts.swap_remove(index);
            if let (Pattern::Con { types, fields, .. }, Expr::Con { types: all, fields: given, .. }) =
                (pattern, &*known)
            {
                self.types.extend(types.into_iter().rev().zip(all.iter().rev().cloned()));
                self.atoms.extend(fields.iter().map(|field| field.var).zip(given.iter().cloned()));
            }
            self.changed = true;
            return self.expr(body, cont);
        }
        if alts.is_empty() {
            return Expr::unreachable();
        }
        self.spell_out_default(&scrutinee, &mut alts);
        let live = alts.iter().filter(|alt| !values::fails_at_once(&alt.body)).count();
        self.branching(cont, live, |this, cont| {
            for Alt { pattern, body } in &mut alts {
                let cont = if values::fails_at_once(body) { Cont::Return } else { cont.next() };
                let Pattern::Con { con, types, fields } = pattern else {
                    *body = this.expr(body.take(), cont);
                    continue;
                };
                fields.iter_mut().for_each(|field| this.declare(field));
                // Of a constructor that was matched, only the existential types are ever asked for.
                let types = types.iter().copied().map(Type::var).collect();
                let fields = fields.iter().map(Binder::expr).collect();
                let matched = Expr::Con { con: *con, types, fields, span: Span::default() };
                *body = this.assuming(&scrutinee, matched, |this| this.expr(body.take(), cont));
            }
            Expr::Case { scrutinee: Box::new(scrutinee), alts }
        })
    }
}
