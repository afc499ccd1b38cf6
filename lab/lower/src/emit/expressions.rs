//! Lowers bindings, branches and jumps.

use super::Body;
use super::builder::word;
use super::representation::{Rep, Value, types};
use dictlab_core::{Binder, Expr, Literal, values};
use dictlab_low::*;

/// Where an expression's value goes.
pub enum Target {
    Return,
    Block(BlockId, Vec<Rep>),
}

impl Body<'_, '_> {
    pub(super) fn reps(&self, binders: &[Binder]) -> Vec<Rep> {
        let rep = |binder: &Binder| Rep::of(self.module.declarations, &binder.ty);
        binders.iter().map(|binder| rep(binder).in_transit(self.module.layout)).collect()
    }

    /// Ends the current block, and every block that it leads to.
    pub(super) fn expr(&mut self, mut expr: &Expr, target: &Target) {
        loop {
            expr = match expr {
                Expr::Let { binders, value, body }
                    if value.arity() > 0 || matches!(**value, Expr::Delay(_)) =>
                {
                    self.closures(&[(&binders[0], value)]);
                    body
                }
                Expr::Let { .. }
                    if matches!(target, Target::Return) && self.recur_under_constructor(expr) =>
                {
                    return;
                }
                Expr::Let { binders, value, body } => {
                    let values = self.evaluate(value, self.reps(binders));
                    self.variables.extend(binders.iter().map(|binder| binder.var).zip(values));
                    body
                }
                Expr::Rec { bindings, body } => {
                    self.closures(
                        &bindings.iter().map(|each| (&each.binder, &each.value)).collect::<Vec<_>>(),
                    );
                    body
                }
                // Types leave no trace.
                Expr::Lambda { body, .. } => body,
                Expr::Case { scrutinee, alts } => return self.case(scrutinee, alts, target),
                Expr::Join { points, body } => {
                    let mut entries = Vec::new();
                    for point in points {
                        let reps = self.reps(&point.params);
                        let (block, params) = self.code.block_with(&types(&reps));
                        self.labels.insert(point.label, (block, reps.clone()));
                        entries.push((block, reps, params));
                    }
                    self.expr(body, target);
                    for (point, (block, reps, params)) in points.iter().zip(entries) {
                        self.code.current = block;
                        let params = self.receive(&reps, params);
                        self.variables.extend(point.params.iter().map(|param| param.var).zip(params));
                        self.expr(&point.body, target);
                    }
                    return;
                }
                Expr::Jump { label, args } => {
                    let ((block, reps), args) = (self.labels[label].clone(), self.atoms(args));
                    return self.deliver(&args, &Target::Block(block, reps));
                }
                Expr::Fail { message, .. } => return self.stop(Service::Fail, message),
                Expr::Con { con, types, fields, .. }
                    if matches!(target, Target::Return)
                        && let Some(result) =
                            self.module.layout.return_constructor(self, *con, types, fields) =>
                {
                    return self.finish(vec![result]);
                }
                operation => {
                    let values = self.operation(operation, matches!(target, Target::Return));
                    return self.deliver(&values, target);
                }
            };
        }
    }

    /// No values means that a tail call has ended the block.
    pub fn deliver(&mut self, values: &[Value], target: &Target) {
        match target {
            _ if values.is_empty() && matches!(target, Target::Return) => {}
            Target::Return => {
                let results = self.convert_all(values, &self.results.clone());
                self.finish(results);
            }
            Target::Block(block, reps) => {
                let args = self.convert_all(values, reps);
                self.code.jump(*block, args);
            }
        }
    }

    /// Computes an expression and goes on. `reps` is used only if its branches have to meet.
    pub(super) fn evaluate(&mut self, expr: &Expr, reps: Vec<Rep>) -> Vec<Value> {
        match expr {
            Expr::Lambda { body, .. } => self.evaluate(body, reps),
            Expr::Let { .. }
            | Expr::Rec { .. }
            | Expr::Case { .. }
            | Expr::Join { .. }
            | Expr::Fail { .. } => {
                let (done, results) = self.code.block_with(&types(&reps));
                self.expr(expr, &Target::Block(done, reps.clone()));
                self.code.current = done;
                self.receive(&reps, results)
            }
            operation => self.operation(operation, false),
        }
    }

