//! The types of generated programs, and how one is picked at random.

use std::collections::BTreeMap;
use std::fmt;

use super::Generator;

pub const NUMBERS: [&str; 4] = ["Int", "Integer", "Double", "Float"];
pub const SCALARS: [&str; 6] = ["Int", "Integer", "Double", "Float", "Char", "Bool"];

#[derive(Clone, PartialEq)]
pub enum Type {
    /// Lists, tuples and functions go by their prefix names: `[]`, `(,)`, `(,,)` and `->`.
    Applied(String, Vec<Type>),
    Variable(Variable),
    /// A rank-2 parameter. It mentions no variables but its own.
    Forall(Box<Scheme>),
}

/// A type variable carries the classes that its binder's context gives it.
#[derive(Clone, PartialEq)]
pub struct Variable {
    pub name: String,
    pub classes: Vec<String>,
}

#[derive(Clone, PartialEq)]
pub struct Scheme {
    pub variables: Vec<Variable>,
    pub ty: Type,
}

pub type Substitution = BTreeMap<String, Type>;

impl Type {
    pub fn applied(head: &str, arguments: impl Into<Vec<Type>>) -> Type {
        Type::Applied(head.to_string(), arguments.into())
    }

    pub fn named(name: &str) -> Type {
        Type::applied(name, [])
    }

    pub fn list(element: Type) -> Type {
        Type::applied("[]", [element])
    }

    pub fn tuple(parts: Vec<Type>) -> Type {
        Type::applied(&format!("({})", ",".repeat(parts.len() - 1)), parts)
    }

    pub fn function(parameters: &[Type], result: Type) -> Type {
        parameters.iter().rfold(result, |result, parameter| Type::applied("->", [parameter.clone(), result]))
    }

    /// The head and its arguments. A variable has no head.
    pub fn view(&self) -> (&str, &[Type]) {
        match self {
            Type::Applied(head, arguments) => (head, arguments),
            _ => ("", &[]),
        }
    }

    /// The parameters along all the arrows, and the result after them.
    pub fn uncurried(&self) -> (Vec<Type>, Type) {
        let (mut parameters, mut result) = (Vec::new(), self);
        while let ("->", [parameter, rest]) = result.view() {
            parameters.push(parameter.clone());
            result = rest;
        }
        (parameters, result.clone())
    }

    /// Whether a value of this type holds no code.
    pub fn is_first_order(&self) -> bool {
        let (head, arguments) = self.view();
        !matches!(self, Type::Forall(_))
            && !["->", "State", "Hidden", "Fuel"].contains(&head)
            && arguments.iter().all(Type::is_first_order)
    }

    pub fn size(&self) -> usize {
        1 + self.view().1.iter().map(Type::size).sum::<usize>()
    }

    pub fn mentions(&self, variable: &Variable) -> bool {
        matches!(self, Type::Variable(own) if own == variable)
            || self.view().1.iter().any(|argument| argument.mentions(variable))
    }

    pub fn substituted(&self, substitution: &Substitution) -> Type {
        match self {
            Type::Variable(variable) => substitution.get(&variable.name).unwrap_or(self).clone(),
            Type::Applied(head, arguments) => {
                Type::Applied(head.clone(), arguments.iter().map(|ty| ty.substituted(substitution)).collect())
            }
            Type::Forall(_) => self.clone(),
        }
    }

    /// Extends `found` with the types for `unknowns` that turn `self` into `wanted`, if there are any.
    pub fn matches(&self, wanted: &Type, unknowns: &[Variable], found: &mut Substitution) -> bool {
        match (self, wanted) {
            (Type::Variable(variable), _) if unknowns.contains(variable) => {
                found.entry(variable.name.clone()).or_insert_with(|| wanted.clone()) == wanted
            }
            (Type::Applied(head, ours), Type::Applied(other, theirs)) => {
                head == other && ours.iter().zip(theirs).all(|(a, b)| a.matches(b, unknowns, found))
            }
            _ => self == wanted,
        }
    }
}

