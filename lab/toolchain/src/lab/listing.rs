//! Each function as Low, as LLVM IR and as assembly, with the lines that matter marked.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use dictlab_low::{Function, FunctionId};
use dictlab_results::{Line, Listing, Mark};
use iced_x86::{FlowControl, Formatter, Instruction, IntelFormatter, SymbolResolver, SymbolResult};

use super::events::convert_kind;
use super::image::{Image, Symbol};
use super::{LabBuild, convert_role, convert_span};

impl LabBuild {
    /// The LLVM IR is empty unless the toolchain had `detail`.
    pub fn list_functions(&self) -> Vec<Listing> {
        list_functions(self)
    }
}

fn list_functions(build: &LabBuild) -> Vec<Listing> {
    let program = &build.built().program;
    let ir: BTreeMap<_, _> =
        build.built().listings.iter().flat_map(|listings| &listings.llvm).map(|(s, t)| (s, t)).collect();
    let symbols: BTreeMap<_, _> = build.image.symbols.iter().map(|symbol| (&symbol.name, symbol)).collect();
    let names =
        Rc::new(build.image.symbols.iter().map(|symbol| (symbol.address, symbol.name.clone())).collect());
    let list = |(index, function): (usize, &Function)| {
        let role = convert_role(function.role)?;
        let asm = symbols
            .get(&function.symbol)
            .map(|symbol| disassemble_function(&build.image, symbol, &names))
            .unwrap_or_default();
        Some(Listing {
            role,
            name: function.symbol.clone(),
            source_name: function.source_name.to_string(),
            place: convert_span(function.span),
            low: program.list_function(FunctionId(index as u32)).into_iter().map(convert_low_line).collect(),
            llvm: ir
                .get(&function.symbol)
                .into_iter()
                .copied()
                .flatten()
                .cloned()
                .map(convert_llvm_line)
                .collect(),
            asm,
        })
    };
    let mut functions: Vec<Listing> = program.functions.iter().enumerate().filter_map(list).collect();
    functions.sort_by_key(|listing| listing.role == dictlab_results::Role::Library);
    functions
}

fn create_plain_line(text: &str) -> Line {
    Line { text: text.into(), ..Line::default() }
}

fn convert_low_line(dictlab_low::Line { text, origin }: dictlab_low::Line) -> Line {
    Line { text, mark: convert_kind(origin.kind), place: convert_span(origin.span) }
}

/// The instructions that set up a call share its origin, and marking them would hide the call.
fn convert_llvm_line(line: dictlab_low::Line) -> Line {
    let is_call = line.text.contains(" call ");
    let line = convert_low_line(line);
    let mark = line.mark.filter(|mark| is_call || !matches!(mark, Mark::MethodCall | Mark::ClosureCall));
    Line { mark, ..line }
}

/// The symbol at each address.
type Names = Rc<BTreeMap<u64, String>>;

/// Names for the addresses that one function mentions.
struct Resolver {
    symbols: Names,
    labels: BTreeMap<u64, String>,
}

impl SymbolResolver for Resolver {
    fn symbol(
        &mut self,
        instruction: &Instruction,
        _: u32,
        _: Option<u32>,
        address: u64,
        _: u32,
    ) -> Option<SymbolResult<'_>> {
        if address != instruction.near_branch_target() && !instruction.is_ip_rel_memory_operand() {
            return None;
        }
        // A pointer to data may carry a tag, or lead to a field.
        let symbol = || self.symbols.range(address.saturating_sub(64)..=address).next_back();
        let (&start, name) = self.labels.get_key_value(&address).or_else(symbol)?;
        Some(SymbolResult::with_str(start, name))
    }
}

fn disassemble_function(image: &Image, symbol: &Symbol, names: &Names) -> Vec<Line> {
    let code = symbol.decode_instructions();
    let jumps = code.iter().filter(|instruction| instruction.flow_control() != FlowControl::Call);
    let inside = symbol.address..symbol.address + symbol.bytes;
    let targets: BTreeSet<u64> =
        jumps.map(Instruction::near_branch_target).filter(|target| inside.contains(target)).collect();
    let labels: BTreeMap<u64, String> =
        targets.into_iter().zip(1..).map(|(target, n)| (target, format!(".L{n}"))).collect();

    let resolver = Resolver { symbols: names.clone(), labels: labels.clone() };
    let mut formatter = IntelFormatter::with_options(Some(Box::new(resolver)), None);
    let options = formatter.options_mut();
    options.set_first_operand_char_index(8);
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_signed_immediate_operands(true);
    options.set_show_branch_size(false);

    let mut lines = Vec::new();
    for (index, instruction) in code.iter().enumerate() {
        lines.extend(labels.get(&instruction.ip()).map(|label| create_plain_line(&format!("{label}:"))));
        let mut text = String::from("  ");
        formatter.format(instruction, &mut text);
        let (place, kind) = image.find_origin(instruction.ip());
        let is_call = image.ends_in_indirect_call(&code[..=index]);
        // The instructions that set up a call share its origin, and marking them would hide the call.
        let mark = match convert_kind(kind) {
            Some(Mark::MethodCall | Mark::ClosureCall | Mark::CacheHit | Mark::CacheMiss) if !is_call => None,
            None if is_call => Some(Mark::ClosureCall),
            mark => mark,
        };
        lines.push(Line { text, mark, place });
    }
    lines
}
