//! What inference gives: terms with their type and dictionary arguments, but patterns still nested.
//!
//! Its types hold unknowns and its dictionaries are numbers of [`Evidence`], both filled in as
//! inference goes on. `emit` reads them when the whole module is solved.

use crate::interface::{Con, Declared, Instance};
use crate::term::{Failure, Id, Number};
use crate::types::Variables;
use dictlab_core::{Binder, Entries, Inline, Literal, Name, Param, Span, Type, Var};
use rustc_hash::FxHashMap;
use std::sync::Arc;

pub enum Typed {
    Var(Id),
    /// A use of a binding inside its own group, before the group's type was known.
    Recursive(Id, GroupId),
    /// Always the head of a `Call` that gives all its types and dictionaries.
    Con(Con, Span),
    /// Always the head of a `Call` that starts with the class's `params` types and its dictionary.
    Method {
        class: Name,
        params: usize,
        index: u32,
        span: Span,
    },
    Dictionary(EvidenceId),
    Literal(Literal),
    /// `general` serves unless `ty` turns out to be a built-in number.
    Number {
        number: Number,
        ty: Type,
        general: Box<Typed>,
    },
    /// The `Rational` that a literal denotes, less its sign.
    Rational(Number, Span),
    Call(Box<Typed>, Vec<Arg>, Span),
    Lambda(Vec<Param>, Box<Typed>, Span),
    Match(Box<Match>),
    If(Box<[Typed; 3]>),
    List(Type, Vec<Typed>, Span),
    Primitive(dictlab_core::Prim, Vec<Type>, Vec<Var>, Span),
    Fail(String, Type, Span),
    /// A value, its type, and another type that is equal to it here.
    Cast(Box<Typed>, Type, Type),
}

pub enum Arg {
    Type(Type),
    Value(Typed),
}

pub struct Match {
    pub scrutinees: Vec<(Typed, Type)>,
    pub clauses: Vec<Clause>,
    pub result: Type,
    pub failure: Failure,
    pub span: Span,
}

pub struct Clause {
    pub patterns: Vec<Pat>,
    pub body: Body,
}

pub enum Body {
    Plain(Typed),
    /// Dependencies first.
    Let(Vec<Component>, Box<Body>),
    If(Typed, Box<Body>),
    Guard(Box<(Typed, Type)>, Box<Clause>, Span),
    First(Vec<Body>),
}

/// Bindings that refer to each other.
pub struct Component {
    pub bindings: Vec<Binding>,
    pub is_recursive: bool,
}

pub struct Binding {
    pub id: Id,
    /// If the type was inferred, the group whose parameters `ty` and `value` still lack.
    pub group: Option<GroupId>,
    pub ty: Type,
    pub value: Typed,
    pub strict: bool,
    pub span: Span,
}

