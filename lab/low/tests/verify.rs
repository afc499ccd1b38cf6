//! The verifier and the printer, on one valid function and on edits that break it.

use dictlab_low::*;

fn value(index: u32) -> Operand {
    Operand::Value(ValueId(index))
}

fn build_block(params: &[u32], instructions: Vec<(u32, Op)>, exit: Exit) -> Block {
    let build = |(result, op)| Instruction { results: vec![ValueId(result)], op, origin: Origin::default() };
    let params = params.iter().copied().map(ValueId).collect();
    Block { params, instructions: instructions.into_iter().map(build).collect(), exit, cold: false }
}

/// `next n = if n /= 0 then n + 1 else 0`.
fn build_program() -> Program {
    let increment = (1, Op::Binary(Binary::Add, value(0), Operand::Word(1)));
    let function = Function {
        symbol: "next".into(),
        source_name: "next".into(),
        types: Vec::new(),
        span: Span::default(),
        role: Role::Kernel,
        inlining: Inlining::Free,
        results: vec![Ty::Word],
        values: vec![Ty::Word; 3],
        blocks: vec![
            build_block(&[0], vec![], Exit::Branch(value(0), BlockId(1), BlockId(2))),
            build_block(&[], vec![increment], Exit::Jump(BlockId(3), vec![value(1)])),
            build_block(&[], vec![], Exit::Jump(BlockId(3), vec![Operand::Word(0)])),
            build_block(&[2], vec![], Exit::Return(vec![value(2)])),
        ],
    };
    Program { functions: vec![function], kernel: Some(FunctionId(0)), root_words: 1, ..Program::default() }
}

#[track_caller]
fn assert_rejected(expected: &str, edit: impl FnOnce(&mut Program)) {
    let mut program = build_program();
    edit(&mut program);
    let message = verify_program(&program).unwrap_err();
    assert!(message.contains(expected), "{message}");
}

#[track_caller]
fn assert_op_rejected(expected: &str, op: Op) {
    assert_rejected(expected, |program| program.functions[0].blocks[1].instructions[0].op = op);
}

#[track_caller]
fn assert_exit_rejected(expected: &str, block_index: usize, exit: Exit) {
    assert_rejected(expected, |program| program.functions[0].blocks[block_index].exit = exit);
}

fn call_next(args: &[Operand]) -> Call {
    Call { callee: Operand::Function(FunctionId(0)), args: args.to_vec() }
}

#[test]
fn accepts_a_valid_program_and_ignores_uses_in_unreachable_blocks() {
    let mut program = build_program();
    assert_eq!(verify_program(&program), Ok(()));
    program.functions[0].blocks.push(build_block(&[], vec![], Exit::Return(vec![value(1)])));
    assert_eq!(verify_program(&program), Ok(()));
}

#[test]
fn rejects_a_use_that_its_definition_does_not_dominate() {
    assert_exit_rejected("b3 uses v1", 3, Exit::Return(vec![value(1)]));
    assert_exit_rejected("b2 uses v1", 2, Exit::Return(vec![value(1)]));
    assert_op_rejected("b1 uses v1", Op::Load(value(1), 0));
}

#[test]
fn rejects_duplicate_definitions() {
    assert_rejected("v1 is defined twice", |program| {
        program.functions[0].blocks[3].params = vec![ValueId(1)]
    });
    assert_rejected("next is defined twice", |program| program.functions.push(program.functions[0].clone()));
}

#[test]
fn rejects_ids_out_of_range() {
    assert_op_rejected("ValueId(9)) does not exist", Op::Load(value(9), 0));
    assert_op_rejected("DataId(0), 0) does not exist", Op::Load(Operand::Data(DataId(0), 0), 0));
    assert_exit_rejected("b9 does not exist", 2, Exit::Jump(BlockId(9), vec![]));
    assert_rejected("FunctionId(1)) does not exist", |program| program.print = Some(FunctionId(1)));
    assert_rejected("no blocks", |program| program.functions[0].blocks.clear());
    assert_rejected("in table: Value", |program| {
        program.data.push(Data { symbol: "table".into(), role: Role::Kernel, words: vec![value(0)] })
    });
}

#[test]
fn rejects_bad_control_flow() {
    assert_exit_rejected("entry block", 2, Exit::Jump(BlockId(0), vec![value(0)]));
    assert_exit_rejected("arguments of b3", 2, Exit::Jump(BlockId(3), vec![Operand::Double(0)]));
    assert_exit_rejected("arguments of b3", 0, Exit::Branch(value(0), BlockId(1), BlockId(3)));
    assert_exit_rejected(
        "condition is a double",
        0,
        Exit::Branch(Operand::Double(0), BlockId(1), BlockId(2)),
    );
    let cases = vec![(1, BlockId(1)), (1, BlockId(2))];
    assert_exit_rejected("two cases for 1", 0, Exit::Switch { value: value(0), cases, default: BlockId(2) });
    assert_exit_rejected("returned values", 3, Exit::Return(vec![]));
}

#[test]
fn rejects_ill_typed_operations() {
    assert_op_rejected("cannot take [Word, Double]", Op::Binary(Binary::Add, value(0), Operand::Double(0)));
    assert_op_rejected("`sqrt v0` cannot", Op::Unary(Unary::Sqrt, value(0)));
    assert_op_rejected("`allocate []` cannot", Op::Allocate { fields: vec![], tag: 0 });
    assert_op_rejected("tag 8", Op::Allocate { fields: vec![value(0)], tag: 8 });
    assert_op_rejected("offset 8 is not one of the 1 words", Op::Load(Operand::Roots, 8));
}

#[test]
fn rejects_calls_with_the_wrong_signature() {
    assert_op_rejected("arguments of next", Op::Call(call_next(&[])));
    assert_exit_rejected(
        "arguments of next",
        2,
        Exit::TailCall(call_next(&[value(0); 2]), Origin::default()),
    );
    assert_op_rejected("arguments of IntegerAdd", Op::Service(Service::IntegerAdd, vec![value(0)]));
    assert_op_rejected("results of IntegerToDouble", Op::Service(Service::IntegerToDouble, vec![value(0)]));
    assert_rejected("in an entry point", |program| program.main = Some(FunctionId(0)));
}

#[test]
fn a_listing_gives_each_line_its_origin() {
    let mut program = build_program();
    let origin =
        Origin { span: Span { file: "a ; b.hs".into(), line: 4, ..Span::default() }, kind: Kind::MethodCall };
    program.functions[0].blocks[2].exit = Exit::TailCall(call_next(&[value(0)]), origin);
    let lines = program.list_function(FunctionId(0));
    let marked: Vec<&Line> = lines.iter().filter(|line| line.origin != Origin::default()).collect();
    assert_eq!((lines.len(), marked.len(), marked[0].origin), (9, 1, origin));
    assert!(marked[0].text.starts_with("  tail call next(v0) ") && marked[0].text.ends_with("a ; b.hs:4"));
}
