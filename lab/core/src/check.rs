//! The type checker for Core. A fault found here is a bug in the pass that made the Core.

use crate::*;
use rustc_hash::{FxHashMap, FxHashSet};

type Verdict = Result<(), String>;

/// Checks one definition, given the type of each global.
pub fn check_definition(
    declarations: &Declarations,
    global: &dyn Fn(Name) -> Option<Type>,
    definition: &Definition,
) -> Verdict {
    let mut body = definition.body.clone();
    let mut typing = Typing::new(declarations, global);
    typing.learn(&mut body);
    let mut checker = Checker { typing, bound: Default::default(), scope: Default::default() };
    let verdict = checker.check(&body, &definition.ty, &Labels::default());
    verdict.map_err(|fault| format!("ill-typed Core in {}: {fault}", definition.name))
}

/// Checks what the front end made of a module. `declarations` and `global` must cover the module too.
pub fn check_module(
    declarations: &Declarations,
    global: &dyn Fn(Name) -> Option<Type>,
    module: &Module,
) -> Verdict {
    module.definitions.iter().try_for_each(|definition| check_definition(declarations, global, definition))
}

pub fn check_program(program: &Program) -> Verdict {
    let global = |name| program.type_of(name);
    program.definitions.values().try_for_each(|definition| {
        check_definition(&program.declarations, &global, definition)
            .map_err(|fault| format!("{fault}\n{}", program.declarations.show_definition(definition)))
    })
}

/// The join points that may be jumped to from here, with their parameters' types.
type Labels = FxHashMap<Var, Vec<Type>>;

struct Checker<'a> {
    typing: Typing<'a>,
    bound: FxHashSet<Var>,
    scope: FxHashSet<Var>,
}

fn require(holds: bool, fault: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(fault()) }
}

impl Checker<'_> {
    fn within(&mut self, vars: Vec<Var>, check: impl FnOnce(&mut Self) -> Verdict) -> Verdict {
        for var in &vars {
            require(self.bound.insert(*var), || format!("{} is bound twice", var.name))?;
            self.scope.insert(*var);
        }
        check(self)?;
        vars.iter().for_each(|var| _ = self.scope.remove(var));
        Ok(())
    }

    fn same(&self, found: &Type, expected: &Type) -> Verdict {
        let equal = self.typing.declarations.are_equal(found, expected);
        require(equal, || format!("found {found} where {expected} is expected"))
    }

    fn value(&mut self, expr: &Expr, expected: &Type) -> Verdict {
        self.check(expr, expected, &Labels::default())
    }

    fn operands(&mut self, exprs: &[Expr], types: &[Type]) -> Verdict {
        require(exprs.len() == types.len(), || format!("{} operands for {}", exprs.len(), types.len()))?;
        exprs.iter().zip(types).try_for_each(|(expr, ty)| self.value(expr, ty))
    }

    fn type_of(&self, expr: &Expr) -> Result<Type, String> {
        self.typing
            .of(expr)
            .ok_or_else(|| format!("no type for {}", self.typing.declarations.show_expr(expr)))
    }

    fn infer(&mut self, expr: &Expr) -> Result<Type, String> {
        let ty = self.type_of(expr)?;
        self.value(expr, &ty)?;
        Ok(ty)
    }

    fn check(&mut self, expr: &Expr, expected: &Type, labels: &Labels) -> Verdict {
        let declarations = self.typing.declarations;
        let vars = |binders: &[Binder]| binders.iter().map(|binder| binder.var).collect::<Vec<_>>();
        let types = |binders: &[Binder]| binders.iter().map(|binder| binder.ty.clone()).collect::<Vec<_>>();
        match expr {
            Expr::Fail { .. } => Ok(()),
            Expr::Lambda { params, body, .. } => {
                let result = declarations.result_type(expected, &arguments(params));
                let result = result.ok_or_else(|| format!("found a lambda where {expected} is expected"))?;
                self.same(&function_type(params, result.clone()), expected)?;
                self.within(binders(params).map(|b| b.var).collect(), |this| this.value(body, &result))
            }
            Expr::Delay(value) => match declarations.unfold(expected).args_of(known::CELL) {
                Some([ty]) => self.value(value, ty),
                _ => Err(format!("found a cell where {expected} is expected")),
            },
            Expr::Let { binders, value, body } => {
                self.value(value, &Type::of_values(types(binders)))?;
                self.within(vars(binders), |this| this.check(body, expected, labels))
            }
            Expr::Where { bindings, body } | Expr::Rec { bindings, body } => {
                self.within(bindings.iter().map(|binding| binding.binder.var).collect(), |this| {
                    bindings.iter().try_for_each(|binding| this.value(&binding.value, &binding.binder.ty))?;
                    this.check(body, expected, labels)
                })
            }
            Expr::Case { scrutinee, alts } => {
                let ty = declarations.unfold(&self.infer(scrutinee)?);
                alts.iter().try_for_each(|alt| {
                    let fields = self.pattern(&alt.pattern, &ty)?;
                    self.within(fields, |this| this.check(&alt.body, expected, labels))
                })
            }
            Expr::Join { points, body } => {
                let mut labels = labels.clone();
                labels.extend(points.iter().map(|point| (point.label, types(&point.params))));
                for point in points {
                    self.within(vars(&point.params), |this| this.check(&point.body, expected, &labels))?;
                }
                self.check(body, expected, &labels)
            }
            Expr::Jump { label, args } => {
                let types = labels.get(label).ok_or_else(|| format!("{} cannot be jumped to", label.name))?;
                self.operands(args, types)
            }
            _ => {
                self.check_operands(expr)?;
                self.same(&self.type_of(expr)?, expected)
            }
        }
    }

    fn check_operands(&mut self, expr: &Expr) -> Verdict {
        let declarations = self.typing.declarations;
        match expr {
            Expr::Var(var) => require(self.scope.contains(var), || format!("{} is not in scope", var.name)),
            Expr::Call { callee, args, .. } => {
                let mut ty = self.infer(callee)?;
                for arg in args {
                    if let (Arg::Value(value), Some([from, _])) =
                        (arg, declarations.unfold(&ty).args_of(known::FUNCTION))
                    {
                        self.value(value, from)?;
                    }
                    let result = declarations.result_type(&ty, std::slice::from_ref(arg));
                    ty = result.ok_or_else(|| format!("{ty} does not take this kind of argument"))?;
                }
                Ok(())
            }
            Expr::Con { con, types, fields, .. } => {
                self.operands(fields, &declarations.field_types(*con, types))
            }
            Expr::Prim { prim, types, args, .. } => {
                self.operands(args, &prim_type(*prim, types).ok_or_else(|| format!("{prim} needs a type"))?.0)
            }
            Expr::Instance { instance, types, context } => {
                let instance =
                    declarations.instances.get(instance).ok_or_else(|| format!("no {instance}"))?;
                let needed =
                    instance.context.iter().map(|binder| binder.ty.instantiate(&instance.params, types));
                self.operands(context, &needed.collect::<Vec<_>>())
            }
            _ => {
                let mut verdict = Ok(());
                expr.each_child(|child| verdict = verdict.clone().and_then(|()| self.infer(child).map(drop)));
                verdict
            }
        }
    }

    /// The variables that the pattern binds.
    fn pattern(&self, pattern: &Pattern, scrutinee: &Type) -> Result<Vec<Var>, String> {
        match pattern {
            Pattern::Default => Ok(Vec::new()),
            Pattern::Literal(literal) => self.same(&literal.ty(), scrutinee).map(|()| Vec::new()),
            Pattern::Con { con, types, fields } => {
                let args =
                    scrutinee.args_of(&con.data).ok_or_else(|| format!("{scrutinee} is no {}", con.data))?;
                let args: Vec<Type> =
                    args.iter().cloned().chain(types.iter().copied().map(Type::var)).collect();
                let declared = self.typing.declarations.field_types(*con, &args);
                require(declared.len() == fields.len(), || {
                    format!("a pattern of {} lacks fields", con.data)
                })?;
                fields.iter().zip(&declared).try_for_each(|(field, ty)| self.same(&field.ty, ty))?;
                Ok(fields.iter().map(|field| field.var).collect())
            }
        }
    }
}

