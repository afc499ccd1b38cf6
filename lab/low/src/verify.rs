//! The verifier for Low. An error found here is a bug in the lowering, or in a `Dispatch` or a `Layout`.
//!
//! It checks that ids are in range, that each function is in SSA form, and that types agree. LLVM's own
//! verifier misses some of these, such as a call with the wrong signature, and names none in Low's terms.

use crate::*;
use petgraph::algo::dominators;
use petgraph::graphmap::DiGraphMap;
use std::collections::HashSet;
use std::hash::RandomState;

type Verdict = Result<(), String>;

/// The low bits of a pointer that can hold a tag.
const MAX_TAG: u8 = 7;

macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err(format!($($message)+));
        }
    };
}

pub fn verify_program(program: &Program) -> Verdict {
    let mut symbols = HashSet::new();
    let data_symbols = program.data.iter().map(|data| &data.symbol);
    for symbol in program.functions.iter().map(|function| &function.symbol).chain(data_symbols) {
        ensure!(symbols.insert(symbol), "invalid Low: the symbol {symbol} is defined twice");
    }
    let locate = |symbol: &str, message| format!("invalid Low in {symbol}: {message}");
    for data in &program.data {
        let verdict = data.words.iter().try_for_each(|word| check_operand_id(program, 0, *word));
        verdict.map_err(|message| locate(&data.symbol, message))?;
    }
    // The later checks and the printer index by these ids, also in other functions.
    for function in &program.functions {
        check_ids(program, function).map_err(|message| locate(&function.symbol, message))?;
    }
    for (id, function) in (0..).map(FunctionId).zip(&program.functions) {
        let verdict = check_dominance(function).and_then(|()| check_types(program, function));
        verdict.map_err(|message| {
            format!("{}\n{}", locate(&function.symbol, message), program.show_function(id))
        })?;
    }
    let (none, word): (&[Ty], &[Ty]) = (&[], &[Ty::Word]);
    for (entry, params, results) in
        [(program.main, none, none), (program.kernel, word, word), (program.print, word, none)]
    {
        let Some(id) = entry else { continue };
        let verdict = check_operand_id(program, 0, Operand::Function(id))
            .and_then(|()| check_signature(&program.functions[id.index()], params, results));
        verdict.map_err(|message| locate("an entry point", message))?;
    }
    Ok(())
}

fn check_operand_id(program: &Program, value_count: usize, operand: Operand) -> Verdict {
    let is_in_range = match operand {
        Operand::Value(id) => id.index() < value_count,
        Operand::Function(id) => id.index() < program.functions.len(),
        Operand::Data(id, _) => id.index() < program.data.len(),
        _ => true,
    };
    ensure!(is_in_range, "{operand:?} does not exist");
    Ok(())
}

fn iter_definitions(block: &Block) -> impl Iterator<Item = &ValueId> {
    block.params.iter().chain(block.instructions.iter().flat_map(|instruction| &instruction.results))
}

fn check_ids(program: &Program, function: &Function) -> Verdict {
    ensure!(!function.blocks.is_empty(), "it has no blocks");
    let mut defined = HashSet::new();
    for block in &function.blocks {
        let mut operands: Vec<Operand> = iter_definitions(block).copied().map(Operand::Value).collect();
        block.each_operand(|operand, _| operands.push(*operand));
        operands
            .into_iter()
            .try_for_each(|operand| check_operand_id(program, function.values.len(), operand))?;
        for value in iter_definitions(block) {
            ensure!(defined.insert(value), "v{} is defined twice", value.0);
        }
        for target in block.exit.list_successors() {
            ensure!(target.index() < function.blocks.len(), "b{} does not exist", target.0);
            ensure!(target.0 != 0, "the entry block is the target of a jump");
        }
    }
    Ok(())
}

