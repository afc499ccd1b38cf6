//! Type and data families, and their reduction.
//!
//! Note [Transparent families]
//! An application of a family equals what its equations reduce it to, as a newtype equals its
//! right-hand side: given `type instance Elem [e] = e`, a value of type `Elem [Int]` is an `Int`, with
//! no cast. An application that does not reduce is *stuck*, and is held like a type variable. Only an
//! equality that is assumed, in a GADT match or a context, needs the primitive `Cast`.

use crate::{Head, Name, Shape, Type, TypeMap, Var, library_items as items};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

/// The most equations that are applied to normalise one type.
pub const MAX_REDUCTIONS: u32 = 20_000;
/// The deepest nesting of types and of equations while one type is normalised.
pub const MAX_REDUCTION_DEPTH: u32 = 2_000;
/// The most nodes in the result of a reduction.
const MAX_REDUCED_SIZE: u32 = 10_000;
/// The most bits in a type-level natural number.
const MAX_NATURAL_BITS: u64 = 4_096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FamilyKind {
    Open,
    Closed,
    /// Each equation names the data type that represents an instance. Types keep the family's name.
    Data,
}

/// A family, with the equations of one module or of all.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Family {
    pub kind: FamilyKind,
    pub arity: usize,
    pub equations: Vec<Equation>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Equation {
    pub params: Vec<Var>,
    pub args: Vec<Type>,
    pub result: Type,
}

/// Finds a type family by name. It gives `None` for a data family, which never reduces in a type.
pub type FindFamily<'a> = &'a dyn Fn(Name) -> Option<&'a Family>;

/// A reduction passed one of the limits.
#[derive(Clone, Copy, Debug)]
pub struct ReductionOverflow;

impl Family {
    /// Whether `equation`, as one more instance of an open family, contradicts an existing one.
    pub fn conflicts_with(&self, equation: &Equation) -> bool {
        let get_head = |equation: &Equation| Some(equation.args.first()?.as_con()?.0);
        let may_overlap =
            |other: &&Equation| get_head(other).zip(get_head(equation)).is_none_or(|(a, b)| a == b);
        self.kind != FamilyKind::Closed
            && self.equations.iter().filter(may_overlap).any(|other| !other.is_compatible_with(equation))
    }
}

impl Equation {
    /// The values of `params`, if the equation applies to `args`, which are in normal form.
    pub fn match_arguments(&self, args: &[Type], find_family: FindFamily) -> Option<TypeMap> {
        let mut found = TypeMap::default();
        let mut pairs = self.args.iter().zip(args);
        let matches = pairs.all(|(pattern, arg)| match_type(pattern, arg, find_family, &mut found));
        (matches && args.len() >= self.args.len()).then_some(found)
    }

    /// A copy whose variables are shared with no other type.
    fn rename(&self) -> Equation {
        let params: Vec<Var> = self.params.iter().map(|var| Var::fresh(var.name)).collect();
        let types: Vec<Type> = params.iter().copied().map(Type::var).collect();
        let rename = |ty: &Type| ty.instantiate(&self.params, &types);
        Equation { params, args: self.args.iter().map(rename).collect(), result: rename(&self.result) }
    }

    /// Whether the two equations give the same result wherever both apply.
    pub fn is_compatible_with(&self, other: &Equation) -> bool {
        let other = other.rename();
        let mut unifier = Unifier { find_family: &|_| None, bound: TypeMap::default() };
        !unifier.unify_all(&self.args, &other.args)
            || unifier.apply(&self.result) == unifier.apply(&other.result)
    }

    /// Whether some instantiation of the variables and stuck families in `args` might match it.
    pub fn may_apply_to(&self, args: &[Type], find_family: FindFamily) -> bool {
        Unifier { find_family, bound: TypeMap::default() }.unify_all(&self.rename().args, args)
    }
}

/// How many of an application's arguments belong to a stuck family, and so cannot be split off.
fn count_family_arguments(head: Head, find_family: FindFamily) -> Option<usize> {
    let Head::Con(name) = head else { return None };
    find_family(name).map(|family| family.arity)
}

fn match_type(pattern: &Type, ty: &Type, find_family: FindFamily, found: &mut TypeMap) -> bool {
    let (Shape::Apply(expected, patterns), Shape::Apply(head, args)) = (pattern.shape(), ty.shape()) else {
        return false;
    };
    let fixed = count_family_arguments(*head, find_family).unwrap_or(0);
    let Some(split) = args.len().checked_sub(patterns.len()).filter(|split| *split >= fixed) else {
        return false;
    };
    let heads_match = match expected {
        Head::Var(var) => {
            let value = if patterns.is_empty() {
                ty.clone()
            } else {
                Shape::Apply(*head, args[..split].to_vec()).into()
            };
            found.insert(*var, value.clone()).is_none_or(|earlier| earlier == value)
        }
        Head::Con(_) => expected == head && split == 0,
    };
    heads_match
        && patterns
            .iter()
            .zip(&args[split..])
            .all(|(pattern, arg)| match_type(pattern, arg, find_family, found))
}

