//! A strategy is a preset over three choices, not a compiler of its own.

use crate::dispatch::{Evidence, IntoDispatch};
use crate::emit::{Dispatch, Layout};
use crate::layout::{IntoLayout, Representation};
use crate::specialise::{Everything, Ghc, Policy, ValueTypes};
use std::sync::Arc;

#[derive(Clone)]
pub struct Strategy {
    /// `None` unless it is a bundled strategy, unchanged.
    pub id: Option<StrategyId>,
    pub name: String,
    pub summary: String,
    /// The real system that it stands for.
    pub models: String,
    /// Which specialisations are made; `None` makes none.
    pub instantiation: Option<Arc<dyn Policy>>,
    pub layout: Arc<dyn Layout>,
    pub dispatch: Arc<dyn Dispatch>,
}

impl Strategy {
    /// Specialises nothing and passes records of raw words: the base that every preset departs from.
    pub fn new(name: &str, summary: &str, models: &str) -> Strategy {
        Strategy {
            id: None,
            name: name.into(),
            summary: summary.into(),
            models: models.into(),
            instantiation: None,
            layout: Representation::Word.into_layout(),
            dispatch: Evidence::Record.into_dispatch(),
        }
    }

    pub fn copying(self, policy: impl Policy + 'static) -> Strategy {
        Strategy { instantiation: Some(Arc::new(policy)), id: None, ..self }
    }

    pub fn holding(self, layout: impl IntoLayout) -> Strategy {
        Strategy { layout: layout.into_layout(), id: None, ..self }
    }

    pub fn calling(self, dispatch: impl IntoDispatch) -> Strategy {
        Strategy { dispatch: dispatch.into_dispatch(), id: None, ..self }
    }

    /// The bundled strategies, without the steps that only the cost ladder has.
    pub fn all() -> Vec<Strategy> {
        StrategyId::PRESETS.map(StrategyId::to_strategy).into()
    }

    /// Finds the ladder's steps too.
    pub fn named(name: &str) -> Option<Strategy> {
        name.parse().ok().map(StrategyId::to_strategy)
    }
}

/// The registry of the bundled strategies. It parses from, and displays as, the name that users type.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    PartialOrd,
    Ord,
    strum::Display,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum StrategyId {
    Mono,
    Dict,
    Erased,
    Specialize,
    Structural,
    Shared,
    Gsharedvt,
    MonoCalls,
    DictBoxed,
}

/// A strategy that differs from the step before it by one change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LadderStep {
    pub strategy: StrategyId,
    /// What that change costs, for display. It is empty for the first step.
    pub added_cost: &'static str,
}

impl StrategyId {
    pub const PRESETS: [StrategyId; 7] = [
        Self::Mono,
        Self::Dict,
        Self::Erased,
        Self::Specialize,
        Self::Structural,
        Self::Shared,
        Self::Gsharedvt,
    ];

    /// From `mono` to `erased`.
    pub const LADDER: [LadderStep; 5] = [
        LadderStep { strategy: Self::Mono, added_cost: "" },
        LadderStep { strategy: Self::MonoCalls, added_cost: "lost optimisation" },
        LadderStep { strategy: Self::Dict, added_cost: "dispatch" },
        LadderStep { strategy: Self::DictBoxed, added_cost: "boxing" },
        LadderStep { strategy: Self::Erased, added_cost: "interface tables" },
    ];

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn to_strategy(self) -> Strategy {
        use {Evidence::*, Representation::*};
        const LADDER_STEP: &str = "a step of the cost ladder";
        let describe = |summary, models| Strategy::new(self.name(), summary, models);
        let strategy = match self {
            Self::Mono => describe(
                "one copy for each type used, with direct calls",
                "Rust and C++; SPECIALIZE everywhere",
            )
            .copying(Everything { calls_out_of_line: false }),
            Self::Dict => describe(
                "one body, which calls through a record of methods on raw words",
                "Wadler and Blott's translation, unboxed",
            ),
            Self::Erased => describe(
                "one body on boxed values, which calls through interface tables and bridges",
                "the JVM without speculative inlining",
            )
            .holding(Boxed)
            .calling(InterfaceTable),
            Self::Specialize => describe(
                "copies within a module and where a pragma asks; boxed dictionary code elsewhere",
                "GHC -O2",
            )
            .copying(Ghc)
            .holding(Boxed),
            Self::Structural => describe(
                "one body on boxed values, which finds methods by name through call-site caches",
                "Scala 2's structural types",
            )
            .holding(Boxed)
            .calling(Structural),
            Self::Shared => {
                describe("one copy for each value type, and one for all reference types", ".NET and Mono")
                    .copying(ValueTypes)
                    .calling(GenericContext)
            }
            Self::Gsharedvt => describe(
                "one body for all types, on values passed by reference and copied by size",
                "Mono's fallback for instantiations that ahead-of-time compilation did not find",
            )
            .holding(Reference)
            .calling(GenericContext),
            Self::MonoCalls => describe("mono, with every method call kept out of line", LADDER_STEP)
                .copying(Everything { calls_out_of_line: true }),
            Self::DictBoxed => describe("dict, on boxed values", LADDER_STEP).holding(Boxed),
        };
        Strategy { id: Some(self), ..strategy }
    }
}

impl std::fmt::Debug for Strategy {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.name)
    }
}
