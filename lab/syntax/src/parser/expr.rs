//! Expressions and statements. Operator chains stay flat; see [`crate::fixity`].

use dictlab_source::Span;

use super::binding::{Place, check_arity};
use super::layout::Context;
use super::{Parsed, Parser, error, unsupported};
use crate::ast::*;
use crate::token::Tok;

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let chain = self.chain()?;
        self.finish_expr(start, chain)
    }

    fn boxed_expr(&mut self) -> Parsed<Box<Expr>> {
        self.expr().map(Box::new)
    }

    fn expr_from(&self, start: Span, kind: ExprKind) -> Expr {
        Expr { kind, span: self.span_from(start) }
    }

    /// Operands and operators. It stops before an operator that ends a section, as in `(x +)`.
    fn chain(&mut self) -> Parsed<Vec<Link<Expr>>> {
        let mut chain = Vec::new();
        loop {
            if self.peek().is_word("-") {
                chain.push(Link::Negate(self.advance()));
            }
            chain.push(Link::Operand(self.nested(Self::application)?));
            match self.peek_operator() {
                Some((operator, tokens)) if self.peek_ahead(tokens) != Tok::CloseParen => {
                    self.check_length(&chain)?;
                    self.eat_operator();
                    chain.push(Link::Operator(operator));
                }
                _ => return Ok(chain),
            }
        }
    }

    /// Makes an expression of a chain and the `:: type` after it, if any.
    fn finish_expr(&mut self, start: Span, mut chain: Vec<Link<Expr>>) -> Parsed<Expr> {
        let only = if chain.len() == 1 { chain.pop() } else { None };
        let expr = match only {
            Some(Link::Operand(operand)) => operand,
            _ => self.expr_from(start, ExprKind::Chain(chain)),
        };
        Ok(match self.after(Tok::DoubleColon, Self::ty)? {
            Some(ty) => self.expr_from(start, ExprKind::Typed(Box::new(expr), ty)),
            None => expr,
        })
    }

    fn application(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let block_arguments = self.lexed.has_extension("BlockArguments");
        if self.at_keyword_expr() && !block_arguments {
            return self.argument();
        }
        let mut function = self.argument()?;
        loop {
            let more = |p: &Self| p.peek().starts_atom() || (block_arguments && p.at_keyword_expr());
            let arguments = self.repeat_while(more, Self::argument)?;
            if !arguments.is_empty() {
                function = self.expr_from(start, ExprKind::App(Box::new(function), arguments));
            }
            if !self.advance_if(self.peek() == Tok::At && self.token().is_prefix) {
                break;
            }
            self.deepen()?;
            let ty = self.atomic_type()?;
            function = self.expr_from(start, ExprKind::TypeApp(Box::new(function), ty));
        }
        if self.at_keyword_expr() {
            let keyword = self.text_of(self.span());
            return Err(error(
                self.span(),
                format!("an argument that starts with `{keyword}` needs parentheses"),
            )
            .hint(
                "put it in parentheses or after `$`; if it should start a statement, check the indentation",
            ));
        }
        Ok(function)
    }

    fn at_keyword_expr(&self) -> bool {
        matches!(self.peek(), Tok::Backslash | Tok::Let | Tok::If | Tok::Case | Tok::Do)
    }

    /// An atom with any record braces after it, or an expression that starts with a keyword.
    fn argument(&mut self) -> Parsed<Expr> {
        let start = self.span();
        let kind = if self.at_keyword_expr() { self.keyword_expr()? } else { self.atom()? };
        let expr = self.expr_from(start, kind);
        self.with_record_braces(expr)
    }

    fn with_record_braces(&mut self, expr: Expr) -> Parsed<Expr> {
        if self.peek() != Tok::OpenBrace {
            return Ok(expr);
        }
        let start = expr.span;
        let pun = |field: Ident| Expr { kind: ExprKind::Var(field.into()), span: field.span };
        let fields = self.record_fields(Self::expr, pun)?;
        let kind = match expr.kind {
            ExprKind::Con(constructor) => ExprKind::Record(constructor, fields),
            _ if fields.wildcard.is_some() => {
                return Err(error(self.span_from(start), "a record update cannot use `..`"));
            }
            _ if fields.named.is_empty() => {
                return Err(error(self.span_from(start), "this record update names no field"));
            }
            _ => ExprKind::Update(Box::new(expr), fields.named),
        };
        self.nested(|p| p.with_record_braces(p.expr_from(start, kind)))
    }

    fn atom(&mut self) -> Parsed<ExprKind> {
        if let Some(constructor) = self.eat_constructor() {
            return Ok(ExprKind::Con(constructor));
        }
        if let Some(variable) = self.eat_name() {
            return Ok(ExprKind::Var(variable));
        }
        if let Some(literal) = self.eat_literal() {
            return Ok(ExprKind::Literal(literal));
        }
        match self.peek() {
            Tok::OpenParen => self.parenthesized(),
            Tok::OpenBracket => self.bracketed(),
            Tok::Underscore => Err(error(self.span(), "`_` is a pattern, but an expression is needed here")),
            tok if tok.is_word("$") && self.token().is_prefix => {
                Err(unsupported(self.span(), "splices (TemplateHaskell)", "write the code out"))
            }
            _ => Err(self.expected("an expression")),
        }
    }

    /// `(e)`, `(a, b)`, `(, b)`, `(+ 1)` or `(1 +)`
    fn parenthesized(&mut self) -> Parsed<ExprKind> {
        let opening = self.advance();
        // `(- 1)` is a negative number, not a section.
        if !self.peek().is_word("-")
            && let Some(operator) = self.eat_operator()
        {
            let chain = self.chain()?;
            self.close(Tok::CloseParen, opening)?;
            return Ok(ExprKind::RightSection(operator, chain));
        }
        let mut parts = vec![None];
        if self.peek() != Tok::Comma {
            let start = self.span();
            let chain = self.chain()?;
            if let Some(operator) = self.eat_operator() {
                self.close(Tok::CloseParen, opening)?;
                return Ok(ExprKind::LeftSection(chain, operator));
            }
            let first = self.finish_expr(start, chain)?;
            if self.eat(Tok::CloseParen) {
                return Ok(first.kind);
            }
            parts[0] = Some(first);
        }
        while self.eat(Tok::Comma) {
            parts.push(if matches!(self.peek(), Tok::Comma | Tok::CloseParen) {
                None
            } else {
                Some(self.expr()?)
            });
        }
        self.close(Tok::CloseParen, opening)?;
        Ok(if parts.iter().all(Option::is_some) {
            ExprKind::Tuple(parts.into_iter().flatten().collect())
        } else {
            ExprKind::TupleSection(parts)
        })
    }

    /// `[a, b]`, `[a, b .. c]` or `[a | qualifiers]`
    fn bracketed(&mut self) -> Parsed<ExprKind> {
        let opening = self.advance();
        if self.peek() == Tok::Bar {
            return Err(unsupported(opening, "quotations (TemplateHaskell)", "write the code out"));
        }
        let mut elements = self.separated(Tok::Comma, Self::expr)?;
        let kind = if elements.len() <= 2 && self.eat(Tok::DotDot) {
            let from = Box::new(elements.remove(0));
            let to = if self.peek() == Tok::CloseBracket { None } else { Some(self.boxed_expr()?) };
            ExprKind::Range { from, then: elements.pop().map(Box::new), to }
        } else if elements.len() == 1 && self.eat(Tok::Bar) {
            let qualifiers = self.separated(Tok::Comma, Self::statement)?;
            if self.peek() == Tok::Bar {
                return Err(unsupported(
                    self.span(),
                    "parallel comprehensions (ParallelListComp)",
                    "use `zip`",
                ));
            }
            ExprKind::Comprehension(Box::new(elements.remove(0)), qualifiers)
        } else {
            ExprKind::List(elements)
        };
        self.close(Tok::CloseBracket, opening)?;
        Ok(kind)
    }

    fn keyword_expr(&mut self) -> Parsed<ExprKind> {
        let keyword = self.peek();
        let start = self.advance();
        match keyword {
            Tok::Backslash if self.eat(Tok::Case) => self.block(Self::alternative).map(ExprKind::LambdaCase),
            Tok::Backslash if self.at_lambda_cases() => self.lambda_cases(),
            Tok::Backslash => self.lambda(start),
            Tok::If if self.peek() == Tok::OpenBrace => {
                let opening = self.advance();
                self.within(Context::Braces, |p| {
                    let bodies = p.guarded_bodies(Tok::RightArrow)?;
                    if bodies.is_empty() {
                        return Err(p.expected("a guard"));
                    }
                    p.close(Tok::CloseBrace, opening).map(|_| ExprKind::MultiIf(bodies))
                })
            }
            Tok::Let => {
                let decls = self.declarations(Place::Values)?;
                self.let_body(start, decls)
            }
            Tok::If if self.peek() == Tok::Bar => self
                .within(Context::Guards(self.token().column), |p| p.guarded_bodies(Tok::RightArrow))
                .map(ExprKind::MultiIf),
            Tok::If => self.conditional(start),
            Tok::Case => {
                let scrutinee = self.boxed_expr()?;
                self.close(Tok::Of, start)?;
                Ok(ExprKind::Case(scrutinee, self.block(Self::alternative)?))
            }
            _ => self.statements(start),
        }
    }

    /// `cases` is a keyword only where a module names LambdaCase, so `\cases -> ..` keeps its meaning.
    fn at_lambda_cases(&self) -> bool {
        let is_named = self.lexed.extensions.find_setting("LambdaCase") == Some(true);
        self.peek().is_word("cases")
            && self.peek_ahead(1) != Tok::RightArrow
            && (is_named || self.lexed.has_extension("GHC2024"))
    }

    fn lambda_cases(&mut self) -> Parsed<ExprKind> {
        let keyword = Ident { name: "\\cases".into(), span: self.advance() };
        let clauses = self.block(|p| {
            let start = p.span();
            Ok(Clause {
                patterns: p.argument_patterns()?,
                rhs: p.rhs(Tok::RightArrow)?,
                span: p.span_from(start),
            })
        })?;
        let first = clauses.first().ok_or_else(|| self.expected("an alternative"))?;
        clauses.iter().try_for_each(|clause| check_arity(keyword, first, clause))?;
        Ok(ExprKind::LambdaCases(clauses))
    }

    fn lambda(&mut self, start: Span) -> Parsed<ExprKind> {
        let patterns = self.argument_patterns()?;
        if patterns.is_empty() {
            return Err(self.expected("a pattern"));
        }
        self.close(Tok::RightArrow, start)?;
        Ok(ExprKind::Lambda(patterns, self.boxed_expr()?))
    }

    fn let_body(&mut self, start: Span, decls: Vec<Decl>) -> Parsed<ExprKind> {
        self.close(Tok::In, start)?;
        Ok(ExprKind::Let(decls, self.boxed_expr()?))
    }

    fn conditional(&mut self, start: Span) -> Parsed<ExprKind> {
        let condition = self.boxed_expr()?;
        let mut branch = |keyword| {
            self.allow_separator_before(keyword);
            self.close(keyword, start)
                .map_err(|error| error.hint("every `if` needs both `then` and `else`"))?;
            self.boxed_expr()
        };
        Ok(ExprKind::If(condition, branch(Tok::Then)?, branch(Tok::Else)?))
    }

    fn alternative(&mut self) -> Parsed<Alt> {
        let start = self.span();
        Ok(Alt {
            pattern: self.pattern_chain()?,
            rhs: self.rhs(Tok::RightArrow)?,
            span: self.span_from(start),
        })
    }

    /// After `do`.
    fn statements(&mut self, start: Span) -> Parsed<ExprKind> {
        let mut last = start;
        let statements = self.do_block(|p| {
            last = p.span();
            p.statement()
        })?;
        match statements.last() {
            Some(Stmt::Expr(_)) => Ok(ExprKind::Do(statements)),
            // The block was cut short by a token that is itself the mistake.
            Some(_) if matches!(self.peek(), Tok::Equals | Tok::LeftArrow | Tok::In) => {
                Err(self.expected("the next statement").hint("line it up with the statements above"))
            }
            Some(_) => Err(error(self.span_from(last), "a `do` block must end with an expression").hint(
                "add one, such as `return ()`; if one follows already, line it up with this statement",
            )),
            None => Err(error(start, "this `do` block is empty").hint("indent its statements")),
        }
    }

    pub(super) fn statement(&mut self) -> Parsed<Stmt> {
        let start = self.span();
        if self.eat(Tok::Let) {
            let decls = self.declarations(Place::Values)?;
            if self.peek() != Tok::In {
                return Ok(Stmt::Let(decls));
            }
            let kind = self.let_body(start, decls)?;
            return Ok(Stmt::Expr(self.expr_from(start, kind)));
        }
        if self.at_bind() {
            let pattern = self.pattern()?;
            self.expect(Tok::LeftArrow)?;
            return Ok(Stmt::Bind(pattern, self.expr()?));
        }
        self.expr().map(Stmt::Expr)
    }
}
