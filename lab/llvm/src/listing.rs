//! The module's IR and assembly as text, function by function.

use dictlab_low::{Line, Origin};
use inkwell::module::Module;
use inkwell::values::FunctionValue;

use crate::lines::read_origin;

/// A copy for people to read.
pub fn without_lines<'ctx>(module: &Module<'ctx>) -> Module<'ctx> {
    let copy = module.clone();
    copy.strip_debug_info();
    copy
}

fn iter_definitions<'ctx>(module: &Module<'ctx>) -> impl Iterator<Item = FunctionValue<'ctx>> {
    module.get_functions().filter(|function| function.count_basic_blocks() > 0)
}

fn get_symbol(function: FunctionValue) -> String {
    function.get_name().to_string_lossy().into_owned()
}

/// Cuts up `ir`, the text of `module`, since LLVM takes time in the size of the module to print one function.
pub fn split_functions(module: &Module, ir: &str) -> Vec<(String, Vec<Line>)> {
    let bodies = ir.split("\ndefine ").skip(1).filter_map(|rest| rest.split_once("\n}\n"));
    let list = |(function, (body, _))| {
        (get_symbol(function), list_function(function, &format!("define {body}\n}}")))
    };
    iter_definitions(module).zip(bodies).map(list).collect()
}

/// Each instruction starts a line with two spaces. Only a `switch` goes on, with deeper lines and `]`.
fn list_function(function: FunctionValue, text: &str) -> Vec<Line> {
    let mut instructions = function.get_basic_block_iter().flat_map(|block| block.get_instructions());
    let list_line = |text: &str| {
        let starts_instruction = text.strip_prefix("  ").is_some_and(|rest| !rest.starts_with([' ', ']']));
        let instruction = starts_instruction.then(|| instructions.next()).flatten();
        Line { text: text.into(), origin: instruction.map_or(Origin::default(), read_origin) }
    };
    text.lines().map(list_line).collect()
}

/// LLVM has no printer for one function's assembly, but each function starts a section of its own.
pub fn split_assembly(module: &Module, assembly: &str) -> Vec<(String, String)> {
    let find = |function: FunctionValue| {
        let start = assembly.find(&format!("\t.section\t{},", function.get_section()?.to_string_lossy()))?;
        let length = assembly[start..].find("\n.Lfunc_end")?;
        Some((get_symbol(function), assembly[start..=start + length].to_owned()))
    };
    iter_definitions(module).filter_map(find).collect()
}
