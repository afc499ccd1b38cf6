//! The `LANGUAGE` and `OPTIONS_GHC` pragmas. As in GHC, they count only before the first token.
//!
//! They are read first, so that an unsupported extension is refused before its syntax is met.

use dictlab_source::{Diagnostic, Span};

use super::Lexer;
use super::classes::{continues_name, is_symbol};
use crate::ast::Ident;
use crate::extensions::refuse_extensions;
use crate::token::Pragma;

/// The extensions of `-fglasgow-exts` that the lab supports and does not have on already.
const GLASGOW_EXTENSIONS: [&str; 3] = ["MagicHash", "ScopedTypeVariables", "UnicodeSyntax"];

impl Lexer<'_> {
    pub(super) fn read_header(&mut self) -> Result<(), Diagnostic> {
        if self.rest().starts_with("#!") {
            self.take_while(|c| c != '\n');
        }
        loop {
            self.take_while(char::is_whitespace);
            let start = self.at;
            if self.eat("{-#") {
                self.take_while(char::is_whitespace);
                match self.take_while(continues_name).to_ascii_uppercase().as_str() {
                    "LANGUAGE" => self.read_language_pragma()?,
                    "OPTIONS_GHC" | "OPTIONS" => self.read_options_pragma()?,
                    name if name == "RULES" || Pragma::named(name).is_some() => {
                        self.at = start;
                        break;
                    }
                    _ => self.block_comment(start)?,
                }
            } else if !self.skip_comment()? {
                break;
            }
        }
        if self.unsupported.is_empty() { Ok(()) } else { Err(refuse_extensions(&self.unsupported)) }
    }

    fn skip_comment(&mut self) -> Result<bool, Diagnostic> {
        let start = self.at;
        if self.eat("{-") {
            return self.block_comment(start).map(|()| true);
        }
        let rest = self.rest();
        let is_comment = rest.starts_with("--") && !rest.trim_start_matches('-').starts_with(is_symbol);
        self.take_while(|c| is_comment && c != '\n');
        Ok(is_comment)
    }

    pub(super) fn apply_extension(&mut self, name: &str, span: Span) {
        if !self.lexed.extensions.apply(name) && self.unsupported.len() < crate::limits::EXTENSIONS {
            self.unsupported.push(Ident { name: name.into(), span });
        }
    }

    fn read_language_pragma(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.take_while(|c| c.is_whitespace() || c == ',');
            let start = self.at;
            if self.eat("#-}") {
                return Ok(());
            }
            if !self.skip_comment()? {
                let name = self.take_while(continues_name);
                if name.is_empty() {
                    return Err(self.error(start, "expected the name of an extension, or `#-}`"));
                }
                self.apply_extension(name, self.span_from(start));
            }
        }
    }

    fn read_options_pragma(&mut self) -> Result<(), Diagnostic> {
        loop {
            self.take_while(char::is_whitespace);
            let start = self.at;
            if self.eat("#-}") {
                return Ok(());
            }
            while !self.rest().starts_with("#-}") && self.peek().is_some_and(|c| !c.is_whitespace()) {
                self.advance();
            }
            let (option, span) = (self.text_from(start), self.span_from(start));
            match option {
                "" => return Err(self.error(start, "expected an option, or `#-}`")),
                "-cpp" => self.apply_extension("CPP", span),
                "-fglasgow-exts" => {
                    GLASGOW_EXTENSIONS.iter().for_each(|name| self.apply_extension(name, span))
                }
                _ if let Some(name) = option.strip_prefix("-X") => self.apply_extension(name, span),
                _ => self.lexed.ghc_options.push(option.to_owned()),
            }
        }
    }
}
