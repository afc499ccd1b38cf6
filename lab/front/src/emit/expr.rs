//! Expressions and dictionaries.

use super::Emitter;
use crate::interface::Con;
use crate::term::Id;
use crate::typed::{self, Evidence, EvidenceId, Typed};
use dictlab_core::*;

impl Emitter<'_> {
    pub(super) fn expr(&mut self, typed: &Typed) -> Expr {
        match typed {
            Typed::Var(id) => self.variable(*id),
            Typed::Recursive(id, group) => self.recursive_use(*id, *group),
            Typed::Con(_, span) | Typed::Method { span, .. } => self.call(typed, &[], *span),
            Typed::Dictionary(id) => self.evidence(*id),
            Typed::Literal(literal) => Expr::Literal(literal.clone()),
            Typed::Number { general, .. } => {
                self.as_literal(typed).map_or_else(|| self.expr(general), Expr::Literal)
            }
            Typed::Rational(number, span) => self.rational(number, *span),
            Typed::Call(callee, args, span) => self.call(callee, args, *span),
            Typed::Lambda(params, body, span) => Expr::lambda(self.params(params), self.expr(body), *span),
            Typed::Match(matching) => self.matching(matching),
            Typed::If(parts) => {
                let [condition, yes, no] = parts.each_ref().map(|part| self.expr(part));
                branch(condition, yes, no)
            }
            Typed::List(element, elements, span) => {
                let types = vec![self.ty(element)];
                let con = |index, fields| Expr::Con {
                    con: ConRef { data: known::LIST.into(), index },
                    types: types.clone(),
                    fields,
                    span: *span,
                };
                let elements: Vec<Expr> = elements.iter().map(|element| self.expr(element)).collect();
                elements.into_iter().rfold(con(0, Vec::new()), |tail, head| con(1, vec![head, tail]))
            }
            Typed::Primitive(prim, types, args, span) => {
                let args = args.iter().map(|var| self.variable(Id::Local(*var))).collect();
                Expr::Prim { prim: *prim, types: self.types(types), args, span: *span }
            }
            Typed::Cast(value, from, to) => {
                let value = self.expr(value);
                self.cast(value, from, to)
            }
            Typed::Fail(message, ty, span) => {
                Expr::Fail { message: message.clone(), ty: self.ty(ty), span: *span }
            }
        }
    }

    /// `value` at the type `to`. Consecutive casts merge, and equal types need none.
    fn cast(&mut self, value: Expr, from: &Type, to: &Type) -> Expr {
        let (value, from) = match value {
            Expr::Prim { prim: Prim::Cast, mut types, mut args, .. } => (args.remove(0), types.remove(0)),
            value => (value, self.ty(from)),
        };
        let to = self.ty(to);
        if Declarations::default().are_equal(&from, &to) {
            return value;
        }
        Expr::Prim { prim: Prim::Cast, types: vec![from, to], args: vec![value], span: Span::default() }
    }

    /// `coerce @from @to dictionary`, which takes no dictionary under any strategy.
    fn coerce(&mut self, from: &Type, to: &Type, span: Span) -> Expr {
        let binder = Binder { var: self.fresh("x"), ty: self.ty(from) };
        let body = self.cast(binder.expr(), from, to);
        Expr::lambda(vec![Param::Value(binder)], body, span)
    }

    pub(super) fn variable(&mut self, id: Id) -> Expr {
        match id {
            Id::Local(var) => Expr::Var(self.mention(self.renamed[&var])),
            Id::Global(name) => Expr::Global(name),
        }
    }

    pub(super) fn evidence(&mut self, id: EvidenceId) -> Expr {
        match &self.solution.evidence[id.0] {
            Evidence::Pending => unreachable!("an unsolved constraint is an error"),
            Evidence::Same(other) => self.evidence(*other),
            Evidence::Cast { of, from, to } => {
                let dictionary = self.evidence(*of);
                self.cast(dictionary, from, to)
            }
            Evidence::Given(var, _) => self.variable(Id::Local(*var)),
            Evidence::Superclass { class, index, of } => {
                let dictionary = Box::new(self.evidence(*of));
                Expr::Select {
                    class: *class,
                    slot: Slot::Superclass(*index),
                    dictionary,
                    span: Span::default(),
                }
            }
            Evidence::Instance { instance, types, context } => {
                let context = context.iter().map(|id| self.evidence(*id)).collect();
                Expr::Instance { instance: instance.name, types: self.types(types), context }
            }
        }
    }

    fn call(&mut self, callee: &Typed, args: &[typed::Arg], span: Span) -> Expr {
        let (callee, args) = match *callee {
            Typed::Con(ref con, _) => return self.construct(con, args, span),
            Typed::Method { class, params, index, span } => {
                let typed::Arg::Value(dictionary) = &args[params] else {
                    unreachable!("a dictionary follows the types")
                };
                let dictionary = Box::new(self.expr(dictionary));
                (Expr::Select { class, slot: Slot::Method(index), dictionary, span }, &args[params + 1..])
            }
            Typed::Var(Id::Global(name))
                if name == library_items::COERCE
                    && let [typed::Arg::Type(from), typed::Arg::Type(to), _, rest @ ..] = args =>
            {
                (self.coerce(from, to, span), rest)
            }
            _ => (self.expr(callee), &args[self.settled_arguments(callee)..]),
        };
        let arg = |arg: &typed::Arg| match arg {
            typed::Arg::Type(ty) => Arg::Type(self.ty(ty)),
            typed::Arg::Value(value) => Arg::Value(self.expr(value)),
        };
        match Expr::call(callee, args.iter().map(arg).collect(), span) {
            // The whole call is a better place than the name at its head.
            Expr::Call { callee, args, .. } if span.is_known() => Expr::Call { callee, args, span },
            other => other,
        }
    }

    /// A constructor that lacks fields becomes a function: `(:) x` is `(\a b -> a : b) x`.
    fn construct(&mut self, con: &Con, args: &[typed::Arg], span: Span) -> Expr {
        let (mut types, mut fields) = (Vec::new(), Vec::new());
        for arg in args {
            match arg {
                typed::Arg::Type(ty) => types.push(ty.clone()),
                typed::Arg::Value(value) => fields.push(self.expr(value)),
            }
        }
        let (quantified, variables) =
            (con.quantified_variables(), [con.result_args(), crate::types::of_vars(&con.existentials)]);
        let types: Vec<Type> =
            variables.concat().iter().map(|ty| ty.instantiate(&quantified, &types)).collect();
        let (mut params, mut given) = (Vec::new(), Vec::new());
        if fields.len() < con.context.len() + con.fields.len() {
            given.extend(fields.drain(con.context.len()..).map(Arg::Value));
            for field in &con.fields {
                let binder = Binder {
                    var: self.fresh("field"),
                    ty: self.ty(&field.ty.instantiate(&con.variables(), &types)),
                };
                fields.push(Expr::Var(binder.var));
                params.push(Param::Value(binder));
            }
        }
        let value = match fields.pop_if(|_| con.data.is_newtype) {
            Some(only) => only,
            None => Expr::Con { con: con.reference(), types: self.types(&types), fields, span },
        };
        Expr::call(Expr::lambda(params, value, span), given, span)
    }
}

/// `if condition then yes else no`
pub fn branch(condition: Expr, yes: Expr, no: Expr) -> Expr {
    let alt = |index, body| {
        let con = ConRef { data: known::BOOL.into(), index };
        Alt { pattern: Pattern::Con { con, types: Vec::new(), fields: Vec::new() }, body }
    };
    Expr::Case { scrutinee: Box::new(condition), alts: vec![alt(0, no), alt(1, yes)] }
}
