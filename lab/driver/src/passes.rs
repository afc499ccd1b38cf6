//! The compiler's passes, in one list, with the reasons for their order.
//!
//! Every strategy runs every pass. `Checked::run_passes` times and verifies each, and runs its plugins.

use crate::error::Error;
use crate::job::{Job, Language};
use dictlab_lower as lower;
use dictlab_simplify as simplify;

macro_rules! passes {
    ($($variant:ident $name:literal -> $output:ident, $description:literal, |$job:pat_param| $run:expr;)+) => {
        /// A pass of the compiler. Passes compare in the order in which they run.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum Pass { $(#[doc = $description] $variant,)+ }

        impl Pass {
            pub const ALL: &[Pass] = &[$(Pass::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Pass::$variant => $name,)+ }
            }

            pub fn description(self) -> &'static str {
                match self { $(Pass::$variant => $description,)+ }
            }

            pub fn output(self) -> Language {
                match self { $(Pass::$variant => Language::$output,)+ }
            }

            pub(crate) fn run(self, job: &mut Job) -> Result<(), Error> {
                match self { $(Pass::$variant => { let $job = job; $run })+ }
                Ok(())
            }
        }
    };
}

passes! {
    // The front end runs once for all strategies, in `check`.
    Parse "parse" -> Syntax, "tokens, layout and syntax", |_| ();
    Core "core" -> Core, "names, types and instances; classes become dictionary arguments", |_| ();

    // The order of evaluation is fixed before anything that depends on the strategy, so that all agree on
    // it. Fusion needs `($)` and `(.)` unfolded, and recognises `Foldable` methods by their selections.
    UnfoldBranches "unfold-branches" -> Core, "gathers what is used; unfolds (&&), ($), when and default methods",
        |job| simplify::unfold_branches(&mut job.core, &job.source);
    FuseLists "fuse-lists" -> Core, "joins list producers to their consumers",
        |job| simplify::fuse_lists(&mut job.core, &job.source);
    ResolveMethods "resolve-methods" -> Core, "calls the methods of known instances directly",
        |job| simplify::resolve_methods(&mut job.core, &job.source);
    Evaluation "evaluation" -> Core, "fixes the order of evaluation, and makes thunks explicit",
        |job| simplify::fix_evaluation(&mut job.core, &job.source);

    // The only passes over Core that read the strategy. They precede the simplifier, so that it sees the
    // methods that specialisation has made known.
    PrepareDispatch "prepare-dispatch" -> Core, "makes the changes that the strategy's dispatch needs",
        |job| job.strategy.dispatch.prepare_program(&mut job.core);
    Specialise "specialise" -> Core, "makes the specialisations that the strategy asks for",
        |job| job.specialise();

    // Call arity needs the calls that inlining exposes. Hoisting follows both, since inlining is what
    // brings the library's literals into the user's loops.
    Normalise "normalise" -> Core, "names every intermediate result (A-normal form)",
        |job| simplify::normalise_program(&mut job.core);
    Inline "inline" -> Core, "runs the simplifier: inlines, removes closures, makes loops",
        |job| simplify::simplify_program(&mut job.core);
    CallArity "call-arity" -> Core, "gives a function the further arguments that all its calls pass",
        |job| simplify::raise_call_arity(&mut job.core);
    HoistLiterals "hoist-literals" -> Core, "moves overloaded literals and dictionaries out of loops",
        |job| job.unsimplified = simplify::hoist_literals(&mut job.core);
    Simplify "simplify" -> Core, "runs the simplifier on what hoisting changed",
        |job| simplify::simplify_from(&mut job.core, std::mem::take(&mut job.unsimplified));

    // A lifted function can no longer be specialised by inlining its parent, so lifting comes late.
    // Worker/wrapper splits top-level functions only, so it follows lifting.
    LiftLambdas "lift-lambdas" -> Core, "lifts local functions that are only called to the top level",
        |job| simplify::lift_lambdas(&mut job.core);
    Strictness "strictness" -> Core, "passes a value in place of a thunk that the callee always forces",
        |job| simplify::unbox_strict_arguments(&mut job.core);
    UnboxProducts "unbox-products" -> Core, "passes and returns the fields of products in registers",
        |job| simplify::unbox_products(&mut job.core);
    Workers "workers" -> Core, "repeats both worker/wrapper splits, for nested products and for callers",
        |job| simplify::repeat_worker_wrapper(&mut job.core);
    // Speculation doubles a thunk's code, so it waits until strictness analysis has removed all it can.
    Speculate "speculate" -> Core, "evaluates a cheap thunk at once if its operands are evaluated",
        |job| simplify::speculate_thunks(&mut job.core);

    // The simplifier would merge the split lambdas again.
    SplitLambdas "split-lambdas" -> Core, "splits a lambda with more parameters than a closure can take",
        |job| lower::split_wide_lambdas(&mut job.core);
    Lower "lower" -> Low, "chooses representations; closures and dictionaries become memory",
        |job| job.lowered = lower::lower(&job.core, &*job.strategy.layout, &*job.strategy.dispatch);
    // Counts are fixed in Low, so LLVM's optimiser cannot change them.
    Instrument "instrument" -> Low, "adds counters of calls, boxes and thunks, in a build that is not timed",
        |job| job.instrument();

    // One call of LLVM does both: see `Job::attribute_time`.
    Llvm "llvm" -> LlvmIr, "LLVM's optimisation pipeline", |job| job.compile()?;
    Asm "asm" -> Assembly, "LLVM's code generator", |_| ();
}

impl Pass {
    pub fn find(name: &str) -> Result<Pass, Error> {
        Pass::ALL.iter().copied().find(|pass| pass.name() == name).ok_or_else(|| {
            let names: Vec<&str> = Pass::ALL.iter().map(|pass| pass.name()).collect();
            Error::Usage(format!("no phase is named `{name}`; the phases are {}", names.join(", ")))
        })
    }
}

impl std::fmt::Display for Pass {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.pad(self.name())
    }
}

/// Each pass's name and description, in order.
pub fn phases() -> Vec<(&'static str, &'static str)> {
    Pass::ALL.iter().map(|pass| (pass.name(), pass.description())).collect()
}
