//! Recursive descent over the tokens, with no backtracking.
//!
//! This file has the cursor and the errors. `layout` finds blocks, `lookahead` tells a pattern from
//! an expression, and each other file parses one part of the grammar.

mod binding;
mod class;
mod data;
mod expr;
mod family;
mod layout;
mod lookahead;
mod module;
mod names;
mod pattern;
mod synonym;
mod types;

use dictlab_source::{Diagnostic, Span};

use crate::ast::Link;
use crate::lexer::Lexed;
use crate::limits;
use crate::token::{Tok, Token};

type Parsed<T> = Result<T, Diagnostic>;

pub struct Parser<'a> {
    text: &'a str,
    lexed: &'a Lexed,
    /// The index of the next token.
    next: usize,
    /// For each opening bracket, the index of its closing one.
    partners: Vec<Option<usize>>,
    layout: layout::Layout,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str, lexed: &'a Lexed) -> Self {
        let partners = lookahead::match_brackets(&lexed.tokens);
        Parser { text, lexed, next: 0, partners, layout: layout::Layout::default(), depth: 0 }
    }

    fn token_at(&self, index: usize) -> &'a Token {
        let tokens = &self.lexed.tokens;
        &tokens[index.min(tokens.len() - 1)]
    }

    /// The next token in the text, whatever layout puts before it.
    fn token(&self) -> &'a Token {
        self.token_at(self.next)
    }

    fn peek(&self) -> Tok {
        self.peek_at(self.next)
    }

    fn peek_ahead(&self, distance: usize) -> Tok {
        self.peek_at(self.next + distance)
    }

    fn span(&self) -> Span {
        self.token().span
    }

    /// From `start` to the last token read.
    fn span_from(&self, start: Span) -> Span {
        start.to(self.token_at(self.next.saturating_sub(1)).span)
    }

    fn advance(&mut self) -> Span {
        let span = self.span();
        self.next += 1;
        span
    }

    fn advance_if(&mut self, wanted: bool) -> bool {
        self.next += usize::from(wanted);
        wanted
    }

    fn eat(&mut self, tok: Tok) -> bool {
        self.advance_if(self.peek() == tok)
    }

    fn eat_word(&mut self, word: &str) -> bool {
        self.advance_if(self.peek().is_word(word))
    }

    fn expect(&mut self, tok: Tok) -> Parsed<Span> {
        if self.peek() == tok { Ok(self.advance()) } else { Err(self.expected_token(tok)) }
    }

    /// Expects the token that ends what `opening` began: `)` for `(`, `then` for `if`.
    fn close(&mut self, tok: Tok, opening: Span) -> Parsed<Span> {
        self.expect(tok).map_err(|error| error.at(opening, format!("for this `{}`", self.text_of(opening))))
    }

    /// `item, item, item`
    fn separated<T>(
        &mut self,
        separator: Tok,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(separator) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Items, if any, between commas; then the closing bracket.
    fn commas_until<T>(
        &mut self,
        closing: Tok,
        opening: Span,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let items = if self.peek() == closing { Vec::new() } else { self.separated(Tok::Comma, item)? };
        self.close(closing, opening)?;
        Ok(items)
    }

    fn repeat_while<T>(
        &mut self,
        more: impl Fn(&Self) -> bool,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while more(self) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// An item, if `introducer` comes first.
    fn after<T>(&mut self, introducer: Tok, item: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        if self.eat(introducer) { item(self).map(Some) } else { Ok(None) }
    }

    /// Every cycle of calls in the parser passes through here.
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        let result = self.deepen().and_then(|()| parse(self));
        self.depth = depth;
        result
    }

    /// Counts one more level, until the enclosing `nested` ends.
    fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(error(self.span(), format!("this is nested more than {} deep", limits::NESTING))
                .hint("give the inner parts names of their own"));
        }
        Ok(())
    }

    fn check_length<T>(&self, chain: &[Link<T>]) -> Parsed<()> {
        if chain.len() > 2 * limits::OPERATORS {
            return Err(error(self.span(), format!("more than {} operators in a row", limits::OPERATORS))
                .hint("give parts of the chain names of their own"));
        }
        Ok(())
    }

    fn text_of(&self, span: Span) -> &'a str {
        let span = self.lexed.lexed_spans.get(&span).unwrap_or(&span);
        self.text.get(span.start as usize..span.end as usize).unwrap_or_default()
    }

    /// Refuses the construct at the next token unless `extension` is enabled. `features` is plural.
    fn require_extension(&self, extension: &str, features: &str) -> Parsed<()> {
        if self.lexed.has_extension(extension) {
            return Ok(());
        }
        Err(error(self.span(), format!("{features} need the extension {extension}"))
            .hint(format!("start the file with `{{-# LANGUAGE {extension} #-}}`")))
    }

    fn expected_token(&self, tok: Tok) -> Diagnostic {
        self.expected(&format!("`{}`", tok.spelling().expect("only keywords and punctuation are asked for")))
    }

    fn expected(&self, what: &str) -> Diagnostic {
        let token = self.token();
        let found = match token.kind {
            Tok::EndOfFile => "the end of the input".to_owned(),
            Tok::Literal(_) => "a literal".to_owned(),
            Tok::Backquote => "a backquote".to_owned(),
            _ => format!("`{}`", self.text_of(token.span)),
        };
        let by_layout = token.kind != Tok::EndOfFile && self.peek() != token.kind;
        let title = if by_layout {
            format!("expected {what} before the line that starts with {found}")
        } else {
            format!("expected {what}, but found {found}")
        };
        let error = error(token.span, title);
        match self.layout_hint() {
            Some(hint) => error.hint(hint),
            None => error,
        }
    }
}

fn error(span: Span, title: impl Into<String>) -> Diagnostic {
    Diagnostic::new(title).at(span, "")
}

/// `features` is plural, and names the extension where there is one.
fn unsupported(span: Span, features: &str, instead: &str) -> Diagnostic {
    error(span, format!("{features} are not supported")).hint(instead).hint(crate::extensions::PROFILE_HINT)
}
