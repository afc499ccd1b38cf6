//! .NET's distinction between value types and reference types.

use dictlab_core::*;

/// The size of a value type, which is a primitive, an enumeration, or a product of at most four words
/// that does not contain itself. Every other type is a reference.
pub fn value_words(declarations: &Declarations, ty: &Type) -> Option<usize> {
    words_within(declarations, ty, &mut Vec::new()).filter(|words| *words <= LARGEST_VALUE)
}

pub const LARGEST_VALUE: usize = 4;

fn words_within(declarations: &Declarations, ty: &Type, enclosing: &mut Vec<Type>) -> Option<usize> {
    let ty = declarations.unfold(ty);
    let (name, args) = ty.as_con()?;
    if [known::INT, known::CHAR, known::DOUBLE, known::FLOAT].contains(&name.as_str()) {
        return Some(1);
    }
    let constructors = declarations.constructors(name);
    if constructors.is_empty() || args.len() < declarations.types[&name].params.len() {
        return None;
    }
    if constructors.iter().all(|constructor| constructor.fields.is_empty()) {
        return Some(1);
    }
    let (con, args) = declarations.product(&ty)?;
    let mut mentions_itself = false;
    let declared = declarations.constructor(con).fields.iter();
    declared.for_each(|field| mentions_itself |= mentions(&field.ty, name));
    if mentions_itself || enclosing.len() > LARGEST_VALUE {
        return None;
    }
    enclosing.push(ty.clone());
    let fields = declarations.field_types(con, &args);
    let field_words = |field| {
        words_within(declarations, field, enclosing).filter(|words| *words <= LARGEST_VALUE).unwrap_or(1)
    };
    let words = fields.iter().take(LARGEST_VALUE + 1).map(field_words).sum();
    enclosing.pop();
    Some(words)
}

fn mentions(ty: &Type, name: Name) -> bool {
    match ty.shape() {
        Shape::Apply(head, args) => *head == Head::Con(name) || args.iter().any(|arg| mentions(arg, name)),
        Shape::Forall(_, body) => mentions(body, name),
    }
}
