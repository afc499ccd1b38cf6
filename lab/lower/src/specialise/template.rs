//! What a specialisation is for: a call's type and dictionary arguments, with holes where they vary.
//!
//! ```text
//! show @[a] (Show[[a]] @a d)      has the template      \@t (e :: Show t) -> show @[t] (Show[[a]] @t e)
//! ```

use super::Policy;
use dictlab_core::*;

pub struct Template {
    /// The holes, which become the specialisation's first parameters.
    pub params: Vec<Param>,
    /// The generic function's leading arguments, over `params`.
    pub args: Vec<Arg>,
    pub fixing: Fixing,
}

/// What a template fixes, as far as the call knows it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fixing {
    Everything,
    /// Every dictionary is a hole.
    Types,
    /// A type that no constraint mentions is a hole.
    ConstrainedTypes,
}

/// Equal for templates that differ only in the names of their holes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    types: Vec<Type>,
    instances: Vec<Option<Name>>,
}

/// How many of a call's arguments, from the first, are types and dictionaries.
pub fn leading(declarations: &Declarations, function: &Type, args: &[Arg]) -> usize {
    let is_static = |param: &Result<&Type, Var>| param.map_or(true, |ty| declarations.is_dictionary(ty));
    function.spelled_out().0.into_iter().take_while(is_static).count().min(args.len())
}

impl Template {
    /// The template for these leading arguments, and what the call passes for its holes.
    pub fn of(
        declarations: &Declarations,
        policy: &dyn Policy,
        function: &Type,
        args: &[Arg],
        fixing: Fixing,
    ) -> (Template, Vec<Arg>) {
        let mut holes =
            Holes { declarations, policy, types: Vec::new(), shared: Vec::new(), dictionaries: Vec::new() };
        let mut ty = function.clone();
        let mut fixed = Vec::new();
        let (declared, mut constrained) = (function.spelled_out().0, Vec::new());
        declared.iter().take(args.len()).flatten().for_each(|class| class.free_variables(&mut constrained));
        for (arg, param) in args.iter().zip(declared) {
            let is_unconstrained = param.is_err_and(|var| !constrained.contains(&var));
            let arg = match (arg, ty.args_of(known::FUNCTION)) {
                (Arg::Value(dictionary), Some([expected, _])) if fixing == Fixing::Types => {
                    Arg::Value(holes.passed(dictionary, &declarations.normalize(expected)))
                }
                (Arg::Value(dictionary), Some([expected, _])) => {
                    Arg::Value(holes.dictionary(dictionary, expected))
                }
                (Arg::Type(given), _) if fixing == Fixing::ConstrainedTypes && is_unconstrained => {
                    Arg::Type(Type::var(holes.add_type_hole("t", given)))
                }
                (Arg::Type(given), _) => Arg::Type(holes.ty(&declarations.normalize(given))),
                _ => unreachable!("a dictionary stands for a type"),
            };
            ty = declarations.result_type(&ty, std::slice::from_ref(&arg)).unwrap_or(ty);
            fixed.push(arg);
        }
        let types = holes.types.into_iter().map(|(var, ty)| (Param::Type(var), Arg::Type(ty)));
        let dictionaries =
            holes.dictionaries.into_iter().map(|(binder, value)| (Param::Value(binder), Arg::Value(value)));
        let (params, passed) = types.chain(dictionaries).unzip();
        (Template { params, args: fixed, fixing }, passed)
    }

    /// The function that a pragma names, and its template.
    pub fn of_pragma(pragma: &SpecializePragma) -> Option<(Name, Template)> {
        let (Expr::Global(function), args) = pragma.usage.inner().spine() else { return None };
        Some((
            *function,
            Template {
                params: pragma.usage.params().to_vec(),
                args: args.to_vec(),
                fixing: Fixing::Everything,
            },
        ))
    }

    /// Whether it fixes nothing, so that the specialisation would be the generic function again.
    pub fn is_generic(&self) -> bool {
        let is_hole = |arg: &Arg| self.params.iter().any(|param| param.argument() == *arg);
        self.args.len() == self.params.len() && self.args.iter().all(is_hole)
    }

    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.args.iter().filter_map(|arg| if let Arg::Type(ty) = arg { Some(ty) } else { None })
    }

    pub fn size(&self) -> u32 {
        self.types().fold(0, |size, ty| size.saturating_add(ty.size()))
    }

    pub fn key(&self) -> Key {
        let position = |var| self.params.iter().position(|param| *param == Param::Type(var));
        let numbered = |var: Var| Some(Type::var(Var { id: position(var)? as u64, name: Name::default() }));
        let mut instances = Vec::new();
        for dictionary in values(&self.args) {
            dictionary.walk(&mut |node| {
                instances.push(if let Expr::Instance { instance, .. } = node {
                    Some(*instance)
                } else {
                    None
                })
            });
        }
        Key { types: self.types().map(|ty| ty.substitute_with(&numbered)).collect(), instances }
    }

    /// What a call with these arguments passes for the holes, if it fits.
    pub fn fit(&self, args: &[Arg]) -> Option<Vec<Arg>> {
        let mut filling = Copier::default();
        let fits = |(pattern, arg): (&Arg, &Arg)| match (pattern, arg) {
            (Arg::Type(pattern), Arg::Type(ty)) => fit_type(pattern, ty, &mut filling.types),
            (Arg::Value(pattern), Arg::Value(dictionary)) => {
                fit_dictionary(pattern, dictionary, &mut filling);
                true
            }
            _ => false,
        };
        if args.len() < self.args.len() || !self.args.iter().zip(args).all(fits) {
            return None;
        }
        let filled = |param: &Param| match param {
            Param::Type(var) => filling.types.get(var).cloned().map(Arg::Type),
            Param::Value(binder) => filling.values.get(&binder.var).cloned().map(Arg::Value),
        };
        self.params.iter().map(filled).collect()
    }
}

