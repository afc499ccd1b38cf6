//! Types as the user would write them.

use super::{QUALIFIED, Variables, is_tuple, split_forall};
use crate::names::short;
use dictlab_core::{Head, Name, Shape, Type, Var, known};
use indexmap::IndexMap;

/// The most nodes shown of one type.
const MAX_SHOWN: u32 = 120;

/// Prints the types of one message. Different things get different names throughout it.
pub struct Printer<'v> {
    variables: &'v Variables,
    names: IndexMap<Head, String>,
    budget: u32,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Top,
    LeftOfArrow,
    Operand,
    Argument,
}

impl<'v> Printer<'v> {
    pub fn new(variables: &'v Variables) -> Self {
        Printer { variables, names: IndexMap::new(), budget: 0 }
    }

    pub fn show(&mut self, ty: &Type) -> String {
        self.budget = MAX_SHOWN;
        self.at(Place::Top, ty)
    }

    /// `Eq a`, or `(Eq a, Show a)`.
    pub fn context(&mut self, constraints: &[Type]) -> String {
        let shown: Vec<String> = constraints.iter().map(|constraint| self.show(constraint)).collect();
        if shown.len() == 1 { shown.concat() } else { format!("({})", shown.join(", ")) }
    }

    fn at(&mut self, place: Place, ty: &Type) -> String {
        let Some(budget) = self.budget.checked_sub(1) else { return "…".to_owned() };
        self.budget = budget;
        let ty = self.variables.resolve(ty);
        let (text, loosest) = match (ty.shape(), ty.as_con()) {
            (Shape::Forall(..), _) => {
                let (vars, body) = split_forall(&ty);
                let vars: Vec<String> = vars.into_iter().map(|var| self.name(Head::Var(var))).collect();
                (format!("forall {}. {}", vars.join(" "), self.at(Place::Top, body)), Place::Top)
            }
            (_, Some((name, [from, to]))) if name == known::FUNCTION || name == QUALIFIED => (
                format!("{} {name} {}", self.at(Place::LeftOfArrow, from), self.at(Place::Top, to)),
                Place::Top,
            ),
            (_, Some((name, [constraint]))) if name == dictlab_core::library_items::ABSTRACT => {
                return self.at(place, constraint);
            }
            (_, Some((name, [left, right]))) if is_operator(name) => {
                let [left, right] = [left, right].map(|operand| self.at(Place::Operand, operand));
                (format!("{left} {} {right}", self.name(Head::Con(name))), Place::LeftOfArrow)
            }
            (_, Some((name, [element]))) if name == known::LIST => {
                return format!("[{}]", self.at(Place::Top, element));
            }
            (_, Some((name, parts))) if is_tuple(name) && parts.len() == name.len() - 1 => {
                let parts: Vec<String> = parts.iter().map(|part| self.at(Place::Top, part)).collect();
                return format!("({})", parts.join(", "));
            }
            (Shape::Apply(head, args), _) if args.is_empty() => return self.name(*head),
            (Shape::Apply(head, args), _) => {
                let mut words = vec![self.name(*head)];
                words.extend(args.iter().map(|arg| self.at(Place::Argument, arg)));
                (words.join(" "), Place::Operand)
            }
        };
        if place > loosest { format!("({text})") } else { text }
    }

    fn name(&mut self, head: Head) -> String {
        if !self.names.contains_key(&head) {
            let name = match head {
                Head::Con(name) => self.constructor_name(name),
                Head::Var(var) => self.variable_name(var),
            };
            self.names.insert(head, name);
        }
        self.names[&head].clone()
    }

    fn is_taken(&self, name: &str) -> bool {
        self.names.values().any(|taken| taken == name)
    }

    fn constructor_name(&self, name: Name) -> String {
        match show_constructor(name).as_str() {
            known::FUNCTION => "(->)".to_owned(),
            plain if self.is_taken(plain) => name.to_string(),
            plain => plain.to_owned(),
        }
    }

    /// An unknown always has a number, as in `a0`.
    fn variable_name(&self, var: Var) -> String {
        let name = self.variables.name(var);
        let plain = (!self.variables.is_unknown(var)).then(|| name.to_string());
        let first = usize::from(plain.is_some());
        let numbered = (first..).map(|number| format!("{name}{number}"));
        plain.into_iter().chain(numbered).find(|name| !self.is_taken(name)).unwrap_or_default()
    }
}

fn is_operator(name: Name) -> bool {
    !short(name.trim_prefix('\'').into()).starts_with(|c: char| c.is_alphanumeric() || c == '(')
}

/// A type constructor, a promoted constructor or a literal, without its module.
pub fn show_constructor(name: Name) -> String {
    match (Type::con(name, Vec::new()).as_symbol(), name.strip_prefix('\'')) {
        (Some(text), _) => format!("{text:?}"),
        (_, Some(constructor)) => format!("'{}", short(constructor.into())),
        _ => short(name).to_owned(),
    }
}
