//! Calls of known and unknown functions.
//!
//! A known function is called directly, with native arguments. A closure is a pointer, plus its arity,
//! to its code and what it captured. It takes generic words and then itself; a caller that has another
//! number of arguments goes to `apply` instead, which is the eval/apply convention.

use super::builder::word;
use super::constructors::TAG_MASK;
use super::expressions::Target;
use super::representation::{Rep, Value, types};
use super::signatures::Signature;
use super::{Body, Module, Owner, Purpose};
use dictlab_core::Var;
use dictlab_low::*;

/// The largest arity that fits a pointer's tag. A wider function is called in stages.
pub const WIDEST_CLOSURE: usize = 6;

impl Body<'_, '_> {
    /// Calls with exactly the arguments that the signature has. A tail call gives no results.
    pub fn call(
        &mut self,
        callee: Operand,
        signature: &Signature,
        args: &[Value],
        kind: Kind,
        is_tail: bool,
    ) -> Vec<Value> {
        let call = Call { callee, args: self.convert_all(args, &signature.params) };
        let is_alike = |(a, b): (&Rep, &Rep)| self.module.layout.is_held_alike(*a, *b);
        if is_tail
            && signature.results.len() == self.results.len()
            && signature.results.iter().zip(&self.results).all(is_alike)
        {
            self.tail_call(call, kind);
            return Vec::new();
        }
        let results = self.call_for_all(call, &types(&signature.results), kind);
        self.receive(&signature.results, results)
    }

    /// Calls with the first `arity` arguments, and passes any others to the result.
    pub(super) fn call_in_stages(
        &mut self,
        arity: usize,
        mut args: Vec<Value>,
        is_tail: bool,
        first: impl FnOnce(&mut Self, Vec<Value>, bool) -> Vec<Value>,
    ) -> Vec<Value> {
        let rest = args.split_off(arity);
        let results = first(self, args, is_tail && rest.is_empty());
        if rest.is_empty() { results } else { self.call_unknown(results[0], &rest, is_tail) }
    }

    pub fn call_global(&mut self, name: Name, args: Vec<Value>, is_tail: bool) -> Vec<Value> {
        let signature = self.module.signatures.global(name);
        if signature.params.is_empty() {
            let constant = self.constant(name, signature.results[0]);
            return self.call_unknown(constant, &args, is_tail);
        }
        let function = self.module.global(name);
        if args.len() < signature.params.len() {
            return vec![self.partial(name, &args)];
        }
        self.call_in_stages(signature.params.len(), args, is_tail, |this, args, is_tail| {
            this.call(Operand::Function(function), &signature, &args, Kind::Plain, is_tail)
        })
    }

    pub(super) fn call_local(&mut self, var: Var, args: Vec<Value>, is_tail: bool) -> Vec<Value> {
        let closure = *self.variables.get(&var).unwrap_or_else(|| panic!("{} is not in scope", var.name));
        let Some(&(code, arity)) = self.known.get(&var).filter(|(_, arity)| args.len() >= *arity) else {
            return self.call_unknown(closure, &args, is_tail);
        };
        self.call_in_stages(arity, args, is_tail, |this, mut args, is_tail| {
            args.push(closure);
            this.call(
                Operand::Function(code),
                &this.module.signatures.closure(arity),
                &args,
                Kind::Plain,
                is_tail,
            )
        })
    }

    /// With no arguments, gives the value itself.
    pub(super) fn call_unknown(&mut self, closure: Value, args: &[Value], is_tail: bool) -> Vec<Value> {
        if args.is_empty() {
            return vec![closure];
        }
        let closure = Rep::Pointer.holding(self.convert(closure, Rep::Pointer));
        let given = args.len().min(WIDEST_CLOSURE);
        self.call_in_stages(given, args.to_vec(), is_tail, |this, mut args, is_tail| {
            let apply = Operand::Function(this.module.apply(given));
            let (arity, code) = this.open_closure(closure.operand);
            let is_exact = this.code.binary(Binary::Eq, arity, word(given as i64));
            let code = this.code.select(is_exact, code, apply);
            args.push(closure);
            this.call(code, &this.module.signatures.closure(given), &args, Kind::ClosureCall, is_tail)
        })
    }

    /// A closure's arity and code.
    fn open_closure(&mut self, closure: Operand) -> (Operand, Operand) {
        let address = self.code.binary(Binary::And, closure, word(!TAG_MASK));
        (self.code.binary(Binary::And, closure, word(TAG_MASK)), self.code.load(address, 0))
    }

