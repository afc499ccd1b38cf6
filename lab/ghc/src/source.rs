//! Finds positions in a Haskell module. It only tokenises, so it accepts every language extension; GHC
//! supplies the line of each definition, and rejects an edit that is misplaced.

use dictlab_advisor::Position;

#[derive(Clone, Debug)]
pub struct Token {
    pub text: String,
    pub start: Position,
    pub end: Position,
}

impl Token {
    /// A pragma's words, without its brackets. Empty for any other token.
    pub fn split_pragma(&self) -> Vec<&str> {
        let content = self.text.strip_prefix("{-#").and_then(|text| text.strip_suffix("#-}"));
        content.unwrap_or_default().split_whitespace().collect()
    }

    fn is_pragma_named(&self, names: &[&str]) -> bool {
        self.split_pragma().first().is_some_and(|word| names.contains(&&*word.to_uppercase()))
    }
}

pub struct SourceFile {
    tokens: Vec<Token>,
}

impl SourceFile {
    pub fn parse(source: &[u8], is_literate: bool) -> SourceFile {
        let source = source.strip_prefix("\u{feff}".as_bytes()).unwrap_or(source);
        SourceFile { tokens: tokenize(&mask_non_code(source, is_literate)) }
    }

    /// The index of `module`, if there is a header.
    fn find_header(&self) -> Option<usize> {
        let first = self.tokens.iter().position(|token| !token.text.starts_with("{-#"))?;
        (self.tokens[first].text == "module").then_some(first)
    }

    pub fn get_module_name(&self) -> Option<&str> {
        Some(&self.tokens.get(self.find_header()? + 1)?.text)
    }

    /// The parenthesis that opens the export list.
    pub fn find_export_list(&self) -> Option<&Token> {
        let after_name = self.tokens.get(self.find_header()? + 2..)?;
        after_name.iter().find(|token| !token.text.starts_with("{-#")).filter(|token| token.text == "(")
    }

    /// The first import or declaration.
    pub fn find_body(&self) -> Option<Position> {
        let mut rest = self.tokens.iter().skip_while(|token| token.is_pragma_named(&FILE_PRAGMAS));
        if self.find_header().is_some() {
            rest.find(|token| token.text == "where");
        }
        rest.find(|token| token.text != "{").map(|token| token.start)
    }

    /// Where an `OPTIONS_GHC` pragma goes: after the existing ones, so that it overrides them.
    pub fn find_options_position(&self) -> Option<Position> {
        let header = self.tokens.iter().take_while(|token| token.is_pragma_named(&FILE_PRAGMAS));
        let existing = header.enumerate().filter(|(_, token)| !token.is_pragma_named(&["LANGUAGE"])).last();
        Some(self.tokens.get(existing.map_or(0, |(index, _)| index + 1))?.start)
    }

    /// Whether a top-level declaration starts with `name`.
    pub fn declares(&self, name: &str) -> bool {
        let column = self.find_body().map(|body| body.column);
        self.tokens.iter().any(|token| token.text == name && Some(token.start.column) == column)
    }

    /// The start of the clause on `line` that defines `name`. `None` for a derived or generated definition.
    pub fn find_clause(&self, line: u32, name: &str) -> Option<Position> {
        let tokens = &self.tokens[self.tokens.partition_point(|token| token.start.line < line)..];
        let tokens = &tokens[..tokens.partition_point(|token| token.start.line == line)];
        let name_index = tokens.iter().position(|token| token.text == name)?;
        let (mut start, mut depth) = (0, 0);
        for (index, token) in tokens[..name_index].iter().enumerate() {
            match &*token.text {
                "(" => depth += 1,
                ")" => depth -= 1,
                "where" | ";" if depth == 0 => start = index + 1,
                // Any other brace opens a record pattern.
                "{" if index == start => start = index + 1,
                _ => {}
            }
        }
        Some(tokens[start].start)
    }

    pub fn list_imported_modules(&self) -> impl Iterator<Item = &str> {
        let imports = self.tokens.iter().enumerate().filter(|(_, token)| token.text == "import");
        imports.filter_map(|(index, _)| {
            let mut words = self.tokens[index..].iter().take(4).map(|token| &*token.text);
            words.find(|word| word.starts_with(char::is_uppercase))
        })
    }

    pub fn list_specialize_pragmas(&self) -> impl Iterator<Item = &Token> {
        self.tokens.iter().filter(|token| token.is_pragma_named(&["SPECIALIZE", "SPECIALISE"]))
    }

    /// The INLINABLE pragma for `name` that is nearest to `line`.
    pub fn find_inlinable_pragma(&self, name: &str, line: u32) -> Option<&Token> {
        let pragmas = self.tokens.iter().filter(|token| {
            token.is_pragma_named(&["INLINABLE", "INLINEABLE"])
                && token.split_pragma().last().is_some_and(|word| word.trim_matches(['(', ')']) == name)
        });
        pragmas.min_by_key(|token| token.start.line.abs_diff(line))
    }
}

const FILE_PRAGMAS: [&str; 4] = ["LANGUAGE", "OPTIONS_GHC", "OPTIONS", "OPTIONS_HADDOCK"];

