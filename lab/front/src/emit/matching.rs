//! Compiles nested patterns and guards to flat `Case`s.
//!
//! ```text
//! f (Just 0) _  = a            join next = case ys of { [] -> b; _ -> fail } in
//! f _        [] = b    ==>     case x of Just n -> case n of { 0 -> a; _ -> jump next }
//!                                        _      -> jump next
//! ```
//!
//! Clauses are rows and scrutinees are columns. Neighbouring rows that test the first column in the
//! same way share one test; if they all fail, control jumps to the rows below. No right-hand side is
//! written twice, so the code is no larger than the source.

use super::Emitter;
use super::expr::branch;
use crate::term::{Failure, Id};
use crate::typed::{Body, Clause, Match, Pat, Typed};
use dictlab_core::*;
use indexmap::IndexMap;

struct Row<'t> {
    /// One for each column. The last is tested next.
    patterns: Vec<&'t Pat>,
    /// The lazy patterns that it has passed, each with its value.
    lazy: Vec<(Binder, &'t Pat, Span)>,
    body: &'t Body,
}

/// What a row does with its next column.
#[derive(PartialEq)]
enum Test {
    Nothing,
    Constructor,
    Literal,
    Equality,
    View,
    Force,
}

impl<'t> Row<'t> {
    fn new(patterns: &'t [Pat], body: &'t Body) -> Self {
        Row { patterns: patterns.iter().rev().collect(), lazy: Vec::new(), body }
    }
}

