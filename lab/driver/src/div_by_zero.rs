//! The plugin `div-by-zero`: reports a divisor that is written as zero.

use crate::passes::Pass;
use crate::plugin::{Plugin, PluginOption};
use dictlab_core::*;
use dictlab_source::Diagnostic;
use std::sync::Arc;

#[derive(Default)]
pub struct DivByZero {
    fractional: bool,
}

impl Plugin for DivByZero {
    fn name(&self) -> &str {
        "div-by-zero"
    }

    fn description(&self) -> &str {
        "reports a literal zero divisor of div, mod, quot, rem, divMod, quotRem or (%) as an error"
    }

    fn runs_after(&self) -> &str {
        Pass::Core.name()
    }

    fn options(&self) -> &[PluginOption] {
        &[PluginOption {
            name: "fractional",
            description: "also of (/), where it gives an infinity or a NaN",
        }]
    }

    fn with_options(&self, on: &[&str]) -> Option<Arc<dyn Plugin>> {
        Some(Arc::new(DivByZero { fractional: on.contains(&"fractional") }))
    }

    fn run(&self, program: &mut Program) -> Vec<Diagnostic> {
        let mut diagnostics = Vec::new();
        for definition in program.definitions.values() {
            // A section such as (`div` 0) names its operand first.
            let mut zeros = Vec::new();
            definition.body.walk(&mut |node| match node {
                Expr::Where { bindings, .. } => {
                    zeros.extend(
                        bindings
                            .iter()
                            .filter(|each| is_zero(&program.declarations, &each.value))
                            .map(|each| each.binder.expr()),
                    );
                }
                Expr::Call { callee, args, span }
                    if let Some(operator) = self.division(&program.declarations, callee)
                        && let Some(divisor) = values(args).nth(if operator == "(%)" { 2 } else { 1 })
                        && (is_zero(&program.declarations, divisor) || zeros.contains(divisor)) =>
                {
                    let location = if span.is_known() { *span } else { definition.span };
                    diagnostics.push(
                        Diagnostic::new("division by zero")
                            .at(location, format!("the divisor of {operator} is 0")),
                    );
                }
                _ => {}
            });
        }
        diagnostics
    }
}

impl DivByZero {
    fn division(&self, declarations: &Declarations, callee: &Expr) -> Option<String> {
        let (class, operator) = match callee {
            Expr::Select { class, slot, .. } => (class.as_str(), declarations.slot_name(*class, *slot)),
            Expr::Global(name) if *name == library_items::MAKE_RATIO => return Some("(%)".into()),
            _ => return None,
        };
        let divides = match class {
            library_items::INTEGRAL => operator != "toInteger",
            library_items::FRACTIONAL => self.fractional && operator == "(/)",
            _ => false,
        };
        divides.then_some(operator)
    }
}

fn is_zero(declarations: &Declarations, expr: &Expr) -> bool {
    match expr.spine() {
        (Expr::Literal(Literal::Int(n)), _) => *n == 0,
        (Expr::Literal(Literal::Integer(n)), _) => n.bits() == 0,
        (Expr::Literal(Literal::Double(bits)), _) => *bits == 0,
        (Expr::Literal(Literal::Float(bits)), _) => *bits == 0,
        (Expr::Con { con, fields, .. }, _) if con.data == library_items::RATIO => {
            is_zero(declarations, &fields[0])
        }
        (Expr::Select { class, slot, .. }, [Arg::Value(operand)]) => {
            let keeps_zero =
                matches!(&*declarations.slot_name(*class, *slot), "fromInteger" | "fromRational" | "negate");
            class.starts_with(library_items::INTERNAL) && keeps_zero && is_zero(declarations, operand)
        }
        _ => false,
    }
}
