//! Names and operators. Parentheses make an operator a name; backquotes make a name an operator.

use dictlab_source::{Name, Span};

use super::{Parsed, Parser, error};
use crate::ast::{Ident, QName};
use crate::token::{Tok, Word};

/// A name and the number of tokens that spell it.
type Spelt = (QName, usize);

impl Parser<'_> {
    fn spelt(&self, word: Word, tokens: usize) -> Spelt {
        let span = self.span().to(self.token_at(self.next + tokens - 1).span);
        (QName { qualifier: word.qualifier, name: word.name, span }, tokens)
    }

    /// `x`, `Just`, `(+)` or `(:)`
    pub(super) fn peek_name(&self) -> Option<Spelt> {
        match (self.peek(), self.peek_ahead(1), self.peek_ahead(2)) {
            (Tok::VarId(word) | Tok::ConId(word), _, _) => Some(self.spelt(word, 1)),
            (Tok::OpenParen, Tok::VarSym(word) | Tok::ConSym(word), Tok::CloseParen) => {
                Some(self.spelt(word, 3))
            }
            _ => None,
        }
    }

    /// `+`, `:` or `` `div` ``
    pub(super) fn peek_operator(&self) -> Option<Spelt> {
        match (self.peek(), self.peek_ahead(1), self.peek_ahead(2)) {
            (Tok::VarSym(word) | Tok::ConSym(word), _, _) => Some(self.spelt(word, 1)),
            (Tok::Backquote, Tok::VarId(word) | Tok::ConId(word), Tok::Backquote) => {
                Some(self.spelt(word, 3))
            }
            _ => None,
        }
    }

    fn take(&mut self, spelt: Option<Spelt>) -> Option<QName> {
        let (name, tokens) = spelt?;
        self.next += tokens;
        Some(name)
    }

    pub(super) fn eat_name(&mut self) -> Option<QName> {
        self.take(self.peek_name())
    }

    pub(super) fn eat_operator(&mut self) -> Option<QName> {
        self.take(self.peek_operator())
    }

    pub(super) fn eat_constructor_operator(&mut self) -> Option<QName> {
        self.take(self.peek_operator().filter(|(name, _)| name.is_constructor()))
    }

    /// A constructor's name, or one of `()`, `[]`, `(,)` and the larger tuples.
    pub(super) fn eat_constructor(&mut self) -> Option<QName> {
        let built_in = |name: &str, tokens| self.spelt(Word { qualifier: None, name: name.into() }, tokens);
        let commas = (1..).take_while(|&distance| self.peek_ahead(distance) == Tok::Comma).count();
        let spelt = match (self.peek(), self.peek_ahead(commas + 1)) {
            (Tok::OpenBracket, Tok::CloseBracket) if commas == 0 => Some(built_in("[]", 2)),
            (Tok::OpenParen, Tok::CloseParen) => {
                Some(built_in(&format!("({})", ",".repeat(commas)), commas + 2))
            }
            _ => self.peek_name().filter(|(name, _)| name.is_constructor()),
        };
        self.take(spelt)
    }

    pub(super) fn qualified_variable(&mut self) -> Parsed<QName> {
        self.take(self.peek_name().filter(|(name, _)| !name.is_constructor()))
            .ok_or_else(|| self.expected("the name of a variable"))
    }

    pub(super) fn variable(&mut self) -> Parsed<Ident> {
        unqualified(self.qualified_variable()?)
    }

    pub(super) fn constructor_name(&mut self) -> Parsed<Ident> {
        declared_name(self.eat_constructor().ok_or_else(|| self.expected("a constructor"))?)
    }

    pub(super) fn operator(&mut self) -> Parsed<Ident> {
        unqualified(self.eat_operator().ok_or_else(|| self.expected("an operator"))?)
    }

    pub(super) fn module_name(&mut self) -> Parsed<Ident> {
        let Tok::ConId(word) = self.peek() else { return Err(self.expected("the name of a module")) };
        let (name, _) = self.spelt(word, 1);
        Ok(Ident { name: name.to_string().into(), span: self.advance() })
    }
}

pub(super) fn unqualified(name: QName) -> Parsed<Ident> {
    match name.qualifier {
        None => Ok(Ident { name: name.name, span: name.span }),
        Some(_) => Err(error(name.span, format!("`{name}` cannot be qualified here"))
            .hint(format!("write `{}`", name.name))),
    }
}

pub(super) fn built_in(name: &str, span: Span) -> QName {
    Ident { name: Name::from(name), span }.into()
}

/// The name of a new type, class or constructor.
pub(super) fn declared_name(name: QName) -> Parsed<Ident> {
    if name.name.starts_with(['(', '[', '\'']) || name.name == ":" || name.name == "->" {
        return Err(error(name.span, format!("`{name}` is built in, and cannot be declared")));
    }
    unqualified(name)
}
