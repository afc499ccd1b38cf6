//! Terms: Haskell with its names resolved and its sugar gone, but no types yet.
//!
//! Types that the user wrote stay as syntax, because their variables are scoped by inference.

use crate::builtin;
use crate::interface::Con;
use dictlab_core::{Literal, Name, Span, Var};
use dictlab_syntax::ast;
use num_bigint::BigInt;
use std::rc::Rc;

pub struct Term<'a> {
    pub kind: TermKind<'a>,
    pub span: Span,
}

pub enum TermKind<'a> {
    Var(Id),
    Con(Name),
    /// A literal that has one type only.
    Literal(Literal),
    Number(Number),
    Apply(Box<Term<'a>>, Vec<Term<'a>>),
    TypeApply(Box<Term<'a>>, &'a ast::Type),
    /// With no patterns, it is a `let` or a chain of guards.
    Function(Vec<Clause<'a>>, Failure),
    Case(Box<Term<'a>>, Vec<Clause<'a>>, Failure),
    If(Box<[Term<'a>; 3]>),
    List(Vec<Term<'a>>),
    Annotated(Box<Term<'a>>, &'a ast::Type),
    Fail(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Id {
    Local(Var),
    Global(Name),
}

/// An overloaded literal.
#[derive(Clone, Debug)]
pub struct Number {
    /// Not negative.
    pub digits: BigInt,
    /// The power of ten, if it is written with a point or an exponent.
    pub exponent: Option<i64>,
    pub negated: bool,
}

/// What to blame when no clause matches.
#[derive(Clone, Copy, Debug)]
pub enum Failure {
    Function(Name),
    Case,
    Lambda,
    Guards,
    Binding,
    Selector(Name),
    Update(Name),
}

pub struct Clause<'a> {
    pub patterns: Vec<Pat<'a>>,
    pub body: Body<'a>,
}

/// A right-hand side, which may fall through to the next clause.
pub enum Body<'a> {
    Plain(Term<'a>),
    Let(Vec<Binding<'a>>, Box<Body<'a>>),
    /// `| condition`
    If(Term<'a>, Box<Body<'a>>),
    /// `| pattern <- term`
    Guard(Term<'a>, Box<Clause<'a>>),
    /// The first that does not fall through.
    First(Vec<Body<'a>>),
}

pub struct Binding<'a> {
    pub id: Id,
    pub signature: Option<&'a ast::Type>,
    pub term: Term<'a>,
    /// The positions of the bindings beside it that `term` mentions.
    pub uses: Vec<usize>,
    /// It has no parameters, so the monomorphism restriction applies.
    pub restricted: bool,
    /// It has a bang.
    pub strict: bool,
    /// The types of its `SPECIALIZE` pragmas, if it is local.
    pub specializations: Vec<&'a ast::Type>,
}

#[derive(Clone)]
pub struct Pat<'a> {
    pub kind: PatKind<'a>,
    pub span: Span,
}

#[derive(Clone)]
pub enum PatKind<'a> {
    Wildcard,
    /// `x@pattern`; a plain variable is `x@_`.
    Bind(Var, Box<Pat<'a>>),
    /// With a pattern for each field.
    Con(Con, Vec<Pat<'a>>),
    Literal(Literal),
    Number(Number),
    Lazy(Box<Pat<'a>>),
    Bang(Box<Pat<'a>>),
    Annotated(Box<Pat<'a>>, &'a ast::Type),
    /// `function -> pattern`
    View(Rc<Term<'a>>, Box<Pat<'a>>),
    /// `Con @t x`: the types, and the constructor's pattern.
    Instantiated(Vec<&'a ast::Type>, Box<Pat<'a>>),
}

impl Id {
    /// As the user wrote it.
    pub fn short(self) -> &'static str {
        match self {
            Id::Local(var) => var.name.as_str(),
            Id::Global(name) => crate::names::short(name),
        }
    }
}

impl Failure {
    pub fn message(self, span: Span) -> String {
        let what = match self {
            Failure::Function(name) => format!("Non-exhaustive patterns in function {name}"),
            Failure::Case => "Non-exhaustive patterns in case".to_owned(),
            Failure::Lambda => "Non-exhaustive patterns in lambda".to_owned(),
            Failure::Guards => "Non-exhaustive guards".to_owned(),
            Failure::Binding => "Non-exhaustive patterns in a pattern binding".to_owned(),
            Failure::Selector(field) => format!("No match in record selector {field}"),
            Failure::Update(field) => format!("No match in record update of {field}"),
        };
        located(span, what)
    }
}

/// A run-time message that starts with its place.
pub fn located(span: Span, message: impl std::fmt::Display) -> String {
    format!("{}:{}: {message}", span.file, span.line)
}

impl Pat<'_> {
    /// The variable that names the whole value.
    pub fn variable(&self) -> Option<Var> {
        match &self.kind {
            PatKind::Bind(var, _) => Some(*var),
            PatKind::Bang(inner) | PatKind::Annotated(inner, _) => inner.variable(),
            _ => None,
        }
    }

    /// Whether a value can fail to match, so that `do` needs `fail`.
    pub fn can_fail(&self) -> bool {
        match &self.kind {
            PatKind::Wildcard | PatKind::Lazy(_) => false,
            PatKind::Literal(_) | PatKind::Number(_) => true,
            PatKind::Bind(_, inner) | PatKind::Bang(inner) | PatKind::Annotated(inner, _) => inner.can_fail(),
            PatKind::View(_, inner) | PatKind::Instantiated(_, inner) => inner.can_fail(),
            PatKind::Con(con, fields) => con.data.constructors.len() > 1 || fields.iter().any(Pat::can_fail),
        }
    }
}

impl<'a> Clause<'a> {
    pub fn new(patterns: impl Into<Vec<Pat<'a>>>, result: Term<'a>) -> Self {
        Clause { patterns: patterns.into(), body: Body::Plain(result) }
    }
}

/// Builds terms and patterns that all have this place.
#[derive(Clone, Copy)]
pub struct At(pub Span);

impl<'a> At {
    pub fn term(self, kind: TermKind<'a>) -> Term<'a> {
        Term { kind, span: self.0 }
    }

    pub fn local(self, var: Var) -> Term<'a> {
        self.term(TermKind::Var(Id::Local(var)))
    }

    pub fn global(self, name: impl Into<Name>) -> Term<'a> {
        self.term(TermKind::Var(Id::Global(name.into())))
    }

    pub fn apply(self, function: Term<'a>, args: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        self.term(TermKind::Apply(Box::new(function), args.into_iter().collect()))
    }

    pub fn call(self, global: &str, args: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        self.apply(self.global(global), args)
    }

    pub fn construct(self, con: impl Into<Name>, args: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        self.apply(self.term(TermKind::Con(con.into())), args)
    }

    pub fn tuple(self, parts: impl Into<Vec<Term<'a>>>) -> Term<'a> {
        let parts = parts.into();
        self.construct(dictlab_core::known::tuple(parts.len()), parts)
    }

    pub fn list(self, elements: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        self.term(TermKind::List(elements.into_iter().collect()))
    }

    pub fn bool(self, value: bool) -> Term<'a> {
        self.construct(if value { builtin::TRUE } else { builtin::FALSE }, [])
    }

    pub fn int(self, value: i64) -> Term<'a> {
        self.term(TermKind::Literal(Literal::Int(value)))
    }

    pub fn string(self, text: &str) -> Term<'a> {
        self.term(TermKind::Literal(Literal::String(text.chars().map(u32::from).collect())))
    }

    pub fn fail(self, message: impl std::fmt::Display) -> Term<'a> {
        self.term(TermKind::Fail(located(self.0, message)))
    }

    pub fn function(self, clauses: impl IntoIterator<Item = Clause<'a>>) -> Term<'a> {
        self.term(TermKind::Function(clauses.into_iter().collect(), Failure::Lambda))
    }

    pub fn lambda(self, params: &[Var], body: Term<'a>) -> Term<'a> {
        self.function([Clause::new(self.binds(params), body)])
    }

    /// A body on its own, which fails if it falls through.
    pub fn block(self, body: Body<'a>) -> Term<'a> {
        match body {
            Body::Plain(term) => term,
            _ => self.term(TermKind::Function(vec![Clause { patterns: vec![], body }], Failure::Guards)),
        }
    }

    pub fn case(self, scrutinee: Term<'a>, clauses: impl IntoIterator<Item = Clause<'a>>) -> Term<'a> {
        self.term(TermKind::Case(Box::new(scrutinee), clauses.into_iter().collect(), Failure::Case))
    }

    pub fn pat(self, kind: PatKind<'a>) -> Pat<'a> {
        Pat { kind, span: self.0 }
    }

    pub fn view(self, function: Term<'a>, pattern: Pat<'a>) -> Pat<'a> {
        self.pat(PatKind::View(Rc::new(function), Box::new(pattern)))
    }

    pub fn wildcard(self) -> Pat<'a> {
        self.pat(PatKind::Wildcard)
    }

    pub fn bind(self, var: Var) -> Pat<'a> {
        self.pat(PatKind::Bind(var, Box::new(self.wildcard())))
    }

    pub fn binds(self, vars: &[Var]) -> Vec<Pat<'a>> {
        vars.iter().map(|var| self.bind(*var)).collect()
    }

    /// `C _ _`
    pub fn any_of(self, con: &Con) -> Pat<'a> {
        self.pat(PatKind::Con(con.clone(), vec![self.wildcard(); con.fields.len()]))
    }

    /// `C _ x _`, and its new variable.
    pub fn one_field(self, con: &Con, position: usize, name: &str) -> (Pat<'a>, Var) {
        let (mut fields, var) = (vec![self.wildcard(); con.fields.len()], Var::fresh(name));
        fields[position] = self.bind(var);
        (self.pat(PatKind::Con(con.clone(), fields)), var)
    }

    /// `C x y`, and its new variables.
    pub fn open(self, con: &Con, name: &str) -> (Pat<'a>, Vec<Var>) {
        let vars: Vec<Var> = con.fields.iter().map(|_| Var::fresh(name)).collect();
        (self.pat(PatKind::Con(con.clone(), self.binds(&vars))), vars)
    }
}
