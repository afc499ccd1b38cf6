//! Finds the calls whose types and dictionaries are known, and sends each to its specialisation.

use super::modules::PragmaRule;
use super::specialisations::instantiate;
use super::template::leading;
use super::{Candidate, Chain, Decision, Fallback, Function, Specialiser};
use dictlab_core::*;
use std::rc::Rc;

impl Specialiser<'_> {
    pub(super) fn visit(&mut self, expr: &mut Expr, chain: &Rc<Chain>) {
        match expr {
            Expr::Var(var) if let Some(known) = self.dictionaries.get(var) => *expr = known.clone(),
            Expr::Let { binders, value, body }
                if binders.len() == 1 && self.declarations.is_dictionary(&binders[0].ty) =>
            {
                self.visit(value, chain);
                if matches!(**value, Expr::Instance { .. }) {
                    self.dictionaries.insert(binders[0].var, (**value).clone());
                }
                self.visit(body, chain);
            }
            Expr::Let { .. } | Expr::Rec { .. } if self.binds_polymorphic_function(expr) => {
                self.local_group(expr, chain)
            }
            Expr::Call { .. } | Expr::Select { .. } => self.call(expr, chain),
            _ => {
                expr.each_child_mut(|child| self.visit(child, chain));
                if let Expr::Con { con, fields, span, .. } = expr {
                    let name = self.declarations.constructor(*con).name;
                    self.fall_back(
                        &name,
                        fields.iter(),
                        "an existential constructor stores the dictionary",
                        *span,
                    );
                }
            }
        }
    }

    fn call(&mut self, expr: &mut Expr, chain: &Rc<Chain>) {
        let (mut callee, mut args, span) = match expr.take() {
            Expr::Call { callee, args, span } => (*callee, args, span),
            select => (select, Vec::new(), Span::default()),
        };
        for arg in &mut args {
            if let Arg::Value(value) = arg {
                self.visit(value, chain);
            }
        }
        let mut is_method = false;
        match &mut callee {
            Expr::Select { class, slot, dictionary, .. } => {
                self.visit(dictionary, chain);
                let is_literal = self.declarations.converts_literal(*class, *slot)
                    && values(&args).all(|arg| !arg.has_variables());
                is_method = self.declarations.resolve_selection(&mut callee) && !is_literal;
            }
            Expr::Lambda { params, .. } => {
                let known =
                    leading(self.declarations, &function_type(params, Type::named(known::UNIT)), &args);
                callee = instantiate(&callee, &args.drain(..known).collect::<Vec<_>>());
                self.visit(&mut callee, chain);
            }
            _ => self.visit(&mut callee, chain),
        }
        *expr = Expr::call(callee, args, span);
        let out_of_line = is_method && self.policy.calls_out_of_line();
        let (callee, args) = expr.spine();
        let copied = match callee {
            Expr::Global(name) => self.global_call(*name, args, span, out_of_line, chain),
            Expr::Var(var) if self.locals.contains_key(var) => self.local_call(*var, args, span, chain),
            _ if let Some(var) = get_called_variable(callee) => {
                self.fall_back(
                    &var.name,
                    values(args),
                    "it is an unknown function of a higher-rank type",
                    span,
                );
                None
            }
            _ => None,
        };
        if let Some((copy, replaced)) = copied {
            let rest = if let Expr::Call { args, .. } = expr { args.split_off(replaced) } else { Vec::new() };
            *expr = Expr::call(copy, rest, span);
        }
    }

    /// The specialisation applied to its holes, and how many arguments that stands for.
    fn global_call(
        &mut self,
        name: Name,
        args: &[Arg],
        span: Span,
        out_of_line: bool,
        chain: &Rc<Chain>,
    ) -> Option<(Expr, usize)> {
        let callee = self.generic.get(&name)?;
        let args = &args[..leading(self.declarations, &callee.ty, args)];
        let described = self.describe_call(name, args, chain);
        let callee = &self.generic[&name];
        let (home, candidate) = (callee.module, Candidate { callee: Some(callee), ..described });
        let rules = self.rules.iter().enumerate();
        let rule = rules
            .filter(|(_, rule)| rule.function == name && self.sees_rules_of(chain.module, rule.module))
            .filter_map(|(index, rule)| Some((index, rule.template.fit(args)?)))
            .min_by_key(|(_, passed)| passed.len());
        let decision = match self.has_automatic_rule(callee, args) && self.sees_rules_of(chain.module, home) {
            true => Decision::Copy,
            false => self.policy.decide(&candidate),
        };
        let is_split = matches!(decision, Decision::Split);
        let automatic = self.choose_template(Function::Global(name), &callee.ty, args, decision, chain);
        match (automatic, rule) {
            (Ok((template, passed)), rule)
                if (out_of_line || !template.is_generic())
                    && rule.as_ref().is_none_or(|(_, other)| other.len() > passed.len()) =>
            {
                let copy = self.specialise_function(name, &template, out_of_line, chain);
                if is_split {
                    self.note_split(name, copy, args);
                } else if home == chain.module && self.policy.compiles_modules_apart() {
                    self.automatic_rules.entry(name).or_default().insert(template.key());
                }
                Some((Expr::call(Expr::Global(copy), passed, span), args.len()))
            }
            (_, Some((index, passed))) => {
                if self.current != self.rules[index].rule.copy {
                    self.keep_dictionaries(args);
                }
                let PragmaRule { template, rule, .. } = &mut self.rules[index];
                rule.fired.push(span);
                Some((Expr::call(Expr::Global(rule.copy), passed, span), template.args.len()))
            }
            (automatic, None) => {
                self.fall_back(&name, values(args), &automatic.err()?, span);
                None
            }
        }
    }

    pub(super) fn fall_back<'e>(
        &mut self,
        function: &str,
        mut passed: impl Iterator<Item = &'e Expr>,
        reason: &str,
        span: Span,
    ) {
        if passed.any(|value| matches!(value, Expr::Instance { .. })) {
            self.fallbacks
                .push((self.current, Fallback { function: function.into(), reason: reason.into(), span }));
        }
    }
}

/// In a lazy program a function parameter is a thunk, which the call forces.
fn get_called_variable(callee: &Expr) -> Option<Var> {
    match callee {
        Expr::Var(var) => Some(*var),
        Expr::Force(thunk) => get_called_variable(thunk),
        _ => None,
    }
}
