//! The ways into a program, as definitions with no type variables and no dictionaries.

use super::Checker;
use crate::interface::Space;
use crate::solver::Origin;
use crate::term::{At, Term};
use crate::typed::Definition;
use crate::types;
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Span, Type, Var, known};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::Ident;

impl Checker<'_> {
    /// Adds the entries that the module has, if any, and ends inference.
    pub(super) fn add_entries(&mut self, defaults: &[Type]) {
        let (main, kernel) = (self.entry_point("main"), self.entry_point("kernel"));
        match (main, kernel) {
            (Some(main), _) => self.add_main(main),
            (None, Some(kernel)) => self.add_kernel(kernel),
            (None, None) if self.module.name.name == "Main" => self.errors.push(
                Diagnostic::new("the module `Main` has neither `main` nor `kernel`")
                    .at(self.module.name.span, "nothing to run")
                    .hint("define `main :: IO ()` or `kernel :: Int -> r`, or give a library module another name"),
            ),
            (None, None) => {}
        }
        self.solve_everything(defaults);

        // Beside `main`, a `kernel` that cannot be measured is just a function with that name.
        if let Some(kernel) = kernel.filter(|_| main.is_some() && self.errors.is_empty()) {
            let (definitions, entries) = (self.output.definitions.len(), self.output.entries);
            self.add_kernel(kernel);
            self.solve_everything(defaults);
            if let Some(error) = std::mem::take(&mut self.errors).first() {
                let wanted = "it needs a type `Int -> r` or `Int -> IO r` with `Show r`";
                self.note(
                    kernel.1,
                    format!("only `main` can be measured, not `kernel`: {wanted} ({})", error.title),
                );
                self.output.definitions.truncate(definitions);
                self.output.entries = entries;
            }
        }
    }

    /// The original name, and the place of its definition if that is in this module.
    fn entry_point(&self, name: &str) -> Option<(Name, Span)> {
        let written = Ident { name: name.into(), span: self.module.name.span };
        let own = self.scope.own_name(written.name);
        // As in GHC, an exported entry point wins over the module's own definition of that name.
        let mut exports = self.scope.exports(self.module).unwrap_or_default().into_iter();
        let exported = exports.find(|entity| (entity.space, entity.name) == (Space::Value, written.name));
        if let Some(imported) = exported.filter(|entity| entity.original != own) {
            return Some((imported.original, written.span));
        }
        if let Some(definition) = self.output.definitions.iter().find(|definition| definition.name == own) {
            return Some((own, definition.span));
        }
        Some((self.scope.lookup(Space::Value, &written.into()).ok()?.original, written.span))
    }

    fn add_main(&mut self, (main, span): (Name, Span)) {
        let (at, unit, var) = (At(span), types::named(known::UNIT), Var::fresh("unit"));
        let term = at.lambda(&[var], at.call(wired::RUN_MAIN, [at.global(main), at.local(var)]));
        let ty = Type::function(unit.clone(), unit);
        self.output.entries.main =
            Some(self.add_entry("main#run", &term, ty, "`main` must have a type `IO a`"));
    }

    fn add_kernel(&mut self, (kernel, span): (Name, Span)) {
        let (at, result, var) = (At(span), self.solver.unknown_named("r".into()), Var::fresh("x"));
        let hint = "`kernel` must have a type `Int -> r` or `Int -> IO r`: it is given the size, and its result is printed";
        let ty = Type::function(types::named(known::INT), result.clone());
        self.output.entries.is_kernel_io = self.returns_action(kernel);
        let term = at.lambda(
            &[var],
            match self.output.entries.is_kernel_io {
                true => at.call(wired::RUN_KERNEL, [at.global(kernel), at.local(var)]),
                false => at.call(&kernel, [at.local(var)]),
            },
        );
        self.output.entries.kernel = Some(self.add_entry("kernel#call", &term, ty, hint));

        self.solver.blame = Some(Origin::KernelResult);
        let ty = Type::function(result, types::named(known::UNIT));
        let term = at.lambda(&[var], at.call(wired::PRINT_RESULT, [at.local(var)]));
        self.output.entries.print = Some(self.add_entry("kernel#print", &term, ty, hint));
        self.solver.blame = None;
    }

    /// Whether the result of the function `name`, given one argument, is an `IO` action.
    fn returns_action(&self, name: Name) -> bool {
        let Some(value) = self.solver.env.values.get(&name) else { return false };
        let ty = self.solver.variables.normalize(&value.ty, &[]);
        let (_, body) = types::split_context(types::split_forall(&ty).1);
        matches!(body.args_of(known::FUNCTION), Some([_, result]) if result.args_of(wired::IO).is_some())
    }

    fn add_entry(&mut self, name: &str, term: &Term, ty: Type, hint: &str) -> Name {
        let (name, errors) = (self.scope.own_name(name.into()), self.errors.len());
        let value = self.top_level(term.span, |this| this.check(term, &ty));
        self.errors[errors..].iter_mut().for_each(|error| error.hints = vec![hint.to_owned()]);
        self.output.definitions.push(Definition::new(name, ty, value, term.span));
        name
    }
}
