//! A plugin that refuses the list functions that fail on an empty list.

use dictlab::ir::{Expr, Program};
use dictlab::{Diagnostic, Plugin};

const PARTIAL: [&str; 4] = ["head", "tail", "init", "last"];

pub struct NoPartial;

impl Plugin for NoPartial {
    fn name(&self) -> &str {
        "no-partial"
    }

    fn description(&self) -> &str {
        "reports head, tail, init and last as errors"
    }

    fn runs_after(&self) -> &str {
        "core"
    }

    fn run(&self, program: &mut Program) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        for definition in program.definitions.values() {
            definition.body.walk(&mut |node| {
                // Core names a function after the module that defines it.
                if let Expr::Call { callee, span, .. } = node
                    && let Expr::Global(name) = &**callee
                    && let Some(name) = name.strip_prefix("Lab.List.").filter(|name| PARTIAL.contains(name))
                {
                    faults.push(Diagnostic::new(format!("`{name}` is partial")).at(*span, "it fails on []"));
                }
            });
        }
        faults
    }
}
