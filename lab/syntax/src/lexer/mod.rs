//! Cuts text into tokens, dropping comments and unknown pragmas.
//!
//! ```text
//! f !x = Map.size x -- why    ==>    f  !(prefix)  x  =  Map.size  x
//! ```
//!
//! Each token keeps its column, from which the parser works out the layout.

mod classes;
mod header;
mod literal;

use std::collections::BTreeMap;

use dictlab_source::{Diagnostic, Name, Span};

use crate::ast::{Ident, Literal, is_uppercase};
use crate::extensions::Extensions;
use crate::token::{Pragma, Tok, Token, Word};
use classes::{continues_name, is_symbol, starts_name};

#[derive(Default)]
pub struct Lexed {
    /// The last is the end of the file.
    pub tokens: Vec<Token>,
    pub literals: Vec<Literal>,
    pub extensions: Extensions,
    pub ghc_options: Vec<String>,
    pub rules: Vec<Span>,
    /// For each relocated token, its span in the text that was lexed.
    pub lexed_spans: BTreeMap<Span, Span>,
}

impl Lexed {
    pub fn has_extension(&self, name: &str) -> bool {
        self.extensions.contains(name)
    }

    pub fn relocate(&mut self, locate: &dyn Fn(Span) -> Span) {
        for token in &mut self.tokens {
            let original = locate(token.span);
            self.lexed_spans.insert(original, std::mem::replace(&mut token.span, original));
        }
        self.rules.iter_mut().for_each(|span| *span = locate(*span));
    }
}

/// `defaults` are extensions that apply before those of the pragmas.
pub fn lex(file: Name, text: &str, defaults: &[String]) -> Result<Lexed, Diagnostic> {
    let mut lexer = Lexer::new(file, text, defaults);
    lexer.read_header()?;
    lexer.run()?;
    Ok(lexer.lexed)
}

/// The supported extensions of a file. Errors are left for [`lex`] to report.
pub fn read_extensions(file: Name, text: &str, defaults: &[String]) -> Extensions {
    let mut lexer = Lexer::new(file, text, defaults);
    _ = lexer.read_header();
    lexer.lexed.extensions
}

#[derive(Clone, Copy)]
struct Place {
    offset: usize,
    line: u32,
    column: u32,
}

struct Lexer<'a> {
    file: Name,
    text: &'a str,
    at: Place,
    in_pragma: bool,
    lexed: Lexed,
    unsupported: Vec<Ident>,
}

impl<'a> Lexer<'a> {
    fn new(file: Name, text: &'a str, defaults: &[String]) -> Self {
        let at = Place { offset: text.len() - text.trim_start_matches('\u{feff}').len(), line: 1, column: 1 };
        let mut lexer =
            Lexer { file, text, at, in_pragma: false, lexed: Lexed::default(), unsupported: Vec::new() };
        defaults.iter().for_each(|name| lexer.apply_extension(name, Span::default()));
        lexer
    }

    fn run(&mut self) -> Result<(), Diagnostic> {
        let mut last_line = 0;
        loop {
            self.take_while(char::is_whitespace);
            let start = self.at;
            let Some(first) = self.peek() else { break };
            let Some(kind) = self.token(first)? else { continue };
            let after_operand =
                self.text[..start.offset].ends_with(|c| continues_name(c) || ")]}\"".contains(c));
            let before_operand = self.peek().is_some_and(|c| continues_name(c) || "([\"".contains(c));
            self.lexed.tokens.push(Token {
                kind,
                span: self.span_from(start),
                column: start.column,
                starts_line: start.line > last_line && kind != Tok::PragmaEnd,
                is_prefix: before_operand && !after_operand,
            });
            last_line = self.at.line;
        }
        let span = self.span_from(self.at);
        self.lexed.tokens.push(Token {
            kind: Tok::EndOfFile,
            span,
            column: 0,
            starts_line: true,
            is_prefix: false,
        });
        Ok(())
    }

    /// Reads a token, or a comment.
    fn token(&mut self, first: char) -> Result<Option<Tok>, Diagnostic> {
        let start = self.at;
        if self.eat("{-") {
            return self.pragma_or_comment(start);
        }
        if self.in_pragma && self.eat("#-}") {
            self.in_pragma = false;
            return Ok(Some(Tok::PragmaEnd));
        }
        if first == '\'' && self.is_at_promotion_tick() {
            self.advance();
            return Ok(Some(Tok::Tick));
        }
        if let Some(literal) = self.literal(first)? {
            self.lexed.literals.push(literal);
            return Ok(Some(Tok::Literal(self.lexed.literals.len() - 1)));
        }
        if starts_name(first) {
            return Ok(Some(self.name()));
        }
        if is_symbol(first) {
            let symbol = self.take_while(is_symbol);
            if symbol.len() >= 2 && symbol.bytes().all(|b| b == b'-') {
                self.take_while(|c| c != '\n');
                return Ok(None);
            }
            return Ok(Some(self.unqualified(symbol)));
        }
        self.advance();
        match Tok::reserved(self.text_from(start)) {
            Some(punctuation) => Ok(Some(punctuation)),
            None => Err(self.stray_character(start, first)),
        }
    }

