//! Declarations, definitions, and the modules and programs that hold them.

use crate::{Binder, Expr, Name, Span, Type, Var};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct TypeDecl {
    pub name: Name,
    pub params: Vec<Var>,
    pub body: TypeBody,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum TypeBody {
    Data(Vec<Constructor>),
    Newtype(Type),
    /// Several modules may declare equations of one family. See Note [Transparent families].
    Family(crate::Family),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Constructor {
    /// Without its module.
    pub name: Name,
    pub existentials: Vec<Var>,
    /// The dictionaries of the constructor's context, then its declared fields.
    pub fields: Vec<Field>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub ty: Type,
    pub strict: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Class {
    pub name: Name,
    pub params: Vec<Var>,
    /// Dictionary types over `params`.
    pub superclasses: Vec<Type>,
    pub methods: Vec<Method>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Method {
    /// Without its module.
    pub name: Name,
    /// Over the class's `params`, and without the class's own dictionary.
    pub ty: Type,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Instance {
    /// Unique and readable: `Lab.Show.Show[Maybe a]`, after the module that declares it.
    pub name: Name,
    pub module: Name,
    pub params: Vec<Var>,
    pub context: Vec<Binder>,
    /// The dictionary's type: the class applied to types over `params`.
    pub head: Type,
    /// For each superclass its dictionary, made of `Instance`, `Select` and the `context` variables.
    pub superclasses: Vec<Expr>,
    /// For each method a definition, such as `Lab.Show.Show[Maybe a].showsPrec`, which takes `params`,
    /// then `context`, and then is the method. One that the instance omits calls the class's default
    /// with this instance's dictionary, or is a `Fail` if there is no default.
    pub methods: Vec<Name>,
    pub derived: bool,
    pub span: Span,
}

/// What a pragma, or the front end, says about a definition's unfolding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Inline {
    #[default]
    Unstated,
    /// `INLINE`; also field selectors and the wrappers of primitives.
    Always,
    /// `OPAQUE`, or `NOINLINE` with no phase.
    Never,
    /// `INLINABLE`.
    Inlinable,
    /// The library's `{-# BRANCH f #-}`: a saturated call evaluates only the operands it needs.
    Branch,
    /// A default method, which takes the class's parameters and dictionary first. It is copied into
    /// each instance that uses it; `always` says that it has an `INLINE` pragma, which the copy keeps.
    Default { always: bool },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Definition {
    pub name: Name,
    pub module: Name,
    pub ty: Type,
    pub body: Expr,
    pub inline: Inline,
    /// From the library's `{-# FUSE f twin #-}`: versions of `f` on generators in place of lists.
    pub twins: Vec<Name>,
    pub span: Span,
}

/// One type of a `SPECIALIZE` pragma on a top-level function; `SPECIALIZE instance` gives one for each
/// method.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SpecializePragma {
    /// The module in which the pragma stands.
    pub module: Name,
    pub function: Name,
    /// The use to specialise for: `\@b dIntegral -> raise @Double @b Num[Double] dIntegral`, or
    /// the bare call if the pragma leaves nothing overloaded.
    pub usage: Expr,
    /// Whether it names a phase, as in `SPECIALIZE [1]`.
    pub has_phase: bool,
    pub span: Span,
}

/// The ways into a program: monomorphic definitions that the front end adds to the root module.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Entries {
    /// `() -> ()`: runs `main`.
    pub main: Option<Name>,
    /// `Int -> r`: calls `kernel`, and runs the action that it returns if `is_kernel_io`.
    pub kernel: Option<Name>,
    /// Whether the source's `kernel` has type `Int -> IO r`.
    pub is_kernel_io: bool,
    /// `r -> ()`: prints what `kernel` gave, as `print` does.
    pub print: Option<Name>,
}

/// What the front end makes of one Haskell module.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Module {
    pub name: Name,
    pub types: Vec<TypeDecl>,
    pub classes: Vec<Class>,
    pub instances: Vec<Instance>,
    pub definitions: Vec<Definition>,
    /// The definitions that the module exports.
    pub exports: Vec<Name>,
    pub pragmas: Vec<SpecializePragma>,
    /// The words of its `OPTIONS_GHC` pragmas.
    pub ghc_options: Vec<String>,
    pub entries: Entries,
}
