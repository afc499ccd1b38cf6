//! The graph of which code and static data can lead to which constants: see Note [Dead constants].
//!
//! ```text
//! call @print(...)          the node after this call has an edge to the node before the next,
//! %n = call @primes$once()  which has an edge to the constant `primes`
//! ```
//!
//! It is read from the optimised module, because only that has the calls that the stack will show.

use dictlab_abi::REFERENCES_SYMBOL;
use dictlab_low::Program;
use inkwell::llvm_sys::core::{LLVMGetNumOperands, LLVMGetOperand, LLVMIsAConstant, LLVMIsAGlobalValue};
use inkwell::llvm_sys::prelude::LLVMValueRef;
use inkwell::module::Module;
use inkwell::targets::TargetData;
use inkwell::values::{AsValueRef, CallSiteValue, FunctionValue, GlobalValue};
use rustc_hash::FxHashMap;

use crate::tables::export_table;
use crate::unit::PRINTING_PREFIX;

/// The node that reaches no constant.
const EMPTY: usize = 0;

/// The nodes of the code that follows each call.
#[derive(Default)]
pub struct Continuations(FxHashMap<LLVMValueRef, usize>);

impl Continuations {
    pub fn get_node(&self, call: CallSiteValue) -> usize {
        self.0.get(&call.as_value_ref()).copied().unwrap_or(EMPTY)
    }
}

#[derive(Default)]
struct Graph {
    edges: Vec<Vec<usize>>,
    /// The node that a use of a global or a jump to a block leads to.
    nodes: FxHashMap<LLVMValueRef, usize>,
    continuations: FxHashMap<LLVMValueRef, usize>,
}

/// Adds the table to the module, if the program has constants.
pub fn export_references(module: &Module, program: &Program) -> Continuations {
    let mut graph = Graph::default();
    graph.add_node();
    let mut root_indices = Vec::new();
    for &(initialiser, root_index) in &program.constants {
        let symbol = &program.functions[initialiser.index()].symbol;
        let copies = ["", PRINTING_PREFIX].map(|prefix| module.get_function(&format!("{prefix}{symbol}")));
        if copies.iter().any(Option::is_some) {
            // Code can read a constant only beside a call of its initialiser.
            let node = graph.add_node();
            graph.nodes.extend(copies.iter().flatten().map(|copy| (copy.as_value_ref(), node)));
            root_indices.push(root_index);
        }
    }
    if root_indices.is_empty() {
        return Continuations::default();
    }
    module.get_functions().for_each(|function| graph.add_function(function));
    for global in module.get_globals() {
        let node = graph.get_node(global.as_value_ref());
        global.get_initializer().inspect(|value| graph.add_references(node, value.as_value_ref()));
    }
    let (numbers, edges) = graph.compress(root_indices.len());

    let layout = TargetData::create(&module.get_data_layout().as_str().to_string_lossy());
    let functions = module.get_functions().map(|function| (function.as_global_value(), 1));
    let data = module.get_globals().map(|global| (global, layout.get_abi_size(&global.get_value_type())));
    let objects: Vec<(GlobalValue, [usize; 2])> = functions
        .chain(data)
        .map(|(global, bytes)| (global, [bytes as usize, numbers[graph.nodes[&global.as_value_ref()]]]))
        .filter(|(_, [_, node])| *node != EMPTY)
        .collect();
    let edge_ends = edges.iter().scan(0, |end, targets| {
        *end += targets.len();
        Some(*end)
    });
    let counts = [objects.len(), root_indices.len(), edges.len(), edges.iter().map(Vec::len).sum()];
    let trailer = root_indices.into_iter().chain([0]).chain(edge_ends).chain(edges.iter().flatten().copied());
    export_table(module, REFERENCES_SYMBOL, &counts, &objects, trailer);
    Continuations(graph.continuations.into_iter().map(|(call, node)| (call, numbers[node])).collect())
}

