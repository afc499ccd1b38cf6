//! Random Haskell programs that are well typed, total and quick.
//!
//! Generation is directed by types: asked for a type, the generator picks among the forms that can
//! have it. A program has data types, then classes, then functions, and prints a call of each function.
//! Nothing in it fails or loops, so strict and lazy evaluation print the same.
//!
//! Note [Small and quick]
//! A definition calls only earlier ones, or itself with less `Fuel`. Its cost is estimated as it is
//! written, and a dear function is not called inside a loop. No form doubles a value's size or a
//! closure's cost without bound: appended lists are cut, recursive fields are rebuilt from a digest,
//! and only first-order types instantiate a type variable, so no loop accumulates a function.

mod calls;
mod classes;
mod data;
mod expressions;
mod functions;
mod indexed;
mod library;
mod patterns;
mod types;

use std::ops::RangeInclusive;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use calls::Binding;
use classes::Class;
use data::Data;
use types::Type;

/// The source of a `Main` module. The same seed gives the same program.
pub fn program(seed: u64) -> String {
    let mut generator = Generator::new(seed);
    let mut sections = [include_str!("Preamble.hs"), include_str!("Indexed.hs")]
        .map(|text| text.trim_end().to_string())
        .to_vec();
    sections.extend(generator.several(2..=3, Generator::data_type));
    sections.extend(generator.several(1..=3, Generator::class));

    let first_function = generator.scope.len();
    sections.push(generator.existential());
    sections.extend(generator.several(4..=6, Generator::top_level_function));
    sections.push(generator.main(first_function));
    sections.join("\n\n") + "\n"
}

struct Generator {
    rng: ChaCha8Rng,
    names: usize,
    library: Vec<Binding>,
    scope: Vec<Binding>,
    type_variables: Vec<Type>,
    data: Vec<Data>,
    classes: Vec<Class>,
    /// About how many times the code being written runs for one call of its function.
    repeats: usize,
    /// The estimated steps of the function being written. See Note [Small and quick].
    cost: usize,
}

impl Generator {
    fn new(seed: u64) -> Self {
        Generator {
            rng: ChaCha8Rng::seed_from_u64(seed),
            names: 0,
            library: library::bindings(),
            scope: Vec::new(),
            type_variables: Vec::new(),
            data: Vec::new(),
            classes: classes::standard(),
            repeats: 1,
            cost: 0,
        }
    }

    /// Prints each function's result, at two instantiations if it is polymorphic.
    fn main(&mut self, first_function: usize) -> String {
        let mut lines = vec!["main :: IO ()\nmain = do".to_string()];
        let functions = self.scope[first_function..].to_vec();
        for function in functions {
            for _ in 0..=function.scheme.variables.len().min(1) {
                let (call, ty) = self.saturated_call(&function, 1);
                lines.push(format!("  print {}", self.observed(call, &ty)));
            }
        }
        lines.extend(self.several(2..=3, Generator::print_indexed_term));
        lines.join("\n")
    }

    fn fresh(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    fn chance(&mut self, probability: f64) -> bool {
        self.rng.random_bool(probability)
    }

    fn between(&mut self, range: RangeInclusive<usize>) -> usize {
        self.rng.random_range(range)
    }

    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.rng).expect("there is a choice").clone()
    }

    /// Favours the end of the list, where the innermost bindings are.
    fn recent<T: Clone>(&mut self, choices: &[T]) -> Option<T> {
        let last = choices.len().checked_sub(1)?;
        let index = self.between(0..=last).max(self.between(0..=last));
        Some(choices[index].clone())
    }

    fn several<T>(&mut self, count: RangeInclusive<usize>, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.between(count)).map(|_| make(self)).collect()
    }

    /// Forgets afterwards the variables and type variables that `write` binds.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let (bindings, type_variables) = (self.scope.len(), self.type_variables.len());
        let result = write(self);
        self.scope.truncate(bindings);
        self.type_variables.truncate(type_variables);
        result
    }

    /// Writes code that runs several times: a loop's body or a lambda's.
    fn repeated<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.repeats;
        self.repeats *= 4;
        let result = self.scoped(write);
        self.repeats = outer;
        result
    }
}
