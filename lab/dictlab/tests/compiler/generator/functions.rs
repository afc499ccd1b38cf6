//! Function definitions: clauses with guards and `where`, and recursion on a counter.

use super::Generator;
use super::calls::{Binding, Call};
use super::types::{Scheme, Substitution, Type, Variable};

struct Signature {
    variables: Vec<Variable>,
    parameters: Vec<Type>,
    result: Type,
}

impl Generator {
    pub fn top_level_function(&mut self) -> String {
        let mut signature = match self.between(0..=9) {
            0 | 1 => self.signature(8),
            2 => Signature { variables: Vec::new(), parameters: Vec::new(), result: self.any_type() },
            _ => self.signature(1),
        };
        if self.chance(0.2) {
            signature.parameters.insert(0, self.rank_two_parameter());
        }
        let mut declarations = self.function(signature, 3);
        if self.chance(0.25) {
            let pragma = self.one_of(&["INLINE", "NOINLINE", "INLINABLE"]);
            let function = self.scope.last().expect("the function is in scope");
            declarations.push(format!("{{-# {pragma} {} #-}}", function.text));
        }
        declarations.join("\n")
    }

    pub fn local_function(&mut self, depth: usize) -> String {
        let signature = self.signature(1);
        self.function(signature, depth.min(1)).join("; ").replace("\n ", "")
    }

    /// Each type variable is also a parameter's type, so the body has a value of it.
    fn signature(&mut self, fewest_parameters: usize) -> Signature {
        let variables = self.several(0..=2, Self::type_variable);
        self.scoped(|this| {
            this.type_variables.extend(variables.iter().map(Variable::ty));
            let mut parameters = this.several(fewest_parameters..=fewest_parameters + 1, Self::any_type);
            for variable in &variables {
                parameters.insert(this.between(0..=parameters.len()), variable.ty());
            }
            Signature { variables, parameters, result: this.any_type() }
        })
    }

    fn rank_two_parameter(&mut self) -> Type {
        let variable = self.type_variable();
        let result = self.one_of(&[variable.ty(), Type::list(variable.ty()), Type::named("Int")]);
        let ty = Type::function(&[variable.ty()], result);
        Type::Forall(Box::new(Scheme { variables: vec![variable], ty }))
    }

    pub fn polymorphic_argument(&mut self, scheme: &Scheme) -> String {
        // The scheme's own variable may be in scope here, so it is renamed.
        let variable = Variable { name: self.fresh("a"), ..scheme.variables[0].clone() };
        let renaming = Substitution::from([(scheme.variables[0].name.clone(), variable.ty())]);
        let (parameters, result) = scheme.ty.substituted(&renaming).uncurried();
        let name = self.fresh("f");
        let declarations = self.scoped(|this| {
            // Leaving out the other rank-2 functions keeps their arguments from nesting without end.
            let outer = this.scope.clone();
            this.scope.retain(|known| !matches!(known.scheme.ty.view(), ("->", [Type::Forall(_), _])));
            let (declarations, _) = this.definition(&name, vec![variable], &parameters, &result, 1);
            this.scope = outer;
            declarations
        });
        format!("(let {{ {} }} in {name})", declarations.join("; ").replace("\n ", ""))
    }

    /// Defines a function, or two that call each other, and brings it into scope.
    fn function(&mut self, signature: Signature, depth: usize) -> Vec<String> {
        let Signature { variables, parameters, result } = &signature;
        let name = self.fresh("f");
        let is_rank_two = matches!(parameters.first(), Some(Type::Forall(_)));
        let (declarations, binding) = if !is_rank_two && self.chance(0.5) {
            self.recursive_group(name, &signature, depth.min(2))
        } else {
            self.definition(&name, variables.clone(), parameters, result, depth)
        };
        self.scope.push(binding);
        declarations
    }

    /// Writes a function's declarations with its type variables in scope, and estimates a call's cost.
    fn measured(
        &mut self,
        name: &str,
        scheme: Scheme,
        write: impl FnOnce(&mut Self, &Scheme) -> Vec<String>,
    ) -> (Vec<String>, Binding) {
        let outer = (self.cost, self.repeats);
        (self.cost, self.repeats) = (0, 1);
        let declarations = self.scoped(|this| {
            this.type_variables.extend(scheme.variables.iter().map(Variable::ty));
            write(this, &scheme)
        });
        let binding = Binding { cost: self.cost, ..Binding::new(name, scheme) };
        (self.cost, self.repeats) = outer;
        (declarations, binding)
    }

