//! A Haskell module as it was written.
//!
//! Nothing here is resolved: names are text, and operator chains are flat until
//! [`crate::fixity`] is given the fixities in scope. Parentheses leave no node.
//!
//! Built-in constructors are ordinary unqualified names: `()`, `[]`, `(,)`, `(,,)`, `:` and,
//! in types, `->`. An operator's name has no parentheses or backquotes. In a type, the name of a
//! constructor that is promoted explicitly starts with its tick.

use std::fmt;

use dictlab_source::{Name, Span};
use num_bigint::BigInt;
use unicode_properties::{GeneralCategory, UnicodeGeneralCategory};

use crate::Extensions;

/// Whether a constructor's name may start with `c`. A title-case letter counts as upper case.
pub fn is_uppercase(c: char) -> bool {
    c.is_uppercase() || !c.is_ascii() && c.general_category() == GeneralCategory::TitlecaseLetter
}

/// A name that is being defined, or one that cannot be qualified.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ident {
    pub name: Name,
    pub span: Span,
}

/// A use of a name: `x`, `Map.insert`, `+`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct QName {
    pub qualifier: Option<Name>,
    pub name: Name,
    pub span: Span,
}

impl QName {
    /// Whether it is spelt as a constructor: `Just`, `:+`, `()`.
    pub fn is_constructor(&self) -> bool {
        self.name.starts_with(|c: char| is_uppercase(c) || matches!(c, ':' | '(' | '['))
    }
}

impl From<Ident> for QName {
    fn from(ident: Ident) -> Self {
        QName { qualifier: None, name: ident.name, span: ident.span }
    }
}

impl fmt::Display for QName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.qualifier {
            Some(module) => write!(f, "{module}.{}", self.name),
            None => write!(f, "{}", self.name),
        }
    }
}

// Modules

#[derive(Clone, Debug)]
pub struct Module {
    /// `Main` when there is no header.
    pub name: Ident,
    pub has_header: bool,
    pub extensions: Extensions,
    /// The flags of `OPTIONS_GHC` pragmas, other than extensions.
    pub ghc_options: Vec<String>,
    /// Where each `RULES` pragma starts. Its text is skipped as a comment.
    pub rules: Vec<Span>,
    /// The first token of each SPECIALIZE pragma that names a phase, as `SPECIALIZE [1]` does.
    pub phased_pragmas: Vec<Span>,
    pub exports: Option<Vec<Export>>,
    pub imports: Vec<Import>,
    pub decls: Vec<Decl>,
}

impl Module {
    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    /// The top-level declarations, and the families and family instances in classes and instances,
    /// each with the declaration that contains it.
    pub fn flatten_declarations(&self) -> impl Iterator<Item = (&Decl, Option<&Decl>)> {
        self.decls.iter().flat_map(|decl| {
            let members = match &decl.kind {
                DeclKind::Class(Class { body, .. }) | DeclKind::Instance(_, body) => &body[..],
                _ => &[],
            };
            let associated = members.iter().filter(|member| {
                matches!(member.kind, DeclKind::Family(_) | DeclKind::TypeInstance(_) | DeclKind::Data(_))
            });
            [(decl, None)].into_iter().chain(associated.map(move |member| (member, Some(decl))))
        })
    }
}

#[derive(Clone, Debug)]
pub enum Export {
    Entity(Entity),
    Module(Ident),
}

/// An item of an import or export list. Only an export may be qualified.
#[derive(Clone, Debug)]
pub enum Entity {
    /// A variable, or after `pattern` a constructor.
    Value(QName),
    /// A type or class: `T`, `T(..)`, `T(A, field)`. In a `hiding` list, also a constructor.
    Type(QName, Members),
}

#[derive(Clone, Debug)]
pub enum Members {
    None,
    All,
    Some(Vec<Ident>),
    /// `T(.., P)`, which bundles pattern synonyms with an exported type.
    AllAnd(Vec<Ident>),
}

