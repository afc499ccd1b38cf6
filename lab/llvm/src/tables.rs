//! The tables that the collector reads. They are added after optimisation, so that they keep no code alive.

use dictlab_abi::{MAX_SELECTOR_STEPS, SELECTORS_SYMBOL, SelectorStep};
use dictlab_low::Program;
use inkwell::module::Module;
use inkwell::values::GlobalValue;

/// Exports an array of words: `header`, then each entry's address and its words, then `trailer`.
pub fn export_table<'ctx, const N: usize>(
    module: &Module<'ctx>,
    symbol: &str,
    header: &[usize],
    entries: &[(GlobalValue<'ctx>, [usize; N])],
    trailer: impl IntoIterator<Item = usize>,
) {
    let word = module.get_context().i64_type();
    let number = |n: usize| word.const_int(n as u64, false);
    let entries = entries.iter().flat_map(|&(global, words)| {
        std::iter::once(global.as_pointer_value().const_to_int(word)).chain(words.map(number))
    });
    let words: Vec<_> =
        header.iter().copied().map(number).chain(entries).chain(trailer.into_iter().map(number)).collect();
    let words = word.const_array(&words);
    let table = module.add_global(words.get_type(), None, symbol);
    table.set_initializer(&words);
    table.set_constant(true);
}

/// See Note [Selector thunks].
pub fn export_selectors(module: &Module, program: &Program) {
    let entries: Vec<_> = (program.selectors.iter())
        .filter_map(|selector| {
            let code = module.get_function(&program.functions[selector.code.index()].symbol)?;
            let get_bits =
                |index| selector.steps.get(index).map_or(0, |step: &SelectorStep| step.to_bits() as usize);
            let words: [usize; MAX_SELECTOR_STEPS / 2] =
                std::array::from_fn(|index| get_bits(2 * index) | get_bits(2 * index + 1) << 32);
            Some((code.as_global_value(), words))
        })
        .collect();
    if !entries.is_empty() {
        export_table(module, SELECTORS_SYMBOL, &[entries.len()], &entries, []);
    }
}
