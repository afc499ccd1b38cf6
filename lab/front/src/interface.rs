//! What a checked module tells the modules that import it.
//!
//! Everything is filed under its original name, `Module.name`, where `Module` declares it.

use crate::names::{qualify, short};
use crate::types;
use dictlab_core::{ConRef, Family, Name, Type, Var};
use dictlab_syntax::ast::{Fixity, Role};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Interface {
    /// As an import names it.
    pub name: Name,
    /// The prefix of its original names: `name`, with a prime if it hides a library module.
    pub(crate) id: Name,
    /// The ids of the modules that it imports, directly or not.
    pub(crate) dependencies: Vec<Name>,
    pub(crate) exports: Vec<Entity>,
    pub(crate) declared: Declared,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Space {
    /// Variables and constructors.
    Value,
    /// Types and classes.
    Type,
}

/// A top-level name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Entity {
    pub space: Space,
    pub name: Name,
    pub original: Name,
    /// The type of a constructor or a field; the class of a method or an associated type.
    pub parent: Option<Name>,
    /// Only some versions of its library export it, so any other meaning of its name wins.
    pub is_optional: bool,
}

/// All that a module declares, exported or not.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Declared {
    pub values: Vec<(Name, Value)>,
    pub fixities: Vec<(Name, Fixity)>,
    pub kinds: Vec<(Name, Type)>,
    pub synonyms: Vec<(Name, Synonym)>,
    pub data: Vec<Arc<Data>>,
    /// Each pattern synonym, as a data type with that one constructor and fields of no meaningful type.
    pub patterns: Vec<Arc<Data>>,
    /// Its own families, and its instances of any.
    pub families: Vec<(Name, Family)>,
    pub roles: Vec<(Name, Vec<Option<Role>>)>,
    pub classes: Vec<Arc<Class>>,
    pub instances: Vec<Arc<Instance>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    pub ty: Type,
    /// For a method, its class and its position there.
    pub method: Option<(Name, u32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Synonym {
    pub params: Vec<Var>,
    pub body: Type,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Data {
    pub name: Name,
    pub params: Vec<Var>,
    pub is_newtype: bool,
    pub is_pattern_synonym: bool,
    /// For an instance of a data family, the family applied to types over `params`.
    pub family_head: Option<Type>,
    pub constructors: Vec<Constructor>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Constructor {
    pub name: Name,
    pub existentials: Vec<Var>,
    pub context: Vec<Type>,
    pub fields: Vec<Field>,
    pub notation: Notation,
    /// Present if it is declared in GADT syntax.
    pub gadt: Option<GadtSignature>,
}

/// `Pair :: x -> y -> T (x, y)`, in `data T a`, has the existentials `x` and `y`, and assumes `a ~ (x, y)`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GadtSignature {
    /// In the order of type application. Each is a parameter of the data type or an existential.
    pub variables: Vec<Var>,
    /// What each parameter of the data type is in the result.
    pub result_args: Vec<Type>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Notation {
    #[default]
    Prefix,
    Infix,
    Record,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub name: Option<Name>,
    pub ty: Type,
    pub strict: bool,
}

/// A constructor together with its data type.
#[derive(Clone, Debug)]
pub struct Con {
    pub data: Arc<Data>,
    pub index: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Class {
    pub name: Name,
    pub params: Vec<Var>,
    pub superclasses: Vec<Type>,
    pub dependencies: Vec<Dependency>,
    pub methods: Vec<Method>,
    /// The defaults of its associated types: each family, and its equation.
    pub type_defaults: Vec<(Name, dictlab_core::Equation)>,
    /// Each associated family, and for each of its parameters the index of the class's of that name.
    pub families: Vec<(Name, Vec<Option<usize>>)>,
    /// Only the library's classes take part in defaulting.
    pub is_library: bool,
}

/// A functional dependency, by the positions of the class's parameters.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dependency {
    pub from: Vec<usize>,
    pub to: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Method {
    pub name: Name,
    /// Over the class's parameters, and without the class's own constraint.
    pub ty: Type,
    pub default: Option<Name>,
    /// The type that a default signature gives the default.
    pub default_type: Option<Type>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    pub name: Name,
    pub params: Vec<Var>,
    pub context: Vec<Type>,
    pub class: Name,
    pub args: Vec<Type>,
    /// It may win over a more general instance.
    pub overlapping: bool,
    /// It may lose to a more specific one.
    pub overlappable: bool,
}

impl Data {
    /// The type, applied to its parameters.
    pub fn ty(&self) -> Type {
        self.family_head.clone().unwrap_or_else(|| types::applied(self.name, &self.params))
    }

    /// What a newtype applied to `args` stands for: `App` is `StateT Int IO` if `App a` is `StateT Int IO a`.
    pub fn unwrap_newtype(&self, args: &[Type]) -> Option<Type> {
        let mut inner = self.constructors.first().filter(|_| self.is_newtype)?.fields.first()?.ty.clone();
        for param in self.params.get(args.len()..)?.iter().rev() {
            let (rest, last) = types::split_last(&inner)?;
            inner = Some(rest)
                .filter(|rest| types::as_var(last) == Some(*param) && !types::mentions(rest, *param))?;
        }
        Some(inner.instantiate(&self.params, args))
    }

    pub fn cons(self: &Arc<Self>) -> impl Iterator<Item = Con> {
        (0..self.constructors.len()).map(|index| Con { data: self.clone(), index })
    }
}

impl Constructor {
    pub fn position_of(&self, field: Name) -> Option<usize> {
        self.fields.iter().position(|candidate| candidate.name == Some(field))
    }
}

impl std::ops::Deref for Con {
    type Target = Constructor;

    fn deref(&self) -> &Constructor {
        &self.data.constructors[self.index]
    }
}

impl Con {
    pub fn reference(&self) -> ConRef {
        ConRef { data: self.data.name, index: self.index as u32 }
    }

    /// The data type's parameters, then the existentials.
    pub fn variables(&self) -> Vec<Var> {
        [&self.data.params[..], &self.existentials].concat()
    }

    /// The variables that a use of it instantiates, in order.
    pub fn quantified_variables(&self) -> Vec<Var> {
        self.gadt.as_ref().map_or_else(|| self.variables(), |gadt| gadt.variables.clone())
    }

    /// What each parameter of the data type is in a value that it builds.
    pub fn result_args(&self) -> Vec<Type> {
        self.gadt.as_ref().map_or_else(|| types::of_vars(&self.data.params), |gadt| gadt.result_args.clone())
    }

    pub fn result_type(&self) -> Type {
        self.data.ty().instantiate(&self.data.params, &self.result_args())
    }

    /// The equalities that a match on it assumes.
    pub fn equalities(&self) -> Vec<(Type, Type)> {
        let pairs = types::of_vars(&self.data.params).into_iter().zip(self.result_args());
        pairs.filter(|(param, arg)| param != arg).collect()
    }

    /// Whether a match on it brings no type, dictionary or equality into scope.
    pub fn is_vanilla(&self) -> bool {
        self.existentials.is_empty() && self.context.is_empty() && self.equalities().is_empty()
    }

    pub fn ty(&self) -> Type {
        let fields = self.fields.iter().map(|field| field.ty.clone());
        types::scheme(
            &self.quantified_variables(),
            &self.context,
            types::function(fields, self.result_type()),
        )
    }

    /// The function that matches it, if it is a pattern synonym.
    pub fn matcher(&self) -> Option<Name> {
        let module = self.name.strip_suffix(short(self.name)).filter(|_| self.data.is_pattern_synonym)?;
        Some(format!("{module}{}", dictlab_syntax::ast::matcher_name(short(self.name))).into())
    }
}

impl Class {
    /// The type of `method` where it is used.
    pub fn type_of(&self, method: &Method) -> Type {
        self.quantify(&method.ty)
    }

    /// `forall params. Class params => ty`
    pub fn quantify(&self, ty: &Type) -> Type {
        types::scheme(&self.params, &[types::applied(self.name, &self.params)], ty.clone())
    }
}

impl Instance {
    pub fn head(&self) -> Type {
        Type::con(self.class, self.args.clone())
    }

    /// Whether this instance fits wherever `other` does.
    pub fn covers(&self, other: &Instance) -> bool {
        let mut variables = types::Variables::default();
        let rigid: Vec<Type> =
            other.params.iter().map(|var| Type::var(variables.fresh(var.name, 0, true))).collect();
        let head = other.head().instantiate(&other.params, &rigid);
        variables.same(&self.head(), &head) == types::Fit::Yes
    }

    /// The name of the definition that holds this instance's `method`.
    pub fn definition_of(&self, method: &Method) -> Name {
        qualify(self.name, short(method.name))
    }
}
