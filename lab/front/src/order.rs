//! Dependency order.

use petgraph::graph::{DiGraph, NodeIndex};

/// Items that depend on each other.
pub struct Component {
    /// In ascending order.
    pub members: Vec<usize>,
    pub is_cyclic: bool,
}

/// The strongly connected components of `0..count`, each after those it `uses`.
pub fn components<I: IntoIterator<Item = usize>>(count: usize, uses: impl Fn(usize) -> I) -> Vec<Component> {
    let mut graph = DiGraph::<(), ()>::with_capacity(count, count);
    let nodes: Vec<NodeIndex> = (0..count).map(|_| graph.add_node(())).collect();
    for user in 0..count {
        for used in uses(user) {
            graph.add_edge(nodes[user], nodes[used], ());
        }
    }
    let component = |nodes: Vec<NodeIndex>| {
        let is_cyclic = nodes.len() > 1 || graph.contains_edge(nodes[0], nodes[0]);
        let mut members: Vec<usize> = nodes.into_iter().map(NodeIndex::index).collect();
        members.sort_unstable();
        Component { members, is_cyclic }
    };
    petgraph::algo::tarjan_scc(&graph).into_iter().map(component).collect()
}
