//! Expressions of a wanted type. Each is an atom, so that it can stand anywhere.
//!
//! Note [No ambiguity]
//! `expression` may be used only where the context fixes the type, since `3` and `[]` do not fix
//! their own. Everywhere else `annotated` is used.

use super::Generator;
use super::calls::{Binding, application};
use super::types::{Scheme, Type, Variable};

impl Generator {
    pub fn expression(&mut self, ty: &Type, depth: usize) -> String {
        self.cost += self.repeats;
        if let Type::Forall(scheme) = ty {
            return self.polymorphic_argument(scheme);
        }
        if *ty == Type::named("Fuel") {
            return format!("(1 + mod {} 4)", self.expression(&Type::named("Int"), 0));
        }
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(ty) };
        let form = match self.between(0..=19) {
            0..=4 => self.call_among(&self.scope.clone(), ty, depth),
            5..=8 => self.call_among(&self.library.clone(), ty, depth),
            9..=11 => Some(self.case(ty, depth)),
            12 => Some(self.conditional(ty, depth)),
            13 | 14 => Some(self.let_in(ty, depth)),
            15 => Some(self.tuple_fold(ty, depth)),
            16 => self.blend(ty, depth),
            _ => None,
        };
        form.unwrap_or_else(|| self.construction(ty, depth))
    }

    /// See Note [No ambiguity].
    pub fn annotated(&mut self, ty: &Type, depth: usize) -> String {
        let text = self.expression(ty, depth);
        let is_plain = self.scope.iter().any(|known| known.text == text && known.scheme.variables.is_empty());
        if is_plain { text } else { format!("({text} :: {ty})") }
    }

    fn leaf(&mut self, ty: &Type) -> String {
        let mut uses = self.calls_giving(&self.scope, ty);
        uses.retain(|call| call.arguments == 0);
        // A type variable may have no values but those in scope.
        if (matches!(ty, Type::Variable(_)) || self.chance(0.7))
            && let Some(call) = self.recent(&uses)
        {
            return self.call(call, 0).0;
        }
        let blend = if self.chance(0.6) { self.mixed_variables(ty) } else { None };
        blend.unwrap_or_else(|| self.construction(ty, 0))
    }

    /// A value that depends on a few variables of any type, so that a fault in one shows.
    fn mixed_variables(&mut self, ty: &Type) -> Option<String> {
        let names: Vec<_> = (self.scope.iter())
            .filter(|known| known.scheme.variables.is_empty() && self.has("Value", &known.scheme.ty))
            .map(|known| known.text.clone())
            .collect();
        let mut parts = vec![self.between(0..=999).to_string()];
        parts.extend(self.several(1..=3, |this| this.recent(&names)).into_iter().flatten());
        self.has("Value", ty).then(|| format!("(build ({}))", parts.join(" `mix` ")))
    }

    fn call_among(&mut self, bindings: &[Binding], ty: &Type, depth: usize) -> Option<String> {
        let mut calls = self.calls_giving(bindings, ty);
        calls.retain(|call| call.arguments > 0 || !ty.is_first_order());
        let call = self.recent(&calls)?;
        Some(self.call(call, depth).0)
    }

    /// A value that depends on all of some call's result, so that a fault in the callee shows.
    fn blend(&mut self, ty: &Type, depth: usize) -> Option<String> {
        let (call, result) = self.any_call(depth)?;
        (self.has("Value", ty) && self.has("Value", &result))
            .then(|| format!("(build (mix {} {call}))", self.expression(&Type::named("Int"), depth)))
    }

    /// The form that makes values of this type: a literal, a constructor, a lambda or a `do` block.
    fn construction(&mut self, ty: &Type, depth: usize) -> String {
        match ty.view() {
            ("->", _) => self.function_value(ty, depth),
            ("State", [state, result]) => self.do_block(state, result, depth),
            ("Hidden", _) => self.hidden(depth),
            ("[]", [element]) if depth > 0 && self.chance(0.6) => self.comprehension(element, depth),
            ("[]", [element]) => {
                format!("[{}]", self.several(1..=3, |this| this.expression(element, depth)).join(", "))
            }
            _ => self.constructed(ty, depth).or_else(|| self.literal(ty)).unwrap_or_else(|| {
                if self.has("Value", ty) {
                    format!("(build {})", self.between(0..=99))
                } else {
                    self.leaf(ty)
                }
            }),
        }
    }

    fn constructed(&mut self, ty: &Type, depth: usize) -> Option<String> {
        let mut constructors = self.constructors(ty);
        constructors.retain(|constructor| depth > 0 || !constructor.is_recursive);
        let constructor = self.recent(&constructors)?;
        let mut words = vec![constructor.name];
        for field in &constructor.fields {
            words.push(if field == ty && self.has("Value", ty) {
                // See Note [Small and quick].
                format!("(build (digest {}))", self.annotated(field, depth - 1))
            } else {
                self.expression(field, depth.saturating_sub(usize::from(field == ty)))
            });
        }
        Some(application(&words))
    }

    pub fn literal(&mut self, ty: &Type) -> Option<String> {
        // The integers straddle the small-integer cache and the machine word.
        let choices: &[&str] = match ty.view().0 {
            "Int" => {
                &["0", "1", "2", "3", "7", "(-1)", "127", "128", "(-129)", "1000003", "9223372036854775807"]
            }
            "Integer" => &["0", "1", "5", "(-2)", "4611686018427387904", "(-9223372036854775809)"],
            "Double" | "Float" => &["0", "1", "0.1", "2.5", "(-0.75)", "1.0e-3", "12345.678"],
            "Char" => &["'a'", "'b'", "'z'", "'\\n'", "'\\955'"],
            "Bool" => &["False", "True"],
            _ if self.has("Num", ty) => &["0", "1", "2", "(-3)", "200"],
            _ => return None,
        };
        Some(self.one_of(choices).to_string())
    }

    fn function_value(&mut self, ty: &Type, depth: usize) -> String {
        let (parameters, result) = ty.uncurried();
        let (taken, rest) = parameters.split_at(self.between(1..=parameters.len()));
        self.repeated(|this| {
            let patterns: Vec<_> = taken.iter().map(|ty| this.total_pattern(ty)).collect();
            let body = this.expression(&Type::function(rest, result), depth);
            format!("(\\ {} -> {body})", patterns.join(" "))
        })
    }

    fn conditional(&mut self, ty: &Type, depth: usize) -> String {
        let condition = self.condition(depth);
        let (yes, no) = (self.expression(ty, depth), self.expression(ty, depth));
        // At a function type, `pick` is over-applied when its result is called.
        if self.chance(if ty.is_first_order() { 0.2 } else { 0.7 }) {
            format!("(pick {condition} {yes} {no})")
        } else {
            format!("(if {condition} then {yes} else {no})")
        }
    }

    pub fn condition(&mut self, depth: usize) -> String {
        let (text, ty) = self.scrutinee(depth.saturating_sub(1));
        match self.between(0..=2) {
            0 if self.has("Ord", &ty) => format!("({text} <= {})", self.expression(&ty, 0)),
            0 | 1 if self.has("Value", &ty) => format!("(odd (digest {text}))"),
            _ => self.expression(&Type::named("Bool"), depth),
        }
    }

    pub fn scrutinee(&mut self, depth: usize) -> (String, Type) {
        let call = if self.chance(0.8) { self.any_call(depth) } else { None };
        call.unwrap_or_else(|| {
            let ty = self.value_type(2);
            (self.annotated(&ty, depth), ty)
        })
    }

    fn let_in(&mut self, ty: &Type, depth: usize) -> String {
        self.scoped(|this| {
            let declarations = this.local_declarations(depth);
            format!("(let {{ {declarations} }} in {})", this.expression(ty, depth.max(1)))
        })
    }

    /// Declarations for a `let` or a `where`, which stay in scope.
    pub fn local_declarations(&mut self, depth: usize) -> String {
        let declarations = self.several(1..=2, |this| match this.between(0..=7) {
            0 | 1 => this.local_function(depth),
            2 => this.inferred_function(),
            3 | 4 => {
                let (text, ty) = this.scrutinee(depth);
                format!("{} = {text}", this.total_pattern(&ty))
            }
            _ => {
                let ty = this.any_type();
                let text = this.expression(&ty, depth);
                let name = this.bind(&ty);
                format!("{name} :: {ty}; {name} = {text}")
            }
        });
        declarations.join("; ")
    }

    /// An overloaded local function with no signature, for inference to generalise.
    fn inferred_function(&mut self) -> String {
        let (class, body) = self.one_of(&[
            ("Num", "x + y * 2"),
            ("Ord", "if x < y then y else x"),
            ("Value", "pick (odd (digest y)) x (pick False x y)"),
        ]);
        let name = self.fresh("g");
        let variable = Variable { name: self.fresh("a"), classes: vec![class.to_string()] };
        let ty = Type::function(&[variable.ty(), variable.ty()], variable.ty());
        self.scope.push(Binding::new(&name, Scheme { variables: vec![variable], ty }));
        format!("{name} x y = {body}")
    }

    /// A loop that carries a tuple, one part of which is the result.
    fn tuple_fold(&mut self, ty: &Type, depth: usize) -> String {
        if !ty.is_first_order() {
            return self.construction(ty, depth);
        }
        let mut parts = vec![ty.clone()];
        parts.extend(self.several(1..=2, |this| this.value_type(0)));
        let carried = Type::tuple(parts.clone());
        let start = self.annotated(&carried, 0);
        let (source, element) = self.source();
        let step = self.repeated(|this| {
            let names: Vec<_> = parts.iter().map(|part| this.bind(part)).collect();
            let item = this.bind(&element);
            let next: Vec<_> = parts.iter().map(|part| this.expression(part, depth)).collect();
            format!("(\\({}) {item} -> ({}))", names.join(", "), next.join(", "))
        });
        let fold = self.one_of(&["foldl", "foldl'"]);
        format!("(case {fold} {step} {start} {source} of {{ (r{}) -> r }})", ", _".repeat(parts.len() - 1))
    }

    /// A short list to loop over, and its element type.
    fn source(&mut self) -> (String, Type) {
        let int = Type::named("Int");
        match self.between(0..=4) {
            0 | 1 => (format!("[1 .. 1 + mod {} 5]", self.annotated(&int, 0)), int),
            2 => ("[10, 7 .. (-1 :: Integer)]".to_string(), Type::named("Integer")),
            _ => {
                let element = self.value_type(1);
                (self.annotated(&Type::list(element.clone()), 0), element)
            }
        }
    }

    fn comprehension(&mut self, element: &Type, depth: usize) -> String {
        self.repeated(|this| {
            let mut qualifiers = this.several(1..=2, |this| {
                let (source, item) = this.source();
                let pattern =
                    if this.chance(0.2) { this.pattern(&item, 1) } else { this.total_pattern(&item) };
                format!("{pattern} <- {source}")
            });
            match this.between(0..=2) {
                0 => qualifiers.push(this.condition(1)),
                1 => qualifiers.push(format!("let {{ {} }}", this.local_declarations(0))),
                _ => {}
            }
            format!("(take 6 [{} | {}])", this.expression(element, depth), qualifiers.join(", "))
        })
    }

    fn do_block(&mut self, state: &Type, result: &Type, depth: usize) -> String {
        let action = |result: &Type| Type::applied("State", [state.clone(), result.clone()]);
        let update = Type::function(std::slice::from_ref(state), state.clone());
        let inner = depth.saturating_sub(1);
        self.scoped(|this| {
            let mut statements = this.several(1..=3, |this| match this.between(0..=4) {
                0 => format!("{} <- get", this.bind(state)),
                1 => format!("when {} (modify {})", this.condition(inner), this.expression(&update, inner)),
                2 => {
                    let (source, item) = this.source();
                    this.repeated(|this| {
                        let item = this.bind(&item);
                        format!("forM_ {source} (\\{item} -> modify {})", this.expression(&update, 1))
                    })
                }
                3 if depth > 0 => {
                    let ty = this.value_type(1);
                    let text = this.annotated(&action(&ty), inner);
                    format!("{} <- {text}", this.bind(&ty))
                }
                _ => format!("modify {}", this.expression(&update, 1)),
            });
            statements.push(if depth > 0 && this.chance(0.5) {
                this.expression(&action(result), inner)
            } else {
                format!("pure {}", this.expression(result, depth))
            });
            format!("(do {{ {} }})", statements.join("; "))
        })
    }
}