    pub fn definition(
        &mut self,
        name: &str,
        variables: Vec<Variable>,
        parameters: &[Type],
        result: &Type,
        depth: usize,
    ) -> (Vec<String>, Binding) {
        let scheme = Scheme { variables, ty: Type::function(parameters, result.clone()) };
        self.measured(name, scheme, |this, scheme| {
            let mut declarations = vec![format!("{name} :: {scheme}")];
            if depth > 0 && !parameters.is_empty() && this.chance(0.5) {
                declarations
                    .push(this.scoped(|this| this.partial_clause(name, parameters, result, depth - 1)));
            }
            declarations.push(this.guarded_clause(name, parameters, result, depth));
            declarations
        })
    }

    fn left_side(&mut self, name: &str, parameters: &[Type]) -> String {
        parameters.iter().fold(name.to_string(), |left, ty| format!("{left} {}", self.total_pattern(ty)))
    }

    pub fn plain_clause(&mut self, name: &str, parameters: &[Type], result: &Type, depth: usize) -> String {
        format!("{} = {}", self.left_side(name, parameters), self.expression(result, depth))
    }

    /// A clause that falls through to the next when a pattern or its guard fails.
    fn partial_clause(&mut self, name: &str, parameters: &[Type], result: &Type, depth: usize) -> String {
        let patterns: Vec<_> = (parameters.iter())
            .map(|ty| if matches!(ty, Type::Variable(_)) { self.bind(ty) } else { self.pattern(ty, 2) })
            .collect();
        format!("{name} {} | {} = {}", patterns.join(" "), self.guard(0), self.expression(result, depth))
    }

    fn guarded_clause(&mut self, name: &str, parameters: &[Type], result: &Type, depth: usize) -> String {
        if depth < 2 || self.chance(0.3) {
            return self.plain_clause(name, parameters, result, depth);
        }
        let left = self.left_side(name, parameters);
        let locals = self.local_declarations(depth - 1);
        let branches = self.several(1..=2, |this| {
            this.scoped(|this| format!("\n  | {} = {}", this.guard(1), this.expression(result, depth - 1)))
        });
        let last = self.expression(result, depth - 1);
        format!("{left}{}\n  | otherwise = {last}\n  where {{ {locals} }}", branches.concat())
    }

    fn recursive_group(
        &mut self,
        name: String,
        signature: &Signature,
        depth: usize,
    ) -> (Vec<String>, Binding) {
        let mut names = vec![name];
        if self.chance(0.3) {
            names.push(self.fresh("f"));
        }
        let variables = signature.variables.clone();
        let unfuelled =
            Scheme { variables, ty: Type::function(&signature.parameters, signature.result.clone()) };
        let ty = Type::function(&[Type::named("Fuel")], unfuelled.ty.clone());
        self.measured(&names[0], Scheme { ty, ..unfuelled.clone() }, |this, scheme| {
            let mut declarations = Vec::new();
            for (name, next) in names.iter().zip(names.iter().rev()) {
                declarations.push(format!("{name} :: {scheme}"));
                declarations.push(this.repeated(|this| {
                    let fuel = this.bind(&Type::named("Int"));
                    let left = this.left_side(&format!("{name} {fuel}"), &signature.parameters);
                    let base = this.expression(&signature.result, depth.min(1));
                    let callee = Binding::new(&format!("{next} ({fuel} - 1)"), unfuelled.clone());
                    let step = this.recursive_step(callee, signature, depth);
                    format!("{left}\n  | {fuel} <= 0 = {base}\n  | otherwise = {step}")
                }));
            }
            declarations
        })
    }

    /// One recursive call: in tail position, under a constructor, or with its result used.
    fn recursive_step(&mut self, callee: Binding, signature: &Signature, depth: usize) -> String {
        let result = &signature.result;
        let types =
            signature.variables.iter().map(|v| (v.name.clone(), self.recursion_type(v, result))).collect();
        let call = Call { callee, arguments: signature.parameters.len(), types };
        let (call, _) = self.call(call, depth.min(1));
        match result.view() {
            ("[]", [element]) if self.chance(0.7) => format!("{} : {call}", self.expression(element, depth)),
            ("State", _) if self.chance(0.7) => format!("{} >> {call}", self.annotated(result, depth)),
            _ if self.chance(0.5) => call,
            _ => {
                let name = self.bind(result);
                let rest = self.expression(result, depth);
                format!(
                    "(let {{ {name} = {call} :: {result} }} in if {} then {name} else {rest})",
                    self.condition(0)
                )
            }
        }
    }

    /// The type at which a function calls itself: mostly its own, sometimes a larger one.
    fn recursion_type(&mut self, variable: &Variable, result: &Type) -> Type {
        let own = variable.ty();
        let larger = self.one_of(&[Type::list(own.clone()), Type::tuple(vec![own.clone(), own.clone()])]);
        let may_grow = !result.mentions(variable) && self.can_instantiate(variable, &larger);
        if may_grow && self.chance(0.4) { larger } else { own }
    }
}
