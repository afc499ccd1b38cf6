//! Makes a loop of a function's calls to itself, in tail position or under constructors.
//!
//! ```text
//! map f (x : xs) = f x : map f xs      ==>   make the cell with a hole for its tail, put it in the
//!                                            last hole, and go round again
//! ```

use super::Body;
use super::builder::{offset, word};
use super::expressions::Target;
use super::representation::{Rep, Value, types};
use dictlab_core::{Expr, Var, values};
use dictlab_low::*;

pub const HOLE: Operand = Operand::Word(dictlab_abi::HOLE as i64);

pub struct Recursion {
    name: Name,
    params: Vec<Rep>,
    start: BlockId,
    /// The result so far and the address of its hole, both 0 until there is one.
    open: Option<(Operand, Operand)>,
    /// The address of the hole in the constructor that was made last.
    newest_hole: Operand,
}

/// The arguments of `let r = name args in rest`, if `rest` only builds constructors around one `r`.
fn call_under_constructors(name: Name, arity: usize, expr: &Expr) -> Option<(Var, Vec<&Expr>, &Expr)> {
    let Expr::Let { binders, value, body } = expr else { return None };
    let (callee, args) = value.spine();
    if *callee != Expr::Global(name) || values(args).count() != arity || binders.len() != 1 {
        return None;
    }
    // Each constructor that holds the hole has to be held, once, by the next.
    let (mut holder, mut rest) = (binders[0].var, &**body);
    let mut earlier = Vec::new();
    loop {
        let (operation, next) = match rest {
            Expr::Let { binders, value, body } => (&**value, Some((binders.first()?.var, &**body))),
            last => (last, None),
        };
        let is_movable = matches!(operation, Expr::Con { .. })
            || matches!(operation, Expr::Prim { prim, .. } if prim.purity() != dictlab_core::Purity::Effect);
        let mut uses = 0;
        operation.each_child(|child| uses += usize::from(*child == Expr::Var(holder)));
        let holds = uses == 1 && matches!(operation, Expr::Con { .. });
        if !is_movable || (uses > 0 && !holds) || earlier.iter().any(|var| operation.mentions(*var)) {
            return None;
        }
        let Some((var, next)) = next else {
            return holds.then(|| (binders[0].var, values(args).collect(), &**body));
        };
        if holds {
            earlier.push(std::mem::replace(&mut holder, var));
        }
        rest = next;
    }
}

fn has_call_under_constructors(name: Name, arity: usize, expr: &Expr) -> bool {
    let recur = |expr| has_call_under_constructors(name, arity, expr);
    match expr {
        Expr::Let { body, .. } | Expr::Rec { body, .. } => {
            call_under_constructors(name, arity, expr).is_some() || recur(body)
        }
        Expr::Case { alts, .. } => alts.iter().any(|alt| recur(&alt.body)),
        Expr::Join { points, body } => recur(body) || points.iter().any(|point| recur(&point.body)),
        _ => false,
    }
}

impl Body<'_, '_> {
    /// Starts the loop, and gives its parameters in place of the function's.
    pub(super) fn begin_recursion(&mut self, name: Name, function: &Expr, params: Vec<Value>) -> Vec<Value> {
        let has_holes = !params.is_empty()
            && !matches!(self.results[..], [result] if result.is_transient())
            && has_call_under_constructors(name, params.len(), function.inner());
        let mut has_tail_call = false;
        function.inner().each_leaf(&mut |leaf| {
            has_tail_call |= !params.is_empty() && *leaf.spine().0 == Expr::Global(name)
        });
        if !has_holes && !has_tail_call {
            return params;
        }
        let reps: Vec<Rep> = params.iter().map(|param| param.rep).collect();
        let extra = if has_holes { 2 } else { 0 };
        let (start, looped) = self.code.block_with(&[types(&reps), vec![Ty::Word; extra]].concat());
        let first_args = self.convert_all(&params, &reps);
        self.code.jump(start, [first_args, vec![word(0); extra]].concat());
        self.code.current = start;
        let open = has_holes.then(|| (looped[reps.len()], looped[reps.len() + 1]));
        let params = self.receive(&reps, looped);
        self.recursion = Some(Recursion { name, params: reps, start, open, newest_hole: word(0) });
        params
    }

    /// Lowers `expr` if it is a call under constructors; says whether it was.
    pub(super) fn recur_under_constructor(&mut self, expr: &Expr) -> bool {
        let Some(Recursion { name, params, start, open: Some((first, hole)), .. }) = &self.recursion else {
            return false;
        };
        let Some((result, args, rest)) = call_under_constructors(*name, params.len(), expr) else {
            return false;
        };
        let (params, start, first, hole) = (params.clone(), *start, *first, *hole);
        let args = self.atoms(args);
        self.variables.insert(result, Rep::Pointer.holding(HOLE));
        let made = self.evaluate(rest, vec![Rep::Pointer])[0].operand;
        let mut args = self.convert_all(&args, &params);
        let newest_hole = self.recursion.as_ref().map_or(word(0), |recursion| recursion.newest_hole);
        let nothing_yet = self.code.branch(hole);
        self.code.store(hole, 0, 0, made);
        self.code.jump(start, [&args[..], &[first, newest_hole]].concat());
        self.code.current = nothing_yet;
        args.extend([made, newest_hole]);
        self.code.jump(start, args);
        true
    }

    pub(super) fn leave_hole(&mut self, object: Operand, tag: u8, index: usize) {
        let address = self.code.binary(Binary::Add, object, word(offset(tag, index).into()));
        self.recursion.iter_mut().for_each(|recursion| recursion.newest_hole = address);
    }

    fn open_result(&self) -> Option<(Operand, Operand)> {
        self.recursion.as_ref()?.open
    }

    /// Returns, by way of the hole if there is one.
    pub(super) fn finish(&mut self, results: Vec<Operand>) {
        if let Some((first, hole)) = self.open_result() {
            let nothing_yet = self.code.branch(hole);
            self.code.store(hole, 0, 0, results[0]);
            self.code.exit(Exit::Return(vec![first]));
            self.code.current = nothing_yet;
        }
        self.return_all(results);
    }

    /// Ends the block with a call whose results are held like this function's.
    pub(super) fn tail_call(&mut self, mut call: Call, kind: Kind) {
        if let Some(recursion) = self.recursion.as_ref().filter(|_| call.callee == Operand::Function(self.id))
        {
            call.args.extend(recursion.open.into_iter().flat_map(|(first, hole)| [first, hole]));
            return self.code.jump(recursion.start, call.args);
        }
        if let Some((_, hole)) = self.open_result() {
            let nothing_yet = self.code.branch(hole);
            let result = self.code.value(Op::Call(call.clone()), Ty::Word, kind);
            self.deliver(&[Rep::Pointer.holding(result)], &Target::Return);
            self.code.current = nothing_yet;
        }
        self.code.exit(Exit::TailCall(call, self.code.origin(kind)));
    }
}
