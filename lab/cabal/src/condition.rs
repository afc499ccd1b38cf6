//! Evaluates the condition of an `if` section, such as `flag(fast) && impl(ghc >= 9.2)`.

use std::collections::BTreeMap;
use std::env::consts;

const MAX_CONDITION_BYTES: usize = 2_000;

pub(crate) struct Environment<'a> {
    /// By lower-case name.
    pub flags: BTreeMap<String, bool>,
    pub ghc_version: &'a [u32],
}

impl Environment<'_> {
    pub fn evaluate_condition(&self, condition: &str) -> Result<bool, String> {
        if condition.len() > MAX_CONDITION_BYTES {
            return Err(format!("the condition is longer than {MAX_CONDITION_BYTES} bytes"));
        }
        evaluate_formula(&condition.to_lowercase(), &|test| self.evaluate_test(test))
    }

    fn evaluate_test(&self, test: &str) -> Result<bool, String> {
        let call = test.strip_suffix(')').and_then(|call| call.split_once('('));
        match call.map(|(function, argument)| (function.trim(), argument.trim())) {
            None if test == "true" || test == "false" => Ok(test == "true"),
            Some(("flag", name)) => {
                self.flags.get(name).copied().ok_or_else(|| format!("the flag `{name}` is not declared"))
            }
            Some(("os", name)) => Ok(name == consts::OS),
            Some(("arch", name)) => Ok(name == consts::ARCH),
            Some(("impl", compiler)) => {
                let range = compiler.trim_start_matches(char::is_alphabetic);
                let is_ghc = compiler.strip_suffix(range) == Some("ghc");
                Ok(is_ghc
                    && (range.is_empty() || evaluate_formula(range, &|bound| self.check_version(bound))?))
            }
            _ => Err(format!("`{test}` is not a condition; expected flag, os, arch or impl")),
        }
    }

    fn check_version(&self, bound: &str) -> Result<bool, String> {
        let create_error = || format!("`{bound}` is not a version bound");
        let (operator, version) = bound.split_at(bound.find(char::is_numeric).ok_or_else(create_error)?);
        let numbers = version.trim_end_matches(".*").split('.').map(str::parse);
        let expected: Vec<u32> = numbers.collect::<Result<_, _>>().map_err(|_| create_error())?;
        let (actual, expected) = (self.ghc_version, expected.as_slice());
        Ok(match operator.trim() {
            "==" if version.ends_with('*') => actual.starts_with(expected),
            "==" => actual == expected,
            ">=" => actual >= expected,
            "<=" => actual <= expected,
            ">" => actual > expected,
            "<" => actual < expected,
            "^>=" => actual >= expected && actual.starts_with(&expected[..expected.len().min(2)]),
            _ => return Err(create_error()),
        })
    }
}

/// Evaluates `||`, `&&`, `!` and parentheses over operands that `evaluate_atom` understands.
fn evaluate_formula(
    formula: &str,
    evaluate_atom: &dyn Fn(&str) -> Result<bool, String>,
) -> Result<bool, String> {
    let formula = formula.trim();
    for operator in ["||", "&&"] {
        if let Some((left, right)) = split_outside_parentheses(formula, operator) {
            let (left, right) =
                (evaluate_formula(left, evaluate_atom)?, evaluate_formula(right, evaluate_atom)?);
            return Ok(if operator == "||" { left || right } else { left && right });
        }
    }
    if let Some(operand) = formula.strip_prefix('!') {
        return Ok(!evaluate_formula(operand, evaluate_atom)?);
    }
    match formula.strip_circumfix('(', ')') {
        Some(inner) => evaluate_formula(inner, evaluate_atom),
        None => evaluate_atom(formula),
    }
}

fn split_outside_parentheses<'a>(formula: &'a str, operator: &str) -> Option<(&'a str, &'a str)> {
    let mut depth = 0;
    formula.char_indices().find_map(|(index, c)| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        let right = formula[index..].strip_prefix(operator).filter(|_| depth == 0)?;
        Some((&formula[..index], right))
    })
}
