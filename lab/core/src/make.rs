//! Small ways to make Core and to take it apart.

use crate::*;

/// The value parameters.
pub fn binders(params: &[Param]) -> impl Iterator<Item = &Binder> + Clone {
    params.iter().filter_map(|param| match param {
        Param::Value(binder) => Some(binder),
        Param::Type(_) => None,
    })
}

/// The value arguments.
pub fn values(args: &[Arg]) -> impl Iterator<Item = &Expr> + Clone {
    args.iter().filter_map(|arg| match arg {
        Arg::Value(value) => Some(value),
        Arg::Type(_) => None,
    })
}

/// The arguments that pass these parameters on.
pub fn arguments(params: &[Param]) -> Vec<Arg> {
    params.iter().map(Param::argument).collect()
}

/// The type of a function with these parameters.
pub fn function_type(params: &[Param], result: Type) -> Type {
    params.iter().rfold(result, |result, param| match param {
        Param::Type(var) => Type::forall(*var, result),
        Param::Value(binder) => Type::function(binder.ty.clone(), result),
    })
}

impl Param {
    pub fn argument(&self) -> Arg {
        match self {
            Param::Type(var) => Arg::Type(Type::var(*var)),
            Param::Value(binder) => Arg::Value(binder.expr()),
        }
    }
}

impl Binder {
    pub fn fresh(name: impl Into<Name>, ty: Type) -> Binder {
        Binder { var: Var::fresh(name), ty }
    }

    /// Another binder of this name and type.
    pub fn twin(&self) -> Binder {
        Binder::fresh(self.var.name, self.ty.clone())
    }

    pub fn expr(&self) -> Expr {
        Expr::Var(self.var)
    }
}

impl Type {
    pub fn named(name: &str) -> Type {
        Type::con(name, Vec::new())
    }

    pub fn cell(self) -> Type {
        Type::con(known::CELL, vec![self])
    }

    /// The parameters (`Ok`) and type variables (`Err`) that a type shows without unfolding a newtype,
    /// and its result.
    pub fn spelled_out(&self) -> (Vec<Result<&Type, Var>>, &Type) {
        let (mut found, mut ty) = (Vec::new(), self);
        loop {
            let (param, rest) = match (ty.shape(), ty.args_of(known::FUNCTION)) {
                (Shape::Forall(var, body), _) => (Err(*var), body),
                (_, Some([from, to])) => (Ok(from), to),
                _ => return (found, ty),
            };
            found.push(param);
            ty = rest;
        }
    }

    /// The type of several results, or of the only one.
    pub fn of_values(mut types: Vec<Type>) -> Type {
        if types.len() == 1 { types.remove(0) } else { Type::con(known::VALUES, types) }
    }
}

impl Literal {
    pub fn ty(&self) -> Type {
        Type::named(match self {
            Literal::Int(_) => known::INT,
            Literal::Integer(_) => known::INTEGER,
            Literal::Char(_) => known::CHAR,
            Literal::Double(_) => known::DOUBLE,
            Literal::Float(_) => known::FLOAT,
            Literal::String(_) => return Type::con(known::LIST, vec![Type::named(known::CHAR)]),
        })
    }
}

impl Expr {
    pub fn nullary(con: ConRef, types: Vec<Type>) -> Expr {
        Expr::Con { con, types, fields: Vec::new(), span: Span::default() }
    }

    pub fn unit() -> Expr {
        Expr::nullary(ConRef { data: known::UNIT.into(), index: 0 }, Vec::new())
    }

    /// What follows a call that never returns: a failure with no message.
    pub fn unreachable() -> Expr {
        Expr::Fail { message: String::new(), ty: Type::named(known::UNIT), span: Span::default() }
    }

    pub fn bool(truth: bool) -> Expr {
        Expr::nullary(ConRef { data: known::BOOL.into(), index: truth.into() }, Vec::new())
    }

    /// Several results, or the only one.
    pub fn values(mut exprs: Vec<Expr>) -> Expr {
        if exprs.len() == 1 { exprs.remove(0) } else { Expr::Values(exprs) }
    }

    /// `let binder = value in binder`: how a lambda stands in tail position in normal form.
    pub fn named(binder: Binder, value: Expr) -> Expr {
        let name = binder.expr();
        Expr::let_in(binder, value, name)
    }

    /// Takes apart a value whose constructor is certain.
    pub fn unpack(scrutinee: Expr, con: ConRef, fields: Vec<Binder>, body: Expr) -> Expr {
        let pattern = Pattern::Con { con, types: Vec::new(), fields };
        Expr::Case { scrutinee: Box::new(scrutinee), alts: vec![Alt { pattern, body }] }
    }

    /// Moves the expression out, leaving a placeholder.
    pub fn take(&mut self) -> Expr {
        std::mem::replace(self, Expr::Values(Vec::new()))
    }

    /// The parameters of a lambda; anything else has none.
    pub fn params(&self) -> &[Param] {
        match self {
            Expr::Lambda { params, .. } => params,
            _ => &[],
        }
    }

    /// The number of value parameters. Type parameters alone do not make a function.
    pub fn arity(&self) -> usize {
        binders(self.params()).count()
    }

    /// The body of a lambda; anything else is its own.
    pub fn inner(&self) -> &Expr {
        match self {
            Expr::Lambda { body, .. } => body,
            _ => self,
        }
    }

    /// Parameters, body and place, of a lambda or of anything else.
    pub fn into_function(self) -> (Vec<Param>, Expr, Span) {
        match self {
            Expr::Lambda { params, body, span } => (params, *body, span),
            other => (Vec::new(), other, Span::default()),
        }
    }

    /// The callee and arguments of a call; anything else is a callee with none.
    pub fn spine(&self) -> (&Expr, &[Arg]) {
        match self {
            Expr::Call { callee, args, .. } => (callee, args),
            _ => (self, &[]),
        }
    }
}
