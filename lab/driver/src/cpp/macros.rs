//! Macro definitions and their expansion.
//!
//! As in a traditional C preprocessor, a quote suppresses expansion up to the matching quote or the
//! end of the line, even the prime of `foldl'`, and parameters are replaced inside string literals.

use std::borrow::Cow;
use std::collections::HashMap;
use std::rc::Rc;

/// Stands for a C comment in a directive. It is white space, so it separates identifiers.
pub(super) const PASTE_MARKER: char = '\u{2029}';
const MAX_NESTING_DEPTH: usize = 200;
/// The total size of all expansions and included files of one module.
const MAX_EXPANDED_BYTES: usize = 16 << 20;

struct Macro {
    /// `None` for an object-like macro.
    parameters: Option<Vec<String>>,
    body: String,
}

#[derive(Default)]
pub(super) struct Macros {
    definitions: HashMap<String, Rc<Macro>>,
    /// The macros being expanded, which are not expanded again.
    active: Vec<String>,
    depth: usize,
    expanded_bytes: usize,
    file: String,
    line: u32,
}

/// `length` bytes of input, and the text that replaces them.
pub(super) struct Piece<'a> {
    pub length: usize,
    pub text: Cow<'a, str>,
}

fn is_identifier_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The identifier or number that `text` starts with, and the rest.
pub(super) fn split_identifier(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_identifier_character(c)).unwrap_or(text.len()))
}

/// The length of the identifier, quoted text or single character that `text` starts with.
fn measure_token(text: &str) -> usize {
    let mut characters = text.char_indices();
    match characters.next() {
        Some((_, quote @ ('"' | '\''))) => {
            while let Some((index, c)) = characters.next() {
                match c {
                    '\n' => return index,
                    '\\' => drop(characters.next()),
                    _ if c == quote => return index + 1,
                    _ => {}
                }
            }
            text.len()
        }
        Some((_, first)) => split_identifier(text).0.len().max(first.len_utf8()),
        None => 0,
    }
}

/// The arguments after an opening parenthesis, and the text after the closing one.
fn split_arguments(text: &str) -> Option<(Vec<&str>, &str)> {
    let (mut arguments, mut start, mut offset, mut depth) = (Vec::new(), 0, 0, 0);
    loop {
        match *text.as_bytes().get(offset)? {
            delimiter @ (b',' | b')') if depth == 0 => {
                arguments.push(&text[start..offset]);
                start = offset + 1;
                if delimiter == b')' {
                    return Some((arguments, &text[start..]));
                }
            }
            b'(' => depth += 1,
            b')' => depth -= 1,
            _ => {}
        }
        offset += measure_token(&text[offset..]);
    }
}

impl Macros {
    /// `definition` is the text after `#define`.
    pub fn define(&mut self, definition: &str) -> Result<(), String> {
        let (name, rest) = split_identifier(definition);
        if name.is_empty() {
            return Err("expected a macro name".into());
        }
        let (parameters, body) = match rest.strip_prefix('(') {
            Some(rest) => {
                let unclosed = || format!("the parameters of the macro `{name}` have no closing `)`");
                let (list, body) = rest.split_once(')').ok_or_else(unclosed)?;
                let parameters = list.split(',').map(|parameter| parameter.trim().to_owned());
                (Some(parameters.collect()), body)
            }
            None => (None, rest),
        };
        self.definitions.insert(name.into(), Rc::new(Macro { parameters, body: body.trim().into() }));
        Ok(())
    }

    pub fn undefine(&mut self, name: &str) {
        self.definitions.remove(name);
    }

    pub fn is_defined(&self, name: &str) -> bool {
        self.definitions.contains_key(name)
    }

    /// Sets `__FILE__` and `__LINE__`.
    pub fn set_location(&mut self, file: &str, line: u32) {
        file.clone_into(&mut self.file);
        self.line = line;
    }

