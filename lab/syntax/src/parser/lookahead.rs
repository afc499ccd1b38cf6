//! Decides what a construct is before parsing it.
//!
//! `Just x <- m` and `Just x` start alike, as do `x : xs = e` and `x <+> y = e`. A scan along the
//! outermost tokens settles it. Brackets are crossed in one step and a keyword ends the scan, so
//! nested constructs are not scanned again and parsing stays linear.

use super::Parser;
use crate::token::{Tok, Token};

/// For each opening bracket, the index of the bracket that closes it.
pub fn match_brackets(tokens: &[Token]) -> Vec<Option<usize>> {
    let mut partners = vec![None; tokens.len()];
    let mut open: Vec<(usize, Tok)> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        if let Some(closing) = token.kind.closing_bracket() {
            open.push((index, closing));
        } else if let Some((opening, _)) = open.pop_if(|(_, closing)| *closing == token.kind) {
            partners[opening] = Some(index);
        }
    }
    partners
}

impl Parser<'_> {
    /// The index of the first token outside brackets that `passes` refuses or that no pattern or type holds.
    fn scan(&self, mut passes: impl FnMut(usize, Tok) -> bool) -> usize {
        use Tok::*;
        let mut index = self.next;
        loop {
            let tok = self.peek_at(index);
            let last = match tok {
                OpenParen | OpenBracket | OpenBrace => self.partners[index],
                VarId(_) | ConId(_) | VarSym(_) | ConSym(_) | Literal(_) | Underscore | Backquote | At
                | Tick | DoubleColon | RightArrow | FatArrow => Some(index),
                _ => None,
            };
            match last {
                Some(last) if passes(index, tok) => index = last + 1,
                _ => return index,
            }
        }
    }

    /// Whether this statement is `pattern <- expression`.
    pub(super) fn at_bind(&self) -> bool {
        let mut in_type = false;
        let end = self.scan(|_, tok| {
            in_type |= tok == Tok::DoubleColon;
            in_type || tok != Tok::RightArrow
        });
        self.peek_at(end) == Tok::LeftArrow
    }

    /// Whether this pattern, which a bracket or a comma ends, is `expression -> pattern`.
    pub(super) fn at_view_pattern(&self) -> bool {
        let end = self.scan(|_, tok| !matches!(tok, Tok::RightArrow | Tok::DoubleColon));
        matches!(
            self.peek_at(end),
            Tok::RightArrow | Tok::Backslash | Tok::If | Tok::Case | Tok::Let | Tok::Do
        )
    }

    /// Whether this constructor starts with `context =>`.
    pub(super) fn at_context(&self) -> bool {
        self.peek_at(self.scan(|_, tok| tok != Tok::FatArrow)) == Tok::FatArrow
    }

    /// Whether this left-hand side defines an operator, as `x <+> y` and ``x `on` y`` do.
    pub(super) fn at_infix_definition(&self) -> bool {
        let defines = |index: usize| match self.peek_at(index) {
            Tok::VarSym(word) if word.is("-") => index != self.next,
            Tok::VarSym(_) => !self.is_pattern_mark(index),
            Tok::Backquote => {
                matches!(self.peek_at(index + 1), Tok::VarId(_)) && self.peek_at(index + 2) == Tok::Backquote
            }
            _ => false,
        };
        defines(self.scan(|index, tok| tok != Tok::DoubleColon && !defines(index)))
    }

    /// Whether this left-hand side is like `(f . g) x`, with more arguments after parentheses.
    pub(super) fn at_parenthesized_definition(&self) -> bool {
        self.peek() == Tok::OpenParen
            && self.partners[self.next].is_some_and(|closing| self.starts_pattern_at(closing + 1))
    }

    /// Whether the token is the `!` of a bang pattern or the `~` of a lazy one, not an operator.
    fn is_pattern_mark(&self, index: usize) -> bool {
        let tok = self.peek_at(index);
        (tok.is_word("~") || tok.is_word("!") && self.lexed.has_extension("BangPatterns"))
            && self.token_at(index).is_prefix
    }

    pub(super) fn starts_pattern_at(&self, index: usize) -> bool {
        self.peek_at(index).starts_atom() || self.is_pattern_mark(index)
    }
}
