//! Writes Low by hand, and runs it.

use std::process::Command;

use dictlab_llvm::{Settings, compile};
use dictlab_low::*;
use dictlab_runtime::{Config, Output};

pub use Operand::Word;

/// Adds instructions to one function, at the end of its current block.
pub struct Body<'a> {
    pub function: &'a mut Function,
    pub origin: Origin,
    block: usize,
}

/// Declares a function. Its parameters are the first values.
pub fn declare(program: &mut Program, symbol: &str, params: &[Ty], results: &[Ty]) -> FunctionId {
    let entry = (0..params.len() as u32).map(ValueId).collect();
    program.functions.push(Function {
        symbol: symbol.to_owned(),
        source_name: symbol.into(),
        types: Vec::new(),
        span: Span::default(),
        role: Role::Kernel,
        inlining: Inlining::Free,
        results: results.to_vec(),
        values: params.to_vec(),
        blocks: vec![Block { params: entry, instructions: Vec::new(), exit: Exit::Unreachable, cold: false }],
    });
    FunctionId(program.functions.len() as u32 - 1)
}

/// Declares a function from that many words to a word.
pub fn words(program: &mut Program, symbol: &str, arity: usize) -> FunctionId {
    declare(program, symbol, &vec![Ty::Word; arity], &[Ty::Word])
}

pub fn define(program: &mut Program, id: FunctionId, body: impl FnOnce(&mut Body, &[Operand])) {
    let function = &mut program.functions[id.index()];
    let params: Vec<_> = function.blocks[0].params.iter().copied().map(Operand::Value).collect();
    body(&mut Body { function, origin: Origin::default(), block: 0 }, &params);
}

/// Defines the kernel, with a `print` that writes the result's 64 bits as 0s and 1s.
pub fn kernel(program: &mut Program, body: impl FnOnce(&mut Body, Operand)) {
    let (kernel, print) = (words(program, "kernel", 1), declare(program, "print", &[Ty::Word], &[]));
    (program.kernel, program.print) = (Some(kernel), Some(print));
    define(program, kernel, |b, args| body(b, args[0]));
    define(program, print, |b, args| {
        b.function.role = Role::Printing;
        b.count(Word(64), [args[0]], |b, _, [bits]| {
            let top = b.binary(Binary::UnsignedShiftRight, bits, Word(63));
            let digit = b.binary(Binary::Add, top, Word('0' as i64));
            b.emit(Op::Service(Service::PutChar, vec![digit]), &[]);
            [b.binary(Binary::Add, bits, bits)]
        });
        b.give(&[]);
    });
}

pub fn call(callee: FunctionId, args: &[Operand]) -> Call {
    Call { callee: Operand::Function(callee), args: args.to_vec() }
}

impl Body<'_> {
    fn fresh(&mut self, ty: Ty) -> ValueId {
        self.function.values.push(ty);
        ValueId(self.function.values.len() as u32 - 1)
    }

    fn new_block(&mut self, params: Vec<ValueId>) -> BlockId {
        self.function.blocks.push(Block {
            params,
            instructions: Vec::new(),
            exit: Exit::Unreachable,
            cold: false,
        });
        BlockId(self.function.blocks.len() as u32 - 1)
    }

    pub fn emit(&mut self, op: Op, types: &[Ty]) -> Vec<Operand> {
        let results: Vec<_> = types.iter().map(|&ty| self.fresh(ty)).collect();
        let instruction = Instruction { results: results.clone(), op, origin: self.origin };
        self.function.blocks[self.block].instructions.push(instruction);
        results.into_iter().map(Operand::Value).collect()
    }

    pub fn word(&mut self, op: Op) -> Operand {
        self.emit(op, &[Ty::Word])[0]
    }

    pub fn binary(&mut self, op: Binary, a: Operand, b: Operand) -> Operand {
        self.word(Op::Binary(op, a, b))
    }

    pub fn call(&mut self, callee: FunctionId, args: &[Operand]) -> Operand {
        self.word(Op::Call(call(callee, args)))
    }

    /// An object with the tag 1.
    pub fn allocate(&mut self, fields: &[Operand]) -> Operand {
        self.word(Op::Allocate { fields: fields.to_vec(), tag: 1 })
    }

    pub fn field(&mut self, object: Operand, index: i32) -> Operand {
        self.word(Op::Load(object, 8 * index - 1))
    }

    pub fn exit(&mut self, exit: Exit) {
        self.function.blocks[self.block].exit = exit;
    }

    pub fn give(&mut self, results: &[Operand]) {
        self.exit(Exit::Return(results.to_vec()));
    }

    pub fn tail_call(&mut self, call: Call) {
        self.exit(Exit::TailCall(call, self.origin));
    }

    /// `zero` must end its block. Code goes on where the word is not zero.
    pub fn if_zero(&mut self, word: Operand, zero: impl FnOnce(&mut Self)) {
        let (rest, when_zero) = (self.new_block(Vec::new()), self.new_block(Vec::new()));
        self.exit(Exit::Branch(word, rest, when_zero));
        self.block = when_zero.index();
        zero(self);
        self.block = rest.index();
    }

    /// Applies `step` to the state for each number from `times` down to 1.
    pub fn count<const N: usize>(
        &mut self,
        times: Operand,
        initial: [Operand; N],
        step: impl FnOnce(&mut Self, Operand, [Operand; N]) -> [Operand; N],
    ) -> [Operand; N] {
        let params: Vec<_> = (0..=N).map(|_| self.fresh(Ty::Word)).collect();
        let (index, state) = (Operand::Value(params[N]), std::array::from_fn(|i| Operand::Value(params[i])));
        let (head, done) = (self.new_block(params), self.new_block(Vec::new()));
        self.exit(Exit::Jump(head, [&initial[..], &[times]].concat()));
        self.block = head.index();
        self.if_zero(index, |b| b.exit(Exit::Jump(done, Vec::new())));
        let next = step(self, index, state);
        let fewer = self.binary(Binary::Sub, index, Word(1));
        self.exit(Exit::Jump(head, [&next[..], &[fewer]].concat()));
        self.block = done.index();
        state
    }
}

pub fn load(program: &Program, settings: &Settings, config: Config) -> dictlab_runtime::Program {
    let folder = tempfile::tempdir().unwrap();
    let (object, library) = (folder.path().join("program.o"), folder.path().join("program.so"));
    std::fs::write(&object, compile(program, settings).unwrap().object).unwrap();
    assert!(
        Command::new("ld").arg("-shared").arg(&object).arg("-o").arg(&library).status().unwrap().success()
    );
    dictlab_runtime::Program::load(&library, Config { output: Output::Capture, ..config }).unwrap()
}

pub fn result(loaded: &mut dictlab_runtime::Program, size: i64) -> i64 {
    loaded.run_kernel(size, 1);
    loaded.print_result();
    u64::from_str_radix(&loaded.take_output(), 2).unwrap() as i64
}
