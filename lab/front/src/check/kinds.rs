//! Kinds. They are types over `Type` and `Constraint`, and under DataKinds over any data type.
//!
//! A kind variable is an unknown, which the declaration that mentions it generalises.

use super::Checker;
use crate::diagnostics::count;
use crate::types::{self, CONSTRAINT, Printer, STAR};
use dictlab_core::{Name, Shape, Span, Type, known};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast;

impl Checker<'_> {
    /// A kind that was written, or else an unknown one. Its new variables stay in scope.
    pub(super) fn kind(&mut self, written: Option<&ast::Type>) -> Type {
        let Some(written) = written else { return self.solver.unknown_named("k".into()) };
        self.name_unknowns(written);
        let errors = self.errors.len();
        let kind = self.value_type(written);
        if self.errors.len() == errors && !is_basic_kind(&kind) && !self.module.has_extension("DataKinds") {
            self.error(
                "this is not a kind",
                written.span,
                "without DataKinds, a kind is made of `Type`, `Constraint` and `->`",
            );
        }
        self.instantiate_kind(&kind)
    }

    fn instantiate_kind(&mut self, kind: &Type) -> Type {
        let (vars, body) = types::split_forall(kind);
        if vars.is_empty() { kind.clone() } else { body.instantiate(&vars, &self.solver.unknowns_for(&vars)) }
    }

    /// The kind of a type constructor, or of a promoted data constructor, at one use.
    pub(super) fn kind_of(&mut self, name: Name) -> Type {
        let env = &self.solver.env;
        let promoted = || Some(env.constructors.get(&Name::from(name.strip_prefix('\'')?))?.ty());
        match env.kinds.get(&name).cloned().or_else(promoted) {
            Some(kind) => self.instantiate_kind(&kind),
            None => self.kind(None),
        }
    }

    /// The parameter and the result of a function kind, solving an unknown to be one.
    pub(super) fn split_function_kind(&mut self, kind: &Type) -> Option<(Type, Type)> {
        if let Some([from, to]) = self.solver.variables.resolve(kind).args_of(known::FUNCTION) {
            return Some((from.clone(), to.clone()));
        }
        let (from, to) = (self.kind(None), self.kind(None));
        self.solver.variables.unify(kind, &Type::function(from.clone(), to.clone())).ok()?;
        Some((from, to))
    }

    pub(super) fn kind_mismatch(&self, ty: &Type, found: &Type, expected: &Type, span: Span) -> Diagnostic {
        let mut printer = Printer::new(&self.solver.variables);
        let [shown, found_kind, expected_kind] = [ty, found, expected].map(|ty| printer.show(ty));
        let [(has, gives), (wants, needs)] = [found, expected].map(|kind| self.kind_arity(kind));
        let is_class = |result: &Type| *result == types::named(CONSTRAINT);
        let title = match (is_class(&gives), is_class(&needs)) {
            (true, false) => format!("`{shown}` is a class, not a type"),
            (false, true) => format!("`{shown}` is not a class"),
            _ if has > wants => format!("`{shown}` needs {}", count(has - wants, "more argument")),
            _ => format!("`{shown}` has the wrong kind"),
        };
        Diagnostic::new(title).at(span, format!("expected the kind `{expected_kind}`, found `{found_kind}`"))
    }

    /// How many arguments a type of this kind takes, and the kind that it then has.
    pub(super) fn kind_arity(&self, kind: &Type) -> (usize, Type) {
        let (mut arity, mut kind) = (0, self.solver.variables.expand(kind));
        while let Some([_, result]) = kind.args_of(known::FUNCTION) {
            (arity, kind) = (arity + 1, result.clone());
        }
        (arity, kind)
    }
}

fn is_basic_kind(kind: &Type) -> bool {
    match (kind.shape(), kind.as_con()) {
        (Shape::Forall(_, body), _) => is_basic_kind(body),
        (_, Some((name, args))) => {
            [STAR, CONSTRAINT, known::FUNCTION].contains(&name.as_str()) && args.iter().all(is_basic_kind)
        }
        (_, None) => true,
    }
}
