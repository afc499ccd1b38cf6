//! Simplifies calls: decides what to inline, and turns partial applications into lambdas.
//!
//! Note [Opaque dictionaries]
//! A function that takes a dictionary is compiled once and never inlined, however small, unless it
//! says INLINE. Otherwise the simplifier, or LLVM after it, would see the dictionary, select the
//! methods and quietly turn `dict` into `mono`. Copies are the specialiser's business alone; the ones
//! it makes take no dictionary, so they inline like any other function.

use super::{Cont, Fact, Reducer};
use crate::normal::is_atom;
use dictlab_core::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Sizes up to which a function is inlined: always, when it is given a constructor, or a function.
const SMALL: usize = 24;
const GIVEN_DATA: usize = 70;
const GIVEN_FUNCTION: usize = 260;

pub type Globals = FxHashMap<Name, Global>;

pub struct Global {
    pub ty: Type,
    pub unfolding: Rc<Unfolding>,
    pub never_returns: bool,
}

/// What a caller may know of a function or constant.
pub struct Unfolding {
    pub arity: usize,
    body: Option<Expr>,
    size: usize,
    always: bool,
}

impl Unfolding {
    pub fn hidden(value: &Expr) -> Unfolding {
        Unfolding { arity: value.arity(), body: None, size: 0, always: false }
    }

    pub fn of(declarations: &Declarations, value: &Expr, inline: Inline) -> Unfolding {
        let always = matches!(inline, Inline::Always | Inline::Branch);
        let size = value.size_up_to(if always { usize::MAX } else { GIVEN_FUNCTION });
        let is_visible = match inline {
            Inline::Never => false,
            _ if value.arity() == 0 => size <= SMALL && is_static(value.inner()),
            _ => always || (size <= GIVEN_FUNCTION && !declarations.takes_dictionary(value.params())),
        };
        Unfolding { arity: value.arity(), body: is_visible.then(|| value.clone()), size, always }
    }
}

/// Whether a constant is constructors alone, which cost nothing to repeat as they become static data.
fn is_static(expr: &Expr) -> bool {
    match expr {
        Expr::Let { value, body, .. } => is_static(value) && is_static(body),
        Expr::Con { .. } | Expr::Global(_) => true,
        Expr::Delay(result) => is_atom(result),
        _ => is_atom(expr),
    }
}