#[derive(Clone, Debug)]
pub struct Import {
    pub module: Ident,
    pub qualified: bool,
    pub alias: Option<Ident>,
    pub list: ImportList,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ImportList {
    Everything,
    Only(Vec<Entity>),
    Hiding(Vec<Entity>),
}

// Declarations

#[derive(Clone, Debug)]
pub struct Decl {
    pub kind: DeclKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum DeclKind {
    /// `f, g :: type`
    Signature(Vec<Ident>, Type),
    Fixity(Fixity, Vec<Ident>),
    /// Adjacent clauses with the same number of patterns. `x = e` is one clause with none.
    Function(Ident, Vec<Clause>),
    /// `(a, b) = e`, `!x = e`, `x :: Int = e`; never a bare variable.
    Pattern(Pat, Rhs),
    /// `{-# INLINE f #-}`
    Inline(Inlining, Ident),
    /// `{-# SPECIALIZE f :: type, type #-}`
    Specialize(QName, Vec<Type>),
    /// `{-# SPECIALIZE f @Int #-}`
    SpecializeAt(QName, Vec<Type>),
    /// `default f :: type`, in a class only.
    DefaultSignature(Vec<Ident>, Type),
    /// `{-# SPECIALIZE instance type #-}`, in an instance only.
    SpecializeInstance(Type),

    /// At the top level or in a class.
    Family(Family),
    /// At the top level, in an instance, or as a default in a class.
    TypeInstance(Equation),
    /// At the top level, or as an instance of a data family in an instance.
    Data(Data),

    // The rest are found only at the top level.
    /// `type T :: kind`
    KindSignature(Ident, Type),
    /// `type role T nominal _`
    Roles(Ident, Vec<Option<Role>>),
    PatternSynonym(PatternSynonym),
    /// `pattern P, Q :: type`. The parser turns it into signatures.
    PatternSignature(Vec<Ident>, Type),
    Synonym(Ident, Vec<TypeBinder>, Type),
    Class(Class),
    Instance(InstanceHead, Vec<Decl>),
    /// `deriving instance Eq a => Eq (T a)`
    Deriving(Option<DerivingStrategy>, InstanceHead),
    /// `default (Int, Double)`
    Default(Vec<Type>),
    /// `foreign import prim "IntAdd" addInt :: type`; the front end allows it in the library only.
    Primitive {
        primitive: Ident,
        name: Ident,
        ty: Type,
    },
    /// `{-# BRANCH f #-}`, for the library.
    Branch(Ident),
    /// `{-# FUSE f twin #-}`, for the library.
    Fuse(Ident, Ident),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inlining {
    Inline,
    NoInline,
    Inlinable,
    Opaque,
    /// `NOINLINE [1]`, which only postpones inlining to a later phase of GHC's simplifier.
    Phased,
}

/// How a type parameter may vary under `coerce`, from least to most restrictive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Role {
    Phantom,
    Representational,
    Nominal,
}

/// `type family F a :: kind where ..` or `data family D a`
#[derive(Clone, Debug)]
pub struct Family {
    pub is_data: bool,
    pub name: Ident,
    pub params: Vec<TypeBinder>,
    pub result_kind: Option<Type>,
    /// Present if the family is closed.
    pub equations: Option<Vec<Equation>>,
}

/// `F [a] = a`
#[derive(Clone, Debug)]
pub struct Equation {
    pub left: Type,
    pub right: Type,
}

/// A pattern synonym. The parser adds its matcher, builder and selectors as ordinary functions.
#[derive(Clone, Debug)]
pub struct PatternSynonym {
    pub name: Ident,
    pub params: Vec<Ident>,
    pub form: ConstructorForm,
    pub pattern: Pat,
    /// Absent if the synonym is unidirectional.
    pub builder: Option<Vec<Clause>>,
}

/// The name of the function that matches the pattern synonym `name`.
pub fn matcher_name(name: &str) -> Name {
    format!("match#{name}").into()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Fixity {
    pub associativity: Associativity,
    pub precedence: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Associativity {
    Left,
    Right,
    None,
}

#[derive(Clone, Debug)]
pub struct Clause {
    pub patterns: Vec<Pat>,
    pub rhs: Rhs,
    pub span: Span,
}

/// What follows the patterns of a clause or a case alternative.
#[derive(Clone, Debug)]
pub struct Rhs {
    /// Never empty. A plain `= e` is one body with no guards.
    pub bodies: Vec<Guarded>,
    pub wheres: Vec<Decl>,
}

/// `| guard, guard = body`
#[derive(Clone, Debug)]
pub struct Guarded {
    pub guards: Vec<Stmt>,
    pub body: Expr,
}

#[derive(Clone, Debug)]
pub struct Data {
    /// A newtype has exactly one constructor, with one field.
    pub is_newtype: bool,
    pub name: Ident,
    pub params: Vec<TypeBinder>,
    /// The kind after `::`, which may stand for more parameters.
    pub kind: Option<Type>,
    /// For an instance of a data family, its head. `name` is then unique, and `params` is empty.
    pub family_head: Option<Type>,
    pub constructors: Vec<Constructor>,
    pub deriving: Vec<Derived>,
}

#[derive(Clone, Debug)]
pub struct Constructor {
    /// `forall a. Show a => ..`
    pub existentials: Vec<TypeBinder>,
    pub context: Vec<Type>,
    pub name: Ident,
    pub form: ConstructorForm,
    pub fields: Vec<Field>,
    /// Present in GADT syntax, where `existentials` are all the variables of an explicit `forall`.
    pub result: Option<Type>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ConstructorForm {
    Prefix,
    Infix,
    Record,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Present in a record. `a, b :: Int` is two fields.
    pub name: Option<Ident>,
    pub strictness: Strictness,
    pub ty: Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    Unmarked,
    /// `!`
    Strict,
    /// `~`
    Lazy,
}

/// One class of a deriving clause: `Eq`, `MonadState Int`.
#[derive(Clone, Debug)]
pub struct Derived {
    pub strategy: Option<DerivingStrategy>,
    pub class: Type,
}

#[derive(Clone, Debug)]
pub enum DerivingStrategy {
    Stock,
    Newtype,
    Anyclass,
    Via(Type),
}

#[derive(Clone, Debug)]
pub struct Class {
    pub context: Vec<Type>,
    pub name: Ident,
    pub params: Vec<TypeBinder>,
    /// `| m -> s` is `([m], [s])`.
    pub dependencies: Vec<(Vec<Ident>, Vec<Ident>)>,
    pub body: Vec<Decl>,
}

/// `{-# OVERLAPPING #-} forall a. Eq a => Eq [a]`
#[derive(Clone, Debug)]
pub struct InstanceHead {
    pub overlap: Option<Overlap>,
    pub binders: Vec<TypeBinder>,
    pub context: Vec<Type>,
    /// The class, applied to its arguments.
    pub constraint: Type,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlap {
    Overlapping,
    Overlappable,
    Overlaps,
}

// Types. Kinds and constraints are written as types too.

#[derive(Clone, Debug)]
pub struct Type {
    pub kind: TypeKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Var(Name),
    Con(QName),
    /// The head is never itself an application, and there is at least one argument.
    App(Box<Type>, Vec<Type>),
    Function(Box<Type>, Box<Type>),
    List(Box<Type>),
    /// Two or more.
    Tuple(Vec<Type>),
    Forall(Vec<TypeBinder>, Box<Type>),
    /// `(Eq a, Show a) => type`
    Qualified(Vec<Type>, Box<Type>),
    /// `(type :: kind)`
    Kinded(Box<Type>, Box<Type>),
    /// Two or more operators, for [`crate::fixity::resolve`]. One operator is an `App`.
    Chain(Vec<Link<Type>>),
    /// A natural number, a string or a character.
    Literal(Literal),
    /// The kind `*`.
    Star,
    /// `_`, as in `f @_ @Int`.
    Wildcard,
}

impl Type {
    /// `left operator right`
    pub fn apply_operator(left: Type, operator: QName, right: Type) -> Type {
        let is_variable =
            operator.name.starts_with(|c: char| c == '_' || c.is_alphabetic() && !is_uppercase(c));
        let kind = if is_variable { TypeKind::Var(operator.name) } else { TypeKind::Con(operator) };
        let span = left.span.to(right.span);
        Type { kind: TypeKind::App(Box::new(Type { kind, span: operator.span }), vec![left, right]), span }
    }
}

/// `a` or `(f :: Type -> Type)`
#[derive(Clone, Debug)]
pub struct TypeBinder {
    pub name: Ident,
    pub kind: Option<Type>,
    /// `{a}`: a type application skips it.
    pub is_inferred: bool,
}

// Expressions and patterns

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Literal {
    Integer(BigInt),
    /// Exactly `digits * 10^exponent`. The exponent may be huge: do not raise ten to it unchecked.
    Fractional {
        digits: BigInt,
        exponent: i64,
    },
    /// A code point; Haskell allows surrogates, which Rust's `char` does not.
    Char(u32),
    String(Vec<u32>),
}

impl Literal {
    /// The negative of a number.
    pub fn negate(self) -> Option<Literal> {
        match self {
            Literal::Integer(value) => Some(Literal::Integer(-value)),
            Literal::Fractional { digits, exponent } => {
                Some(Literal::Fractional { digits: -digits, exponent })
            }
            Literal::Char(_) | Literal::String(_) => None,
        }
    }
}

/// A link of an operator chain such as `- a + b * c`.
#[derive(Clone, Debug)]
pub enum Link<T> {
    Operand(T),
    Operator(QName),
    /// Prefix minus; never in a pattern, where it is part of the literal.
    Negate(Span),
}

#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExprKind {
    Var(QName),
    Con(QName),
    Literal(Literal),
    /// At least one argument.
    App(Box<Expr>, Vec<Expr>),
    /// `f @Int`
    TypeApp(Box<Expr>, Type),
    /// For [`crate::fixity::resolve`].
    Chain(Vec<Link<Expr>>),
    /// `(chain op)`, for [`crate::fixity::resolve_left_section`].
    LeftSection(Vec<Link<Expr>>, QName),
    /// `(op chain)`, for [`crate::fixity::resolve_right_section`].
    RightSection(QName, Vec<Link<Expr>>),
    Lambda(Vec<Pat>, Box<Expr>),
    LambdaCase(Vec<Alt>),
    /// `\cases`: one or more clauses with the same number of patterns.
    LambdaCases(Vec<Clause>),
    Let(Vec<Decl>, Box<Expr>),
    If(Box<Expr>, Box<Expr>, Box<Expr>),
    MultiIf(Vec<Guarded>),
    Case(Box<Expr>, Vec<Alt>),
    /// Never empty, and the last statement is an expression.
    Do(Vec<Stmt>),
    /// Two or more.
    Tuple(Vec<Expr>),
    /// `(, x)`: at least one component is missing, and at least one is not.
    TupleSection(Vec<Option<Expr>>),
    /// One or more; `[]` is a constructor.
    List(Vec<Expr>),
    /// `[from, then .. to]`
    Range {
        from: Box<Expr>,
        then: Option<Box<Expr>>,
        to: Option<Box<Expr>>,
    },
    Comprehension(Box<Expr>, Vec<Stmt>),
    /// `C { x = e }`. The pun `C { x }` arrives as `x = x`.
    Record(QName, Fields<Expr>),
    /// `e { x = e }`
    Update(Box<Expr>, Vec<(QName, Expr)>),
    /// `e :: type`
    Typed(Box<Expr>, Type),
}

/// The braces after a constructor.
#[derive(Clone, Debug)]
pub struct Fields<T> {
    pub named: Vec<(QName, T)>,
    /// The `..` that stands for the other fields.
    pub wildcard: Option<Span>,
}

#[derive(Clone, Debug)]
pub struct Alt {
    pub pattern: Pat,
    pub rhs: Rhs,
    pub span: Span,
}

/// A statement of a `do` block, a qualifier of a comprehension, or a guard.
#[derive(Clone, Debug)]
pub enum Stmt {
    Bind(Pat, Expr),
    Let(Vec<Decl>),
    Expr(Expr),
}

#[derive(Clone, Debug)]
pub struct Pat {
    pub kind: PatKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum PatKind {
    Wildcard,
    Var(Name),
    /// A number may be negative.
    Literal(Literal),
    Con(QName, Vec<Pat>),
    /// For [`crate::fixity::resolve`]; every operator is a constructor.
    Chain(Vec<Link<Pat>>),
    /// The pun `C { x }` arrives as `x = x`.
    Record(QName, Fields<Pat>),
    /// Two or more.
    Tuple(Vec<Pat>),
    /// One or more; `[]` is a constructor.
    List(Vec<Pat>),
    /// `x@pat`
    As(Ident, Box<Pat>),
    /// `~pat`
    Lazy(Box<Pat>),
    /// `!pat`
    Bang(Box<Pat>),
    /// `(pat :: type)`
    Typed(Box<Pat>, Type),
    /// `(function -> pat)`
    View(Box<Expr>, Box<Pat>),
    /// `(n + 1)`
    Successor(Ident, BigInt),
    /// `@t`, among the first arguments of a constructor.
    TypeArgument(Type),
}

/// `NAME :: TYPE`, as given to `--specialize`.
#[derive(Clone, Debug)]
pub struct Signature {
    pub name: QName,
    pub ty: Type,
}
