//! Values that are computed on first use: once-cells, and top-level constants.
//!
//! A cell is a marked pointer (see `CELL_MARK`) to its code and what that needs, and afterwards to 0
//! and the value. A constant has a state and a value among the roots, unless it turns out to be static data.

use super::builder::{Builder, is_constant, word};
use super::representation::{Rep, Value};
use super::signatures::Signature;
use super::{Body, Purpose};
use dictlab_abi::{ADDRESS_BITS, CELL_MARK, CONSTANT_EVALUATED, CONSTANT_RUNNING};
use dictlab_core::{Binder, Expr, known};
use dictlab_low::*;

#[derive(Clone, Copy)]
pub enum Constant {
    Static(Operand),
    /// The index of its two roots.
    Computed(usize),
}

const RUNNING: i64 = CONSTANT_RUNNING as i64;
const DONE: i64 = CONSTANT_EVALUATED as i64;

const MARK: Operand = Operand::Word(CELL_MARK as i64);

fn is_unmarked(code: &mut Builder, cell: Operand) -> Operand {
    let top = code.binary(Binary::UnsignedShiftRight, cell, word(ADDRESS_BITS.into()));
    code.binary(Binary::Xor, top, word((CELL_MARK >> ADDRESS_BITS) as i64))
}

pub fn has_run(code: &mut Builder, cell: Operand) -> Operand {
    let (done, answer) = code.block_with(&[Ty::Word]);
    let is_value = is_unmarked(code, cell);
    let marked = code.branch(is_value);
    code.jump(done, vec![word(1)]);
    code.current = marked;
    let address = code.binary(Binary::Xor, cell, MARK);
    let work = code.load(address, 0);
    let has_none = code.binary(Binary::Eq, work, word(0));
    code.jump(done, vec![has_none]);
    code.current = done;
    answer[0]
}

impl Body<'_, '_> {
    /// The cell for `delay result`, if there is nothing left to compute: almost always the value itself.
    pub(super) fn evaluated_cell(&mut self, cell: &Binder, result: &Expr) -> Option<Operand> {
        let is_ready = match result {
            Expr::Var(var) => *var != cell.var,
            Expr::Global(name) => self.module.program.definitions[name].body.arity() > 0,
            Expr::Con { fields, .. } => fields.is_empty(),
            _ => matches!(result, Expr::Literal(_)),
        };
        let value = is_ready.then(|| self.atom(result))?;
        let is_boxed = self.needs_box(value.rep);
        let value = self.convert(value, Rep::Generic);
        let declarations = self.module.declarations;
        let ty = declarations.unfold_erased(&cell.ty.args_of(known::CELL)?[0]);
        let is_pointer = ty
            .as_con()
            .is_some_and(|(name, _)| name == known::FUNCTION || !declarations.constructors(name).is_empty());
        let looks_marked = |bits: i64| bits as u64 >> ADDRESS_BITS == CELL_MARK >> ADDRESS_BITS;
        if is_boxed
            || is_pointer
            || (is_constant(value) && !matches!(value, Operand::Word(bits) if looks_marked(bits)))
        {
            return Some(value);
        }
        // A number that happens to carry the mark goes into a cell that has run.
        let wrap = self.module.helper("wrap in a cell", &Signature::of_words(1), |body, params| {
            let cell = body.code.allocate(vec![word(0), params[0].operand], 0, Kind::Plain);
            let cell = body.marked(cell);
            body.code.exit(Exit::Return(vec![cell]));
        });
        let plain = |code: &mut Builder, slow| {
            let is_plain = is_unmarked(code, value);
            code.require(is_plain, slow);
            value
        };
        let wrapped = Op::Call(Call { callee: Operand::Function(wrap), args: vec![value] });
        Some(self.code.fast_or_slow(Ty::Word, plain, |code| code.value(wrapped, Ty::Word, Kind::Plain)))
    }

    pub(super) fn cell(&mut self, code: FunctionId, mut words: Vec<Operand>) -> Operand {
        words.insert(0, Operand::Function(code));
        words.resize(words.len().max(2), word(0));
        let cell = self.code.allocate(words, 0, Kind::Cell);
        self.marked(cell)
    }

    pub(super) fn marked(&mut self, address: Operand) -> Operand {
        self.code.binary(Binary::Or, address, MARK)
    }

    pub(super) fn cell_address(&mut self, cell: Operand) -> Operand {
        self.code.binary(Binary::Xor, cell, MARK)
    }