fn get_operands(value: LLVMValueRef) -> impl Iterator<Item = LLVMValueRef> {
    // SAFETY: `value` is a live instruction or constant, and each index is below its count of operands.
    unsafe { (0..LLVMGetNumOperands(value)).map(move |index| LLVMGetOperand(value, index as u32)) }
}

impl Graph {
    fn add_node(&mut self) -> usize {
        self.edges.push(Vec::new());
        self.edges.len() - 1
    }

    fn get_node(&mut self, value: LLVMValueRef) -> usize {
        self.nodes.get(&value).copied().unwrap_or_else(|| {
            let node = self.add_node();
            self.nodes.insert(value, node);
            node
        })
    }

    fn add_edge(&mut self, node: usize, target: LLVMValueRef) {
        let target = self.get_node(target);
        self.edges[node].push(target);
    }

    /// Adds an edge to each global in `value`, if that is a constant expression.
    fn add_references(&mut self, node: usize, value: LLVMValueRef) {
        // SAFETY: `value` is a live value.
        let (is_global, is_constant) =
            unsafe { (!LLVMIsAGlobalValue(value).is_null(), !LLVMIsAConstant(value).is_null()) };
        if is_global {
            self.add_edge(node, value);
        } else if is_constant {
            get_operands(value).for_each(|operand| self.add_references(node, operand));
        }
    }

    fn add_function(&mut self, function: FunctionValue) {
        let node = self.get_node(function.as_value_ref());
        // As a value, a block has the same address.
        let key = |block: inkwell::basic_block::BasicBlock| block.as_mut_ptr().cast();
        function.get_first_basic_block().inspect(|&entry| self.add_edge(node, key(entry)));
        for block in function.get_basic_block_iter() {
            let mut node = self.get_node(key(block));
            for instruction in block.get_instructions() {
                get_operands(instruction.as_value_ref())
                    .for_each(|operand| self.add_references(node, operand));
                if CallSiteValue::try_from(instruction).is_ok() {
                    let after = self.add_node();
                    self.edges[node].push(after);
                    self.continuations.insert(instruction.as_value_ref(), after);
                    node = after;
                }
            }
            let operands = block.get_terminator().into_iter().flat_map(|last| last.get_operands());
            operands.filter_map(|operand| operand?.block()).for_each(|next| self.add_edge(node, key(next)));
        }
    }

    /// Merges the nodes that reach no constant into [`EMPTY`], and each node with one edge into its target.
    /// Returns each node's new number, and the new nodes' edges. The constants keep their numbers.
    fn compress(&mut self, constant_count: usize) -> (Vec<usize>, Vec<Vec<usize>>) {
        let node_count = self.edges.len();
        let mut predecessors = vec![Vec::new(); node_count];
        for (node, targets) in self.edges.iter().enumerate() {
            targets.iter().for_each(|&target| predecessors[target].push(node));
        }
        // Breadth first, so a node with one useful edge follows its target.
        let mut useful: Vec<usize> = (1..=constant_count).collect();
        let mut is_useful = vec![false; node_count];
        is_useful[1..=constant_count].fill(true);
        let mut visited = 0;
        while let Some(&node) = useful.get(visited) {
            visited += 1;
            useful.extend(
                predecessors[node]
                    .iter()
                    .filter(|&&earlier| !std::mem::replace(&mut is_useful[earlier], true)),
            );
        }
        let (mut numbers, mut kept) = (vec![EMPTY; node_count], vec![EMPTY]);
        for node in useful {
            let targets = &mut self.edges[node];
            targets.retain(|&target| is_useful[target]);
            targets.sort_unstable();
            targets.dedup();
            numbers[node] = match targets[..] {
                [only] if node > constant_count => numbers[only],
                _ => {
                    kept.push(node);
                    kept.len() - 1
                }
            };
        }
        let renumber = |node: &usize| self.edges[*node].iter().map(|&target| numbers[target]).collect();
        let edges = kept.iter().map(renumber).collect();
        (numbers, edges)
    }
}
