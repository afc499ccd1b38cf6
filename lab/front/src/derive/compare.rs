//! `Eq` and `Ord`: like constructors compare their fields, and all others their positions.
//!
//! Note [Comparing NaN]
//! `compare nan 1` is `GT`, yet `nan > 1` is false, so it shows how the operators are defined. As in
//! GHC, `<` uses `compare` on every field but the last and `<` on that one, and the other three are `<`
//! swapped or negated. A type with many constructors defines `compare` alone, and all four use that.

use super::{Deriver, Methods, is_enumeration};
use crate::term::{Clause, Term};
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Var};

/// GHC's limit. See Note [Comparing NaN].
const MOST_CONSTRUCTORS_FOR_OPERATORS: usize = 6;

impl Deriver<'_> {
    pub(super) fn eq(&self) -> Methods {
        let at = self.at;
        let has_nullary = self.cons.is_empty() || self.cons.iter().any(|con| con.fields.is_empty());
        let rest = match has_nullary {
            true => self.by_position(wired::EQUALS),
            false => Clause::new([at.wildcard(), at.wildcard()], at.bool(false)),
        };
        let both = |first, rest| at.call(wired::AND, [first, rest]);
        vec![(wired::EQUALS, self.by_fields(wired::EQUALS, wired::EQUALS, rest, both))]
    }

    pub(super) fn ord(&self) -> Methods {
        let at = self.at;
        if is_enumeration(self.data) {
            return wired::COMPARISONS.map(|method| (method, at.function([self.by_position(method)]))).into();
        }
        let [less, equal] = [wired::LESS_ORDERING, wired::EQUAL_ORDERING]
            .map(|name| at.any_of(&self.env.constructors[&Name::from(name)]));
        let compare = self.by_fields(
            wired::COMPARE,
            wired::COMPARE,
            self.by_position(wired::COMPARE),
            |first, rest| {
                let other = Var::fresh("other");
                at.case(
                    first,
                    [Clause::new([equal.clone()], rest), Clause::new([at.bind(other)], at.local(other))],
                )
            },
        );
        let is_less =
            self.by_fields(wired::COMPARE, wired::LESS, self.by_position(wired::LESS), |first, rest| {
                let outcomes =
                    [(less.clone(), at.bool(true)), (equal.clone(), rest), (at.wildcard(), at.bool(false))];
                at.case(first, outcomes.map(|(pattern, result)| Clause::new([pattern], result)))
            });
        self.ord_from(compare, is_less)
    }

    /// See Note [Comparing NaN].
    pub(super) fn ord_from(&self, compare: Term<'static>, is_less: Term<'static>) -> Methods {
        if self.cons.len() > MOST_CONSTRUCTORS_FOR_OPERATORS {
            return vec![(wired::COMPARE, compare)];
        }
        let at = self.at;
        let by_less = |swapped: bool, negated: bool| {
            let [a, b] = ["a", "b"].map(Var::fresh);
            let less = at.call(wired::LESS, self.locals(&if swapped { [b, a] } else { [a, b] }));
            at.lambda(&[a, b], if negated { at.call(wired::NOT, [less]) } else { less })
        };
        vec![
            (wired::COMPARE, compare),
            (wired::LESS, is_less),
            (wired::AT_MOST, by_less(true, true)),
            (wired::GREATER, by_less(true, false)),
            (wired::AT_LEAST, by_less(false, true)),
        ]
    }

    /// `C a1 a2` against `C b1 b2` is `then (method a1 b1) (last a2 b2)`. `rest` has all other pairs.
    fn by_fields(
        &self,
        method: &str,
        last: &str,
        rest: Clause<'static>,
        then: impl Fn(Term<'static>, Term<'static>) -> Term<'static>,
    ) -> Term<'static> {
        let at = self.at;
        let clause = |con| {
            let ((left, lefts), (right, rights)) = (at.open(con, "a"), at.open(con, "b"));
            let mut pairs = lefts.iter().zip(rights).map(|(a, b)| [at.local(*a), at.local(b)]);
            let last = at.call(last, pairs.next_back()?);
            Some(Clause::new(
                [left, right],
                pairs.rfold(last, |rest, pair| then(at.call(method, pair), rest)),
            ))
        };
        at.function(self.cons.iter().filter_map(clause).chain([rest]))
    }

    fn by_position(&self, method: &str) -> Clause<'static> {
        let operands = [Var::fresh("a"), Var::fresh("b")];
        let position = |var| if self.cons.is_empty() { self.at.int(0) } else { self.tag(var) };
        Clause::new(self.at.binds(&operands), self.at.call(method, operands.map(position)))
    }
}
