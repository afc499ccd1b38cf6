//! Core's expressions.
//!
//! Note [Evaluation order]
//! The front end gives Core that means what the Haskell means: it uses `Let` only where Haskell itself
//! forces a value (a bang), and `Where` for every other binding. The `evaluation` phase fixes one order
//! for all strategies and removes `Where`. From then on Core is call-by-value, left to right.

use crate::{Name, Prim, Span, Type, Var};
use num_bigint::BigInt;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binder {
    pub var: Var,
    pub ty: Type,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Literal {
    Int(i64),
    Integer(BigInt),
    /// A code point. Haskell allows surrogates, so it is no Rust `char`.
    Char(u32),
    /// The bits, so that literals compare exactly.
    Double(u64),
    Float(u32),
    /// Code points; its type is `[Char]`.
    String(Vec<u32>),
}

/// A constructor of a data type (never of a newtype: see Note [Transparent newtypes]).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ConRef {
    pub data: Name,
    /// Its position in the declaration.
    pub index: u32,
}

/// A field of a dictionary, by its position in the class declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Slot {
    Superclass(u32),
    Method(u32),
}

/// Type and value parameters mix freely; the type parameters cost nothing at run time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Param {
    Type(Var),
    Value(Binder),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Arg {
    Type(Type),
    Value(Expr),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Pattern {
    /// Binds the constructor's existential types, then all its fields (dictionaries first).
    Con { con: ConRef, types: Vec<Var>, fields: Vec<Binder> },
    /// Only `Int` and `Char`.
    Literal(Literal),
    /// Stands last. A `Case` covers every value, if need be with a default that fails.
    Default,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alt {
    pub pattern: Pattern,
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub binder: Binder,
    pub value: Expr,
    pub span: Span,
}

/// A local label with parameters, which is only ever jumped to from tail position.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct JoinPoint {
    pub label: Var,
    pub params: Vec<Binder>,
    pub body: Expr,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Expr {
    Var(Var),
    /// A top-level definition.
    Global(Name),
    Literal(Literal),
    Lambda {
        params: Vec<Param>,
        body: Box<Expr>,
        span: Span,
    },
    /// Functions are curried: there may be fewer or more arguments than the callee has parameters.
    Call {
        callee: Box<Expr>,
        args: Vec<Arg>,
        span: Span,
    },
    /// Saturated. `types` are the data type's arguments, then the constructor's existentials.
    Con {
        con: ConRef,
        types: Vec<Type>,
        fields: Vec<Expr>,
        span: Span,
    },
    /// Saturated. `types` has one element if the primitive's signature has a type variable.
    Prim {
        prim: Prim,
        types: Vec<Type>,
        args: Vec<Expr>,
        span: Span,
    },
    /// The dictionary of an instance, given its type variables and the dictionaries of its context.
    Instance {
        instance: Name,
        types: Vec<Type>,
        context: Vec<Expr>,
    },
    /// A superclass or a method of a dictionary. A method's own type variables and constraints are
    /// arguments of a `Call` around this.
    Select {
        class: Name,
        slot: Slot,
        dictionary: Box<Expr>,
        span: Span,
    },
    /// Evaluates `value`, then `body`. There is one binder, unless `value` returns `Values`.
    Let {
        binders: Vec<Binder>,
        value: Box<Expr>,
        body: Box<Expr>,
    },
    /// Haskell's `let`: one strongly connected group, recursive or not, evaluated when needed.
    Where {
        bindings: Vec<Binding>,
        body: Box<Expr>,
    },
    /// Local functions and thunks that refer to each other. The front end uses `Where`.
    Rec {
        bindings: Vec<Binding>,
        body: Box<Expr>,
    },
    /// The scrutinee has a data type, `Int` or `Char`.
    Case {
        scrutinee: Box<Expr>,
        alts: Vec<Alt>,
    },
    /// The labels are in scope in `body` and in each other's bodies. No jump leaves a lambda, an
    /// argument, a scrutinee or the right-hand side of a binding.
    Join {
        points: Vec<JoinPoint>,
        body: Box<Expr>,
    },
    Jump {
        label: Var,
        args: Vec<Expr>,
    },
    /// Stops the program with a fixed message, such as that of a failed pattern match.
    Fail {
        message: String,
        ty: Type,
        span: Span,
    },
    /// Makes a thunk. Not made by the front end.
    Delay(Box<Expr>),
    /// Reads a thunk, running it if this is the first use. Not made by the front end.
    Force(Box<Expr>),
    /// Several results of a worker. Not made by the front end.
    Values(Vec<Expr>),
}

impl Expr {
    /// `callee args`, merged into one call where `callee` is itself a call.
    pub fn call(callee: Expr, more: Vec<Arg>, span: Span) -> Expr {
        match callee {
            _ if more.is_empty() => callee,
            Expr::Call { callee, mut args, span: inner } => {
                args.extend(more);
                Expr::Call { callee, args, span: if inner.is_known() { inner } else { span } }
            }
            _ => Expr::Call { callee: Box::new(callee), args: more, span },
        }
    }

    /// `\params -> body`, merged into one lambda where `body` is itself a lambda.
    pub fn lambda(mut params: Vec<Param>, body: Expr, span: Span) -> Expr {
        match body {
            _ if params.is_empty() => body,
            Expr::Lambda { params: inner, body, span: inner_span } => {
                params.extend(inner);
                Expr::Lambda { params, body, span: if span.is_known() { span } else { inner_span } }
            }
            _ => Expr::Lambda { params, body: Box::new(body), span },
        }
    }

    pub fn let_in(binder: Binder, value: Expr, body: Expr) -> Expr {
        Expr::Let { binders: vec![binder], value: Box::new(value), body: Box::new(body) }
    }
}