pub enum Pat {
    Wildcard,
    Bind(Binder, Box<Pat>),
    /// `fields` has the dictionaries first. Never a newtype's constructor.
    Con {
        con: Con,
        existentials: Vec<Var>,
        fields: Vec<(Pat, Type)>,
    },
    /// An `Int` or a `Char`.
    Literal(Literal),
    /// Matches `x` if `equals x value`.
    Equal {
        equals: Box<Typed>,
        value: Box<Typed>,
        span: Span,
    },
    /// Matches `inner` against `value`, of type `ty`, in which `argument` is the scrutinee.
    View {
        argument: Var,
        value: Box<Typed>,
        ty: Type,
        inner: Box<Pat>,
        span: Span,
    },
    Lazy(Box<Pat>, Span),
    Bang(Box<Pat>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EvidenceId(pub usize);

/// Where a dictionary comes from.
#[derive(Clone)]
pub enum Evidence {
    Pending,
    /// A parameter, or a field of an existential constructor, bound at this level.
    Given(Var, u32),
    Superclass {
        class: Name,
        index: u32,
        of: EvidenceId,
    },
    Instance {
        instance: Arc<Instance>,
        types: Vec<Type>,
        context: Vec<EvidenceId>,
    },
    Same(EvidenceId),
    /// The dictionary of a constraint that the assumptions make equal to this one.
    Cast {
        of: EvidenceId,
        from: Type,
        to: Type,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroupId(pub usize);

/// What bindings that were inferred together are generalised over.
#[derive(Default)]
pub struct Group {
    pub level: u32,
    pub variables: Vec<Var>,
    pub dictionaries: Vec<(Binder, EvidenceId)>,
    /// The types and dictionaries that each use from outside gives them.
    pub uses: Vec<(Vec<Type>, Vec<EvidenceId>)>,
    /// It is not generalised after all. See Note [Used at one type].
    pub settled: bool,
}

/// All that inference has found out, beside the trees.
#[derive(Default)]
pub struct Solution {
    pub variables: Variables,
    pub evidence: Vec<Evidence>,
    pub groups: Vec<Group>,
    /// The group of each local binding whose type was inferred.
    pub group_of: FxHashMap<Var, GroupId>,
}

pub struct Definition {
    pub name: Name,
    pub group: Option<GroupId>,
    pub ty: Type,
    pub value: Typed,
    pub inline: Inline,
    pub twins: Vec<Name>,
    pub span: Span,
}

pub struct CheckedInstance {
    pub instance: Arc<Instance>,
    /// Its type variables and the dictionaries of its context.
    pub params: Vec<Param>,
    pub head: Type,
    pub superclasses: Vec<EvidenceId>,
    pub methods: Vec<Name>,
    pub derived: bool,
    pub span: Span,
}

pub struct Pragma {
    pub module: Name,
    pub function: Name,
    pub usage: Typed,
    pub has_phase: bool,
    pub span: Span,
}

#[derive(Default)]
pub struct CheckedModule {
    pub name: Name,
    pub solution: Solution,
    pub declared: Declared,
    pub definitions: Vec<Definition>,
    pub instances: Vec<CheckedInstance>,
    pub pragmas: Vec<Pragma>,
    pub entries: Entries,
    pub notes: Vec<dictlab_source::Note>,
}

impl Typed {
    pub fn call(self, args: Vec<Arg>, span: Span) -> Typed {
        if args.is_empty() { self } else { Typed::Call(Box::new(self), args, span) }
    }

    pub fn cast(self, from: &Type, to: &Type) -> Typed {
        Typed::Cast(Box::new(self), from.clone(), to.clone())
    }

    pub fn lambda(params: Vec<Param>, body: Typed, span: Span) -> Typed {
        if params.is_empty() { body } else { Typed::Lambda(params, Box::new(body), span) }
    }
}

impl Arg {
    /// The arguments that give a function `types`, then `dictionaries`.
    pub fn instantiation(types: &[Type], dictionaries: &[EvidenceId]) -> Vec<Arg> {
        let dictionaries = dictionaries.iter().map(|id| Arg::Value(Typed::Dictionary(*id)));
        types.iter().cloned().map(Arg::Type).chain(dictionaries).collect()
    }
}

impl Definition {
    pub fn new(name: Name, ty: Type, value: Typed, span: Span) -> Self {
        Definition { name, group: None, ty, value, inline: Inline::Unstated, twins: Vec::new(), span }
    }
}

impl Pat {
    pub fn variables(&self) -> Vec<&Binder> {
        match self {
            Pat::Wildcard | Pat::Literal(_) | Pat::Equal { .. } => Vec::new(),
            Pat::Bind(binder, inner) => [binder].into_iter().chain(inner.variables()).collect(),
            Pat::Con { fields, .. } => fields.iter().flat_map(|(field, _)| field.variables()).collect(),
            Pat::Lazy(inner, _) | Pat::Bang(inner) | Pat::View { inner, .. } => inner.variables(),
        }
    }
}
