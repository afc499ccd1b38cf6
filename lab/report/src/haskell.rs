//! Haskell source as numbered lines of HTML, with keywords, types and comments picked out.

use askama::Template;

const KEYWORDS: &str = "case class data deriving do else forall if import in infix infixl infixr instance let \
                        module newtype of qualified then type where";

#[derive(Clone, Debug, Template)]
#[template(path = "haskell.html")]
pub struct Haskell {
    pub title: String,
    pub lines: Vec<SourceLine>,
}

#[derive(Clone, Debug)]
pub struct SourceLine {
    pub number: usize,
    /// Pieces of text, each with its CSS class or none.
    pub tokens: Vec<(&'static str, String)>,
}

impl Haskell {
    pub fn new(title: &str, text: &str) -> Haskell {
        let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
        Haskell {
            title: title.into(),
            lines: lines.map(|(line, number)| SourceLine { number, tokens: tokenize(line) }).collect(),
        }
    }
}

/// Colour is only a help to the eye, so a line is read alone: a comment of several lines stays plain.
fn tokenize(mut rest: &str) -> Vec<(&'static str, String)> {
    let mut tokens: Vec<(&'static str, String)> = Vec::new();
    while let Some(first) = rest.chars().next() {
        let run_of = |belongs: fn(char) -> bool| rest.find(|c| !belongs(c)).unwrap_or(rest.len());
        let (class, length) = if rest.starts_with("{-") {
            let class = if rest.starts_with("{-#") { "pragma" } else { "comment" };
            (class, rest.find("-}").map_or(rest.len(), |end| end + 2))
        } else if first == '"' {
            ("literal", rest[1..].find('"').map_or(rest.len(), |end| end + 2))
        } else if first.is_alphanumeric() {
            let word = &rest[..run_of(|c| c.is_alphanumeric() || c == '_' || c == '\'')];
            let class = match first {
                _ if KEYWORDS.split(' ').any(|keyword| keyword == word) => "keyword",
                _ if first.is_uppercase() => "type",
                _ if first.is_numeric() => "literal",
                _ => "",
            };
            (class, word.len())
        } else {
            let symbol = &rest[..run_of(|c| "!#$%&*+./<=>?@\\^|-~:".contains(c))];
            let is_comment = symbol.len() >= 2 && symbol.bytes().all(|byte| byte == b'-');
            if is_comment { ("comment", rest.len()) } else { ("", symbol.len().max(first.len_utf8())) }
        };
        match tokens.last_mut() {
            Some((last, text)) if *last == class => text.push_str(&rest[..length]),
            _ => tokens.push((class, rest[..length].into())),
        }
        rest = &rest[length..];
    }
    tokens
}

#[cfg(test)]
mod tests {
    use super::tokenize;

    #[test]
    fn dashes_begin_a_comment_only_outside_operators_and_strings() {
        let tokens = tokenize("a --> \"--\" -- é");
        let tokens: Vec<(&str, &str)> = tokens.iter().map(|(class, text)| (*class, text.as_str())).collect();
        assert_eq!(tokens, [("", "a --> "), ("literal", "\"--\""), ("", " "), ("comment", "-- é")]);
    }
}
