//! Passes over Core that stand outside the lab's own pass list.

use dictlab_core::Program;
use dictlab_source::Diagnostic;
use std::sync::Arc;

pub struct PluginOption {
    pub name: &'static str,
    pub description: &'static str,
}

pub trait Plugin: Send + Sync {
    fn name(&self) -> &str;

    fn description(&self) -> &str;

    /// The name of a pass that gives Core. After `core`, the program holds the user's definitions alone.
    fn runs_after(&self) -> &str;

    /// Switches, written after the name: `--plugin NAME:OPTION,OPTION`.
    fn options(&self) -> &[PluginOption] {
        &[]
    }

    /// The plugin with these of its options on. One without options need not implement it.
    fn with_options(&self, _on: &[&str]) -> Option<Arc<dyn Plugin>> {
        None
    }

    /// May change the program, and returns the errors that it finds there.
    fn run(&self, program: &mut Program) -> Vec<Diagnostic>;
}
