//! Modules that are made from other modules' text, so that each function is written once.
//!
//! Haskell's libraries offer one interface for several types: `Data.Text` and `Data.ByteString`, or
//! boxed and unboxed vectors. A class over those types would add the dictionaries that the lab
//! measures, so the text is instantiated instead.

use regex_lite::Regex;

/// The values of a string template's placeholders.
struct StringVariant {
    /// `Variant`: part of the module's name.
    name: &'static str,
    /// `Packed`: the string type and its constructor.
    string_type: &'static str,
    /// `Element`: the type of its elements.
    element_type: &'static str,
}

const STRING_VARIANTS: [StringVariant; 3] = [
    StringVariant { name: "Text", string_type: "Text", element_type: "Char" },
    StringVariant { name: "Binary", string_type: "ByteString", element_type: "Word8" },
    StringVariant { name: "Char8", string_type: "ByteString", element_type: "Char" },
];

/// The modules that the file at `path` gives, as paths and texts.
pub fn list_variants(path: String, text: String) -> Vec<(String, String)> {
    if let Some(template) = path.strip_prefix("Template/String/") {
        return instantiate_string_template(template, &text);
    }
    if let Some(template) = path.strip_prefix("Template/Vector/") {
        return instantiate_vector_template(template, &text);
    }
    let mut variants = Vec::new();
    if path.starts_with("Control/Monad/") && path.ends_with("/Lazy.hs") {
        // A monad's `Strict` module is its `Lazy` module without the lazy patterns.
        let strict_text = text.replace("~(", "(").replace(".Lazy", ".Strict");
        variants.push((path.replace("/Lazy.hs", "/Strict.hs"), strict_text));
    }
    variants.push((path, text));
    variants
}

fn replace_all(text: &str, replacements: &[(&str, &str)]) -> String {
    replacements.iter().fold(text.to_owned(), |text, &(pattern, replacement)| {
        Regex::new(pattern).expect("the patterns are constants").replace_all(&text, replacement).into_owned()
    })
}

/// `Eager` is the name of a variant's strict counterpart, and `Count` the type of a length.
fn instantiate_string_template(template: &str, text: &str) -> Vec<(String, String)> {
    let instantiate = |variant: &StringVariant, is_lazy: bool| {
        let is_used = match template {
            "Strict.hs" => !is_lazy,
            "Lazy.hs" => is_lazy,
            "Lines.hs" => variant.element_type == "Char",
            "IO.hs" => variant.name != "Char8",
            "LazyType.hs" => is_lazy && variant.name != "Char8",
            _ => true,
        };
        let name = format!("{}{}", if is_lazy { "Lazy" } else { "" }, variant.name);
        let replacements = [
            (r"\bVariant\b", &*name),
            (r"\bEager\b", variant.name),
            (r"\bPacked\b", variant.string_type),
            (r"\bElement\b", variant.element_type),
            (r"\bCount\b", if is_lazy { "Int64" } else { "Int" }),
        ];
        is_used.then(|| (format!("Lab/{name}/{template}"), replace_all(text, &replacements)))
    };
    STRING_VARIANTS
        .iter()
        .flat_map(|variant| [false, true].map(|is_lazy| instantiate(variant, is_lazy)))
        .flatten()
        .collect()
}

/// A vector template is written for unboxed vectors. The other variants differ in their signatures.
fn instantiate_vector_template(template: &str, text: &str) -> Vec<(String, String)> {
    let unconstrained = [(r", Unbox (\w+|\([^)]*\))", ""), (r"\(?Unbox \w+\)? => ", "")];
    let overloaded = [
        (r"\bVector ([a-z]\b|Int|Bool|\()", "v $1"),
        (r"\bUnbox ([a-z]\b|Int|Bool|\()", "Vector v $1"),
        (r"\bMVector\b", "Mutable v"),
    ];
    let variants: [(&str, &[_]); 3] = [("Unboxed", &[]), ("Boxed", &unconstrained), ("Generic", &overloaded)];
    variants
        .into_iter()
        .filter(|(name, _)| *name != "Generic" || ["Construction.hs", "Consumption.hs"].contains(&template))
        .map(|(name, replacements)| {
            let text = replace_all(&text.replace(".Variant.", &format!(".{name}.")), replacements);
            (format!("Lab/Vector/{name}/{template}"), text)
        })
        .collect()
}
