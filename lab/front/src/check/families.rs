//! The equations of type families and the instances of data families.

use super::Checker;
use crate::interface::Instance;
use crate::names::short;
use crate::scope::find_head_name;
use crate::types::{self, Printer};
use dictlab_core::{Equation, Family, FamilyKind, Name, Shape, Span, Type, Var};
use dictlab_syntax::ast::{self, DeclKind, TypeKind};

/// The left-hand side of an equation or of a data instance.
struct FamilyHead {
    family: Name,
    params: Vec<Var>,
    args: Vec<Type>,
    kind: Type,
}

impl Checker<'_> {
    pub(super) fn declare_family(&mut self, name: Name, written: &ast::Family) {
        let kind = match written {
            ast::Family { is_data: true, .. } => FamilyKind::Data,
            ast::Family { equations: Some(_), .. } => FamilyKind::Closed,
            _ => FamilyKind::Open,
        };
        let family = Family { kind, arity: written.params.len(), equations: Vec::new() };
        self.solver.variables.families.insert(name, family.clone());
        self.output.declared.families.push((name, family));
    }

    pub(super) fn declare_closed_equations(&mut self, name: Name, equations: &[ast::Equation]) {
        let outer = std::mem::take(&mut self.type_scope);
        for written in equations {
            match self.convert_equation(written, None) {
                Some((family, equation)) if family == name => {
                    self.add_equation(name, equation, written.left.span)
                }
                Some(_) => self.error(
                    format!("this equation must be for `{}`", short(name)),
                    written.left.span,
                    "it names another family",
                ),
                None => {}
            }
        }
        self.type_scope = outer;
    }

    /// The equations in a class, each of which has distinct variables on its left.
    pub(super) fn convert_type_defaults(
        &mut self,
        body: &[ast::Decl],
        families: &[(Name, Vec<Option<usize>>)],
    ) -> Vec<(Name, Equation)> {
        let (outer, mut defaults) = (std::mem::take(&mut self.type_scope), Vec::<(Name, Equation)>::new());
        for decl in body {
            let DeclKind::TypeInstance(written) = &decl.kind else { continue };
            let Some((family, equation)) = self.convert_equation(written, None) else { continue };
            if types::of_vars(&equation.params) != equation.args
                || families.iter().all(|(own, _)| *own != family)
                || self.solver.variables.find_type_family(family).is_none()
                || defaults.iter().any(|(other, _)| *other == family)
            {
                self.error(
                    "this is not a valid default",
                    decl.span,
                    "each of the class's families may have one, on distinct variables",
                );
            }
            defaults.push((family, equation));
        }
        self.type_scope = outer;
        defaults
    }

    /// Declares the instances of open families, at the top level and in class instances.
    pub(super) fn declare_family_instances(&mut self) {
        for family in std::mem::take(&mut self.solver.env.conflicting_families) {
            let title = format!("two imported modules have conflicting instances of `{}`", short(family));
            self.error(title, self.module.name.span, "this module imports both");
        }
        for (decl, container) in self.module.flatten_declarations() {
            self.scoped(|this| {
                let constraint = match (&decl.kind, container.map(|container| &container.kind)) {
                    (DeclKind::TypeInstance(_) | DeclKind::Data(_), Some(DeclKind::Instance(head, _))) => {
                        Some(this.convert_instance_head(head).2)
                    }
                    (_, Some(_)) => return,
                    (_, None) => None,
                };
                let (family, equation, expected) = match &decl.kind {
                    DeclKind::TypeInstance(written)
                        if let Some((family, equation)) = this.convert_equation(written, container) =>
                    {
                        (family, equation, FamilyKind::Open)
                    }
                    DeclKind::Data(data @ ast::Data { family_head: Some(head), .. })
                        if let Some(head) = this.convert_family_head(head, container) =>
                    {
                        (head.family, this.declare_data_instance(head, data), FamilyKind::Data)
                    }
                    _ => return,
                };
                if this.solver.variables.families[&family].kind != expected {
                    let label =
                        "`type instance` needs an open type family, and `data instance` a data family";
                    return this.error(
                        format!("`{}` cannot have this instance", short(family)),
                        decl.span,
                        label,
                    );
                }
                this.check_association(family, &equation, constraint, decl.span);
                this.add_equation(family, equation, decl.span);
            });
        }
    }

    fn declare_data_instance(&mut self, head: FamilyHead, written: &ast::Data) -> Equation {
        let stated = self.kind(written.kind.as_ref());
        if self.solver.variables.unify(&stated, &head.kind).is_err() {
            self.error("this instance has the wrong kind", written.name.span, "its family declares another");
        }
        let (name, family_head) = (self.scope.own_name(written.name.name), Type::con(head.family, head.args));
        let data = self.declare_data(name, head.params, Some(family_head), &head.kind, written);
        let args = data.ty().as_con().map(|(_, args)| args.to_vec()).unwrap_or_default();
        Equation { params: data.params.clone(), args, result: types::applied(name, &data.params) }
    }

    /// In a class instance, a family must belong to the class, and repeat the instance's arguments.
    fn check_association(&mut self, family: Name, equation: &Equation, constraint: Option<Type>, span: Span) {
        let Some((class, args)) =
            constraint.as_ref().and_then(|constraint| self.solver.env.class_of(constraint))
        else {
            return;
        };
        let Some((_, indices)) = class.families.iter().find(|(own, _)| *own == family) else {
            return self.error(
                format!("`{}` is not an associated type of `{}`", short(family), short(class.name)),
                span,
                "not in the class",
            );
        };
        // A wildcard is a new variable, which agrees with any argument.
        let is_wildcard = |ty: &Type| types::as_var(ty).is_some_and(|var| var.name == "_");
        let differs = |(index, arg): &(&Option<usize>, &Type)| {
            index.is_some_and(|index| args[index] != **arg && !is_wildcard(arg))
        };
        if let Some((Some(index), _)) = indices.iter().zip(&equation.args).find(differs) {
            let label = format!("expected `{}`", Printer::new(&self.solver.variables).show(&args[*index]));
            self.error("the arguments of an associated type must match the instance's head", span, label);
        }
    }

    fn convert_family_head(
        &mut self,
        written: &ast::Type,
        container: Option<&ast::Decl>,
    ) -> Option<FamilyHead> {
        let (errors, written) = (self.errors.len(), self.resolve_operators(written)?);
        let args = if let TypeKind::App(_, args) = &written.kind { &args[..] } else { &[] };
        let family = find_head_name(&written).and_then(|name| self.scope.find_family(&name, container));
        let Some(family) = family.filter(|family| self.solver.variables.families.contains_key(family)) else {
            self.error("expected a type family or a data family", written.span, "no such family is in scope");
            return None;
        };
        self.bind_free_variables(args);
        let kind = self.kind_of(family);
        self.allows_holes = true;
        let (head, kind) = self.apply_type(Type::con(family, Vec::new()), kind, args, written.span);
        self.allows_holes = false;
        let holes: Vec<Var> = types::free_variables([&head])
            .into_iter()
            .filter(|var| self.solver.variables.is_unknown(*var))
            .collect();
        let wildcards: Vec<Var> = holes.iter().map(|_| self.solver.variables.bound("_".into())).collect();
        let head = head.instantiate(&holes, &types::of_vars(&wildcards));
        let args: Vec<Type> = head.args_of(&family)?.to_vec();
        if args.iter().any(|arg| self.solver.variables.mentions_family(arg)) {
            self.error(
                "the left-hand side cannot apply a type family",
                written.span,
                "its arguments are patterns",
            );
        }
        (self.errors.len() == errors).then(|| FamilyHead {
            family,
            params: types::free_variables(&args),
            args,
            kind,
        })
    }

    fn convert_equation(
        &mut self,
        written: &ast::Equation,
        container: Option<&ast::Decl>,
    ) -> Option<(Name, Equation)> {
        let (errors, span) = (self.errors.len(), written.left.span);
        let (FamilyHead { family, params, args, .. }, result) = self.scoped(|this| {
            let head = this.convert_family_head(&written.left, container)?;
            let result = this.convert(&written.right, &head.kind);
            Some((head, result))
        })?;
        self.refuse_polymorphic(&result, written.right.span);
        let is_polykinded = matches!(self.solver.env.kinds[&family].shape(), Shape::Forall(..));
        if args.len() != self.solver.variables.families[&family].arity {
            self.error(
                format!("this equation gives `{}` too many arguments", short(family)),
                span,
                "the family's declaration fixes their number",
            );
        } else if let Some(var) = types::free_variables([&result]).iter().find(|var| !params.contains(var)) {
            self.error(
                format!("the type variable `{}` is not bound on the left", var.name),
                span,
                "the right-hand side mentions it",
            );
        } else if is_polykinded && matches_on_kind(&written.left) {
            self.error(
                "equations that match on a kind are not supported",
                span,
                "kinds are erased before a family is reduced",
            );
        }
        (self.errors.len() == errors).then_some((family, Equation { params, args, result }))
    }

    pub(super) fn add_equation(&mut self, name: Name, equation: Equation, span: Span) {
        let Some(family) = self.solver.variables.families.get_mut(&name) else { return };
        if family.conflicts_with(&equation) {
            return self.error(
                format!("this instance of `{}` conflicts with another", short(name)),
                span,
                "both apply to some type",
            );
        }
        family.equations.push(equation.clone());
        self.output.declared.families.push((name, Family { equations: vec![equation], ..*family }));
    }

    /// Gives `instance` the associated types that `body` omits: those of the `forwarded` constraint
    /// if there is one, or else the class's defaults.
    pub(super) fn complete_associated_types(
        &mut self,
        instance: &Instance,
        body: &[ast::Decl],
        forwarded: Option<&Type>,
        span: Span,
    ) {
        let class = self.solver.env.classes[&instance.class].clone();
        for (family, indices) in &class.families {
            let others: Vec<Var> = indices.iter().map(|_| self.solver.variables.bound("t".into())).collect();
            let select = |args: &[Type]| -> Vec<Type> {
                indices
                    .iter()
                    .zip(&others)
                    .map(|(index, other)| index.map_or(Type::var(*other), |index| args[index].clone()))
                    .collect()
            };
            let args = select(&instance.args);
            let is_defined = body.iter().any(|decl| match &decl.kind {
                DeclKind::TypeInstance(equation) => {
                    find_head_name(&equation.left).is_some_and(|name| name.name == short(*family))
                }
                _ => false,
            });
            let default = class.type_defaults.iter().find(|(name, _)| name == family);
            let result = match (forwarded.and_then(Type::as_con), default) {
                _ if is_defined => continue,
                (Some(_), _) if self.solver.variables.find_type_family(*family).is_none() => {
                    return self.error(
                        "a class with a data family cannot be derived",
                        span,
                        "write an instance",
                    );
                }
                (Some((_, inner)), _) => Type::con(*family, select(inner)),
                (None, Some((_, default))) => default.result.instantiate(&default.params, &args),
                (None, None) => continue,
            };
            self.add_equation(*family, Equation { params: types::free_variables(&args), args, result }, span);
        }
    }
}

/// Whether an argument is a variable that only its kind restricts, as in `F (a :: Bool)`.
fn matches_on_kind(left: &ast::Type) -> bool {
    super::written::parts(left).iter().any(|arg| match &arg.kind {
        TypeKind::Kinded(inner, kind) => {
            matches!(inner.kind, TypeKind::Var(_) | TypeKind::Wildcard)
                && !matches!(kind.kind, TypeKind::Var(_))
        }
        _ => false,
    })
}