/// Replaces prose, bird tracks, `#!` lines and preprocessor directives by spaces.
fn mask_non_code(source: &[u8], is_literate: bool) -> Vec<u8> {
    let (mut masked, mut is_in_code_block) = (Vec::with_capacity(source.len()), !is_literate);
    for line in source.split_inclusive(|&byte| byte == b'\n') {
        is_in_code_block &= !(is_literate && line.starts_with(b"\\end{code}"));
        let masked_length = match line {
            [b'#', second, ..] if *second != b'-' => line.trim_ascii_end().len(),
            _ if is_in_code_block => 0,
            [b'>', ..] => 1,
            _ => line.trim_ascii_end().len(),
        };
        masked.extend(std::iter::repeat_n(b' ', masked_length).chain(line[masked_length..].iter().copied()));
        is_in_code_block |= line.starts_with(b"\\begin{code}");
    }
    masked
}

fn tokenize(code: &[u8]) -> Vec<Token> {
    let (mut tokens, mut rest, mut start) = (Vec::new(), code, Position { line: 1, column: 0 });
    while !rest.is_empty() {
        let (length, is_token) = scan_lexeme(rest);
        let (lexeme, after) = rest.split_at(length);
        let extent = Position::from_offset(lexeme, length);
        let column = if extent.line == 1 { start.column + length as u32 } else { extent.column };
        let end = Position { line: start.line + extent.line - 1, column };
        if is_token {
            tokens.push(Token { text: String::from_utf8_lossy(lexeme).into(), start, end });
        }
        (rest, start) = (after, end);
    }
    tokens
}

/// The length of the lexeme at the start of `code`, and whether it is a token.
fn scan_lexeme(code: &[u8]) -> (usize, bool) {
    let count_while =
        |is_member: &dyn Fn(u8) -> bool| code.iter().take_while(|&&byte| is_member(byte)).count();
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_'".contains(&byte) || !byte.is_ascii();
    match code {
        [first, ..] if first.is_ascii_whitespace() => {
            (count_while(&|byte| byte.is_ascii_whitespace()), false)
        }
        [b'{', b'-', ..] => (scan_block_comment(code), code.starts_with(b"{-#")),
        [b'"', ..] => (scan_string(code), false),
        [b'\'', b'\\', _, b'\'', ..] => (4, false),
        [b'\'', _, b'\'', ..] => (3, false),
        [first, ..] if first.is_ascii_uppercase() => {
            (count_while(&|byte| is_word(byte) || byte == b'.'), true)
        }
        [first, ..] if is_word(*first) => (count_while(&is_word), true),
        _ => match count_while(&|byte| b"!#$%&*+./<=>?@\\^|-~:".contains(&byte)) {
            length @ 2.. if code[..length].iter().all(|&byte| byte == b'-') => {
                (count_while(&|byte| byte != b'\n'), false)
            }
            length => (length.max(1), true),
        },
    }
}

fn scan_block_comment(code: &[u8]) -> usize {
    let (mut length, mut depth) = (2, 1);
    while depth > 0 {
        match &code[length..] {
            [] => break,
            [b'{', b'-', ..] => (length, depth) = (length + 2, depth + 1),
            [b'-', b'}', ..] => (length, depth) = (length + 2, depth - 1),
            _ => length += 1,
        }
    }
    length
}

/// An unclosed string ends with its line, which confines the effect of a quote in a quasi-quotation.
fn scan_string(code: &[u8]) -> usize {
    let mut length = 1;
    loop {
        match &code[length..] {
            [] | [b'\n', ..] => return length,
            [b'"', ..] => return length + 1,
            [b'\\', _, ..] => length += 2,
            _ => length += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get_coordinates(position: Option<Position>) -> Option<(u32, u32)> {
        position.map(|position| (position.line, position.column))
    }

    #[test]
    fn finds_the_header_and_clauses() {
        let source = "\u{feff}{-# OPTIONS_GHC -O2 #-}\r\n{- module X {- -} where -}\r\nmodule A.B (f) where\r\n\
            #include \"x.h\"\r\nimport qualified Data.Map as M -- import No\r\n\
            instance C T where f '\"' = \"{-\"\r\nP {a} <+> b = a\r\n{-# INLINEABLE (<+>) #-}\r\nkernel = 1";
        let file = SourceFile::parse(source.as_bytes(), false);
        assert_eq!(file.get_module_name(), Some("A.B"));
        assert_eq!(Vec::from_iter(file.list_imported_modules()), ["Data.Map"]);
        assert_eq!(get_coordinates(file.find_options_position()), Some((3, 0)));
        assert_eq!(get_coordinates(file.find_export_list().map(|token| token.end)), Some((3, 12)));
        assert_eq!(get_coordinates(file.find_body()), Some((5, 0)));
        assert_eq!(get_coordinates(file.find_clause(6, "f")), Some((6, 19)));
        assert_eq!(get_coordinates(file.find_clause(7, "<+>")), Some((7, 0)));
        assert_eq!(get_coordinates(file.find_clause(6, "showsPrec")), None);
        assert_eq!(file.find_inlinable_pragma("<+>", 7).unwrap().start.line, 8);
        assert!(file.declares("kernel") && !file.declares("f"));
    }

    #[test]
    fn skips_the_prose_of_a_literate_module() {
        let file = SourceFile::parse(b"module Prose where\n\n> f x = 1\n\nkernel\n", true);
        assert_eq!((file.get_module_name(), get_coordinates(file.find_body())), (None, Some((3, 2))));
        let file = SourceFile::parse(b"f\n\\begin{code}\nkernel = 1\n\\end{code}\nmain", true);
        assert!(file.declares("kernel") && !file.declares("main"));
    }
}
