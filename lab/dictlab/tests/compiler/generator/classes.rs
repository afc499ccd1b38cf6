//! Classes with superclasses, defaults and constant methods, and their instances.
//!
//! Methods terminate because a default calls only earlier methods of its class, and an instance
//! calls its own class only at its type parameters, which are smaller types.

use super::Generator;
use super::calls::Binding;
use super::types::{NUMBERS, SCALARS, Scheme, Substitution, Type, Variable, context};

/// A guess at the steps in a method call, whichever instance it reaches.
const METHOD_COST: usize = 40;
const CONTAINERS: [(&str, usize); 4] = [("[]", 1), ("Maybe", 1), ("(,)", 2), ("(,,)", 3)];

#[derive(Clone)]
pub struct Class {
    pub name: String,
    superclasses: Vec<String>,
    /// The type constructors with an instance. Each asks the same class of its parameters.
    pub heads: Vec<String>,
}

struct Method {
    name: String,
    parameters: Vec<Type>,
    result: Type,
    has_default: bool,
}

impl Method {
    fn ty(&self) -> Type {
        Type::function(&self.parameters, self.result.clone())
    }
}

pub fn standard() -> Vec<Class> {
    let strings = |names: &[&str]| names.iter().map(|name| name.to_string()).collect();
    let class = |name: &str, superclasses, heads| Class {
        name: name.to_string(),
        superclasses: strings(superclasses),
        heads: strings(heads),
    };
    let all = [SCALARS.as_slice(), &CONTAINERS.map(|(head, _)| head)].concat();
    vec![
        class("Show", &[], &all),
        class("Eq", &[], &all),
        class("Ord", &["Eq"], &all),
        class("Num", &[], &NUMBERS),
        class("Value", &[], &all),
    ]
}

fn at(variable: &Variable, ty: &Type) -> Substitution {
    Substitution::from([(variable.name.clone(), ty.clone())])
}

impl Generator {
    fn class_named(&self, name: &str) -> &Class {
        self.classes.iter().find(|class| class.name == name).expect("the class is declared")
    }

    fn implies(&self, given: &str, wanted: &str) -> bool {
        given == wanted
            || self.class_named(given).superclasses.iter().any(|above| self.implies(above, wanted))
    }

    pub fn has(&self, class: &str, ty: &Type) -> bool {
        if let Type::Variable(variable) = ty {
            return variable.classes.iter().any(|given| self.implies(given, class));
        }
        let (head, arguments) = ty.view();
        self.class_named(class).heads.iter().any(|known| known == head)
            && arguments.iter().all(|argument| self.has(class, argument))
    }

    pub fn class(&mut self) -> String {
        let name = self.fresh("C");
        let mut superclasses = self.type_variable().classes;
        if !superclasses.iter().any(|above| self.implies(above, "Value")) {
            superclasses.push("Value".to_string());
        }
        let variable = Variable { name: self.fresh("a"), classes: vec![name.clone()] };
        let above = context(&[Variable { classes: superclasses.clone(), ..variable.clone() }]);
        let mut lines = vec![format!("class {above}{name} {} where", variable.name)];

        let mut heads = self.class_named("Value").heads.clone();
        heads.retain(|head| superclasses.iter().all(|above| self.class_named(above).heads.contains(head)));
        heads.retain(|head| head == "Int" || self.chance(0.35));
        self.classes.push(Class { name: name.clone(), superclasses, heads: heads.clone() });

        let methods = self.scoped(|this| {
            this.type_variables.push(variable.ty());
            this.several(2..=3, |this| this.method(&variable, &mut lines))
        });
        for head in heads {
            lines.extend(self.scoped(|this| this.instance(&name, &head, &variable, &methods)));
        }
        for method in methods {
            let scheme = Scheme { variables: vec![variable.clone()], ty: method.ty() };
            self.scope.push(Binding { cost: METHOD_COST, ..Binding::new(&method.name, scheme) });
        }
        lines.join("\n")
    }

    fn method(&mut self, variable: &Variable, lines: &mut Vec<String>) -> Method {
        let mut parameters = self.several(0..=2, |this| this.value_type(1));
        let mut result = self.value_type(1);
        if self.chance(0.6) {
            parameters.insert(0, variable.ty());
        } else {
            parameters.truncate(self.between(0..=1));
            result = variable.ty();
        }
        let method = Method { name: self.fresh("m"), parameters, result, has_default: self.chance(0.5) };
        lines.push(format!("  {} :: {}", method.name, method.ty()));
        if method.has_default {
            lines.push(self.method_body(&method, &Substitution::new()));
        }
        self.scope.push(Binding { cost: METHOD_COST, ..Binding::at_type(&method.name, method.ty()) });
        method
    }

    fn method_body(&mut self, method: &Method, types: &Substitution) -> String {
        let parameters: Vec<_> = method.parameters.iter().map(|ty| ty.substituted(types)).collect();
        let result = method.result.substituted(types);
        let depth = self.between(1..=2);
        format!("  {}", self.scoped(|this| this.plain_clause(&method.name, &parameters, &result, depth)))
    }

    fn instance(&mut self, class: &str, head: &str, variable: &Variable, methods: &[Method]) -> Vec<String> {
        let data = self.data.iter().map(|data| (data.name.as_str(), data.parameters.len()));
        let arity = data.chain(CONTAINERS).find(|(name, _)| *name == head).map_or(0, |(_, arity)| arity);
        let parameters: Vec<_> =
            (0..arity).map(|_| Variable { name: self.fresh("a"), ..variable.clone() }).collect();
        let ty = Type::Applied(head.to_string(), parameters.iter().map(Variable::ty).collect());
        for parameter in ty.view().1 {
            self.type_variables.push(parameter.clone());
            for method in methods {
                let binding =
                    Binding::at_type(&method.name, method.ty().substituted(&at(variable, parameter)));
                self.scope.push(Binding { cost: METHOD_COST, ..binding });
            }
        }
        let mut lines = vec![format!("instance {}{class} {ty} where", context(&parameters))];
        for method in methods {
            if !method.has_default || self.chance(0.3) {
                lines.push(self.method_body(method, &at(variable, &ty)));
            }
        }
        lines
    }
}