    pub(super) fn closure(&mut self, code: FunctionId, arity: usize, captured: &[Operand]) -> Operand {
        self.module.largest_arity = self.module.largest_arity.max(arity);
        self.object("closure", [&[Operand::Function(code)], captured].concat(), arity as u8, Kind::Allocation)
    }

    /// What a closure of this arity captured.
    pub(super) fn captured(&mut self, closure: Operand, arity: usize, reps: &[Rep]) -> Vec<Value> {
        let load = |(index, rep): (usize, &Rep)| {
            rep.holding(self.code.field(closure, arity as u8, index + 1, rep.ty(), Kind::Plain))
        };
        reps.iter().enumerate().map(load).collect()
    }

    /// A top-level function as a value, with any first arguments that it has been given.
    fn partial(&mut self, name: Name, given: &[Value]) -> Value {
        let (function, signature) = (self.module.global(name), self.module.signatures.global(name));
        let arity = (signature.params.len() - given.len()).min(WIDEST_CLOSURE);
        let held: &[Rep] =
            &signature.params[..given.len()].iter().map(|rep| rep.at_rest()).collect::<Vec<_>>();
        let (purpose, owner) = (Purpose::Partial(function, given.len()), self.module.owner(name));
        let code = self.module.function(
            purpose,
            &format!("{name}$entry"),
            &owner,
            &self.module.signatures.closure(arity),
            |body, mut params| {
                let closure = params.remove(arity).operand;
                let args = [body.captured(closure, arity, held), params].concat();
                let results = body.call_global(name, args, true);
                body.deliver(&results, &Target::Return);
            },
        );
        let captured = self.convert_all(given, held);
        Rep::Pointer.holding(self.closure(code, arity, &captured))
    }
}

impl Module<'_> {
    /// It is defined last, when every arity that it may meet is known.
    fn apply(&mut self, given: usize) -> FunctionId {
        let id = self.functions.get(&Purpose::Apply(given)).copied();
        let id =
            id.unwrap_or_else(|| self.declare(&format!("apply {given}"), &Owner::runtime(), Inlining::Never));
        self.functions.insert(Purpose::Apply(given), id);
        id
    }

    pub(super) fn define_applications(&mut self) {
        // Each may call the ones for fewer arguments.
        for given in (1..=WIDEST_CLOSURE).rev() {
            if let Some(id) = self.functions.get(&Purpose::Apply(given)).copied() {
                self.define(id, &self.signatures.closure(given), |body, params| body.mismatched_call(params));
            }
        }
    }
}

impl Body<'_, '_> {
    fn mismatched_call(&mut self, mut args: Vec<Value>) {
        let given = args.len() - 1;
        let closure = args.remove(given);
        let (tag, code) = self.open_closure(closure.operand);
        let arities = (1..=self.module.largest_arity).filter(|arity| *arity != given);
        let cases: Vec<(i64, BlockId)> = arities.map(|arity| (arity as i64, self.code.block())).collect();
        let default = self.code.block();
        self.code.exit(Exit::Switch { value: tag, cases: cases.clone(), default });
        for (arity, block) in cases.into_iter().map(|(arity, block)| (arity as usize, block)) {
            self.code.current = block;
            let results = if arity < given {
                self.call_in_stages(arity, args.clone(), true, |this, args, _| {
                    this.call(
                        code,
                        &this.module.signatures.closure(arity),
                        &[&args[..], &[closure]].concat(),
                        Kind::Plain,
                        false,
                    )
                })
            } else {
                let waiting = self.applied(given, arity - given);
                let held =
                    self.convert_all(&[&args[..], &[closure]].concat(), &vec![Rep::Generic; given + 1]);
                vec![Rep::Pointer.holding(self.closure(waiting, arity - given, &held))]
            };
            self.deliver(&results, &Target::Return);
        }
    }

    /// The code of a closure that holds some arguments and an unknown function, which wants more.
    fn applied(&mut self, held: usize, lacking: usize) -> FunctionId {
        let symbol = format!("applied {held} of {}", held + lacking);
        self.module.function(
            Purpose::Applied(held, lacking),
            &symbol,
            &Owner::runtime(),
            &self.module.signatures.closure(lacking),
            |body, mut params| {
                let own = params.remove(lacking).operand;
                let mut args = body.captured(own, lacking, &vec![Rep::Generic; held + 1]);
                args.splice(held..held, params);
                let code = body.code.field(
                    args[held + lacking].operand,
                    (held + lacking) as u8,
                    0,
                    Ty::Word,
                    Kind::Plain,
                );
                body.call(code, &body.module.signatures.closure(held + lacking), &args, Kind::Plain, true);
            },
        )
    }
}
