//! Low as text.
//!
//! ```text
//! function Factorial.square(v0, v1) -> word  ; opaque
//!   v2 = load [v0 + 16]                      ; dictionary-load, Factorial.hs:4
//!   tail call v2(v1, v1)                     ; method-call, Factorial.hs:4
//! ```

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::{
    Block, Call, Data, DataId, Exit, Function, FunctionId, Inlining, Kind, Op, Operand, Origin, Program,
    Role, Ty, ValueId,
};

const COMMENT_COLUMN: usize = 56;
/// A longer table of the runtime, such as the cache of boxes, is abbreviated.
const MAX_RUNTIME_WORDS: usize = 8;

impl Display for Ty {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Ty::Word => "word",
            Ty::Double => "double",
            Ty::Float => "float",
        })
    }
}

impl Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, entry) in [("main", self.main), ("kernel", self.kernel), ("print", self.print)] {
            if let Some(id) = entry {
                writeln!(f, "entry {name} = {}", self.functions[id.index()].symbol)?;
            }
        }
        self.data.iter().try_for_each(|data| f.write_str(&self.show_data(data)))?;
        (0..self.functions.len())
            .try_for_each(|id| write!(f, "\n{}", self.show_function(FunctionId(id as u32))))
    }
}

fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn displaced(base: &str, offset: i32) -> String {
    match offset {
        0 => base.to_owned(),
        1.. => format!("{base} + {offset}"),
        _ => format!("{base} - {}", offset.unsigned_abs()),
    }
}

/// One line of a function's listing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// With its comment, and without a newline.
    pub text: String,
    /// That of the instruction or tail call. Any other line has the default.
    pub origin: Origin,
}

fn line(code: &str, comment: &str) -> Line {
    let text = if comment.is_empty() { code.into() } else { format!("{code:COMMENT_COLUMN$} ; {comment}") };
    Line { text, origin: Origin::default() }
}

fn instruction_line(code: &str, origin: Origin) -> Line {
    Line { origin, ..line(&format!("  {code}"), &remark(origin)) }
}

fn remark(origin: Origin) -> String {
    match origin.kind {
        Kind::Plain => String::new(),
        kind if origin.span.is_known() => format!("{kind}, {}:{}", origin.span.file, origin.span.line),
        kind => kind.to_string(),
    }
}

/// A value is a word unless it says otherwise.
fn binders(function: &Function, values: &[ValueId]) -> String {
    commas(values.iter().map(|value| match function.values[value.index()] {
        Ty::Word => format!("v{}", value.0),
        ty => format!("v{}: {ty}", value.0),
    }))
}

impl Program {
    /// The data that the functions refer to, directly or through other data, and then the functions.
    pub fn show_functions(&self, ids: &[FunctionId]) -> String {
        let mut unvisited = Vec::new();
        for block in ids.iter().flat_map(|id| &self.functions[id.index()].blocks) {
            block.each_operand(|operand, _| unvisited.push(*operand));
        }
        let mut used: BTreeSet<DataId> = BTreeSet::new();
        while let Some(operand) = unvisited.pop() {
            if let Operand::Data(id, _) = operand
                && used.insert(id)
            {
                unvisited.extend(&self.data[id.index()].words);
            }
        }
        let data: String = used.iter().map(|id| self.show_data(&self.data[id.index()])).collect();
        let functions = ids.iter().map(|id| self.show_function(*id));
        Vec::from_iter((!data.is_empty()).then_some(data).into_iter().chain(functions)).join("\n")
    }

    fn show_data(&self, data: &Data) -> String {
        match data.words.len() {
            count if data.role == Role::Runtime && count > MAX_RUNTIME_WORDS => {
                let first = self.operands(&data.words[..MAX_RUNTIME_WORDS]);
                format!("data {} = [{first}, ...]  ; {count} words\n", data.symbol)
            }
            _ => format!("data {} = [{}]\n", data.symbol, self.operands(&data.words)),
        }
    }

    pub fn show_function(&self, id: FunctionId) -> String {
        self.list_function(id).into_iter().map(|line| line.text + "\n").collect()
    }