    /// Whether the quote that comes next starts `'Just` or `'[]`, not a character.
    fn is_at_promotion_tick(&self) -> bool {
        let mut following = self.rest().chars().skip(1);
        following.next() != Some('\\')
            && following.next() != Some('\'')
            && self.lexed.has_extension("DataKinds")
    }

    /// Under MagicHash, reads the `#`s that end a name or a literal.
    fn take_hashes(&mut self) -> &'a str {
        let is_suffix = self.peek() == Some('#') && !self.rest().starts_with("#-}");
        if is_suffix && self.lexed.has_extension("MagicHash") { self.take_while(|c| c == '#') } else { "" }
    }

    fn stray_character(&self, start: Place, c: char) -> Diagnostic {
        let error = self.error(start, format!("the character U+{:04X} cannot appear here", c as u32));
        match c {
            '“' | '”' | '‘' | '’' => error.hint("Haskell's quotes are the straight ones, \" and '"),
            _ if c.is_control() => error.hint("is this a text file?"),
            _ => error,
        }
    }

    /// `x`, `Just`, `Data.Map.insert` or `Map.!`
    fn name(&mut self) -> Tok {
        let start = self.at;
        let mut name = self.take_while(continues_name);
        let mut qualifier = None;
        while name.starts_with(is_uppercase) {
            let class = match self.rest().strip_prefix('.').and_then(|rest| rest.chars().next()) {
                Some(c) if starts_name(c) => continues_name,
                Some(c) if is_symbol(c) => is_symbol,
                _ => break,
            };
            qualifier = Some(self.text_from(start));
            self.advance();
            name = self.take_while(class);
        }
        let name_start = self.at.offset - name.len();
        self.take_hashes();
        let name = &self.text[name_start..self.at.offset];
        match qualifier {
            Some(module) => classify(Word { qualifier: Some(module.into()), name: name.into() }),
            None => self.unqualified(name),
        }
    }

    fn unqualified(&self, text: &str) -> Tok {
        let ascii = classes::ascii_for(text).filter(|_| self.lexed.has_extension("UnicodeSyntax"));
        let text = ascii.unwrap_or(text);
        Tok::reserved(text).unwrap_or_else(|| classify(Word { qualifier: None, name: text.into() }))
    }

    /// After `{-`.
    fn pragma_or_comment(&mut self, start: Place) -> Result<Option<Tok>, Diagnostic> {
        if self.eat("#") {
            self.take_while(char::is_whitespace);
            let name = self.take_while(continues_name);
            if let Some(pragma) = Pragma::named(name) {
                self.in_pragma = true;
                return Ok(Some(Tok::Pragma(pragma)));
            }
            if name.eq_ignore_ascii_case("RULES") {
                self.lexed.rules.push(self.span_from(start));
            }
        }
        self.block_comment(start).map(|()| None)
    }

    fn block_comment(&mut self, start: Place) -> Result<(), Diagnostic> {
        let mut depth = 1;
        while depth > 0 {
            if self.eat("-}") {
                depth -= 1;
            } else if self.eat("{-") {
                depth += 1;
            } else if self.advance().is_none() {
                let opening = Span { end: start.offset as u32 + 2, ..self.span_from(start) };
                return Err(Diagnostic::new("this comment is never closed")
                    .at(opening, "")
                    .hint("comments nest: each `{-` needs its own `-}`"));
            }
        }
        Ok(())
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at.offset..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn advance(&mut self) -> Option<char> {
        let c = self.peek()?;
        let at = &mut self.at;
        at.offset += c.len_utf8();
        match c {
            '\n' => (at.line, at.column) = (at.line + 1, 1),
            '\t' => at.column = at.column.next_multiple_of(8) + 1,
            _ => at.column += 1,
        }
        Some(c)
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        if found {
            for _ in text.chars() {
                self.advance();
            }
        }
        found
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&wanted) {
            self.advance();
        }
        self.text_from(start)
    }

    fn text_from(&self, start: Place) -> &'a str {
        &self.text[start.offset..self.at.offset]
    }

    fn span_from(&self, start: Place) -> Span {
        Span { file: self.file, start: start.offset as u32, end: self.at.offset as u32, line: start.line }
    }

    fn error(&self, start: Place, title: impl Into<String>) -> Diagnostic {
        Diagnostic::new(title).at(self.span_from(start), "")
    }
}

fn classify(word: Word) -> Tok {
    match word.name.chars().next() {
        Some(':') => Tok::ConSym(word),
        Some(c) if is_symbol(c) => Tok::VarSym(word),
        Some(c) if is_uppercase(c) => Tok::ConId(word),
        _ => Tok::VarId(word),
    }
}
