//! Words the pragma for a function and a type, so that it is valid Haskell where it stands.
//!
//! | the type is | the pragma, beside the function |
//! |---|---|
//! | in scope there | `SPECIALIZE f :: Map Int Int -> Int` |
//! | in scope under a qualifier | `SPECIALIZE f :: M.Map Int Int -> Int` |
//! | out of scope, or its instance is | `INLINABLE f`, so that the caller's module specialises it |
//!
//! The type checker says which holds.

use dictlab_core::{Head, Inline, Name, Shape, Span, Type, Var, known, unqualified};
use dictlab_driver::Split;
use dictlab_syntax::ast::Import;

use super::sources::{Edit, Outline};

pub struct Wordings {
    /// `name :: type`, or `instance head`.
    pub signature: String,
    /// Best first.
    pub edits: Vec<Edit>,
}

impl Wordings {
    /// There are none for a derived instance, a default method or a function that a pattern binds;
    /// nor for a NOINLINE function, on which GHC ignores a SPECIALIZE pragma.
    pub fn new(split: &Split, outline: &Outline) -> Wordings {
        let contains_split = |span: &Span| (span.start..span.end).contains(&split.span.start);
        let name = format_prefix_name(unqualified(&split.copy.source));
        let position = if split.is_method {
            outline.instances.iter().find(|(span, _)| contains_split(span)).map(|(_, first)| *first)
        } else {
            outline.functions.iter().copied().find(contains_split)
        };
        let position = position.filter(|_| split.inline != Inline::Never);
        let subject =
            |ty: String| if split.is_method { format!("instance {ty}") } else { format!("{name} :: {ty}") };
        let spellings = [&[][..], &outline.imports].map(|imports| spell_type(&split.ty, imports));
        let signature = subject(spellings[0].clone().unwrap_or_else(|| split.ty.to_string()));
        let mut texts: Vec<String> =
            spellings.into_iter().flatten().map(|ty| format_specialize(&subject(ty))).collect();
        texts.dedup();
        // GHC does not specialise another module's instance, whatever its methods say.
        texts.extend((!split.is_method).then(|| format!("{INLINABLE} {name} #-}}")));
        let edits = texts.into_iter().filter_map(|text| Some(Edit { span: position?, text })).collect();
        Wordings { signature, edits }
    }
}

pub const INLINABLE: &str = "{-# INLINABLE";

pub fn format_specialize(signature: &str) -> String {
    format!("{{-# SPECIALIZE {signature} #-}}")
}

/// An operator in brackets.
pub fn format_prefix_name(name: &str) -> String {
    let is_word = unqualified(name).starts_with(|c: char| c.is_alphabetic() || c == '_');
    if is_word { name.into() } else { format!("({name})") }
}

/// The type as Haskell, with a qualifier on each name that one of `imports` seems to bring. `None` for
/// a type of higher rank, which may need an extension that the module lacks.
fn spell_type(ty: &Type, imports: &[Import]) -> Option<String> {
    let mut variables = Vec::new();
    ty.free_variables(&mut variables);
    Some(qualify_type(ty, imports, &variables)?.to_string())
}

fn qualify_type(ty: &Type, imports: &[Import], variables: &[Var]) -> Option<Type> {
    // A variable is printed exactly as it is named.
    let verbatim = |text: String| Head::Var(Var { id: 0, name: Name::from(&text) });
    let Shape::Apply(head, args) = ty.shape() else { return None };
    // Under lazy evaluation, Core's types show where the thunks are.
    if let Some([value]) = ty.args_of(known::CELL) {
        return qualify_type(value, imports, variables);
    }
    // The Prelude exports the synonym and not `Ratio`.
    if ty.to_string() == "Ratio Integer" {
        return Some(Type::named("Rational"));
    }
    let head = match *head {
        Head::Var(var) => {
            let earlier = variables.iter().take_while(|other| **other != var);
            let primes = "'".repeat(earlier.filter(|other| other.name == var.name).count());
            verbatim(format!("{}{primes}", var.name))
        }
        Head::Con(name) => match find_qualifier(name.as_str(), imports) {
            Some(qualifier) => verbatim(format!("{qualifier}.{}", unqualified(&name))),
            None => *head,
        },
    };
    let args = args.iter().map(|arg| qualify_type(arg, imports, variables)).collect::<Option<_>>()?;
    Some(Shape::Apply(head, args).into())
}

/// From a qualified import of the type's own module, or of one named after it, such as `Data.Map.Strict`.
fn find_qualifier(ty: &str, imports: &[Import]) -> Option<Name> {
    let short = unqualified(ty);
    let home = ty.strip_suffix(short)?.strip_suffix('.')?;
    let brings = |module: Name| module == home || module.split('.').any(|part| part == short);
    let import = imports.iter().find(|import| import.qualified && brings(import.module.name))?;
    Some(import.alias.unwrap_or(import.module).name)
}
