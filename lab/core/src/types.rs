//! Core's types.
//!
//! Note [Transparent newtypes]
//! A newtype equals its right-hand side, so Core has no casts and its constructor leaves no trace:
//! given `newtype Age = Age Int`, `\(n :: Int) -> n` has type `Int -> Age`. That is sound because
//! Core infers nothing: type and dictionary arguments are explicit, so it never has to take `m a`
//! apart. `Declarations::unfold` looks through newtypes on demand.

use crate::{Name, known};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// A type variable or a value variable. Only `id` identifies it; `name` is for reading.
///
/// No two binders in one definition have the same id. The front end numbers from 0, and passes take
/// [`Var::fresh`] ids, which start above any of the front end's.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Var {
    pub id: u64,
    pub name: Name,
}

impl Var {
    pub fn fresh(name: impl Into<Name>) -> Var {
        static NEXT: AtomicU64 = AtomicU64::new(1 << 40);
        Var { id: NEXT.fetch_add(1, Ordering::Relaxed), name: name.into() }
    }
}

impl PartialEq for Var {
    fn eq(&self, other: &Var) -> bool {
        self.id == other.id
    }
}

impl Eq for Var {}

impl std::hash::Hash for Var {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// What a type is applied to its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Head {
    /// A data type, newtype or built-in type; or a class, which is the type of its dictionaries.
    Con(Name),
    Var(Var),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shape {
    /// `a -> b` is `->` applied to two arguments, and `Num a => b` is `Num a -> b`.
    Apply(Head, Vec<Type>),
    Forall(Var, Type),
}

/// A type with its synonyms expanded. Cheap to clone.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Shape", into = "Shape")]
pub struct Type(Arc<Node>);

#[derive(Debug, PartialEq, Eq, Hash)]
struct Node {
    size: u32,
    has_variables: bool,
    shape: Shape,
}

impl From<Shape> for Type {
    fn from(shape: Shape) -> Type {
        let (has_variables, parts) = match &shape {
            Shape::Apply(head, args) => (matches!(head, Head::Var(_)), &args[..]),
            Shape::Forall(_, body) => (true, std::slice::from_ref(body)),
        };
        let size = parts.iter().fold(1u32, |size, part| size.saturating_add(part.size()));
        let has_variables = has_variables || parts.iter().any(|part| part.0.has_variables);
        Type(Arc::new(Node { size, has_variables, shape }))
    }
}

impl From<Type> for Shape {
    fn from(ty: Type) -> Shape {
        ty.shape().clone()
    }
}

pub type TypeMap = FxHashMap<Var, Type>;

impl Type {
    pub fn con(name: impl Into<Name>, args: Vec<Type>) -> Type {
        Shape::Apply(Head::Con(name.into()), args).into()
    }

    pub fn var(var: Var) -> Type {
        Shape::Apply(Head::Var(var), Vec::new()).into()
    }

    pub fn function(from: Type, to: Type) -> Type {
        Type::con(known::FUNCTION, vec![from, to])
    }

    pub fn forall(var: Var, body: Type) -> Type {
        Shape::Forall(var, body).into()
    }

    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    /// The number of nodes, were the type written out.
    pub fn size(&self) -> u32 {
        self.0.size
    }

    /// Whether it has no variables, not even bound ones.
    pub fn is_closed(&self) -> bool {
        !self.0.has_variables
    }

    pub fn as_con(&self) -> Option<(Name, &[Type])> {
        match self.shape() {
            Shape::Apply(Head::Con(name), args) => Some((*name, args)),
            _ => None,
        }
    }

    /// The arguments, if this is the type constructor `name`.
    pub fn args_of(&self, name: &str) -> Option<&[Type]> {
        self.as_con().filter(|(con, _)| *con == name).map(|(_, args)| args)
    }

    /// `self` applied to more arguments. A `forall` takes none.
    pub fn apply(&self, more: &[Type]) -> Type {
        match self.shape() {
            Shape::Apply(head, args) if !more.is_empty() => Shape::Apply(*head, [args, more].concat()).into(),
            _ => self.clone(),
        }
    }

    /// Replaces free variables by what `lookup` gives for them, without capture.
    pub fn substitute_with(&self, lookup: &dyn Fn(Var) -> Option<Type>) -> Type {
        if !self.0.has_variables {
            return self.clone();
        }
        match self.shape() {
            Shape::Apply(head, args) => {
                let args: Vec<Type> = args.iter().map(|arg| arg.substitute_with(lookup)).collect();
                let replacement = match head {
                    Head::Var(var) => lookup(*var),
                    Head::Con(_) => None,
                };
                match replacement {
                    Some(ty) => ty.apply(&args),
                    None => Shape::Apply(*head, args).into(),
                }
            }
            Shape::Forall(bound, body) => {
                let fresh = Var::fresh(bound.name);
                let inner = |var| if var == *bound { Some(Type::var(fresh)) } else { lookup(var) };
                Type::forall(fresh, body.substitute_with(&inner))
            }
        }
    }

    pub fn substitute(&self, map: &TypeMap) -> Type {
        if map.is_empty() { self.clone() } else { self.substitute_with(&|var| map.get(&var).cloned()) }
    }

    /// Replaces each of `vars` by the type at its position in `types`.
    pub fn instantiate(&self, vars: &[Var], types: &[Type]) -> Type {
        self.substitute_with(&|var| types.get(vars.iter().position(|v| *v == var)?).cloned())
    }

    /// Appends the free variables that `found` lacks, in order of appearance.
    pub fn free_variables(&self, found: &mut Vec<Var>) {
        match self.shape() {
            _ if !self.0.has_variables => {}
            Shape::Apply(head, args) => {
                if let Head::Var(var) = head
                    && !found.contains(var)
                {
                    found.push(*var);
                }
                args.iter().for_each(|arg| arg.free_variables(found));
            }
            Shape::Forall(bound, body) => {
                let was_free = found.contains(bound);
                body.free_variables(found);
                found.retain(|var| was_free || var != bound);
            }
        }
    }
}
