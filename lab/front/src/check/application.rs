//! The types of applications and of the names at their heads.

use super::Checker;
use crate::names::short;
use crate::solver::Origin;
use crate::term::{Id, Term, TermKind};
use crate::typed::{Arg, Typed};
use crate::types::{self, Printer};
use dictlab_core::{Name, Shape, Span, Type, known};
use dictlab_syntax::ast;

/// What an application gives its head.
enum Operand<'t, 'a> {
    Type(&'a ast::Type),
    Value(&'t Term<'a>),
}

impl Checker<'_> {
    /// The result is matched with `expected` first, so that the arguments learn what they must be.
    pub(super) fn application(&mut self, term: &Term, expected: Option<&Type>) -> (Typed, Type) {
        let (head, operands) = spine(term);
        let origin = match head.kind {
            TermKind::Var(id) => Origin::Use(id.short()),
            TermKind::Con(name) => Origin::Use(short(name)),
            _ => Origin::Expression,
        };
        let (function, whole) = self.head(head);
        let (mut ty, mut args, mut values) = (whole.clone(), Vec::new(), Vec::new());
        // Each with the number of arguments before it.
        let mut casts = Vec::new();
        for operand in operands {
            let rest = match operand {
                Operand::Type(written) => {
                    let ty = self.skip_to_specified_variable(ty, &mut args, origin, head.span);
                    self.apply_to_type(&ty, written, &mut args)
                }
                Operand::Value(value) => {
                    let function = self.instantiate(&ty, &mut args, origin, head.span);
                    let parts = self.as_function(&function, term.span);
                    if parts.is_none() {
                        self.errors.push(self.solver.too_many_arguments(
                            origin,
                            &whole,
                            values.len(),
                            term.span,
                        ));
                    }
                    parts.map(|(param, result)| {
                        if self.solver.variables.resolve(&function).args_of(known::FUNCTION).is_none() {
                            casts.push((args.len(), function, Type::function(param.clone(), result.clone())));
                        }
                        values.push((args.len(), value, param.clone()));
                        args.push(Arg::Type(param));
                        result
                    })
                }
            };
            let Some(rest) = rest else { return (function, self.solver.unknown()) };
            ty = rest;
        }
        let result = self.instantiate(&ty, &mut args, origin, head.span);
        if let Some(expected) = expected.filter(|expected| self.unify(&result, expected, term.span)) {
            casts.push((args.len(), result.clone(), expected.clone()));
        }
        for (position, value, param) in values {
            args[position] = Arg::Value(self.check(value, &param));
        }
        self.note_use(&function, &args);
        let (mut function, mut args, mut applied) = (function, args.into_iter(), 0);
        for (count, from, to) in casts {
            function =
                function.call(args.by_ref().take(count - applied).collect(), term.span).cast(&from, &to);
            applied = count;
        }
        (function.call(args.collect(), term.span), result)
    }

    /// Instantiates what precedes the next variable that a type application can give.
    fn skip_to_specified_variable(
        &mut self,
        mut ty: Type,
        args: &mut Vec<Arg>,
        origin: Origin,
        span: Span,
    ) -> Type {
        loop {
            ty = self.supply_dictionaries(ty, args, origin, span);
            let Shape::Forall(var, body) = ty.shape() else { return ty };
            if !types::is_inferred(*var) {
                return ty;
            }
            let unknown = self.solver.unknown_named(types::get_written_name(*var));
            args.push(Arg::Type(unknown.clone()));
            ty = body.instantiate(&[*var], &[unknown]);
        }
    }

    pub(super) fn apply_to_type(
        &mut self,
        ty: &Type,
        written: &ast::Type,
        args: &mut Vec<Arg>,
    ) -> Option<Type> {
        let Shape::Forall(var, body) = ty.shape() else {
            let label = format!(
                "the type `{}` has no variable left for it",
                Printer::new(&self.solver.variables).show(ty)
            );
            self.error("this type argument is one too many", written.span, label);
            return None;
        };
        let arg = match written.kind {
            ast::TypeKind::Wildcard => self.solver.unknown_named(var.name),
            _ => self.type_argument(written),
        };
        args.push(Arg::Type(arg.clone()));
        Some(body.instantiate(&[*var], &[arg]))
    }

    /// The head of an application, and its type before instantiation.
    fn head(&mut self, term: &Term) -> (Typed, Type) {
        match &term.kind {
            TermKind::Var(id) if let Some((ty, group)) = self.locals.inferring.get(id) => {
                (Typed::Recursive(*id, *group), ty.clone())
            }
            TermKind::Var(id @ Id::Local(var)) => {
                if let Some(index) =
                    self.locals.types.get_index_of(var).filter(|_| !self.locals.closed.contains(var))
                {
                    self.locals.first_open_use = self.locals.first_open_use.min(index);
                }
                (Typed::Var(*id), self.locals.types[var].clone())
            }
            TermKind::Var(Id::Global(name)) => self.global(*name, term.span),
            TermKind::Con(name) => match self.solver.env.constructors.get(name) {
                Some(con) => (Typed::Con(con.clone(), term.span), con.ty()),
                None => self.global(*name, term.span),
            },
            TermKind::Annotated(inner, written) => {
                let signature = self.signature(written);
                (self.check_signed(inner, &signature), signature.ty)
            }
            _ => self.infer(term),
        }
    }

    pub(super) fn global(&mut self, name: Name, span: Span) -> (Typed, Type) {
        let Some(value) = self.solver.env.values.get(&name) else {
            self.errors.push(self.solver.no_such_value(name, span));
            return (Typed::Var(Id::Global(name)), self.solver.unknown());
        };
        let typed = match value.method {
            Some((class, index)) => {
                Typed::Method { class, params: self.solver.env.classes[&class].params.len(), index, span }
            }
            None => Typed::Var(Id::Global(name)),
        };
        (typed, value.ty.clone())
    }
}

/// `f @t x y` as `f` and its operands.
fn spine<'t, 'a>(mut term: &'t Term<'a>) -> (&'t Term<'a>, Vec<Operand<'t, 'a>>) {
    let mut reversed = Vec::new();
    loop {
        term = match &term.kind {
            TermKind::Apply(function, args) => {
                reversed.extend(args.iter().rev().map(Operand::Value));
                function
            }
            TermKind::TypeApply(function, ty) => {
                reversed.push(Operand::Type(ty));
                function
            }
            _ => break,
        };
    }
    reversed.reverse();
    (term, reversed)
}