/// Unification in which every variable may be bound. It fails only if the types are surely apart.
struct Unifier<'a> {
    find_family: FindFamily<'a>,
    bound: TypeMap,
}

impl Unifier<'_> {
    fn apply(&self, ty: &Type) -> Type {
        ty.substitute_with(&|var| self.bound.get(&var).map(|value| self.apply(value)))
    }

    fn unify_all(&mut self, lefts: &[Type], rights: &[Type]) -> bool {
        lefts.iter().zip(rights).all(|(left, right)| self.unify(left, right))
    }

    fn unify(&mut self, left: &Type, right: &Type) -> bool {
        let (left, right) = (self.apply(left), self.apply(right));
        let (Shape::Apply(a, lefts), Shape::Apply(b, rights)) = (left.shape(), right.shape()) else {
            return true;
        };
        let is_stuck = [a, b].iter().any(|head| count_family_arguments(**head, self.find_family).is_some());
        if is_stuck || left.size().max(right.size()) > MAX_REDUCED_SIZE {
            return true;
        }
        let paired = lefts.len().min(rights.len());
        let (left_rest, lefts) = lefts.split_at(lefts.len() - paired);
        let (right_rest, rights) = rights.split_at(rights.len() - paired);
        match ((*a, left_rest), (*b, right_rest)) {
            (left, right) if left == right => {}
            ((Head::Var(var), []), (head, args)) | ((head, args), (Head::Var(var), [])) => {
                let (value, mut free): (Type, _) = (Shape::Apply(head, args.to_vec()).into(), Vec::new());
                value.free_variables(&mut free);
                // A family can stand for an infinite type, so `a` and `[a]` are not apart.
                if !free.contains(&var) {
                    self.bound.insert(var, value);
                }
            }
            _ => return false,
        }
        self.unify_all(lefts, rights)
    }
}

/// Reduces every family in `ty`, and replaces the left side of each of `rewrites` by its right side.
pub fn normalize<'a>(
    ty: &Type,
    find_family: FindFamily<'a>,
    rewrites: &'a [(Type, Type)],
) -> Result<Type, ReductionOverflow> {
    Normalizer { find_family, rewrites, reductions: 0 }.normalize(ty, &TypeMap::default(), 0)
}

struct Normalizer<'a> {
    find_family: FindFamily<'a>,
    rewrites: &'a [(Type, Type)],
    reductions: u32,
}

