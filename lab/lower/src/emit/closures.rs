//! Closure conversion: each lambda and each cell becomes a function, and an object that holds its
//! free variables. One that has none is static.

use super::Body;
use super::builder::is_constant;
use super::calls::WIDEST_CLOSURE;
use super::expressions::Target;
use super::holes::HOLE;
use super::representation::{Rep, Value};
use super::signatures::Signature;
use dictlab_core::{Binder, Expr, Inline, OrderedSet, Param, Program, Var, arguments, binders};
use dictlab_low::{FunctionId, Kind, Operand};
use rustc_hash::FxHashMap;

/// The free variables of each lambda and cell, by the variable that names it.
pub type Captures = FxHashMap<Var, OrderedSet<Var>>;

pub fn captures(function: &Expr) -> Captures {
    let mut survey = Survey::default();
    survey.visit(function);
    survey.captures
}

#[derive(Default)]
struct Survey {
    captures: Captures,
    enclosing: Vec<Var>,
    /// How many closures enclose each variable's binder.
    depths: FxHashMap<Var, usize>,
}

impl Survey {
    fn bind<'b>(&mut self, binders: impl IntoIterator<Item = &'b Binder>) {
        self.depths.extend(binders.into_iter().map(|binder| (binder.var, self.enclosing.len())));
    }

    fn value(&mut self, var: Var, value: &Expr) {
        let is_closure = value.arity() > 0 || matches!(value, Expr::Delay(_));
        self.enclosing.extend(is_closure.then_some(var));
        self.visit(value);
        self.enclosing.pop_if(|_| is_closure);
    }

    fn visit(&mut self, expr: &Expr) {
        match expr {
            Expr::Var(var) => {
                for closure in self.enclosing[self.depths[var]..].iter().rev() {
                    if !self.captures.entry(*closure).or_default().insert(*var) {
                        break;
                    }
                }
            }
            Expr::Let { binders, value, body } => {
                self.bind(binders);
                self.value(binders[0].var, value);
                return self.visit(body);
            }
            Expr::Rec { bindings, body } => {
                self.bind(bindings.iter().map(|binding| &binding.binder));
                bindings.iter().for_each(|binding| self.value(binding.binder.var, &binding.value));
                return self.visit(body);
            }
            Expr::Lambda { params, .. } => self.bind(binders(params)),
            Expr::Join { points, .. } => self.bind(points.iter().flat_map(|point| &point.params)),
            Expr::Case { alts, .. } => alts.iter().for_each(|alt| {
                if let dictlab_core::Pattern::Con { fields, .. } = &alt.pattern {
                    self.bind(fields);
                }
            }),
            _ => {}
        }
        expr.each_child(|child| self.visit(child));
    }
}

/// Makes each local lambda with too many parameters for a closure return a second lambda.
pub fn split_wide_lambdas(program: &mut Program) {
    let declarations = program.declarations.clone();
    let split = |binder: &Binder, value: &mut Expr| {
        let (mut ty, mut value) = (binder.ty.clone(), value);
        while value.arity() > WIDEST_CLOSURE {
            let Expr::Lambda { params, body, span } = value else { break };
            let positions = params.iter().enumerate().filter(|(_, param)| matches!(param, Param::Value(_)));
            let cut =
                positions.map(|(position, _)| position + 1).nth(WIDEST_CLOSURE - 1).unwrap_or(params.len());
            let rest =
                Expr::Lambda { params: params.split_off(cut), body: Box::new(body.take()), span: *span };
            ty = declarations.result_type(&ty, &arguments(params)).unwrap_or(ty);
            **body = Expr::named(Binder::fresh("rest", ty.clone()), rest);
            let Expr::Let { value: rest, .. } = &mut **body else { break };
            value = rest;
        }
    };
    for definition in program.definitions.values_mut() {
        definition.body.rewrite(&mut |node| match node {
            Expr::Let { binders, value, .. } => split(&binders[0], value),
            Expr::Rec { bindings, .. } => {
                bindings.iter_mut().for_each(|each| split(&each.binder, &mut each.value))
            }
            _ => {}
        });
    }
}

/// One lambda or cell of a group.
struct Member<'e> {
    var: Var,
    value: &'e Expr,
    code: FunctionId,
    /// What the object holds after the code.
    stored: Vec<Var>,
}

