//! What happens to a value next, and how several branches share that through a join point.

use super::Reducer;
use crate::normal::is_operand;
use dictlab_core::*;

pub enum Cont {
    Return,
    /// The value is named and `body`, not yet simplified, runs.
    Bind {
        binders: Vec<Binder>,
        body: Expr,
        next: Box<Cont>,
    },
    /// The value, which `function` would name, is called.
    Apply {
        function: Binder,
        args: Vec<Arg>,
        span: Span,
        next: Box<Cont>,
    },
    Jump {
        label: Var,
        params: Vec<Binder>,
    },
}

impl Cont {
    /// Hands the continuation to one more branch. Only a `Bind` cannot be handed out twice.
    pub fn next(&mut self) -> Cont {
        match self {
            Cont::Return => Cont::Return,
            Cont::Bind { .. } => std::mem::replace(self, Cont::Return),
            Cont::Apply { function, args, span, next } => Cont::Apply {
                function: function.twin(),
                args: args.clone(),
                span: *span,
                next: Box::new(next.next()),
            },
            Cont::Jump { label, params } => Cont::Jump { label: *label, params: params.clone() },
        }
    }
}

impl Reducer<'_> {
    /// The continuation of `let binders = _ in body`.
    pub(super) fn binding(&mut self, mut binders: Vec<Binder>, mut body: Expr, next: Cont) -> Cont {
        binders.iter_mut().for_each(|binder| self.declare(binder));
        let Some(function) = binders.first().filter(|_| binders.len() == 1).cloned() else {
            return Cont::Bind { binders, body, next: Box::new(next) };
        };
        if body == function.expr() {
            return next;
        }
        let call = if let Expr::Let { value, .. } = &mut body { &mut **value } else { &mut body };
        if self.occurrences.is_called_once(function.var) && *call.spine().0 == function.expr() {
            let mut call = call.take();
            self.substitute(&mut call);
            let Expr::Call { args, span, .. } = call else { unreachable!("it was counted as a call") };
            let next = if let Expr::Let { binders, body, .. } = body {
                self.binding(binders, *body, next)
            } else {
                next
            };
            return Cont::Apply { function, args, span, next: Box::new(next) };
        }
        Cont::Bind { binders, body, next: Box::new(next) }
    }

    /// Builds an expression that hands the continuation to `branches` branches.
    pub(super) fn branching(
        &mut self,
        mut cont: Cont,
        branches: usize,
        build: impl FnOnce(&mut Self, &mut Cont) -> Expr,
    ) -> Expr {
        let mut last = &mut cont;
        while let Cont::Apply { next, .. } = last {
            last = next;
        }
        if branches <= 1 || !matches!(last, Cont::Bind { .. }) {
            return build(self, &mut cont);
        }
        let Cont::Bind { binders, body, next } = last.next() else { unreachable!("it was just matched") };
        let label = Var::fresh("j");
        *last = Cont::Jump { label, params: binders.clone() };
        let point = self.join_point(JoinPoint { label, params: binders, body }, *next);
        Expr::Join { points: vec![point], body: Box::new(build(self, &mut cont)) }
    }

    fn join_point(&mut self, mut point: JoinPoint, cont: Cont) -> JoinPoint {
        point.body = self.expr(point.body, cont);
        let is_trivial = is_operand(&point.body) || matches!(point.body, Expr::Jump { .. } | Expr::Values(_));
        if is_trivial && !self.occurrences.get(point.label).is_loop {
            self.trivial_points.insert(point.label, point.clone());
        }
        point
    }

    pub(super) fn join(&mut self, mut points: Vec<JoinPoint>, body: Expr, cont: Cont) -> Expr {
        points.iter_mut().flat_map(|point| &mut point.params).for_each(|param| self.declare(param));
        let uses = self.occurrences.get(points[0].label);
        if uses.count == 1 && !uses.is_loop {
            self.waiting_points.insert(points[0].label, points.remove(0));
            return self.expr(body, cont);
        }
        self.branching(cont, 2, |this, cont| {
            let points = points.into_iter().map(|point| this.join_point(point, cont.next())).collect();
            Expr::Join { points, body: Box::new(this.expr(body, cont.next())) }
        })
    }

    /// The continuation is needed only by a point that has waited: any other has it already.
    pub(super) fn jump(&mut self, label: Var, args: Vec<Expr>, cont: Cont) -> Expr {
        if let Some(point) = self.waiting_points.remove(&label) {
            self.changed = true;
            self.atoms.extend(point.params.iter().map(|param| param.var).zip(args));
            return self.expr(point.body, cont);
        }
        let Some(point) = self.trivial_points.get(&label) else { return Expr::Jump { label, args } };
        self.changed = true;
        let values = point.params.iter().map(|param| param.var).zip(args).collect();
        Copier { values, ..Copier::default() }.copy(&point.body)
    }

    /// Gives the continuation a value that needs no computing: an atom, or several.
    pub(super) fn deliver(&mut self, value: Expr, cont: Cont) -> Expr {
        let parts = |value| if let Expr::Values(parts) = value { parts } else { vec![value] };
        match cont {
            Cont::Return => value,
            Cont::Bind { binders, body, next } => {
                self.atoms.extend(binders.iter().map(|binder| binder.var).zip(parts(value)));
                self.expr(body, *next)
            }
            Cont::Apply { args, span, next, .. } => self.call(value, args, span, *next),
            Cont::Jump { label, .. } => self.jump(label, parts(value), Cont::Return),
        }
    }

    /// Emits an operation that could not be simplified away, and goes on with its result.
    pub(super) fn emit(&mut self, operation: Expr, cont: Cont) -> Expr {
        let binders = match &cont {
            Cont::Return => return operation,
            Cont::Bind { binders, .. } => binders.clone(),
            Cont::Apply { function, .. } => vec![function.clone()],
            Cont::Jump { params, .. } => params.iter().map(Binder::twin).collect(),
        };
        self.typing.locals.extend(binders.iter().map(|binder| (binder.var, binder.ty.clone())));
        let result = Expr::values(binders.iter().map(Binder::expr).collect());
        let rest = self.knowing(&result, &operation, |this| this.deliver(result.clone(), cont));
        if rest == result {
            return operation;
        }
        Expr::Let { binders, value: Box::new(operation), body: Box::new(rest) }
    }
}