impl Normalizer<'_> {
    /// `values` holds the normal forms of an equation's variables.
    fn normalize(&mut self, ty: &Type, values: &TypeMap, depth: u32) -> Result<Type, ReductionOverflow> {
        if self.reductions > MAX_REDUCTIONS || depth > MAX_REDUCTION_DEPTH && self.reductions > 0 {
            return Err(ReductionOverflow);
        }
        let (head, args) = match ty.shape() {
            Shape::Forall(var, body) => {
                return Ok(Type::forall(*var, self.normalize(body, values, depth + 1)?));
            }
            Shape::Apply(head, args) => (*head, args),
        };
        let args =
            args.iter().map(|arg| self.normalize(arg, values, depth + 1)).collect::<Result<Vec<_>, _>>()?;
        let family = match head {
            Head::Var(var) if let Some(value) = values.get(&var) => return Ok(value.apply(&args)),
            Head::Var(_) => None,
            Head::Con(name) => (self.find_family)(name).map(|family| (name, family)),
        };
        let (own, extra) = args.split_at(family.map_or(0, |(_, family)| family.arity.min(args.len())));
        let is_rewritten = |(left, _): &&(Type, Type)| matches!(left.shape(), Shape::Apply(other, others) if *other == head && others == own);
        let step = family.and_then(|(name, family)| self.reduce(name, family, own)).or_else(|| {
            self.rewrites.iter().find(is_rewritten).map(|(_, right)| (right.clone(), TypeMap::default()))
        });
        let Some((result, values)) = step else { return Ok(Shape::Apply(head, args).into()) };
        self.reductions += 1;
        let result = self.normalize(&result, &values, depth + 1)?.apply(extra);
        if result.size() > MAX_REDUCED_SIZE { Err(ReductionOverflow) } else { Ok(result) }
    }

    /// The right-hand side that applies to `args`, and the values of its variables.
    fn reduce(&mut self, name: Name, family: &Family, args: &[Type]) -> Option<(Type, TypeMap)> {
        if args.iter().any(|arg| arg.size() > MAX_REDUCED_SIZE) {
            self.reductions = MAX_REDUCTIONS;
            return Some((args[0].clone(), TypeMap::default()));
        }
        if family.equations.is_empty() {
            let result = Var::fresh("result");
            return Some((
                Type::var(result),
                TypeMap::from_iter([(result, self.reduce_built_in(&name, args)?)]),
            ));
        }
        family.equations.iter().enumerate().find_map(|(index, equation)| {
            let values = equation.match_arguments(args, self.find_family)?;
            let earlier = if family.kind == FamilyKind::Closed { &family.equations[..index] } else { &[] };
            let blocks = |other: &Equation| {
                other.may_apply_to(args, self.find_family) && !other.is_compatible_with(equation)
            };
            (!earlier.iter().any(blocks)).then(|| (equation.result.clone(), values))
        })
    }

    fn reduce_built_in(&self, name: &str, args: &[Type]) -> Option<Type> {
        let order = |ordering: std::cmp::Ordering| {
            let name = [items::LESS_ORDERING, items::EQUAL_ORDERING, items::GREATER_ORDERING]
                [(ordering as i8 + 1) as usize];
            Type::named(&format!("'{name}"))
        };
        let [left, right] = match args {
            [only] if name == items::ABSTRACT => {
                return only
                    .as_con()
                    .filter(|(class, _)| (self.find_family)(*class).is_none())
                    .map(|_| only.clone());
            }
            [left, right] => [left, right],
            _ => return None,
        };
        if let (Some(left), Some(right)) = (left.as_symbol(), right.as_symbol()) {
            return match name {
                items::COMPARE_SYMBOLS => Some(order(left.cmp(right))),
                items::APPEND_SYMBOLS if left.len() + right.len() <= MAX_REDUCED_SIZE as usize => {
                    Some(Type::symbol(&format!("{left}{right}")))
                }
                _ => None,
            };
        }
        let (a, b) = (left.as_natural(), right.as_natural());
        let is = |number: &Option<BigUint>, value: u8| *number == Some(value.into());
        let result = match (name, &a, &b) {
            (items::COMPARE_NATURALS | items::COMPARE_SYMBOLS, ..) if left == right => {
                return Some(order(std::cmp::Ordering::Equal));
            }
            (items::COMPARE_NATURALS, Some(a), Some(b)) => return Some(order(a.cmp(b))),
            (items::NATURAL_PLUS | items::NATURAL_MINUS, ..) if is(&b, 0) => return Some(left.clone()),
            (items::NATURAL_TIMES | items::NATURAL_POWER | items::NATURAL_DIV, ..) if is(&b, 1) => {
                return Some(left.clone());
            }
            (items::NATURAL_PLUS, ..) if is(&a, 0) => return Some(right.clone()),
            (items::NATURAL_TIMES, ..) if is(&a, 1) => return Some(right.clone()),
            (items::NATURAL_TIMES, ..) if is(&a, 0) || is(&b, 0) => BigUint::ZERO,
            (items::NATURAL_PLUS, Some(a), Some(b)) => a + b,
            (items::NATURAL_MINUS, Some(a), Some(b)) if a >= b => a - b,
            (items::NATURAL_TIMES, Some(a), Some(b)) => a * b,
            (items::NATURAL_POWER, Some(a), Some(b)) => {
                a.pow(u32::try_from(b).ok().filter(|b| a.bits() * u64::from(*b) <= 2 * MAX_NATURAL_BITS)?)
            }
            (items::NATURAL_DIV, Some(a), Some(divisor)) if !is(&b, 0) => a / divisor,
            (items::NATURAL_MOD, Some(a), Some(divisor)) if !is(&b, 0) => a % divisor,
            _ => return None,
        };
        (result.bits() <= MAX_NATURAL_BITS).then(|| Type::named(&result.to_string()))
    }
}

/// A type-level literal is a type constructor named after its value: `3`, or `"text"` with no escapes.
impl Type {
    pub fn symbol(text: &str) -> Type {
        Type::named(&format!("\"{text}\""))
    }

    pub fn as_symbol(&self) -> Option<&'static str> {
        self.as_con()?.0.as_str().strip_circumfix('"', '"')
    }

    pub fn as_natural(&self) -> Option<BigUint> {
        self.as_con()?.0.parse().ok()
    }
}