/// Recursive newtypes unfold for ever; two types that agree this far down count as equal.
const UNFOLDINGS_COMPARED: u32 = 24;

impl Declarations {
    /// Equality up to the names of bound variables, Note [Transparent newtypes] and Note [Transparent families].
    pub fn are_equal(&self, a: &Type, b: &Type) -> bool {
        a == b || equal(self, a, b, 0)
    }
}

fn equal(declarations: &Declarations, a: &Type, b: &Type, unfoldings: u32) -> bool {
    let alike = match (a.shape(), b.shape()) {
        (Shape::Apply(f, xs), Shape::Apply(g, ys)) => {
            f == g
                && xs.len() == ys.len()
                && xs.iter().zip(ys).all(|(x, y)| equal(declarations, x, y, unfoldings))
        }
        (Shape::Forall(x, a), Shape::Forall(y, b)) => {
            let shared = [Type::var(Var::fresh(x.name))];
            equal(declarations, &a.instantiate(&[*x], &shared), &b.instantiate(&[*y], &shared), unfoldings)
        }
        _ => false,
    };
    if alike || unfoldings > UNFOLDINGS_COMPARED {
        return true;
    }
    // A newtype that lacks arguments, as in `Functor Parser`, is compared once it is given them.
    let missing = |ty: &Type| {
        let (name, args) = ty.as_con()?;
        let decl = declarations.types.get(&name).filter(|decl| matches!(decl.body, TypeBody::Newtype(_)))?;
        (args.len() < decl.params.len()).then_some(())
    };
    if missing(a).or(missing(b)).is_some() {
        let argument = [Type::var(Var::fresh("a"))];
        return equal(declarations, &a.apply(&argument), &b.apply(&argument), unfoldings + 1);
    }
    match (declarations.unfold_once(a), declarations.unfold_once(b)) {
        (None, None) => false,
        (x, y) => equal(declarations, x.as_ref().unwrap_or(a), y.as_ref().unwrap_or(b), unfoldings + 1),
    }
}
