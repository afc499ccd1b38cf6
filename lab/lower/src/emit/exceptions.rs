//! Lowers the primitives of exceptions: see Note [Exceptions].
//!
//! In a program without `Try` every function here emits nothing.

use super::Body;
use super::builder::{WORD, word};
use super::representation::{Rep, Value};
use super::signatures::Signature;
use dictlab_core::{Expr, Prim};
use dictlab_low::*;

impl Body<'_, '_> {
    /// The root that holds the innermost thunk under evaluation, if the program catches exceptions.
    fn get_thunk_list(&mut self) -> Option<usize> {
        if self.module.thunk_list.is_none() {
            let is_try = |node: &Expr| matches!(node, Expr::Prim { prim: Prim::Try, .. });
            let catches = self.module.program.definitions.values().any(|each| each.body.contains(&is_try));
            self.module.thunk_list = Some(catches.then(|| self.module.reserve_roots(1)));
        }
        self.module.thunk_list.flatten()
    }

    fn get_root_address(&mut self, root: usize) -> Operand {
        self.code.binary(Binary::Add, Operand::Roots, word(root as i64 * i64::from(WORD)))
    }

    /// The link needs no barrier, because a frame keeps each thunk in the list alive.
    pub(super) fn link_thunk(&mut self, thunk: Operand) {
        let Some(list) = self.get_thunk_list() else { return };
        let outer = self.code.load(Operand::Roots, list);
        self.code.store(thunk, 0, 1, outer);
        self.code.store(Operand::Roots, 0, list, thunk);
    }

    /// The two roots of a constant are linked as the two words of a thunk are.
    pub(super) fn link_constant(&mut self, root: usize) {
        if self.get_thunk_list().is_some() {
            let address = self.get_root_address(root);
            self.link_thunk(address);
        }
    }

    /// The link is the word at `index` of `object`.
    pub(super) fn unlink_thunk(&mut self, object: Operand, index: usize) {
        let Some(list) = self.get_thunk_list() else { return };
        let outer = self.code.load(object, index);
        self.code.store(Operand::Roots, 0, list, outer);
    }

    /// Continues if a constant's `state` is `running`. Any other is the code that `FailThunks` stored.
    pub(super) fn raise_again_if_failed(&mut self, root: usize, state: Operand, running: Operand) {
        if self.get_thunk_list().is_some() {
            let has_failed = self.code.binary(Binary::Xor, state, running);
            let is_running = self.code.branch(has_failed);
            let args = vec![self.get_root_address(root)];
            self.code.value(Op::Call(Call { callee: state, args }), Ty::Word, Kind::Plain);
            self.code.exit(Exit::Unreachable);
            self.code.current = is_running;
        }
    }

    /// Ends the function by returning `closure ()`.
    fn return_application_to_unit(&mut self, closure: Value) {
        let result = self.call_unknown(closure, &[Rep::Pointer.holding(word(0))], false)[0];
        let result = self.convert(result, Rep::Generic);
        self.code.exit(Exit::Return(vec![result]));
    }

    /// The value of `prim`, if it is one that needs more than a call of its service.
    pub(super) fn exception_primitive(&mut self, prim: Prim, args: &[Operand]) -> Option<Operand> {
        let signature = Signature::of_words(1);
        Some(match prim {
            Prim::Unwind if self.get_thunk_list().is_none() => word(0),
            Prim::Try => {
                let run = self.module.helper("run an action", &signature, |body, params| {
                    body.return_application_to_unit(Rep::Pointer.holding(params[0].operand));
                });
                let list = self.get_thunk_list()?;
                let list = self.get_root_address(list);
                self.code.service(Service::Try, vec![Operand::Function(run), args[0], list])
            }
            Prim::FailThunks => {
                let code = self.module.helper("raise again", &signature, |body, params| {
                    let closure = body.code.load(params[0].operand, 1);
                    body.return_application_to_unit(Rep::Pointer.holding(closure));
                });
                self.code.service(Service::FailThunks, vec![Operand::Function(code), args[0]])
            }
            _ => return None,
        })
    }
}
