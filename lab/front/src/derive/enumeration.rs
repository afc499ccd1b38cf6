//! `Enum`, `Bounded` and `Ix`.

use super::{Deriver, Methods};
use crate::interface::Con;
use crate::names::short;
use crate::term::{Clause, PatKind, Term, TermKind};
use dictlab_core::library_items as wired;
use dictlab_core::{Literal, Var};

impl Deriver<'_> {
    pub(super) fn enumerate(&self) -> Methods {
        let at = self.at;
        let [x, y] = ["x", "y"].map(Var::fresh);
        let (first, last) = (&self.cons[0], &self.cons[self.cons.len() - 1]);
        let step = |method: &str, end: &Con, by: i64| {
            let next = at.call(
                wired::TO_ENUM,
                [at.call(wired::PLUS, [at.call(wired::FROM_ENUM, [at.local(x)]), at.int(by)])],
            );
            at.function([
                Clause::new([at.any_of(end)], self.bad_argument(method)),
                Clause::new([at.bind(x)], next),
            ])
        };
        let up_to_last = |function, params: &[Var]| {
            at.lambda(
                params,
                at.call(function, [at.int(last.index as i64)].into_iter().chain(self.locals(params))),
            )
        };
        vec![
            (wired::FROM_ENUM, at.lambda(&[x], self.tag(x))),
            (wired::TO_ENUM, self.constructor_at_position()),
            (wired::SUCC, step("succ", last, 1)),
            (wired::PRED, step("pred", first, -1)),
            (wired::ENUM_FROM, up_to_last(wired::ENUM_FROM_UP_TO, &[x])),
            (wired::ENUM_FROM_THEN, up_to_last(wired::ENUM_FROM_THEN_UP_TO, &[x, y])),
        ]
    }

    fn bad_argument(&self, method: &str) -> Term<'static> {
        self.at.fail(format!("Prelude.Enum.{}.{method}: bad argument", short(self.data.name)))
    }

    fn constructor_at_position(&self) -> Term<'static> {
        let at = self.at;
        let clause = |con: &Con| {
            Clause::new(
                [at.pat(PatKind::Literal(Literal::Int(con.index as i64)))],
                at.construct(con.name, []),
            )
        };
        at.function(
            self.cons.iter().map(clause).chain([Clause::new([at.wildcard()], self.bad_argument("toEnum"))]),
        )
    }

    pub(super) fn bounded(&self) -> Methods {
        let bound = |method, con: &Con| {
            (method, self.at.construct(con.name, con.fields.iter().map(|_| self.at.global(method))))
        };
        vec![bound(wired::MIN_BOUND, &self.cons[0]), bound(wired::MAX_BOUND, &self.cons[self.cons.len() - 1])]
    }

    /// Each method is `Int`'s, on the constructors' positions.
    pub(super) fn ix_of_enumeration(&self) -> Methods {
        let at = self.at;
        let [low, high, index] = ["low", "high", "i"].map(Var::fresh);
        let bounds = || self.tuple_pattern(at.binds(&[low, high]));
        let positions = || at.tuple([self.tag(low), self.tag(high)]);
        let range =
            at.call(wired::MAP, [self.constructor_at_position(), at.call(wired::RANGE, [positions()])]);
        let on_index = |method| {
            (
                method,
                at.function([Clause::new(
                    [bounds(), at.bind(index)],
                    at.call(method, [positions(), self.tag(index)]),
                )]),
            )
        };
        vec![
            (wired::RANGE, at.function([Clause::new([bounds()], range)])),
            on_index(wired::INDEX),
            on_index(wired::IN_RANGE),
        ]
    }

    /// The last field varies fastest.
    pub(super) fn ix_of_product(&self) -> Methods {
        let (at, con) = (self.at, &self.cons[0]);
        let [(low, lows), (high, highs), (index, indices)] =
            ["low", "high", "i"].map(|name| at.open(con, name));
        let bounds = self.tuple_pattern(vec![low, high]);
        let fields = 0..con.fields.len();
        let bounds_of = |field: usize| at.tuple([at.local(lows[field]), at.local(highs[field])]);
        let on_field = |method, field: usize| at.call(method, [bounds_of(field), at.local(indices[field])]);

        let element = at.term(TermKind::List(vec![at.construct(con.name, self.locals(&indices))]));
        let range = fields.clone().rfold(element, |rest, field| {
            self.for_each(at.call(wired::RANGE, [bounds_of(field)]), at.bind(indices[field]), rest)
        });
        let offset = fields.clone().skip(1).fold(on_field(wired::INDEX, 0), |outer, field| {
            let scaled = at.call(wired::TIMES, [outer, at.call(wired::RANGE_SIZE, [bounds_of(field)])]);
            at.call(wired::PLUS, [scaled, on_field(wired::INDEX, field)])
        });
        let inside = self.all(fields.map(|field| on_field(wired::IN_RANGE, field)));
        vec![
            (wired::RANGE, at.function([Clause::new([bounds.clone()], range)])),
            (wired::INDEX, at.function([Clause::new([bounds.clone(), index.clone()], offset)])),
            (wired::IN_RANGE, at.function([Clause::new([bounds, index], inside)])),
        ]
    }
}
