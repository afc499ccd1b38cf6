//! Which characters make names and which make operators.

use unicode_properties::{
    GeneralCategory as Category, GeneralCategoryGroup as Group, UnicodeGeneralCategory,
};

pub fn starts_name(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphabetic() || c == '_'
    } else {
        c.general_category_group() == Group::Letter
    }
}

pub fn continues_name(c: char) -> bool {
    if c.is_ascii() {
        return c.is_ascii_alphanumeric() || c == '_' || c == '\'';
    }
    matches!(c.general_category_group(), Group::Letter | Group::Mark | Group::Number)
}

pub fn is_symbol(c: char) -> bool {
    if c.is_ascii() {
        return "!#$%&*+./<=>?@\\^|-~:".contains(c);
    }
    c.general_category_group() == Group::Symbol
        || matches!(
            c.general_category(),
            Category::ConnectorPunctuation | Category::DashPunctuation | Category::OtherPunctuation
        )
}

/// What a symbol stands for under UnicodeSyntax.
pub fn ascii_for(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "∷" => "::",
        "⇒" => "=>",
        "→" => "->",
        "←" => "<-",
        "∀" => "forall",
        "★" => "*",
        _ => return None,
    })
}