impl Body<'_, '_> {
    /// Makes lambdas and cells that may refer to each other.
    pub(super) fn closures(&mut self, group: &[(&Binder, &Expr)]) {
        if let [(binder, Expr::Delay(result))] = group
            && let Some(cell) = self.evaluated_cell(binder, result)
        {
            self.variables.insert(binder.var, Rep::Pointer.holding(cell));
            return;
        }
        let group: Vec<(Var, &Expr)> = group.iter().map(|(binder, value)| (binder.var, *value)).collect();
        let captures = self.captures.clone();
        let free = |var: &Var| captures.get(var).into_iter().flatten().copied();
        // A closure outlives the frame, so it cannot capture a reference into it.
        let mut referenced = Vec::new();
        for var in group.iter().flat_map(|(var, _)| free(var)) {
            if let Some(&value) = self.variables.get(&var).filter(|value| value.rep.is_transient()) {
                let word = self.convert(value, Rep::Generic);
                self.variables.insert(var, Rep::Generic.holding(word));
                referenced.push((var, value));
            }
        }
        let is_member = |var: &Var| group.iter().any(|(member, _)| member == var);
        let varies = |var: &Var| !is_member(var) && !is_constant(self.variables[var].operand);
        let is_static =
            group.iter().all(|(var, value)| value.arity() > 0 && !free(var).any(|var| varies(&var)));
        let stored = |own: &Var| {
            free(own).filter(|var| var != own && (varies(var) || (is_member(var) && !is_static))).collect()
        };
        let stored: Vec<Vec<Var>> = group.iter().map(|(var, _)| stored(var)).collect();
        let members: Vec<Member> = group
            .iter()
            .zip(stored)
            .map(|(&(var, value), stored)| Member { var, value, code: self.declare_code(var, value), stored })
            .collect();
        for member in &members {
            self.variables.insert(member.var, Rep::Pointer.holding(HOLE));
        }
        for Member { var, value, code, stored } in &members {
            let mut words: Vec<Operand> = stored.iter().map(|var| self.variables[var].operand).collect();
            let object = match value.arity() {
                0 => self.cell(*code, words),
                arity if is_static => self.closure(*code, arity, &words),
                arity => {
                    self.module.largest_arity = self.module.largest_arity.max(arity);
                    words.insert(0, Operand::Function(*code));
                    self.code.allocate(words, arity as u8, Kind::Allocation)
                }
            };
            self.variables.insert(*var, Rep::Pointer.holding(object));
        }
        // A member that was made before another holds a hole for it.
        for (position, member) in members.iter().enumerate() {
            for (index, var) in member.stored.iter().enumerate() {
                if members[position..].iter().any(|later| later.var == *var) {
                    let (object, tag) = (self.variables[&member.var].operand, member.value.arity() as u8);
                    let object = if tag == 0 { self.cell_address(object) } else { object };
                    self.code.store(object, tag, index + 1, self.variables[var].operand);
                }
            }
        }
        members.iter().for_each(|member| self.define_code(member));
        self.variables.extend(referenced);
    }

    fn declare_code(&mut self, var: Var, value: &Expr) -> FunctionId {
        let symbol = format!(
            "{}${}",
            self.module.low.functions[self.id.index()].symbol.split('$').next().unwrap_or_default(),
            var.name
        );
        let mut owner = self.owner.clone();
        owner.span = match value {
            Expr::Lambda { span, .. } if span.file == owner.span.file => *span,
            _ => self.code.span,
        };
        let code = self.module.declare(&symbol, &owner, self.module.inlining(value, Inline::Unstated));
        self.known.extend((value.arity() > 0).then_some((var, (code, value.arity()))));
        code
    }

    fn define_code(&mut self, Member { var, value, code, stored }: &Member) {
        let captures = self.captures.clone();
        let free = || captures.get(var).into_iter().flatten().chain([var]);
        let variables: FxHashMap<Var, Value> = free().map(|var| (*var, self.variables[var])).collect();
        let known = free().filter_map(|var| Some((*var, *self.known.get(var)?))).collect();
        let reps: Vec<Rep> = stored.iter().map(|var| variables[var].rep).collect();
        let arity = value.arity();
        let signature =
            if arity == 0 { Signature::of_words(1) } else { self.module.signatures.closure(arity) };
        self.module.define(*code, &signature, |body, mut params| {
            let own = params.remove(arity);
            (body.variables, body.known, body.captures) = (variables, known, captures.clone());
            if !is_constant(body.variables[var].operand) {
                let itself = if arity == 0 { body.marked(own.operand) } else { own.operand };
                body.variables.insert(*var, Rep::Pointer.holding(itself));
            }
            let loaded = body.captured(own.operand, arity, &reps);
            body.variables.extend(stored.iter().copied().zip(loaded));
            body.variables.extend(binders(value.params()).map(|binder| binder.var).zip(params));
            match value {
                Expr::Delay(work) => body.run_cell(var.name, own.operand, stored.len(), work),
                _ => body.expr(value.inner(), &Target::Return),
            }
        });
    }
}
