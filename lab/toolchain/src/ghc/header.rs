//! Makes a module export one name, so that a harness can import it.
//!
//! ```text
//! module Main (main) where   ==>   module Main (kernel) where
//! ```
//!
//! This does not use the lab's parser, since GHC must also get programs that the lab refuses.

/// The module's name, and its new text.
pub fn export_only(name: &str, text: &str) -> (String, String) {
    let start = skip_blanks(text);
    let prologue = &text[..text.len() - start.len()];
    let ("module", rest) = split_token(start) else {
        let indentation = " ".repeat(prologue.rsplit('\n').next().unwrap_or_default().chars().count());
        return ("Main".into(), format!("{prologue}\nmodule Main ({name}) where\n{indentation}{start}"));
    };
    let (module, mut rest) = split_token(skip_blanks(rest));
    loop {
        let (word, after) = split_token(skip_blanks(rest));
        rest = after;
        if word == "where" || word.is_empty() {
            return (module.into(), format!("{prologue}module {module} ({name}) where{rest}"));
        }
    }
}

/// A name, an operator or one other character, and what follows it.
fn split_token(text: &str) -> (&str, &str) {
    let length = |is_part: fn(char) -> bool| text.find(|c| !is_part(c)).unwrap_or(text.len());
    let name = length(|c| c.is_alphanumeric() || "_'.".contains(c));
    text.split_at(name.max(length(is_symbol)).max(text.ceil_char_boundary(1)))
}

fn is_symbol(c: char) -> bool {
    "!#$%&*+./<=>?@\\^|-~:".contains(c)
}

/// Skips white space, comments, pragmas and the preprocessor's lines.
fn skip_blanks(mut text: &str) -> &str {
    let mut depth = 0;
    loop {
        text = text.trim_start();
        let (word, after) = split_token(text);
        if let Some(rest) = text.strip_prefix("{-") {
            (text, depth) = (rest, depth + 1);
        } else if let Some(rest) = text.strip_prefix("-}").filter(|_| depth > 0) {
            (text, depth) = (rest, depth - 1);
        } else if depth > 0 && !text.is_empty() {
            text = &text[text.ceil_char_boundary(1)..];
        } else if (word.len() > 1 && word.chars().all(|c| c == '-')) || text.starts_with('#') {
            text = after.find('\n').map_or("", |end| &after[end..]);
        } else {
            return text;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::export_only;

    #[test]
    fn the_export_list_is_replaced_whatever_its_comments_say() {
        let text = "{-# LANGUAGE X #-} -- module No\nmodule A.B ((-->), -- where\n {- {- -} where -} f) where\nf = 1";
        let expected = "{-# LANGUAGE X #-} -- module No\nmodule A.B (kernel) where\nf = 1";
        assert_eq!(export_only("kernel", text), ("A.B".into(), expected.into()));
    }

    #[test]
    fn a_missing_header_is_added_without_moving_the_first_column() {
        let expected = "-- é\n  \nmodule Main (main) where\n  modules = 1";
        assert_eq!(export_only("main", "-- é\n  modules = 1"), ("Main".into(), expected.into()));
    }
}