impl Variable {
    pub fn ty(&self) -> Type {
        Type::Variable(self.clone())
    }
}

pub fn joined<T: fmt::Display>(items: &[T], separator: &str) -> String {
    items.iter().map(T::to_string).collect::<Vec<_>>().join(separator)
}

/// `(Eq a, Num b) => `, or nothing.
pub fn context(variables: &[Variable]) -> String {
    let constraints: Vec<_> = variables
        .iter()
        .flat_map(|variable| variable.classes.iter().map(|class| format!("{class} {}", variable.name)))
        .collect();
    if constraints.is_empty() { String::new() } else { format!("({}) => ", constraints.join(", ")) }
}

/// Always an atom, so that it can stand anywhere.
impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Type::Variable(variable) => write!(out, "{}", variable.name),
            Type::Forall(scheme) => write!(out, "({scheme})"),
            Type::Applied(head, arguments) => match head.as_str() {
                _ if arguments.is_empty() => write!(out, "{head}"),
                "[]" => write!(out, "[{}]", arguments[0]),
                "(,)" | "(,,)" => write!(out, "({})", joined(arguments, ", ")),
                "->" => write!(out, "({})", arrows(self)),
                _ => write!(out, "({head} {})", joined(arguments, " ")),
            },
        }
    }
}

impl fmt::Display for Scheme {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.variables.is_empty() {
            let names: Vec<_> = self.variables.iter().map(Variable::ty).collect();
            write!(out, "forall {}. {}", joined(&names, " "), context(&self.variables))?;
        }
        write!(out, "{}", arrows(&self.ty))
    }
}

fn arrows(ty: &Type) -> String {
    let (mut parts, result) = ty.uncurried();
    parts.push(result);
    joined(&parts, " -> ")
}

impl Generator {
    /// A first-order type over the type variables and data types in scope.
    pub fn value_type(&mut self, depth: usize) -> Type {
        if self.chance(0.35) && !self.type_variables.is_empty() {
            return self.one_of(&self.type_variables.clone());
        }
        match self.between(0..=if depth == 0 { 4 } else { 9 }) {
            0 => Type::named("Int"),
            4 | 5 if !self.data.is_empty() => {
                let data = self.one_of(&self.data.clone());
                let arguments = data.parameters.iter().map(|_| self.value_type(0)).collect();
                Type::Applied(data.name, arguments)
            }
            6 | 7 => Type::list(self.value_type(depth - 1)),
            8 => Type::applied("Maybe", [self.value_type(depth - 1)]),
            9 => Type::tuple(self.several(2..=3, |this| this.value_type(depth - 1))),
            _ => Type::named(self.one_of(&SCALARS)),
        }
    }

    /// A type for a parameter, a result or a local binding: also a function or a State action.
    pub fn any_type(&mut self) -> Type {
        match self.between(0..=11) {
            0 | 1 => {
                let parameters = self.several(1..=2, |this| this.value_type(0));
                Type::function(&parameters, self.value_type(1))
            }
            2 => Type::applied("State", [self.value_type(1), self.value_type(0)]),
            3 => self.value_type(2),
            _ => self.value_type(1),
        }
    }

    /// A type that can instantiate `variable`. Int is in every class.
    pub fn type_for(&mut self, variable: &Variable) -> Type {
        let tries = self.several(8..=8, |this| this.value_type(1));
        tries.into_iter().find(|ty| self.can_instantiate(variable, ty)).unwrap_or(Type::named("Int"))
    }

    pub fn can_instantiate(&self, variable: &Variable, ty: &Type) -> bool {
        ty.is_first_order() && ty.size() <= 6 && variable.classes.iter().all(|class| self.has(class, ty))
    }

    pub fn type_variable(&mut self) -> Variable {
        let mut classes = self.several(0..=3, |this| this.recent(&this.classes.clone()).map(|c| c.name));
        classes.sort();
        classes.dedup();
        Variable { name: self.fresh("a"), classes: classes.into_iter().flatten().collect() }
    }
}
