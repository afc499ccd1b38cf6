//! Static data, and the area of mutable words that the collector always scans.

use super::builder::{WORD, is_constant, word};
use super::{Body, Module};
use dictlab_low::*;

/// A datum that serves more purposes than this is named by none of them.
const MAX_NAMES: usize = 3;

impl Module<'_> {
    /// A datum with these `words`, which is merged with any equal one. A merged datum carries every name,
    /// so that a dump never shows one use under the name of an unrelated one.
    pub fn intern_data(&mut self, name: &str, role: Role, words: Vec<Operand>) -> DataId {
        let Some((id, names)) = self.data.get_mut(&words) else {
            let id = self.add_data(name, role, words.clone());
            self.data.insert(words, (id, vec![name.into()]));
            return id;
        };
        let id = *id;
        if names.len() <= MAX_NAMES && names.iter().all(|known| known != name) {
            names.push(name.into());
            let symbol = if names.len() > MAX_NAMES { "shared constant".into() } else { names.join(" | ") };
            self.low.data[id.index()].symbol = self.unique_symbol(&symbol);
        }
        id
    }

    /// A datum with an address of its own.
    pub fn add_data(&mut self, symbol: &str, role: Role, words: Vec<Operand>) -> DataId {
        let symbol = self.unique_symbol(symbol);
        self.low.data.push(Data { symbol, role, words });
        DataId(self.low.data.len() as u32 - 1)
    }

    /// Reserves `word_count` zeroed words at `Operand::Roots`, and returns the first one's index.
    pub fn reserve_roots(&mut self, word_count: u32) -> usize {
        self.low.root_words += word_count;
        (self.low.root_words - word_count) as usize
    }

    /// The byte offset from `Operand::Roots` of `word_count` words, which are reserved once for each `key`.
    pub fn intern_roots(&mut self, key: &str, word_count: u32) -> Operand {
        self.intern_operand(key, |module| word(module.reserve_roots(word_count) as i64 * i64::from(WORD)))
    }

    /// The operand that `build` returned when `key` was first used.
    pub fn intern_operand(&mut self, key: &str, build: impl FnOnce(&mut Self) -> Operand) -> Operand {
        if !self.interned.contains_key(key) {
            let operand = build(self);
            self.interned.insert(key.into(), operand);
        }
        self.interned[key]
    }
}

impl Body<'_, '_> {
    /// An immutable object: static, and named after `what`, if all its fields are constants; else allocated.
    pub fn object(&mut self, what: &str, fields: Vec<Operand>, tag: u8, kind: Kind) -> Operand {
        if !fields.iter().all(|field| is_constant(*field)) {
            return self.code.allocate(fields, tag, kind);
        }
        Operand::Data(self.module.intern_data(&format!("static {what}"), self.owner.role, fields), tag.into())
    }
}
