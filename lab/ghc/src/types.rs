//! Haskell types as the plugin reports them: substitution and printing.

use serde::Deserialize;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct TypeName {
    /// The defining module. Empty for built-in syntax: lists, tuples and literals.
    pub module: String,
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    /// An index into the enclosing definition's quantified variables.
    Variable(usize),
    /// A variable that no constraint mentions, such as a phantom parameter. It needs no instantiation.
    Free(String),
    /// A variable that a constructor pattern binds.
    Existential,
    /// A variable of a higher-rank argument or of a method, or a type that is too large.
    Unknown,
    Constructor(TypeName, Vec<Type>),
    Application(Box<Type>, Box<Type>),
    Function(Box<Type>, Box<Type>),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Context {
    Top,
    FunctionArgument,
    ConstructorArgument,
}

impl Type {
    /// A variable beyond `arguments` becomes [`Type::Unknown`].
    pub fn substitute(&self, arguments: &[Type]) -> Type {
        let substitute = |child: &Type| child.substitute(arguments);
        match self {
            Type::Variable(index) => arguments.get(*index).cloned().unwrap_or(Type::Unknown),
            Type::Constructor(name, children) => {
                Type::Constructor(name.clone(), children.iter().map(substitute).collect())
            }
            Type::Function(argument, result) => {
                Type::Function(substitute(argument).into(), substitute(result).into())
            }
            Type::Application(function, argument) => match substitute(function) {
                Type::Constructor(name, children) => {
                    Type::Constructor(name, [children, vec![substitute(argument)]].concat())
                }
                function => Type::Application(function.into(), substitute(argument).into()),
            },
            leaf => leaf.clone(),
        }
    }

    /// This type and all the types inside it.
    pub fn list_nodes(&self) -> Vec<&Type> {
        let (mut nodes, mut index) = (vec![self], 0);
        while let Some(&node) = nodes.get(index) {
            match node {
                Type::Constructor(_, children) => nodes.extend(children),
                Type::Application(left, right) | Type::Function(left, right) => {
                    nodes.extend([&**left, right])
                }
                _ => {}
            }
            index += 1;
        }
        nodes
    }

    pub fn contains(&self, node: &Type) -> bool {
        self.list_nodes().contains(&node)
    }

    /// Whether it selects an instance: it is fully known, and is not just a variable.
    pub fn is_concrete(&self) -> bool {
        !matches!(self, Type::Free(_)) && !self.contains(&Type::Unknown) && !self.contains(&Type::Existential)
    }

    pub fn has_function_parameter(&self) -> bool {
        matches!(self, Type::Function(argument, result)
            if matches!(**argument, Type::Function(..)) || result.has_function_parameter())
    }

    /// Haskell syntax, with each type name as `spell_name` gives it.
    pub fn format(&self, spell_name: &mut dyn FnMut(&TypeName) -> String) -> String {
        self.format_in(Context::Top, spell_name)
    }

    fn format_in(&self, context: Context, spell_name: &mut dyn FnMut(&TypeName) -> String) -> String {
        let mut format = |child: &Type, context| child.format_in(context, spell_name);
        let (text, parenthesized_from) = match self {
            Type::Free(name) => return name.clone(),
            Type::Variable(_) | Type::Existential | Type::Unknown => return "_".into(),
            Type::Function(argument, result) => {
                let argument = format(argument, Context::FunctionArgument);
                (format!("{argument} -> {}", format(result, Context::Top)), Context::FunctionArgument)
            }
            Type::Application(function, argument) => {
                let function = format(function, Context::FunctionArgument);
                (
                    format!("{function} {}", format(argument, Context::ConstructorArgument)),
                    Context::ConstructorArgument,
                )
            }
            Type::Constructor(TypeName { name, .. }, children) if name == "[]" && children.len() == 1 => {
                return format!("[{}]", format(&children[0], Context::Top));
            }
            Type::Constructor(TypeName { name, .. }, children)
                if name.starts_with("(,") && children.len() == name.len() - 1 =>
            {
                return format!(
                    "({})",
                    Vec::from_iter(children.iter().map(|child| format(child, Context::Top))).join(", ")
                );
            }
            Type::Constructor(name, children) => {
                let arguments: String = children
                    .iter()
                    .map(|child| format!(" {}", format(child, Context::ConstructorArgument)))
                    .collect();
                let head = if name.module.is_empty() { name.name.clone() } else { spell_name(name) };
                if children.is_empty() {
                    return head;
                }
                (head + &arguments, Context::ConstructorArgument)
            }
        };
        if context >= parenthesized_from { format!("({text})") } else { text }
    }
}

/// A name as a prefix expression: an operator is parenthesised. `qualifier` may be empty.
pub fn format_prefix_name(qualifier: &str, name: &str) -> String {
    let qualified = if qualifier.is_empty() { name.into() } else { format!("{qualifier}.{name}") };
    let is_identifier = name.starts_with(|character: char| character.is_alphabetic() || character == '_');
    if is_identifier { qualified } else { format!("({qualified})") }
}

pub fn spell_unqualified(name: &TypeName) -> String {
    format_prefix_name("", &name.name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn construct(module: &str, name: &str, children: &[Type]) -> Type {
        Type::Constructor(TypeName { module: module.into(), name: name.into() }, children.into())
    }

    #[test]
    fn substitution_saturates_constructors() {
        let int = construct("GHC.Types", "Int", &[]);
        let pair = construct("", "(,)", &[int.clone(), Type::Free("a".into())]);
        let action = Type::Application(Type::Variable(0).into(), pair.into());
        let callback = Type::Function(int.clone().into(), action.clone().into());
        let signature = Type::Function(callback.into(), action.into());
        let format = |monad| signature.substitute(&[monad]).format(&mut spell_unqualified);
        assert_eq!(format(construct("", "[]", &[])), "(Int -> [(Int, a)]) -> [(Int, a)]");
        let monad = construct("M", ":+:", &[construct("M", "T", &[int])]);
        assert_eq!(format(monad), "(Int -> (:+:) (T Int) (Int, a)) -> (:+:) (T Int) (Int, a)");
        assert!(signature.has_function_parameter() && !signature.substitute(&[]).is_concrete());
    }
}
