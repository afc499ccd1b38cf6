//! Frees the top-level constants that the rest of a run cannot use.
//!
//! Note [Dead constants]
//! A constant's value is a root, so `primes !! n` would keep every prime. But a constant can be read only
//! by code that names it. The back end writes a graph of what names what, with a node for each function,
//! each static object, each constant and the code after each call. A major collection starts from the
//! return addresses on the stack and from the code and static objects that live objects point to, and
//! resets the constants that it does not reach. GHC's static reference tables do the same.
//!
//! An evaluated constant does not keep what its definition names.

use std::ops::Range;
use std::slice;

use dictlab_abi::{CONSTANT_EVALUATED, CONSTANT_RUNNING, ReferenceCounts, StaticObject};

const RECENT_ADDRESS_COUNT: usize = 256;

pub struct Constants {
    /// For nodes 1, 2, ...: the constant's state, followed by its value. Node 0 reaches nothing.
    states: Vec<*mut [u64; 2]>,
    /// In order of address.
    objects: Vec<StaticObject>,
    /// The edges of node `n` are `edges[edge_starts[n]..edge_starts[n + 1]]`.
    edge_starts: Vec<usize>,
    edges: Vec<usize>,
    /// The code that runs after the entry has returned, or 0.
    print: usize,

    is_reached: Vec<bool>,
    pending: Vec<usize>,
    /// The values of the evaluated constants that have not been reached yet.
    withheld: Vec<Option<u64>>,
    /// Saves a search for the code of each of a million thunks.
    recent_addresses: [usize; RECENT_ADDRESS_COUNT],
}

impl Constants {
    /// # Safety
    /// `table` is the library's table of references, and `roots` its root area.
    pub unsafe fn read(table: *const ReferenceCounts, roots: *mut u64, print: usize) -> Constants {
        // SAFETY: this follows the table's format.
        let (mut objects, root_indices, edge_starts, edges) = unsafe {
            let ReferenceCounts { object_count, constant_count, node_count, edge_count } = *table;
            let objects: &[StaticObject] = slice::from_raw_parts(table.add(1).cast(), object_count);
            let words: &[usize] = slice::from_raw_parts(
                objects.as_ptr_range().end.cast(),
                constant_count + node_count + 1 + edge_count,
            );
            let (root_indices, graph) = words.split_at(constant_count);
            let (edge_starts, edges) = graph.split_at(node_count + 1);
            (objects.to_vec(), root_indices, edge_starts.to_vec(), edges.to_vec())
        };
        objects.sort_unstable_by_key(|object| object.address);
        Constants {
            states: root_indices.iter().map(|&index| roots.wrapping_add(index).cast()).collect(),
            is_reached: vec![false; edge_starts.len() - 1],
            objects,
            edge_starts,
            edges,
            print,
            pending: Vec::new(),
            withheld: Vec::new(),
            recent_addresses: [0; RECENT_ADDRESS_COUNT],
        }
    }

    /// What one search of the graph can cost, in words read.
    pub fn get_graph_words(&self) -> usize {
        self.edge_starts.len() + self.edges.len()
    }

    /// Covers every address for which [`Constants::reach_address`] does anything.
    pub fn get_address_range(&self) -> Range<usize> {
        match (self.objects.first(), self.objects.last()) {
            (Some(first), Some(last)) => first.address..last.address + last.bytes,
            _ => 0..0,
        }
    }

    /// Takes the values of the evaluated constants out of the root area.
    pub fn begin_collection(&mut self) {
        self.is_reached.fill(false);
        self.recent_addresses.fill(0);
        let withhold = |&state: &*mut [u64; 2]| {
            // SAFETY: it lies in the root area, and built code does not run during a collection.
            let [state, value] = unsafe { &mut *state };
            (*state == CONSTANT_EVALUATED).then(|| std::mem::take(value))
        };
        self.withheld = self.states.iter().map(withhold).collect();
        self.reach_address(self.print);
    }

    pub fn reach_node(&mut self, node: usize) {
        if !std::mem::replace(&mut self.is_reached[node], true) {
            self.pending.push(node);
        }
    }

    pub fn reach_all(&mut self) {
        (1..=self.states.len()).for_each(|node| self.reach_node(node));
    }

    #[inline(never)]
    pub fn reach_address(&mut self, address: usize) {
        if std::mem::replace(&mut self.recent_addresses[address / 16 % RECENT_ADDRESS_COUNT], address)
            == address
        {
            return;
        }
        let before = &self.objects[..self.objects.partition_point(|object| object.address <= address)];
        if let Some(object) = before.last().filter(|object| address < object.address + object.bytes) {
            self.reach_node(object.node);
        }
    }

    /// Follows the graph to the next evaluated constant, puts its value back, and returns that root.
    pub fn restore_next(&mut self) -> Option<Range<usize>> {
        while let Some(node) = self.pending.pop() {
            if let Some(&state) = self.states.get(node.wrapping_sub(1)) {
                // SAFETY: as in `begin_collection`.
                let [state, root] = unsafe { &mut *state };
                if let Some(value) = self.withheld[node - 1].take() {
                    *root = value;
                    return Some(super::get_addresses(slice::from_ref(root)));
                } else if *state != 0 {
                    // Its definition is running, and so has frames of its own, or has failed.
                    continue;
                }
            }
            (self.edge_starts[node]..self.edge_starts[node + 1])
                .for_each(|edge| self.reach_node(self.edges[edge]));
        }
        None
    }

    /// Makes the constants that were not reached unevaluated again. Under `stress` a later use of one
    /// reports a cycle instead, so that a missing edge shows in a test.
    pub fn end_collection(&mut self, stress: bool) {
        for (&state, _) in self.states.iter().zip(&self.withheld).filter(|(_, value)| value.is_some()) {
            // SAFETY: as in `begin_collection`.
            unsafe { state.write([if stress { CONSTANT_RUNNING } else { 0 }, 0]) };
        }
    }
}
