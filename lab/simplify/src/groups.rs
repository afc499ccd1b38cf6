//! Dependency order.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;
use rustc_hash::FxHashMap;
use std::hash::Hash;

pub struct Group<T> {
    pub members: Vec<T>,
    pub is_recursive: bool,
}

/// The strongly connected components of `nodes`, each after those that it uses.
pub fn components<T: Copy + Eq + Hash>(
    nodes: impl IntoIterator<Item = T>,
    mut uses: impl FnMut(T) -> Vec<T>,
) -> Vec<Group<T>> {
    let mut graph = DiGraph::<T, ()>::new();
    let indices: FxHashMap<T, _> = nodes.into_iter().map(|node| (node, graph.add_node(node))).collect();
    for from in graph.node_indices() {
        for to in uses(graph[from]).iter().filter_map(|used| indices.get(used)) {
            graph.add_edge(from, *to, ());
        }
    }
    let group = |mut members: Vec<_>| {
        members.sort();
        let is_recursive = members.len() > 1 || graph.contains_edge(members[0], members[0]);
        Group { members: members.into_iter().map(|index| graph[index]).collect(), is_recursive }
    };
    kosaraju_scc(&graph).into_iter().map(group).collect()
}
