//! Evaluates the integer expression of an `#if`, after macro expansion. An identifier counts as 0.

use super::macros::split_identifier;

const MAX_NESTING_DEPTH: usize = 200;

/// With their precedences. An operator precedes those that are its prefix.
const BINARY_OPERATORS: [(&str, u8); 18] = [
    ("||", 1),
    ("&&", 2),
    ("==", 6),
    ("!=", 6),
    ("<=", 7),
    (">=", 7),
    ("<<", 8),
    (">>", 8),
    ("|", 3),
    ("^", 4),
    ("&", 5),
    ("<", 7),
    (">", 7),
    ("+", 9),
    ("-", 9),
    ("*", 10),
    ("/", 10),
    ("%", 10),
];

pub(super) fn evaluate(expression: &str) -> Result<i64, String> {
    let mut parser = Parser { rest: expression.trim(), depth: 0 };
    let value = parser.parse_conditional()?;
    if !parser.rest.is_empty() {
        return Err(parser.create_error("an operator"));
    }
    value.ok_or_else(|| "the condition divides by zero".into())
}

/// `None` is a division by zero, which is an error only if `&&`, `||` or `?:` does not discard it.
type Value = Option<i64>;

type UnaryOperator = fn(i64) -> i64;

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl Parser<'_> {
    fn consume(&mut self, token: &str) -> bool {
        self.rest.strip_prefix(token).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, token: &str) -> Result<(), String> {
        if self.consume(token) { Ok(()) } else { Err(self.create_error(&format!("`{token}`"))) }
    }

    fn create_error(&self, expected: &str) -> String {
        match self.rest.split_whitespace().next() {
            Some(found) => format!("expected {expected} in the condition, but found `{found}`"),
            None => format!("expected {expected} at the end of the condition"),
        }
    }

    fn parse_nested(&mut self, parse: fn(&mut Self) -> Result<Value, String>) -> Result<Value, String> {
        if self.depth == MAX_NESTING_DEPTH {
            return Err(format!("the condition is nested more than {MAX_NESTING_DEPTH} deep"));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    fn parse_conditional(&mut self) -> Result<Value, String> {
        let condition = self.parse_binary(1)?;
        if !self.consume("?") {
            return Ok(condition);
        }
        let if_true = self.parse_nested(Self::parse_conditional)?;
        self.expect(":")?;
        let if_false = self.parse_nested(Self::parse_conditional)?;
        Ok(condition.and_then(|condition| if condition != 0 { if_true } else { if_false }))
    }

    fn parse_binary(&mut self, min_precedence: u8) -> Result<Value, String> {
        let mut left = self.parse_operand()?;
        while let Some(&(operator, precedence)) =
            BINARY_OPERATORS.iter().find(|(text, _)| self.rest.starts_with(text))
            && precedence >= min_precedence
        {
            self.consume(operator);
            let right = self.parse_binary(precedence + 1)?;
            left = left.and_then(|left| apply_operator(operator, left, right));
        }
        Ok(left)
    }

    fn parse_operand(&mut self) -> Result<Value, String> {
        let unary_operators: [(&str, UnaryOperator); 4] =
            [("!", |n| (n == 0).into()), ("-", i64::wrapping_neg), ("~", |n| !n), ("+", |n| n)];
        if let Some((_, apply)) = unary_operators.into_iter().find(|(operator, _)| self.consume(operator)) {
            return Ok(self.parse_nested(Self::parse_operand)?.map(apply));
        }
        if self.consume("(") {
            let value = self.parse_nested(Self::parse_conditional)?;
            return self.expect(")").map(|()| value);
        }
        let word = split_identifier(self.rest).0;
        if word.is_empty() {
            return Err(self.create_error("a number"));
        }
        self.consume(word);
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            return parse_integer(word).map(Some).ok_or_else(|| format!("`{word}` is not a 64-bit integer"));
        }
        if self.rest.starts_with('(') {
            return Err(format!("the macro `{word}` is not defined"));
        }
        Ok(Some(0))
    }
}

fn parse_integer(word: &str) -> Option<i64> {
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']).to_ascii_lowercase();
    match digits.strip_prefix("0x") {
        Some(hexadecimal) => i64::from_str_radix(hexadecimal, 16).ok(),
        None => i64::from_str_radix(&digits, if digits.starts_with('0') { 8 } else { 10 }).ok(),
    }
}

fn apply_operator(operator: &str, left: i64, right: Value) -> Value {
    Some(match operator {
        "||" => (left != 0 || right? != 0).into(),
        "&&" => (left != 0 && right? != 0).into(),
        "==" => (left == right?).into(),
        "!=" => (left != right?).into(),
        "<=" => (left <= right?).into(),
        ">=" => (left >= right?).into(),
        "<" => (left < right?).into(),
        ">" => (left > right?).into(),
        "<<" => left.wrapping_shl(right? as u32),
        ">>" => left.wrapping_shr(right? as u32),
        "|" => left | right?,
        "^" => left ^ right?,
        "&" => left & right?,
        "+" => left.wrapping_add(right?),
        "-" => left.wrapping_sub(right?),
        "*" => left.wrapping_mul(right?),
        "/" => left.checked_div(right?)?,
        _ => left.checked_rem(right?)?,
    })
}
