//! The wording of type errors.

use super::Solver;
use super::{Givens, MAX_INSTANCE_DEPTH, MAX_INSTANCE_STEPS, Origin, Root, Wanted};
use crate::derive;
use crate::diagnostics::count;
use crate::diagnostics::type_too_large;
use crate::names::short;
use crate::types::{self, Clash, Fit, Printer};
use dictlab_core::library_items as wired;
use dictlab_core::{Head, Name, Shape, Span, Type, known};
use dictlab_source::Diagnostic;
use rustc_hash::FxHashSet;

impl Solver<'_> {
    pub fn mismatch(&self, clash: Clash, found: &Type, expected: &Type, span: Span) -> Diagnostic {
        let mut printer = Printer::new(&self.variables);
        let (wanted, got) = (printer.show(expected), printer.show(found));
        let both = format!("expected `{wanted}`, found `{got}`");
        match clash {
            Clash::Different => {
                self.explain_difference(Diagnostic::new("mismatched types").at(span, both), found, expected)
            }
            Clash::Infinite => Diagnostic::new("this needs an infinite type")
                .at(span, both)
                .hint("a type cannot contain itself"),
            Clash::Escapes(var) => {
                let name = printer.show(&Type::var(var));
                Diagnostic::new(format!("the type variable `{name}` would escape its scope"))
                    .at(span, both)
                    .hint(format!("`{name}` is known only inside the signature or the pattern that binds it"))
            }
            Clash::Polymorphic => Diagnostic::new("a type variable cannot stand for a polymorphic type")
                .at(span, both)
                .hint("give the function a signature with the `forall`, or wrap the value in a newtype"),
            Clash::TooLarge => type_too_large(span),
        }
    }

    fn explain_difference(&self, error: Diagnostic, found: &Type, expected: &Type) -> Diagnostic {
        let [found, expected] = [found, expected].map(|ty| self.variables.resolve(ty));
        let is_function = |ty: &Type| ty.args_of(known::FUNCTION).is_some();
        let rigid = [&found, &expected].into_iter().filter_map(types::as_var).next();
        if let Some(var) = rigid {
            let name = self.variables.name(var);
            let error = error.hint(format!("`{name}` stands for any type, so the code cannot choose it"));
            let binder = Givens::chain(&self.givens).find(|givens| givens.variables.contains(&var));
            match binder.filter(|givens| givens.span.is_known()) {
                Some(givens) => error.at(givens.span, format!("`{name}` is bound here")),
                None => error,
            }
        } else if is_function(&found) && !is_function(&expected) {
            error.hint("this is a function: is an argument missing?")
        } else {
            error
        }
    }

    pub fn too_many_arguments(&self, head: Origin, ty: &Type, taken: usize, span: Span) -> Diagnostic {
        let what = if let Origin::Use(name) = head { format!("`{name}`") } else { "this".to_owned() };
        let shown = Printer::new(&self.variables).show(types::split_forall(ty).1);
        let title = if taken == 0 {
            format!("{what} is not a function")
        } else {
            format!("{what} has too many arguments")
        };
        Diagnostic::new(title).at(span, format!("its type, `{shown}`, takes {}", count(taken, "argument")))
    }

    /// A name in scope with no type: the selector of an existential field, or the library's own slip.
    pub fn no_such_value(&self, name: Name, span: Span) -> Diagnostic {
        if self.env.constructors.values().any(|con| con.position_of(name).is_some()) {
            return Diagnostic::new(format!("the field `{}` cannot be used as a function", short(name)))
                .at(span, "its type mentions an existential variable")
                .hint("match on the constructor");
        }
        if self.env.patterns.contains_key(&name) {
            return Diagnostic::new(format!("the pattern `{}` cannot be used as an expression", short(name)))
                .at(span, "it is defined with `<-` and has no builder");
        }
        Diagnostic::new(format!("this needs `{name}`")).at(span, "its module is not imported")
    }

    pub fn endless_search(&self, root: &Root) -> Diagnostic {
        let shown = Printer::new(&self.variables).show(&root.constraint);
        Diagnostic::new(format!("the search for an instance of `{shown}` is too deep"))
            .at(root.span, describe(root.origin))
            .hint(format!(
                "the limits are {MAX_INSTANCE_DEPTH} nested instances, and {MAX_INSTANCE_STEPS} in all"
            ))
            .hint("an instance whose context is no smaller than its head can go on for ever")
    }

    /// Reports each missing instance once, and each ambiguous variable once.
    pub fn report_unsolved(&mut self, has_errors: bool) {
        let mut unsolved = std::mem::take(&mut self.wanted);
        unsolved.sort_by_key(|wanted| wanted.root.span);
        let is_ambiguous = |wanted: &Wanted| !wanted.hopeless && self.first_unknown(wanted).is_some();
        // Ambiguity is often the mere result of another error.
        if has_errors || !unsolved.iter().all(is_ambiguous) {
            unsolved.retain(|wanted| !is_ambiguous(wanted));
        }
        let mut seen = FxHashSet::default();
        let mut errors = Vec::new();
        for wanted in &unsolved {
            let unknown = self.first_unknown(wanted).filter(|_| !wanted.hopeless);
            if errors.len() < crate::diagnostics::MAX_ERRORS
                && seen.insert(unknown.clone().unwrap_or(self.variables.expand(&wanted.constraint)))
            {
                errors.push(match unknown {
                    _ if let Some([left, right]) = wanted.constraint.args_of(wired::EQUALITY) => {
                        self.unequal(wanted, left, right)
                    }
                    Some(unknown) => self.ambiguous(wanted, &unknown),
                    None => self.no_instance(wanted),
                });
            }
        }
        self.errors.extend(errors);
    }

    fn unequal(&self, wanted: &Wanted, left: &Type, right: &Type) -> Diagnostic {
        let mut printer = Printer::new(&self.variables);
        let Root { constraint, origin, span, .. } = &*wanted.root;
        let label = match constraint.args_of(wired::EQUALITY) {
            Some([found, expected]) if *origin == Origin::Unification => {
                format!("expected `{}`, found `{}`", printer.show(expected), printer.show(found))
            }
            _ => describe(*origin),
        };
        let error = Diagnostic::new("mismatched types").at(*span, label);
        let error =
            error.hint(format!("`{}` is not known to equal `{}`", printer.show(left), printer.show(right)));
        match Givens::get_touchable_level(&wanted.givens) {
            0 => error,
            _ => error.hint("a function that matches on a GADT needs a type signature"),
        }
    }

    fn first_unknown(&self, wanted: &Wanted) -> Option<Type> {
        let mut variables = self.variables.open_variables(&wanted.constraint).into_iter();
        variables.find(|var| self.variables.is_unknown(*var)).map(Type::var)
    }

    fn ambiguous(&self, wanted: &Wanted, unknown: &Type) -> Diagnostic {
        let mut printer = Printer::new(&self.variables);
        let (constraint, unknown) = (printer.show(&wanted.constraint), printer.show(unknown));
        Diagnostic::new(format!("the type `{unknown}` in `{constraint}` is ambiguous"))
            .at(wanted.root.span, describe(wanted.root.origin))
            .hint("nothing says which instance is meant: add a type signature")
    }

    fn no_instance(&self, wanted: &Wanted) -> Diagnostic {
        let mut printer = Printer::new(&self.variables);
        let root = &wanted.root;
        let constraint = self.variables.expand(&wanted.constraint);
        let shown = printer.show(&constraint);
        let fitting =
            self.env.class_of(&constraint).map(|(class, args)| self.fitting_instances(&class, args));
        let fitting: Vec<_> = fitting.into_iter().flatten().filter(|fit| fit.0 == Fit::Yes).collect();
        if !fitting.is_empty() && constraint.args_of(wired::COERCIBLE).is_none() {
            let heads: Vec<String> =
                fitting.iter().map(|fit| Printer::new(&self.variables).show(&fit.1.head())).collect();
            return Diagnostic::new(format!("several instances fit `{shown}`"))
                .at(root.span, describe(root.origin))
                .hint(format!("they are `{}`", heads.join("` and `")))
                .hint("mark the more specific one `{-# OVERLAPPING #-}`");
        }
        let mut error =
            Diagnostic::new(format!("no instance for `{shown}`")).at(root.span, describe(root.origin));
        if self.variables.expand(&root.constraint) != constraint {
            error = error.hint(format!("it is needed for `{}`", printer.show(&root.constraint)));
        }
        if constraint.args_of(wired::COERCIBLE).is_some() {
            error = error.hint(
                "`coerce` needs a newtype's constructor in scope, and cannot change a nominal parameter",
            );
        }
        let variables = types::free_variables([&constraint]);
        let binder = Givens::chain(&wanted.givens)
            .find(|givens| givens.variables.iter().any(|v| variables.contains(v)));
        match binder.filter(|givens| givens.span.is_known() && !wanted.hopeless) {
            Some(_) if matches!(root.origin, Origin::Deriving(_)) => {
                error.hint(format!("write a standalone `deriving instance {shown} => …`"))
            }
            Some(givens) => self.suggest_constraint(error, givens, &constraint, &mut printer),
            None => self.suggest_instance(error, &constraint),
        }
    }

    fn suggest_constraint(
        &self,
        error: Diagnostic,
        givens: &Givens,
        constraint: &Type,
        printer: &mut Printer,
    ) -> Diagnostic {
        let shown = printer.show(constraint);
        let label = match &givens.written[..] {
            [] => format!("this does not provide `{shown}`"),
            written => format!("`{}` does not include `{shown}`", printer.context(written)),
        };
        let mut hint = format!("add `{shown}` to the signature");
        if let Some((class, args)) = constraint.as_con()
            && (class == wired::EQ || class == wired::SHOW)
            && let number = Type::con(wired::NUM, args.to_vec())
            && (givens.written.contains(&number) || self.implied(&givens.written).contains(&number))
        {
            hint += &format!(", or pass --haskell98, where Num includes {}", short(class));
        }
        error.at(givens.span, label).hint(hint)
    }

    fn suggest_instance(&self, error: Diagnostic, constraint: &Type) -> Diagnostic {
        let Some((class, [arg])) = constraint.as_con() else { return error };
        let Shape::Apply(Head::Con(con), _) = arg.shape() else { return error };
        let is_users =
            self.scope.user_modules.iter().any(|module| *con == crate::names::qualify(*module, short(*con)));
        if *con == known::FUNCTION {
            error.hint("this is a function: is an argument missing, or one too many?")
        } else if is_users && derive::is_stock(class) {
            error.hint(format!("add `deriving {}` to `{}`, or write an instance", short(class), short(*con)))
        } else {
            error
        }
    }
}

fn describe(origin: Origin) -> String {
    match origin {
        Origin::Use(name) => format!("needed by this use of `{name}`"),
        Origin::Expression | Origin::Unification => "needed by this expression".to_owned(),
        Origin::Literal => "needed by this literal".to_owned(),
        Origin::LiteralPattern => "matching a literal compares with (==)".to_owned(),
        Origin::Superclass(class) => format!("it is a superclass of `{class}`"),
        Origin::Deriving(class) => format!("needed to derive `{class}`"),
        Origin::KernelResult => {
            "the result of `kernel` is printed, to check that all strategies agree".to_owned()
        }
    }
}