    /// The body of a cell's code, once it has loaded the `stored` variables.
    pub(super) fn run_cell(&mut self, name: Name, cell: Operand, stored: usize, work: &Expr) {
        if stored == 1 {
            self.register_if_selector(work);
        }
        self.begin_thunk(name, cell);
        // Otherwise the thunk would keep alive whatever its work has finished with.
        (1..=stored).for_each(|index| self.code.store(cell, 0, index, word(0)));
        self.finish_thunk(cell, |body| body.evaluate(work, vec![Rep::Generic])[0]);
    }

    /// Replaces the thunk's code, so that forcing it again reports a cycle.
    pub(super) fn begin_thunk(&mut self, name: Name, thunk: Operand) {
        let cycle = self.module.helper(&format!("cycle in {name}"), &Signature::of_words(1), |body, _| {
            body.stop(Service::Cycle, &name)
        });
        self.code.store(thunk, 0, 0, Operand::Function(cycle));
    }

    /// Computes the thunk's value, stores it and returns it.
    pub(super) fn finish_thunk(&mut self, thunk: Operand, compute: impl FnOnce(&mut Self) -> Value) {
        self.link_thunk(thunk);
        let result = compute(self);
        let result = self.convert(result, Rep::Generic);
        self.unlink_thunk(thunk, 1);
        self.code.update(thunk, 0, 1, result);
        self.code.store(thunk, 0, 0, word(0));
        self.code.exit(Exit::Return(vec![result]));
    }

    pub(super) fn force(&mut self, cell: Operand) -> Value {
        let (done, value) = self.code.block_with(&[Ty::Word]);
        let is_value = is_unmarked(&mut self.code, cell);
        let marked = self.code.branch(is_value);
        self.code.jump(done, vec![cell]);
        self.code.current = marked;
        let address = self.cell_address(cell);
        let code = self.code.load(address, 0);
        let has_run = self.code.branch(code);
        let computed =
            self.code.value(Op::Call(Call { callee: code, args: vec![address] }), Ty::Word, Kind::Plain);
        self.code.jump(done, vec![computed]);
        self.code.current = has_run;
        let stored = self.code.load(address, 1);
        self.code.jump(done, vec![stored]);
        self.code.current = done;
        Rep::Generic.holding(value[0])
    }

    pub(super) fn constant(&mut self, name: Name, rep: Rep) -> Value {
        let root = match self.classify_constant(name) {
            Constant::Static(operand) => return rep.holding(operand),
            Constant::Computed(root) => root,
        };
        let (signature, owner) = (self.module.signatures.global(name), self.module.owner(name));
        let initialiser = self.module.function(
            Purpose::Initialiser(name),
            &format!("{name}$once"),
            &owner,
            &signature,
            |body, _| {
                body.module.low.constants.push((body.id, root));
                let state = body.code.load(Operand::Roots, root);
                let first_use = body.code.branch(state);
                body.raise_again_if_failed(root, state, word(RUNNING));
                body.stop(Service::Cycle, &owner.lineage.source);
                body.code.current = first_use;
                body.code.store(Operand::Roots, 0, root, word(RUNNING));
                body.link_constant(root);
                let compute = Operand::Function(body.module.global(name));
                let value = body.call(compute, &signature, &[], Kind::Plain, false)[0].operand;
                body.unlink_thunk(Operand::Roots, root + 1);
                body.code.store(Operand::Roots, 0, root + 1, value);
                body.code.store(Operand::Roots, 0, root, word(DONE));
                body.code.exit(Exit::Return(vec![value]));
            },
        );
        self.module.low.functions[initialiser.index()].inlining = Inlining::Never;
        let state = self.code.load(Operand::Roots, root);
        let is_done = self.code.binary(Binary::Eq, state, word(DONE));
        let read = |builder: &mut Builder, slow| {
            builder.require(is_done, slow);
            builder.field(Operand::Roots, 0, root + 1, rep.ty(), Kind::Plain)
        };
        let run = Op::Call(Call { callee: Operand::Function(initialiser), args: Vec::new() });
        rep.holding(
            self.code.fast_or_slow(rep.ty(), read, |builder| builder.value(run, rep.ty(), Kind::Plain)),
        )
    }

    /// Lowers the constant's code, to see whether that is no code at all.
    fn classify_constant(&mut self, name: Name) -> Constant {
        if let Some(constant) = self.module.constants.get(&name) {
            return *constant;
        }
        // It counts as computed meanwhile, for the uses that its own code makes of it.
        let computed = Constant::Computed(self.module.reserve_roots(2));
        self.module.constants.insert(name, computed);
        self.module.define_global(name);
        let id = self.module.global(name);
        let constant = match &self.module.low.functions[id.index()].blocks[..] {
            [Block { instructions, exit: Exit::Return(results), .. }]
                if instructions.is_empty() && is_constant(results[0]) =>
            {
                Constant::Static(results[0])
            }
            _ => computed,
        };
        self.module.constants.insert(name, constant);
        constant
    }
}