    pub fn list_function(&self, id: FunctionId) -> Vec<Line> {
        let function = &self.functions[id.index()];
        let mut lines = Vec::new();
        for (index, block) in function.blocks.iter().enumerate() {
            let params = binders(function, &block.params);
            lines.push(if index == 0 {
                let results = commas(function.results.iter().map(Ty::to_string));
                let arrow = if results.is_empty() { "" } else { " -> " };
                let inlining = match function.inlining {
                    Inlining::Free => "",
                    Inlining::Never => "never inlined",
                    Inlining::Opaque => "opaque",
                };
                line(&format!("function {}({params}){arrow}{results}", function.symbol), inlining)
            } else {
                let label =
                    if params.is_empty() { format!("b{index}:") } else { format!("b{index}({params}):") };
                line(&label, if block.cold { "cold" } else { "" })
            });
            lines.extend(self.list_block(function, block));
        }
        lines
    }

    fn list_block(&self, function: &Function, block: &Block) -> impl Iterator<Item = Line> {
        let instructions = block.instructions.iter().map(|instruction| {
            let results = binders(function, &instruction.results);
            let equals = if results.is_empty() { "" } else { " = " };
            instruction_line(&format!("{results}{equals}{}", self.op(&instruction.op)), instruction.origin)
        });
        let origin = if let Exit::TailCall(_, origin) = block.exit { origin } else { Origin::default() };
        instructions.chain([instruction_line(&self.exit(&block.exit), origin)])
    }

    pub(crate) fn op(&self, op: &Op) -> String {
        let place = |address, offset| format!("[{}]", displaced(&self.operand(address), offset));
        match *op {
            Op::Unary(op, a) => format!("{op} {}", self.operand(a)),
            Op::Binary(op, a, b) => format!("{op} {}", self.operands(&[a, b])),
            Op::Checked(op, a, b) => format!("checked-{op} {}", self.operands(&[a, b])),
            Op::Select(condition, yes, no) => format!("select {}", self.operands(&[condition, yes, no])),
            Op::Load(address, offset) => format!("load {}", place(address, offset)),
            Op::Store { address, offset, value } => {
                format!("store {}, {}", place(address, offset), self.operand(value))
            }
            Op::Update { address, offset, value } => {
                format!("update {}, {}", place(address, offset), self.operand(value))
            }
            Op::Allocate { ref fields, tag: 0 } => format!("allocate [{}]", self.operands(fields)),
            Op::Allocate { ref fields, tag } => format!("allocate [{}] tag {tag}", self.operands(fields)),
            Op::Local(words) => format!("local {words} words"),
            Op::Call(ref call) => self.call(call),
            Op::Service(service, ref args) => format!("runtime {service}({})", self.operands(args)),
        }
    }

    fn exit(&self, exit: &Exit) -> String {
        match exit {
            Exit::Jump(target, args) if args.is_empty() => format!("jump b{}", target.0),
            Exit::Jump(target, args) => format!("jump b{}({})", target.0, self.operands(args)),
            Exit::Branch(condition, yes, no) => {
                format!("if {} then b{} else b{}", self.operand(*condition), yes.0, no.0)
            }
            Exit::Switch { value, cases, default } => {
                let cases = commas(cases.iter().map(|(case, target)| format!("{case} -> b{}", target.0)));
                format!("switch {} [{cases}] else b{}", self.operand(*value), default.0)
            }
            Exit::Return(results) => format!("return {}", self.operands(results)).trim_end().to_owned(),
            Exit::TailCall(call, _) => format!("tail {}", self.call(call)),
            Exit::Unreachable => "unreachable".to_owned(),
        }
    }

    fn call(&self, call: &Call) -> String {
        format!("call {}({})", self.operand(call.callee), self.operands(&call.args))
    }

    fn operands(&self, operands: &[Operand]) -> String {
        commas(operands.iter().map(|&operand| self.operand(operand)))
    }

    fn operand(&self, operand: Operand) -> String {
        match operand {
            Operand::Value(value) => format!("v{}", value.0),
            Operand::Word(word) if word as u64 == dictlab_abi::HOLE => "hole".to_owned(),
            Operand::Word(word) => word.to_string(),
            Operand::Double(bits) => format!("{:?}", f64::from_bits(bits)),
            Operand::Float(bits) => format!("{:?}f", f32::from_bits(bits)),
            Operand::Function(id) => self.functions[id.index()].symbol.clone(),
            Operand::Data(id, offset) => displaced(&format!("&{}", self.data[id.index()].symbol), offset),
            Operand::Roots => "roots".to_owned(),
            Operand::Counters => "counters".to_owned(),
        }
    }
}