    pub(super) fn atom(&mut self, atom: &Expr) -> Value {
        self.operation(atom, false)[0]
    }

    fn pointer(&mut self, atom: &Expr) -> Operand {
        let value = self.atom(atom);
        self.convert(value, Rep::Pointer)
    }

    pub fn atoms<'e>(&mut self, atoms: impl IntoIterator<Item = &'e Expr>) -> Vec<Value> {
        atoms.into_iter().map(|atom| self.atom(atom)).collect()
    }

    fn operation(&mut self, operation: &Expr, is_tail: bool) -> Vec<Value> {
        let (callee, args) = operation.spine();
        for expr in [callee, operation] {
            if let Expr::Call { span, .. }
            | Expr::Con { span, .. }
            | Expr::Prim { span, .. }
            | Expr::Select { span, .. } = expr
            {
                self.locate(*span);
            }
        }
        let args = self.atoms(values(args));
        let value = match callee {
            Expr::Global(name) => return self.call_global(*name, args, is_tail),
            Expr::Select { class, slot, dictionary, .. } => {
                let dictionary = self.pointer(dictionary);
                return self.select(*class, *slot, dictionary, args, is_tail);
            }
            Expr::Var(var) => return self.call_local(*var, args, is_tail),
            Expr::Values(values) => return self.atoms(values),
            Expr::Literal(literal) => self.literal(literal),
            Expr::Con { con, types, fields, .. } => {
                let fields = self.atoms(fields);
                self.rep_of_constructor(*con, types).holding(self.construct(*con, &fields))
            }
            Expr::Prim { prim, args, .. } => {
                let args = self.atoms(args);
                self.primitive(*prim, &args)
            }
            Expr::Instance { instance, context, .. } => {
                let context = context.iter().map(|part| self.pointer(part)).collect();
                Rep::Pointer.holding(self.dictionary(*instance, context))
            }
            Expr::Force(cell) => {
                let cell = self.pointer(cell);
                self.force(cell)
            }
            _ => unreachable!("not in normal form: {}", self.module.declarations.show_expr(operation)),
        };
        self.call_unknown(value, &args, is_tail)
    }

    /// What the library inlines into a user's function stays on the user's line that called it.
    fn locate(&mut self, span: Span) {
        let is_foreign = self.owner.role == Role::Kernel
            && span.file != self.owner.span.file
            && span.file.starts_with("library/");
        if span.is_known() && !is_foreign {
            self.code.span = span;
        }
    }

    pub(super) fn literal(&mut self, literal: &Literal) -> Value {
        match literal {
            Literal::Int(n) => Rep::Int.holding(word(*n)),
            Literal::Char(code) => Rep::Char.holding(word((*code).into())),
            Literal::Double(bits) => Rep::Double.holding(Operand::Double(*bits)),
            Literal::Float(bits) => Rep::Float.holding(Operand::Float(*bits)),
            Literal::Integer(n) => Rep::Pointer.holding(self.integer(n)),
            Literal::String(codes) => Rep::Pointer.holding(self.string(codes)),
        }
    }

    /// The address and the length of UTF-8 text.
    pub(super) fn text(&mut self, text: &str) -> Vec<Operand> {
        let packed =
            |bytes: &[u8]| word(bytes.iter().rfold(0, |packed, byte| packed << 8 | i64::from(*byte)));
        let address = self.object("text", text.as_bytes().chunks(8).map(packed).collect(), 0, Kind::Plain);
        vec![address, word(text.len() as i64)]
    }

    /// Ends the block by stopping the program. With no message, the block is unreachable.
    pub fn stop(&mut self, service: Service, message: &str) {
        self.code.mark_cold();
        if !message.is_empty() {
            let text = self.text(message);
            self.code.service(service, text);
        }
        self.code.exit(Exit::Unreachable);
    }
}
