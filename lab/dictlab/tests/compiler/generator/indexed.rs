//! Random terms of the GADT in `Indexed.hs`, which also go through an associated type.

use super::Generator;

/// The index of a term.
#[derive(Clone, PartialEq)]
enum Index {
    Int,
    Double,
    Char,
    List(Box<Index>),
    Pair(Box<Index>, Box<Index>),
}

impl Generator {
    /// A statement of `main` that evaluates a term and prints its value.
    pub(super) fn print_indexed_term(&mut self) -> String {
        let index = self.choose_index(2);
        format!("  print (evaluate {})", self.write_term(&index, 3, &[]))
    }

    fn choose_index(&mut self, depth: usize) -> Index {
        match self.between(0..=if depth == 0 { 2 } else { 4 }) {
            0 => Index::Int,
            1 => Index::Double,
            2 => Index::Char,
            3 => Index::List(Box::new(self.choose_index(depth - 1))),
            _ => Index::Pair(Box::new(self.choose_index(depth - 1)), Box::new(self.choose_index(depth - 1))),
        }
    }

    /// `variables` are the terms that an enclosing `Bind` has named.
    fn write_term(&mut self, index: &Index, depth: usize, variables: &[(String, Index)]) -> String {
        let (form, other) = (if depth == 0 { 0 } else { self.between(0..=6) }, self.choose_index(1));
        let (name, number) = (self.fresh("term"), self.between(0..=99));
        let pair =
            |first: &Index, second: &Index| Index::Pair(Box::new(first.clone()), Box::new(second.clone()));
        let mut write = |index: &Index| self.write_term(index, depth.saturating_sub(1), variables);
        match (form, index) {
            (0, _) if let Some((name, _)) = variables.iter().find(|(_, bound)| bound == index) => {
                name.clone()
            }
            (1, Index::Int | Index::Double) => format!("(Sum {} {})", write(index), write(index)),
            (2, Index::Int) => format!("(Digest {})", write(&other)),
            (2, _) => format!("(Choose {} {} {})", write(&Index::Int), write(index), write(index)),
            (3, _) => format!("(Second {})", write(&pair(&other, index))),
            (4, _) => format!("(Head {})", write(&pair(index, &other))),
            (5, _) => format!("(Head {})", write(&Index::List(Box::new(index.clone())))),
            (6, _) => {
                let (value, inner) = (write(&other), [&[(name.clone(), other)], variables].concat());
                format!("(Bind {value} (\\{name} -> {}))", self.write_term(index, depth - 1, &inner))
            }
            (_, Index::Int) => format!("(Whole {number})"),
            (_, Index::Double) => format!("(Real {number}.5)"),
            (_, Index::Char) => format!("(Letter '\\{number}')"),
            (_, Index::List(element)) => format!("(Twice {})", write(element)),
            (_, Index::Pair(first, second)) => format!("(Couple {} {})", write(first), write(second)),
        }
    }
}
