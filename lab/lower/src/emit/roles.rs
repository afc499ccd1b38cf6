//! Sorts functions and data by why they are in the program, so that only what is measured is counted.

use super::Module;
use super::dictionaries::selected_slots;
use dictlab_low::*;
use rustc_hash::FxHashSet;

impl Module<'_> {
    pub(super) fn assign_roles(&mut self, kept: &[FunctionId]) {
        let measured = self.program.reach(&self.program.measured_roots(), false);
        let selected = selected_slots(self.program, measured.iter());
        let roots: Vec<FunctionId> = self
            .low
            .main
            .into_iter()
            .chain(self.low.kernel)
            .chain(self.low.indirection)
            .chain(kept.iter().copied())
            .collect();
        let called =
            self.reachable(&roots, |id| self.slots.get(&id).is_none_or(|slot| selected.contains(slot)));
        let held = self.reachable(&roots, |_| self.program.unselected_slots);
        let role = |own: Role, item: Operand| match own {
            _ if called.contains(&item) => own,
            Role::Kernel | Role::Library if held.contains(&item) => Role::Unselected,
            _ if held.contains(&item) => own,
            _ => Role::Printing,
        };
        for (id, function) in (0..).zip(&mut self.low.functions) {
            function.role = role(function.role, Operand::Function(FunctionId(id)));
        }
        for (id, data) in (0..).zip(&mut self.low.data) {
            data.role = role(data.role, Operand::Data(DataId(id), 0));
        }
    }

    /// Functions and data, the latter with no offset.
    fn reachable(&self, roots: &[FunctionId], may_enter: impl Fn(FunctionId) -> bool) -> FxHashSet<Operand> {
        let mut found = FxHashSet::default();
        let mut unvisited: Vec<Operand> = roots.iter().copied().map(Operand::Function).collect();
        while let Some(item) = unvisited.pop() {
            match item {
                Operand::Function(id) if may_enter(id) && found.insert(item) => {
                    let blocks = self.low.functions[id.index()].blocks.iter();
                    blocks.for_each(|block| block.each_operand(|operand, _| unvisited.push(*operand)));
                }
                Operand::Data(id, _) if found.insert(Operand::Data(id, 0)) => {
                    unvisited.extend(&self.low.data[id.index()].words)
                }
                _ => {}
            }
        }
        found
    }
}