fn fit_type(pattern: &Type, ty: &Type, filling: &mut TypeMap) -> bool {
    let (Shape::Apply(head, patterns), Shape::Apply(given, args)) = (pattern.shape(), ty.shape()) else {
        return false;
    };
    let Some(split) = args.len().checked_sub(patterns.len()) else { return false };
    let front: Type = Shape::Apply(*given, args[..split].to_vec()).into();
    let heads_fit = match head {
        Head::Var(var) => *filling.entry(*var).or_insert_with(|| front.clone()) == front,
        Head::Con(_) => head == given && split == 0,
    };
    heads_fit && patterns.iter().zip(&args[split..]).all(|(pattern, arg)| fit_type(pattern, arg, filling))
}

/// A type has one instance of a class, so dictionaries fit whenever their types do.
fn fit_dictionary(pattern: &Expr, dictionary: &Expr, filling: &mut Copier) {
    match (pattern, dictionary) {
        (Expr::Var(var), _) => _ = filling.values.insert(*var, dictionary.clone()),
        (Expr::Instance { context: patterns, .. }, Expr::Instance { context, .. }) => {
            patterns.iter().zip(context).for_each(|(pattern, part)| fit_dictionary(pattern, part, filling));
        }
        _ => {}
    }
}

struct Holes<'a> {
    declarations: &'a Declarations,
    policy: &'a dyn Policy,
    types: Vec<(Var, Type)>,
    /// The holes that stand for a type which the policy shares.
    shared: Vec<Var>,
    dictionaries: Vec<(Binder, Expr)>,
}

impl Holes<'_> {
    fn ty(&mut self, ty: &Type) -> Type {
        match ty.shape() {
            _ if self.policy.shares(self.declarations, ty) => {
                let var = self.add_type_hole("ref", ty);
                self.shared.push(var);
                Type::var(var)
            }
            Shape::Apply(head, args) => {
                let head = match head {
                    Head::Var(var) => Head::Var(self.variable(*var)),
                    con => *con,
                };
                Shape::Apply(head, args.iter().map(|arg| self.ty(arg)).collect()).into()
            }
            Shape::Forall(..) => ty.clone(),
        }
    }

    fn add_type_hole(&mut self, name: &str, argument: &Type) -> Var {
        let var = Var::fresh(name);
        self.types.push((var, argument.clone()));
        var
    }

    fn variable(&mut self, var: Var) -> Var {
        let given = Type::var(var);
        let earlier = self.types.iter().find(|(_, ty)| *ty == given).map(|(hole, _)| *hole);
        earlier.unwrap_or_else(|| {
            self.types.push((Var::fresh(var.name), given));
            self.types[self.types.len() - 1].0
        })
    }

    /// `expected` is the dictionary's type inside the specialisation.
    fn dictionary(&mut self, dictionary: &Expr, expected: &Type) -> Expr {
        let (expected, mut free) = (&self.declarations.normalize(expected), Vec::new());
        expected.free_variables(&mut free);
        let mut filling = TypeMap::default();
        if let Expr::Instance { instance: name, types: given, context } = dictionary
            && let instance = &self.declarations.instances[name]
            && !free.iter().any(|var| self.shared.contains(var))
            && fit_type(&instance.head, expected, &mut filling)
        {
            // A functional dependency can fix a variable that the instance's head does not mention.
            for (var, ty) in instance.params.iter().zip(given) {
                filling.entry(*var).or_insert_with(|| self.ty(&self.declarations.normalize(ty)));
            }
            let types = instance.params.iter().map(|var| filling[var].clone()).collect();
            let parts = context.iter().zip(&instance.context);
            let context =
                parts.map(|(part, binder)| self.dictionary(part, &binder.ty.substitute(&filling))).collect();
            return Expr::Instance { instance: *name, types, context };
        }
        self.passed(dictionary, expected)
    }

    /// A hole for a whole dictionary.
    fn passed(&mut self, dictionary: &Expr, expected: &Type) -> Expr {
        let class = expected.as_con().map_or("", |(class, _)| unqualified(class.as_str()));
        let binder = Binder::fresh(Name::from(&format!("d{class}")), expected.clone());
        self.dictionaries.push((binder.clone(), dictionary.clone()));
        binder.expr()
    }
}
