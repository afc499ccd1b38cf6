//! Patterns.

use super::Resolver;
use super::expr::{literal, overload_string, tuple_name};
use crate::builtin;
use crate::diagnostics::count;
use crate::interface::Con;
use crate::scope::{check_distinct, pattern_variables};
use crate::term::{At, Id, Number, Pat, PatKind, TermKind};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Var, known};
use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{self, QName};
use dictlab_syntax::fixity::{self, Tree};
use dictlab_syntax::limits;

impl<'a> Resolver<'_> {
    /// The patterns of one clause. Their variables come into scope.
    pub(super) fn parameters(&mut self, patterns: &'a [ast::Pat]) -> Vec<Pat<'a>> {
        let variables: Vec<_> = patterns.iter().flat_map(|pattern| self.list_variables(pattern)).collect();
        check_distinct(variables, &mut self.errors);
        patterns.iter().map(|pattern| self.outermost_pattern(pattern)).collect()
    }

    pub(super) fn list_variables(&self, pattern: &ast::Pat) -> Vec<ast::Ident> {
        pattern_variables(pattern, &mut |name, fields| {
            let con = self
                .scope
                .meanings(crate::interface::Space::Value, name)
                .first()
                .and_then(|entity| self.find_constructor(entity.original));
            con.map(|con| self.list_wildcard_fields(con, fields))
                .into_iter()
                .flatten()
                .map(|(_, field)| field)
                .collect()
        })
    }

    /// Whether a pattern is small enough to be matched once for each of its variables.
    pub(super) fn admit_lazy(&mut self, pattern: &ast::Pat) -> bool {
        let (count, limit) = (self.list_variables(pattern).len(), limits::LAZY_VARIABLES);
        if count > limit {
            let label = format!("the limit is {limit} for a pattern that is matched lazily; `case` has none");
            self.errors
                .push(Diagnostic::new(format!("this pattern has {count} variables")).at(pattern.span, label));
        }
        count <= limit
    }

    /// Under `Strict` an outermost pattern has a bang, and `~` takes it off.
    pub(super) fn outermost_pattern(&mut self, pattern: &'a ast::Pat) -> Pat<'a> {
        match &pattern.kind {
            _ if !self.strict => self.pattern(pattern),
            ast::PatKind::Lazy(inner) => self.pattern(inner),
            _ => At(pattern.span).pat(PatKind::Bang(Box::new(self.pattern(pattern)))),
        }
    }

    pub(super) fn pattern(&mut self, pattern: &'a ast::Pat) -> Pat<'a> {
        self.try_pattern(pattern).unwrap_or_else(|| {
            // Its variables are bound all the same, so that their uses give no more errors.
            for variable in self.list_variables(pattern) {
                self.bind(variable.name);
            }
            At(pattern.span).wildcard()
        })
    }

    fn patterns(&mut self, patterns: &'a [ast::Pat]) -> Vec<Pat<'a>> {
        patterns.iter().map(|pattern| self.pattern(pattern)).collect()
    }

    fn try_pattern(&mut self, pattern: &'a ast::Pat) -> Option<Pat<'a>> {
        let at = At(pattern.span);
        Some(match &pattern.kind {
            ast::PatKind::Wildcard => at.wildcard(),
            ast::PatKind::Var(name) => at.bind(self.bind(*name)),
            ast::PatKind::Literal(ast::Literal::String(codes)) if self.overloads_strings => {
                let var = Var::fresh("x");
                let test =
                    at.lambda(&[var], at.call(wired::EQUALS, [at.local(var), overload_string(at, codes)]));
                at.view(test, at.any_of(&self.env.constructors[&Name::from(builtin::TRUE)]))
            }
            ast::PatKind::View(function, inner) => at.view(self.expr(function), self.pattern(inner)),
            ast::PatKind::Successor(name, offset) => {
                let var = Var::fresh("x");
                let number = || {
                    at.term(TermKind::Number(Number {
                        digits: offset.clone(),
                        exponent: None,
                        negated: false,
                    }))
                };
                let apply = |operator| at.call(operator, [at.local(var), number()]);
                let branches =
                    [apply(wired::AT_LEAST), at.list([apply(wired::MINUS)]), at.construct(known::LIST, [])];
                let bound = at.bind(self.bind(name.name));
                at.view(
                    at.lambda(&[var], at.term(TermKind::If(Box::new(branches)))),
                    self.match_head(at, bound),
                )
            }
            ast::PatKind::TypeArgument(_) => unreachable!("a constructor's pattern takes its type arguments"),
            ast::PatKind::Literal(written) => at.pat(literal(written, PatKind::Literal, PatKind::Number)),
            ast::PatKind::Con(name, fields) => {
                let type_argument = |field: &'a ast::Pat| {
                    if let ast::PatKind::TypeArgument(ty) = &field.kind { Some(ty) } else { None }
                };
                let types: Vec<&ast::Type> = fields.iter().map_while(type_argument).collect();
                let fields = self.patterns(&fields[types.len()..]);
                let pattern = self.constructor_pattern(at, name, fields)?;
                if types.is_empty() {
                    pattern
                } else {
                    at.pat(PatKind::Instantiated(types, Box::new(pattern)))
                }
            }
            ast::PatKind::Chain(links) => {
                let tree = self.report(fixity::resolve(links, |name| self.fixity(name)))?;
                self.pattern_tree(tree)?
            }
            ast::PatKind::Record(name, fields) => self.record_pattern(at, name, fields)?,
            ast::PatKind::Tuple(parts) => {
                let parts = self.patterns(parts);
                self.constructor_pattern(at, &tuple_name(parts.len(), pattern.span), parts)?
            }
            ast::PatKind::List(elements) => {
                let [nil, cons] =
                    [known::LIST, builtin::CONS].map(|name| &self.env.constructors[&Name::from(name)]);
                let link = |tail, head| at.pat(PatKind::Con(cons.clone(), vec![head, tail]));
                self.patterns(elements).into_iter().rfold(at.any_of(nil), link)
            }
            ast::PatKind::As(name, inner) => {
                at.pat(PatKind::Bind(self.bind(name.name), Box::new(self.pattern(inner))))
            }
            ast::PatKind::Lazy(inner) => {
                self.admit_lazy(inner);
                at.pat(PatKind::Lazy(Box::new(self.pattern(inner))))
            }
            ast::PatKind::Bang(inner) => at.pat(PatKind::Bang(Box::new(self.pattern(inner)))),
            ast::PatKind::Typed(inner, ty) => at.pat(PatKind::Annotated(Box::new(self.pattern(inner)), ty)),
        })
    }

    fn pattern_tree(&mut self, tree: Tree<'a, ast::Pat>) -> Option<Pat<'a>> {
        match tree {
            Tree::Operand(operand) => Some(self.pattern(operand)),
            Tree::Binary(left, name, right) => {
                let (left, right) = (self.pattern_tree(*left)?, self.pattern_tree(*right)?);
                self.constructor_pattern(At(left.span.to(right.span)), name, vec![left, right])
            }
            Tree::Negate(..) => unreachable!("a minus in a pattern is part of its literal"),
        }
    }

    fn constructor_pattern(&mut self, at: At, name: &QName, fields: Vec<Pat<'a>>) -> Option<Pat<'a>> {
        let con = self.constructor(name)?;
        if con.fields.len() != fields.len() {
            let title = format!("the constructor `{name}` has {}", count(con.fields.len(), "field"));
            self.errors
                .push(Diagnostic::new(title).at(at.0, format!("this pattern gives it {}", fields.len())));
            return None;
        }
        self.match_constructor(at, con, fields)
    }

    /// A pattern synonym `P x y` is `(match#P -> (x, y) : _)`.
    pub(super) fn match_constructor(
        &mut self,
        at: At,
        con: Con,
        mut fields: Vec<Pat<'a>>,
    ) -> Option<Pat<'a>> {
        let Some(matcher) = con.matcher() else { return Some(at.pat(PatKind::Con(con, fields))) };
        let tuple = match fields.len() {
            0 => at.wildcard(),
            1 => fields.remove(0),
            width => self.constructor_pattern(at, &tuple_name(width, at.0), fields)?,
        };
        Some(at.view(at.term(TermKind::Var(self.mention(Id::Global(matcher)))), self.match_head(at, tuple)))
    }

    /// `head : _`
    fn match_head(&self, at: At, head: Pat<'a>) -> Pat<'a> {
        at.pat(PatKind::Con(
            self.env.constructors[&Name::from(builtin::CONS)].clone(),
            vec![head, at.wildcard()],
        ))
    }
}
