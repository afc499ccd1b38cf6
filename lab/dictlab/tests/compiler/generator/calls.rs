//! Calls. A function fits a wanted type after any number of arguments, so partial application and
//! over-application need no rules of their own.

use super::Generator;
use super::types::{Scheme, Substitution, Type};

/// The most estimated steps that one call site may add. See Note [Small and quick].
const CALL_BUDGET: usize = 1500;

/// Something that can be used or called.
#[derive(Clone)]
pub struct Binding {
    /// A name, or an expression in parentheses.
    pub text: String,
    pub scheme: Scheme,
    pub cost: usize,
}

impl Binding {
    pub fn new(text: &str, scheme: Scheme) -> Binding {
        let cost = if scheme.ty.is_first_order() { 0 } else { 8 };
        Binding { text: text.to_string(), scheme, cost }
    }

    pub fn monomorphic(text: &str, ty: Type) -> Binding {
        Binding::new(text, Scheme { variables: Vec::new(), ty })
    }

    /// An overloaded expression, fixed at one type.
    pub fn at_type(text: &str, ty: Type) -> Binding {
        Binding::monomorphic(&format!("({text} :: {ty})"), ty)
    }
}

#[derive(Clone)]
pub struct Call {
    pub callee: Binding,
    pub arguments: usize,
    /// The callee's type variables that are already decided.
    pub types: Substitution,
}

impl Generator {
    fn affords(&self, binding: &Binding) -> bool {
        binding.cost * self.repeats <= CALL_BUDGET
    }

    /// Every way to get `wanted` by applying one of `bindings`.
    pub fn calls_giving(&self, bindings: &[Binding], wanted: &Type) -> Vec<Call> {
        let mut calls = Vec::new();
        for callee in bindings.iter().filter(|binding| self.affords(binding)) {
            let (parameters, result) = callee.scheme.ty.uncurried();
            let unknowns = &callee.scheme.variables;
            for arguments in 0..=parameters.len() {
                let mut types = Substitution::new();
                let rest = Type::function(&parameters[arguments..], result.clone());
                if rest.matches(wanted, unknowns, &mut types)
                    && unknowns
                        .iter()
                        .all(|v| types.get(&v.name).is_none_or(|ty| self.can_instantiate(v, ty)))
                {
                    calls.push(Call { callee: callee.clone(), arguments, types });
                }
            }
        }
        calls
    }

    /// The call's text and its type.
    pub fn call(&mut self, Call { callee, arguments, mut types }: Call, depth: usize) -> (String, Type) {
        self.cost += callee.cost * self.repeats;
        let variables = &callee.scheme.variables;
        for variable in variables {
            types.entry(variable.name.clone()).or_insert_with(|| self.type_for(variable));
        }
        let (parameters, result) = callee.scheme.ty.uncurried();
        let mut words = vec![callee.text];
        for parameter in &parameters[..arguments] {
            let ty = parameter.substituted(&types);
            let depth = if arguments > 4 { 0 } else { depth };
            let is_open = variables.iter().any(|variable| parameter.mentions(variable));
            words.push(if is_open { self.annotated(&ty, depth) } else { self.expression(&ty, depth) });
        }
        (application(&words), Type::function(&parameters[arguments..], result).substituted(&types))
    }

    /// A call with all its arguments. Its type is plain from its text.
    pub fn saturated_call(&mut self, callee: &Binding, depth: usize) -> (String, Type) {
        let arguments = callee.scheme.ty.uncurried().0.len();
        let (text, ty) =
            self.call(Call { callee: callee.clone(), arguments, types: Substitution::new() }, depth);
        (if callee.scheme.variables.is_empty() { text } else { format!("({text} :: {ty})") }, ty)
    }

    /// A use of something in scope, at whatever type it gives.
    pub fn any_call(&mut self, depth: usize) -> Option<(String, Type)> {
        let affordable: Vec<_> = self.scope.iter().filter(|binding| self.affords(binding)).cloned().collect();
        let callee = self.recent(&affordable)?;
        Some(self.saturated_call(&callee, depth))
    }

    /// Runs a State action, so that its outcome can be printed.
    pub fn observed(&mut self, text: String, ty: &Type) -> String {
        match ty.view() {
            ("State", [state, _]) => format!("(runState {text} {})", self.expression(state, 0)),
            _ => text,
        }
    }
}

pub fn application(words: &[String]) -> String {
    match words {
        [only] => only.clone(),
        _ => format!("({})", words.join(" ")),
    }
}