impl Reducer<'_> {
    /// Callee and arguments have been through the substitution.
    pub(super) fn call(&mut self, callee: Expr, mut args: Vec<Arg>, mut span: Span, mut cont: Cont) -> Expr {
        while let Cont::Apply { args: more, span: outer, next, .. } = cont {
            args.extend(more);
            span = if span.is_known() { span } else { outer };
            cont = *next;
        }
        let given = values(&args).count();
        let unfolding = match &callee {
            Expr::Var(var) => match (self.waiting_functions.get(var), self.facts.get(var).cloned()) {
                (Some(function), _) if function.params().len() <= args.len() => {
                    let function = self.waiting_functions.remove(var).unwrap_or_else(|| unreachable!());
                    return self.inline(&callee, function, args, span, cont);
                }
                (Some(_), _) => return self.place_waiting(*var, args, span, cont),
                (_, Some(Fact::Function(unfolding))) => Some(unfolding),
                (_, Some(Fact::Is(ref known))) if let Expr::Call { callee, args: types, .. } = &**known => {
                    return self.call((**callee).clone(), [&types[..], &args].concat(), span, cont);
                }
                _ => None,
            },
            Expr::Global(name) => Some(self.globals[name].unfolding.clone()),
            Expr::Select { class, slot, dictionary, span: at } => {
                if let Expr::Instance { instance, types, context } = &*self.origin(dictionary) {
                    let selected = self.declarations.select(*instance, types, context, *slot, *at);
                    return self.selected(Expr::call(selected, args, span), cont);
                }
                let arity = self.declarations.slot_arity(*class, *slot);
                Some(Rc::new(Unfolding { arity, body: None, size: 0, always: false }))
            }
            _ => None,
        };
        let Some(unfolding) = unfolding else { return self.keep(callee, args, span, cont) };
        if given < unfolding.arity {
            return match callee {
                Expr::Var(_) | Expr::Global(_) if args.is_empty() => self.deliver(callee, cont),
                _ => self.eta_expand(callee, args, unfolding.arity - given, span, cont),
            };
        }
        if let Some(body) = &unfolding.body
            && body.params().len() <= args.len()
            && self.is_worth_inlining(&unfolding, &args, &cont)
        {
            *self.fuel -= unfolding.size.max(1);
            let mut function = body.fresh_copy();
            self.occurrences.add(&mut function);
            return self.inline(&callee, function, args, span, cont);
        }
        if let Expr::Global(name) = &callee
            && self.globals[name].never_returns
        {
            let call = Expr::call(callee, args, span);
            return Expr::let_in(self.binder_for(&call), call, Expr::unreachable());
        }
        self.keep(callee, args, span, cont)
    }

    fn keep(&mut self, callee: Expr, args: Vec<Arg>, span: Span, cont: Cont) -> Expr {
        match callee {
            _ if args.is_empty() && is_atom(&callee) => self.deliver(callee, cont),
            _ => self.emit(Expr::call(callee, args, span), cont),
        }
    }

    fn binder_for(&self, expr: &Expr) -> Binder {
        let ty = self.typing.of(expr);
        Binder::fresh(
            "t",
            ty.unwrap_or_else(|| panic!("ill-typed call: {}", self.declarations.show_expr(expr))),
        )
    }

    fn is_worth_inlining(&self, unfolding: &Unfolding, args: &[Arg], cont: &Cont) -> bool {
        let allowance = |arg: &Expr| match arg {
            Expr::Global(_) => GIVEN_FUNCTION,
            Expr::Var(var) => match self.facts.get(var) {
                Some(Fact::Function(_)) => GIVEN_FUNCTION,
                Some(Fact::Is(_)) => GIVEN_DATA,
                None => SMALL,
            },
            _ => GIVEN_DATA,
        };
        let is_examined = matches!(cont, Cont::Bind { body: Expr::Case { .. }, .. });
        let is_overapplied = values(args).count() > unfolding.arity;
        let context = match (is_overapplied, is_examined) {
            (true, _) => GIVEN_FUNCTION,
            (_, true) => GIVEN_DATA,
            _ => SMALL,
        };
        let limit = values(args).map(allowance).fold(context, usize::max);
        unfolding.size < *self.fuel && (unfolding.always || unfolding.size <= limit)
    }

    /// `function` is not yet simplified, and all its parameters have arguments.
    fn inline(
        &mut self,
        callee: &Expr,
        function: Expr,
        mut args: Vec<Arg>,
        span: Span,
        mut cont: Cont,
    ) -> Expr {
        self.changed = true;
        let (params, body, _) = function.into_function();
        let extra = args.split_off(params.len());
        if !extra.is_empty() {
            let function = self.binder_for(&Expr::call(callee.clone(), args.clone(), span));
            cont = Cont::Apply { function, args: extra, span, next: Box::new(cont) };
        }
        for (param, arg) in params.into_iter().zip(args) {
            match (param, arg) {
                (Param::Type(var), Arg::Type(ty)) => _ = self.types.insert(var, ty),
                (Param::Value(binder), Arg::Value(atom)) => _ = self.atoms.insert(binder.var, atom),
                _ => unreachable!("a type stands for a value"),
            }
        }
        self.expr(body, cont)
    }

    /// The one call of a waiting function lacks arguments, so the function is needed after all.
    fn place_waiting(&mut self, var: Var, args: Vec<Arg>, span: Span, cont: Cont) -> Expr {
        let function = self.waiting_functions.remove(&var).unwrap_or_else(|| unreachable!());
        let function = self.function(function);
        let unfolding = Unfolding::of(self.declarations, &function, Inline::Unstated);
        self.facts.insert(var, Fact::Function(Rc::new(unfolding)));
        let binder = Binder { var, ty: self.typing.locals[&var].clone() };
        Expr::let_in(binder, function, self.call(Expr::Var(var), args, span, cont))
    }

    /// `f a` becomes `\b -> f a b`, so that no later pass meets a partial application.
    fn eta_expand(&mut self, callee: Expr, args: Vec<Arg>, missing: usize, span: Span, cont: Cont) -> Expr {
        self.changed = true;
        let partial = Expr::call(callee, args, span);
        let binder = Binder::fresh("f", self.binder_for(&partial).ty);
        let (params, _) = self.declarations.parameters(&binder.ty, missing);
        let body = Box::new(Expr::call(partial, arguments(&params), span));
        self.expr(Expr::named(binder, Expr::Lambda { params, body, span }), cont)
    }

    /// Goes on with a field of a known instance. A superclass's dictionary may be a whole tree.
    fn selected(&mut self, mut expr: Expr, cont: Cont) -> Expr {
        fn name_operands(reducer: &Reducer, expr: &mut Expr, named: &mut Vec<(Binder, Expr)>) {
            expr.each_child_mut(|child| {
                if !is_atom(child) {
                    let binder = reducer.binder_for(child);
                    name_operands(reducer, child, named);
                    named.push((binder.clone(), std::mem::replace(child, binder.expr())));
                }
            });
        }
        self.changed = true;
        let mut named = Vec::new();
        if !matches!(expr, Expr::Call { .. }) {
            name_operands(self, &mut expr, &mut named);
        }
        self.expr(
            named.into_iter().rfold(expr, |body, (binder, value)| Expr::let_in(binder, value, body)),
            cont,
        )
    }
}