impl Emitter<'_> {
    pub(super) fn matching(&mut self, matching: &Match) -> Expr {
        let Match { scrutinees, clauses, result, failure, span } = matching;
        self.or_fail(*failure, result, *span, |this, label| this.clauses(scrutinees, clauses, *span, label))
    }

    fn or_fail(
        &mut self,
        failure: Failure,
        ty: &Type,
        span: Span,
        compile: impl FnOnce(&mut Self, Var) -> Expr,
    ) -> Expr {
        let label = self.fresh("unmatched");
        let attempt = compile(self, label);
        if self.use_count(label) == 0 {
            return attempt;
        }
        let fail = Expr::Fail { message: failure.message(span), ty: self.ty(ty), span };
        self.join(attempt, label, fail)
    }

    fn clauses(
        &mut self,
        scrutinees: &[(Typed, Type)],
        clauses: &[Clause],
        span: Span,
        otherwise: Var,
    ) -> Expr {
        let (mut columns, mut bindings) = (Vec::new(), Vec::new());
        for (position, (scrutinee, ty)) in scrutinees.iter().enumerate() {
            let (value, ty) = (self.expr(scrutinee), self.ty(ty));
            let binder = match value {
                Expr::Var(var) => Binder { var, ty },
                _ => Binder {
                    var: self.variable_for(clauses.iter().map(|clause| &clause.patterns[position])),
                    ty,
                },
            };
            columns.push(binder.clone());
            bindings.extend((!matches!(value, Expr::Var(_))).then_some(Binding { binder, value, span }));
        }
        columns.reverse();
        let rows = clauses.iter().map(|clause| Row::new(&clause.patterns, &clause.body)).collect();
        let body = self.rows(columns, rows, otherwise);
        bindings.into_iter().rfold(body, |body, binding| self.bind_scrutinee(binding, body))
    }

    /// A value that is examined or forced at once, and only once, needs no name.
    fn bind_scrutinee(&self, binding: Binding, mut body: Expr) -> Expr {
        let var = binding.binder.var;
        if let Expr::Case { scrutinee, .. } | Expr::Let { value: scrutinee, .. } = &mut body
            && matches!(**scrutinee, Expr::Var(examined) if examined == var)
            && self.use_count(var) == 1
        {
            **scrutinee = binding.value;
            return body;
        }
        Expr::Where { bindings: vec![binding], body: Box::new(body) }
    }

    /// A new variable, named after the first of `patterns` that names its value.
    fn variable_for<'t>(&mut self, mut patterns: impl Iterator<Item = &'t Pat>) -> Var {
        fn name(pattern: &Pat) -> Option<Name> {
            match pattern {
                Pat::Bind(binder, _) => Some(binder.var.name),
                Pat::Bang(inner) => name(inner),
                _ => None,
            }
        }
        self.fresh(patterns.find_map(name).unwrap_or_else(|| "x".into()))
    }

    /// Jumps to `otherwise` if no row matches. The last of `columns` is tested first.
    fn rows(&mut self, mut columns: Vec<Binder>, rows: Vec<Row>, otherwise: Var) -> Expr {
        let Some(column) = columns.pop() else {
            return self.first_of(rows, otherwise, |this, row, next| this.matched(&row, next));
        };
        let mut runs: Vec<(Test, Vec<(&Pat, Row)>)> = Vec::new();
        for mut row in rows {
            let pattern = self.next_pattern(&mut row, &column);
            let test = self.test_of(pattern);
            match runs.last_mut() {
                // Once the value is forced, it is forced for every row below.
                Some((last, run))
                    if *last == Test::Force
                        || *last == test && !matches!(test, Test::Equality | Test::View) =>
                {
                    run.push((pattern, row))
                }
                _ => runs.push((test, vec![(pattern, row)])),
            }
        }
        let mut remaining = runs.len();
        self.first_of(runs, otherwise, |this, (test, run), next| {
            remaining -= 1;
            let columns = if remaining == 0 { std::mem::take(&mut columns) } else { columns.clone() };
            match test {
                Test::Nothing => this.rows(columns, run.into_iter().map(|(_, row)| row).collect(), next),
                Test::Constructor => this.constructors(&column, columns, run, next),
                Test::Literal => this.literals(&column, columns, run, next),
                Test::Equality => this.equality(&column, columns, run, next),
                Test::View => this.view(&column, columns, run, next),
                Test::Force => this.force(&column, columns, run, next),
            }
        })
    }

    /// Takes the row's next pattern, less what only names the value or waits.
    fn next_pattern<'t>(&mut self, row: &mut Row<'t>, column: &Binder) -> &'t Pat {
        let mut pattern = row.patterns.pop().unwrap_or(&Pat::Wildcard);
        loop {
            pattern = match pattern {
                Pat::Bind(binder, inner) => {
                    self.renamed.insert(binder.var, column.var);
                    inner
                }
                // A cast between types that turned out to be equal.
                Pat::View { value, inner, .. }
                    if let Typed::Cast(viewed, from, to) = &**value
                        && matches!(**viewed, Typed::Var(_))
                        && self.ty(from) == self.ty(to) =>
                {
                    inner
                }
                _ => break,
            };
        }
        let Pat::Lazy(inner, span) = pattern else { return pattern };
        row.lazy.push((column.clone(), inner, *span));
        &Pat::Wildcard
    }

    fn test_of(&self, pattern: &Pat) -> Test {
        match pattern {
            Pat::Wildcard | Pat::Bind(..) | Pat::Lazy(..) => Test::Nothing,
            Pat::Con { .. } => Test::Constructor,
            Pat::Bang(_) => Test::Force,
            Pat::View { .. } => Test::View,
            _ if self.pattern_literal(pattern).is_some() => Test::Literal,
            _ => Test::Equality,
        }
    }

    fn pattern_literal(&self, pattern: &Pat) -> Option<Literal> {
        match pattern {
            Pat::Literal(literal) => Some(literal.clone()),
            Pat::Equal { value, .. } => {
                self.as_literal(value).filter(|literal| matches!(literal, Literal::Int(_)))
            }
            _ => None,
        }
    }

    fn constructors(
        &mut self,
        column: &Binder,
        columns: Vec<Binder>,
        run: Vec<(&Pat, Row)>,
        otherwise: Var,
    ) -> Expr {
        let mut by_constructor: IndexMap<usize, Vec<_>> = IndexMap::new();
        let mut declared = 0;
        for (pattern, row) in run {
            if let Pat::Con { con, existentials, fields } = pattern {
                declared = con.data.constructors.len();
                by_constructor.entry(con.index).or_default().push((con, existentials, fields, row));
            }
        }
        by_constructor.sort_keys();
        let mut alts = Vec::new();
        for group in by_constructor.into_values() {
            let (con, existentials, first, _) = group[0];
            let types = self.bind_all(existentials);
            let field = |(at, (_, ty)): (usize, &(Pat, Type))| Binder {
                var: self.variable_for(group.iter().map(|(_, _, fields, _)| &fields[at].0)),
                ty: self.ty(ty),
            };
            let fields: Vec<Binder> = first.iter().enumerate().map(field).collect();
            let mut rows = Vec::new();
            for (_, existentials, patterns, mut row) in group {
                self.renamed.extend(existentials.iter().copied().zip(types.iter().copied()));
                row.patterns.extend(patterns.iter().rev().map(|(pattern, _)| pattern));
                rows.push(row);
            }
            let body =
                self.rows(columns.iter().chain(fields.iter().rev()).cloned().collect(), rows, otherwise);
            alts.push(Alt { pattern: Pattern::Con { con: con.reference(), types, fields }, body });
        }
        let default = (alts.len() < declared).then_some(otherwise);
        self.case(column, alts, default)
    }

    fn literals(
        &mut self,
        column: &Binder,
        columns: Vec<Binder>,
        run: Vec<(&Pat, Row)>,
        otherwise: Var,
    ) -> Expr {
        let mut by_literal: IndexMap<Literal, Vec<Row>> = IndexMap::new();
        for (literal, row) in
            run.into_iter().filter_map(|(pattern, row)| Some((self.pattern_literal(pattern)?, row)))
        {
            by_literal.entry(literal).or_default().push(row);
        }
        let alt = |(literal, rows)| Alt {
            pattern: Pattern::Literal(literal),
            body: self.rows(columns.clone(), rows, otherwise),
        };
        let alts = by_literal.into_iter().map(alt).collect();
        self.case(column, alts, Some(otherwise))
    }

    fn case(&mut self, column: &Binder, mut alts: Vec<Alt>, default: Option<Var>) -> Expr {
        alts.extend(default.map(|label| Alt { pattern: Pattern::Default, body: self.jump(label) }));
        Expr::Case { scrutinee: Box::new(Expr::Var(self.mention(column.var))), alts }
    }

    fn equality(
        &mut self,
        column: &Binder,
        columns: Vec<Binder>,
        mut run: Vec<(&Pat, Row)>,
        otherwise: Var,
    ) -> Expr {
        let Some((Pat::Equal { equals, value, span }, row)) = run.pop() else {
            unreachable!("an equality stands alone")
        };
        let args = vec![Arg::Value(Expr::Var(self.mention(column.var))), Arg::Value(self.expr(value))];
        let condition = Expr::call(self.expr(equals), args, *span);
        branch(condition, self.rows(columns, vec![row], otherwise), self.jump(otherwise))
    }

    fn view<'t>(
        &mut self,
        column: &Binder,
        mut columns: Vec<Binder>,
        mut run: Vec<(&'t Pat, Row<'t>)>,
        otherwise: Var,
    ) -> Expr {
        let Some((Pat::View { argument, value, ty, inner, span }, mut row)) = run.pop() else {
            unreachable!("a view stands alone")
        };
        self.renamed.insert(*argument, column.var);
        // The view may use a variable of a lazy pattern to its left.
        let lazy = self.bind_lazy_patterns(&std::mem::take(&mut row.lazy));
        let binder = Binder { var: self.variable_for([&**inner].into_iter()), ty: self.ty(ty) };
        let binding = Binding { binder: binder.clone(), value: self.expr(value), span: *span };
        columns.push(binder);
        row.patterns.push(inner);
        let body = self.rows(columns, vec![row], otherwise);
        bind_each(lazy, self.bind_scrutinee(binding, body))
    }

    fn force<'t>(
        &mut self,
        column: &Binder,
        mut columns: Vec<Binder>,
        run: Vec<(&'t Pat, Row<'t>)>,
        otherwise: Var,
    ) -> Expr {
        let forced = Binder { var: self.fresh(column.var.name), ty: column.ty.clone() };
        columns.push(forced.clone());
        let without_bang = |(pattern, mut row): (&'t Pat, Row<'t>)| {
            row.patterns.push(if let Pat::Bang(inner) = pattern { inner } else { pattern });
            row
        };
        let value = Expr::Var(self.mention(column.var));
        Expr::let_in(
            forced,
            value,
            self.rows(columns, run.into_iter().map(without_bang).collect(), otherwise),
        )
    }

    /// The right-hand side of a row whose patterns have matched.
    fn matched(&mut self, row: &Row, otherwise: Var) -> Expr {
        bind_each(self.bind_lazy_patterns(&row.lazy), self.body(row.body, otherwise))
    }

    /// Each variable of a lazy pattern is bound to a match of its own, which runs if the variable is used.
    fn bind_lazy_patterns(&mut self, lazy: &[(Binder, &Pat, Span)]) -> Vec<Binding> {
        let mut bindings = Vec::new();
        for (column, pattern, span) in lazy {
            let variables = pattern.variables();
            let select = |variable: &&Binder| {
                let result = Body::Plain(Typed::Var(Id::Local(variable.var)));
                let row = Row::new(std::slice::from_ref(*pattern), &result);
                self.or_fail(Failure::Binding, &variable.ty, *span, |this, label| {
                    this.rows(vec![column.clone()], vec![row], label)
                })
            };
            let values: Vec<Expr> = variables.iter().map(select).collect();
            for (variable, value) in variables.into_iter().zip(values) {
                let binder = Binder { var: self.bind(variable.var), ty: self.ty(&variable.ty) };
                bindings.push(Binding { binder, value, span: *span });
            }
        }
        bindings
    }

    fn body(&mut self, body: &Body, otherwise: Var) -> Expr {
        match body {
            Body::Plain(value) => self.expr(value),
            Body::Let(components, rest) => self.let_in(components, |this| this.body(rest, otherwise)),
            Body::If(condition, rest) => {
                branch(self.expr(condition), self.body(rest, otherwise), self.jump(otherwise))
            }
            Body::Guard(scrutinee, clause, span) => self.clauses(
                std::slice::from_ref(&**scrutinee),
                std::slice::from_ref(&**clause),
                *span,
                otherwise,
            ),
            Body::First(bodies) => {
                self.first_of(bodies.iter().collect(), otherwise, |this, body, next| this.body(body, next))
            }
        }
    }
}

fn bind_each(bindings: Vec<Binding>, body: Expr) -> Expr {
    bindings
        .into_iter()
        .rfold(body, |body, binding| Expr::Where { bindings: vec![binding], body: Box::new(body) })
}