    pub fn charge_bytes(&mut self, byte_count: usize) -> Result<(), String> {
        self.expanded_bytes += byte_count;
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return Err(format!(
                "macros and included files expand to more than {} MiB",
                MAX_EXPANDED_BYTES >> 20
            ));
        }
        Ok(())
    }

    /// Expands the expression of an `#if`, with each `defined NAME` replaced by 0 or 1.
    pub fn expand_condition(&mut self, condition: &str) -> Result<String, String> {
        let (mut resolved, mut rest) = (String::new(), condition);
        while !rest.is_empty() {
            let (token, after) = rest.split_at(measure_token(rest));
            rest = after;
            if token != "defined" {
                resolved.push_str(token);
                continue;
            }
            let operand = rest.trim_start();
            let parenthesized = operand.strip_prefix('(').and_then(|inner| inner.split_once(')'));
            let (name, after) = parenthesized.unwrap_or_else(|| split_identifier(operand));
            resolved.push_str(if self.is_defined(name.trim()) { " 1 " } else { " 0 " });
            rest = after;
        }
        self.expand_text(&resolved)
    }

    fn expand_text(&mut self, mut text: &str) -> Result<String, String> {
        if self.depth == MAX_NESTING_DEPTH {
            return Err(format!("macro calls are nested more than {MAX_NESTING_DEPTH} deep"));
        }
        self.charge_bytes(text.len() + 1)?;
        self.depth += 1;
        let mut expanded = String::new();
        while !text.is_empty() {
            let piece = self.read_piece(text)?;
            expanded.push_str(&piece.text);
            text = &text[piece.length..];
        }
        self.depth -= 1;
        Ok(expanded)
    }

    /// Reads the token, C comment or macro call that `text` starts with.
    pub fn read_piece<'a>(&mut self, text: &'a str) -> Result<Piece<'a>, String> {
        if let Some(comment) = text.strip_prefix("/*") {
            let end =
                comment.find("*/").ok_or("under CPP `/*` starts a comment, and this one has no `*/`")?;
            return Ok(Piece { length: end + 4, text: "".into() });
        }
        let (token, mut rest) = text.split_at(measure_token(text));
        let mut replacement = Cow::Borrowed(token);
        // An expansion may be the name of a function-like macro whose arguments follow the call.
        for is_rescan in [false, true] {
            if let Some((expansion, after)) = self.expand_call(&replacement, rest, is_rescan)? {
                (replacement, rest) = (expansion.into(), after);
            } else {
                break;
            }
        }
        Ok(Piece { length: text.len() - rest.len(), text: replacement })
    }

    /// If `name` followed by `rest` is a macro call: its expansion and the text after it.
    fn expand_call<'a>(
        &mut self,
        name: &str,
        rest: &'a str,
        needs_arguments: bool,
    ) -> Result<Option<(String, &'a str)>, String> {
        let definition = match (name, self.definitions.get(name)) {
            ("__LINE__", _) => return Ok(Some((self.line.to_string(), rest))),
            ("__FILE__", _) => return Ok(Some((format!("{:?}", self.file), rest))),
            (_, Some(definition)) if self.active.iter().all(|active| active != name) => definition.clone(),
            _ => return Ok(None),
        };
        let (body, rest) = match (&definition.parameters, rest.trim_start().strip_prefix('(')) {
            (None, _) if !needs_arguments => (definition.body.clone(), rest),
            (Some(parameters), Some(argument_text)) => {
                let unclosed = || format!("the call of the macro `{name}` has no closing `)`");
                let (arguments, rest) = split_arguments(argument_text).ok_or_else(unclosed)?;
                if arguments.len() != parameters.len() {
                    let (expected, actual) = (parameters.len(), arguments.len());
                    return Err(format!(
                        "the macro `{name}` takes {expected} arguments, but is given {actual}"
                    ));
                }
                (self.substitute_arguments(&definition.body, parameters, &arguments)?, rest)
            }
            _ => return Ok(None),
        };
        self.active.push(name.into());
        let expansion = self.expand_text(&body.replace(PASTE_MARKER, ""))?;
        self.active.pop();
        Ok(Some((expansion, rest)))
    }

    fn substitute_arguments(
        &mut self,
        mut body: &str,
        parameters: &[String],
        arguments: &[&str],
    ) -> Result<String, String> {
        let expand = |argument: &&str| self.expand_text(&argument.replace('\n', " "));
        let arguments: Vec<String> = arguments.iter().map(expand).collect::<Result<_, _>>()?;
        let mut result = String::new();
        while let Some(first) = body.chars().next() {
            let (token, rest) = body.split_at(split_identifier(body).0.len().max(first.len_utf8()));
            let index = parameters.iter().position(|parameter| parameter == token);
            let replacement = index.map_or(token, |index| &arguments[index]);
            self.charge_bytes(replacement.len())?;
            result.push_str(replacement);
            body = rest;
        }
        Ok(result)
    }
}