/// Every use in a reachable block is dominated by its definition. It walks the dominator tree, with the
/// values of the current block's ancestors in scope.
fn check_dominance(function: &Function) -> Verdict {
    let mut graph = DiGraphMap::<BlockId, (), RandomState>::default();
    for (id, block) in (0..).map(BlockId).zip(&function.blocks) {
        graph.add_node(id);
        block.exit.list_successors().into_iter().for_each(|target| _ = graph.add_edge(id, target, ()));
    }
    let dominators = dominators::simple_fast(&graph, BlockId(0));
    let mut children = vec![Vec::new(); function.blocks.len()];
    for (parent, child) in graph.nodes().filter_map(|id| Some((dominators.immediate_dominator(id)?, id))) {
        children[parent.index()].push(child);
    }
    let mut is_in_scope = vec![false; function.values.len()];
    let mut stack = vec![(BlockId(0), false)];
    while let Some((id, is_leaving)) = stack.pop() {
        let block = &function.blocks[id.index()];
        if is_leaving {
            iter_definitions(block).for_each(|value| is_in_scope[value.index()] = false);
            continue;
        }
        let mut undefined = None;
        let mut note_use = |operand: &Operand, is_in_scope: &[bool]| match operand {
            Operand::Value(value) if !is_in_scope[value.index()] => _ = undefined.get_or_insert(value.0),
            _ => {}
        };
        block.params.iter().for_each(|value| is_in_scope[value.index()] = true);
        for instruction in &block.instructions {
            instruction.op.each_operand(|operand, _| note_use(operand, &is_in_scope));
            instruction.results.iter().for_each(|value| is_in_scope[value.index()] = true);
        }
        block.exit.each_operand(|operand, _| note_use(operand, &is_in_scope));
        if let Some(value) = undefined {
            return Err(format!("b{} uses v{value}, whose definition does not dominate that use", id.0));
        }
        stack.push((id, true));
        stack.extend(children[id.index()].iter().map(|child| (*child, false)));
    }
    Ok(())
}

fn check_types(program: &Program, function: &Function) -> Verdict {
    for (index, block) in function.blocks.iter().enumerate() {
        let checker = TypeChecker { program, function };
        let verdict = block.instructions.iter().try_for_each(|each| checker.check_instruction(each));
        verdict
            .and_then(|()| checker.check_exit(&block.exit))
            .map_err(|message| format!("in b{index}, {message}"))?;
    }
    Ok(())
}

fn get_value_types(function: &Function, values: &[ValueId]) -> Vec<Ty> {
    values.iter().map(|value| function.values[value.index()]).collect()
}

fn check_same(what: impl std::fmt::Display, actual: &[Ty], expected: &[Ty]) -> Verdict {
    ensure!(actual == expected, "{what} are {actual:?} where {expected:?} are expected");
    Ok(())
}

fn check_signature(callee: &Function, args: &[Ty], results: &[Ty]) -> Verdict {
    let params = get_value_types(callee, &callee.blocks[0].params);
    check_same(format_args!("the arguments of {}", callee.symbol), args, &params)?;
    check_same(format_args!("the results of {}", callee.symbol), results, &callee.results)
}

struct TypeChecker<'a> {
    program: &'a Program,
    function: &'a Function,
}

