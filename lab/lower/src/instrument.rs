//! Makes a build count its calls, boxes and thunks, each place apart. It is never timed.

use dictlab_low::*;

fn is_counted(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, MethodCall | ClosureCall | DictionaryBuild | Box | CachedBox | Cell | CacheHit | CacheMiss)
}

pub fn instrument(program: &mut Program) {
    for (id, function) in (0..).zip(&mut program.functions) {
        let mut entry = Some(Origin { span: function.span, kind: Kind::Entry });
        for block in &mut function.blocks {
            let origins: Vec<Origin> = block.iter_origins().collect();
            // A block runs whole or stops the program, so its counts can all be taken at its start.
            for origin in origins.into_iter().filter(|origin| is_counted(origin.kind)).chain(entry.take()) {
                let offset = program.counters.len() as i32 * 8;
                program.counters.push(Counter { function: FunctionId(id), origin });
                let [before, after] = [0, 1].map(|next| ValueId(function.values.len() as u32 + next));
                function.values.extend([Ty::Word; 2]);
                let steps = [
                    (vec![before], Op::Load(Operand::Counters, offset)),
                    (vec![after], Op::Binary(Binary::Add, Operand::Value(before), Operand::Word(1))),
                    (vec![], Op::Store { address: Operand::Counters, offset, value: Operand::Value(after) }),
                ];
                block.instructions.splice(
                    0..0,
                    steps.map(|(results, op)| Instruction { results, op, origin: Origin::default() }),
                );
            }
        }
    }
}