impl TypeChecker<'_> {
    fn get_types(&self, operands: &[Operand]) -> Vec<Ty> {
        operands.iter().map(|operand| self.function.get_type(*operand)).collect()
    }

    fn check_instruction(&self, instruction: &Instruction) -> Verdict {
        use Ty::Word;
        let results = get_value_types(self.function, &instruction.results);
        let mut operands = Vec::new();
        instruction.op.each_operand(|operand, _| operands.push(self.function.get_type(*operand)));
        let is_well_typed = match (&instruction.op, &operands[..], &results[..]) {
            (Op::Call(call), ..) => return self.check_call(call, &results),
            (Op::Service(service, _), ..) => return check_service(*service, &operands, &results),
            (Op::Unary(op, _), &[from], &[to]) => match op {
                Unary::PopCount | Unary::LeadingZeros | Unary::TrailingZeros => from == Word && to == Word,
                Unary::Convert => from != to,
                Unary::Reinterpret => (from == Word) != (to == Word),
                _ => from != Word && from == to,
            },
            (Op::Binary(op, ..), &[left, right], &[result]) if left == right => match op {
                Binary::Add | Binary::Sub | Binary::Mul | Binary::Div => result == left,
                Binary::Eq | Binary::Lt | Binary::Le => result == Word,
                _ => left == Word && result == Word,
            },
            (Op::Checked(Binary::Add | Binary::Sub | Binary::Mul, ..), [Word, Word], [Word, Word]) => true,
            (Op::Select(..), [Word, yes, no], [result]) => yes == no && yes == result,
            (&Op::Load(address, offset), [Word], [_])
            | (&(Op::Store { address, offset, .. } | Op::Update { address, offset, .. }), [Word, _], []) => {
                return self.check_static_access(address, offset);
            }
            (Op::Allocate { tag, .. }, [_, ..], [Word]) => {
                ensure!(*tag <= MAX_TAG, "the tag {tag} is larger than {MAX_TAG}");
                true
            }
            (Op::Local(_), [], [Word]) => true,
            _ => false,
        };
        ensure!(
            is_well_typed,
            "`{}` cannot take {operands:?} and give {results:?}",
            self.program.op(&instruction.op)
        );
        Ok(())
    }

    fn check_static_access(&self, address: Operand, offset: i32) -> Verdict {
        let word_count = match address {
            Operand::Roots => self.program.root_words as usize,
            Operand::Counters => self.program.counters.len(),
            _ => return Ok(()),
        };
        let is_inside =
            usize::try_from(offset).is_ok_and(|offset| offset % 8 == 0 && offset / 8 < word_count);
        ensure!(is_inside, "offset {offset} is not one of the {word_count} words of {address:?}");
        Ok(())
    }

    fn check_call(&self, call: &Call, results: &[Ty]) -> Verdict {
        match call.callee {
            Operand::Function(id) => {
                check_signature(&self.program.functions[id.index()], &self.get_types(&call.args), results)
            }
            callee => self.check_word("callee", callee),
        }
    }

    fn check_word(&self, role: &str, operand: Operand) -> Verdict {
        let ty = self.function.get_type(operand);
        ensure!(ty == Ty::Word, "the {role} is a {ty}, not a word");
        Ok(())
    }

    fn check_exit(&self, exit: &Exit) -> Verdict {
        let mut args: &[Operand] = &[];
        match exit {
            Exit::Jump(_, given) => args = given,
            Exit::Branch(condition, ..) => self.check_word("condition", *condition)?,
            Exit::Switch { value, cases, .. } => {
                self.check_word("switch value", *value)?;
                let mut seen = HashSet::new();
                for (case, _) in cases {
                    ensure!(seen.insert(case), "the switch has two cases for {case}");
                }
            }
            Exit::Return(results) => {
                check_same("the returned values", &self.get_types(results), &self.function.results)?
            }
            Exit::TailCall(call, _) => self.check_call(call, &self.function.results)?,
            Exit::Unreachable => {}
        }
        exit.list_successors().into_iter().try_for_each(|target| {
            let params = get_value_types(self.function, &self.function.blocks[target.index()].params);
            check_same(format_args!("the arguments of b{}", target.0), &self.get_types(args), &params)
        })
    }
}

fn check_service(service: Service, args: &[Ty], results: &[Ty]) -> Verdict {
    let (expected_args, expected_results) = get_service_types(service);
    check_same(format_args!("the arguments of {service}"), args, &expected_args)?;
    check_same(format_args!("the results of {service}"), results, &expected_results)
}

/// The types of the parameters of `service`, and of its result if it has one.
pub fn get_service_types(service: Service) -> (Vec<Ty>, Vec<Ty>) {
    let parse_letter = |letter| match letter {
        'w' => Some(Ty::Word),
        'd' => Some(Ty::Double),
        'f' => Some(Ty::Float),
        _ => None,
    };
    let parse = |letters: &str| letters.chars().filter_map(parse_letter).collect();
    let (params, result) = service.signature().split_once('>').expect("a signature has an arrow");
    (parse(params), parse(result))
}
