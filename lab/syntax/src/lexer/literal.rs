//! Numbers, characters and strings.

use dictlab_source::Diagnostic;
use num_bigint::BigInt;

use super::{Lexer, Place};
use crate::ast::Literal;
use crate::limits;

/// The escapes for codes 0 to 32, in order.
const CONTROL_NAMES: [&str; 33] = [
    "NUL", "SOH", "STX", "ETX", "EOT", "ENQ", "ACK", "BEL", "BS", "HT", "LF", "VT", "FF", "CR", "SO", "SI",
    "DLE", "DC1", "DC2", "DC3", "DC4", "NAK", "SYN", "ETB", "CAN", "EM", "SUB", "ESC", "FS", "GS", "RS",
    "US", "SP",
];

/// Larger exponents are cut to this, which leaves room to add to them. No number type can tell.
const LARGEST_EXPONENT: i64 = i64::MAX / 4;

impl Lexer<'_> {
    pub(super) fn literal(&mut self, first: char) -> Result<Option<Literal>, Diagnostic> {
        match first {
            '0'..='9' => self.number().inspect(|_| _ = self.take_hashes()).map(Some),
            '\'' => self.character().inspect(|_| _ = self.take_hashes()).map(Some),
            '"' => self.string().map(Some),
            '-' => Ok(self.negative_primitive_number()),
            _ => Ok(None),
        }
    }

    /// Under MagicHash `-1#` is one token. Reads nothing if no such literal comes next.
    fn negative_primitive_number(&mut self) -> Option<Literal> {
        let start = self.at;
        if self.rest()[1..].starts_with(|c: char| c.is_ascii_digit())
            && self.lexed.has_extension("MagicHash")
            && self.eat("-")
            && let Ok(number) = self.number()
            && !self.take_hashes().is_empty()
        {
            return number.negate();
        }
        self.at = start;
        None
    }

    /// What follows the `whole` digits of `0x1.8p3`, or nothing if they are an integer.
    fn hexadecimal_float(&mut self, start: Place, whole: &str) -> Result<Option<Literal>, Diagnostic> {
        let fraction = self.digits_after(&["."], 16);
        let exponent = self.exponent(["p", "P", "p+", "P+", "_p", "_p+"], ["p-", "P-", "_p-"]);
        if fraction.is_none() && exponent.is_none() {
            return Ok(None);
        }
        let fraction = fraction.unwrap_or_default();
        let digits = self.integer(start, &format!("{whole}{fraction}"), 16)?;
        let power = exponent.unwrap_or(0) - 4 * fraction.len() as i64;
        if power.unsigned_abs() > limits::DIGITS as u64 {
            return Err(self.error(start, format!("this number has more than {} digits", limits::DIGITS)));
        }
        // 2^-n is 5^n * 10^-n.
        let scale = BigInt::from(if power < 0 { 5 } else { 2 }).pow(power.unsigned_abs() as u32);
        Ok(Some(Literal::Fractional { digits: digits * scale, exponent: power.min(0) }))
    }

    fn number(&mut self) -> Result<Literal, Diagnostic> {
        let start = self.at;
        for (prefixes, radix) in [(["0x", "0X"], 16), (["0o", "0O"], 8), (["0b", "0B"], 2)] {
            if let Some(digits) = self.digits_after(&prefixes, radix) {
                if radix == 16
                    && let Some(float) = self.hexadecimal_float(start, &digits)?
                {
                    return Ok(float);
                }
                return self.integer(start, &digits, radix).map(Literal::Integer);
            }
        }
        let whole = self.digits_after(&[""], 10).unwrap_or_default();
        let fraction = if self.rest().starts_with("._") { None } else { self.digits_after(&["."], 10) };
        let exponent = self.exponent(["e", "E", "e+", "E+", "_e", "_e+"], ["e-", "E-", "_e-"]);
        if fraction.is_none() && exponent.is_none() {
            return self.integer(start, &whole, 10).map(Literal::Integer);
        }
        let fraction = fraction.unwrap_or_default();
        let digits = self.integer(start, &(whole + &fraction), 10)?;
        Ok(Literal::Fractional { digits, exponent: exponent.unwrap_or(0) - fraction.len() as i64 })
    }

    fn exponent(&mut self, positive: [&str; 6], negative: [&str; 3]) -> Option<i64> {
        let size = |digits: String| digits.parse().unwrap_or(i64::MAX).min(LARGEST_EXPONENT);
        let positive = self.digits_after(&positive, 10).map(size);
        positive.or_else(|| self.digits_after(&negative, 10).map(|digits| -size(digits)))
    }

    /// Reads one of the prefixes and the digits after it, or nothing. Underscores may precede a digit.
    fn digits_after(&mut self, prefixes: &[&str], radix: u32) -> Option<String> {
        prefixes.iter().find_map(|prefix| {
            let rest = self.rest().strip_prefix(prefix)?;
            let end = rest.find(|c: char| !c.is_digit(radix) && c != '_').unwrap_or(rest.len());
            let written = rest[..end].trim_end_matches('_');
            (!written.is_empty() && self.eat(prefix) && self.eat(written)).then(|| written.replace('_', ""))
        })
    }

    fn integer(&self, start: Place, digits: &str, radix: u32) -> Result<BigInt, Diagnostic> {
        if digits.len() > limits::DIGITS {
            return Err(self.error(start, format!("this number has more than {} digits", limits::DIGITS)));
        }
        Ok(BigInt::parse_bytes(digits.as_bytes(), radix).expect("only digits were read"))
    }

    fn character(&mut self) -> Result<Literal, Diagnostic> {
        let start = self.at;
        self.advance();
        let code = match self.peek() {
            Some('\\') => Some(self.escape()?),
            Some(c) if c != '\'' && !c.is_control() => self.advance().map(u32::from),
            _ => None,
        };
        match code {
            Some(code) if self.eat("'") => Ok(Literal::Char(code)),
            _ => Err(self
                .error(start, "single quotes must hold exactly one character")
                .hint("a string takes double quotes: \"text\"")),
        }
    }

    fn string(&mut self) -> Result<Literal, Diagnostic> {
        let start = self.at;
        self.advance();
        let mut codes = Vec::new();
        while !self.eat("\"") {
            let here = self.at;
            match self.peek() {
                None | Some('\n' | '\r') => {
                    return Err(self
                        .error(start, "this string is not closed before the end of the line")
                        .hint("add the closing `\"`; write a line break as `\\n`"));
                }
                Some('\\') if self.eat("\\&") => {}
                Some('\\') if self.rest()[1..].starts_with(char::is_whitespace) => self.gap()?,
                Some('\\') => codes.push(self.escape()?),
                Some(c) if c.is_control() => {
                    self.advance();
                    return Err(self
                        .error(here, "a string cannot hold a tab or a control character as it is")
                        .hint(format!("write it as `\\{}`", c as u32)));
                }
                Some(_) => codes.extend(self.advance().map(u32::from)),
            }
        }
        Ok(Literal::String(codes))
    }

    /// White space between two backslashes, which lets a string go on on the next line.
    fn gap(&mut self) -> Result<(), Diagnostic> {
        let start = self.at;
        self.advance();
        self.take_while(char::is_whitespace);
        if self.eat("\\") { Ok(()) } else { Err(self.error(start, "a gap in a string must end with `\\`")) }
    }

    /// `\n`, `\^A`, `\ESC`, `\955` or `\x3bb`
    fn escape(&mut self) -> Result<u32, Diagnostic> {
        let start = self.at;
        self.advance();
        // `SOH` comes before `SO`, so the longer name wins.
        if let Some((_, code)) =
            CONTROL_NAMES.into_iter().zip(0..).chain([("DEL", 127)]).find(|(n, _)| self.eat(n))
        {
            return Ok(code);
        }
        let radix = match self.peek() {
            Some('0'..='9') => 10,
            _ if self.eat("x") || self.eat("X") => 16,
            _ if self.eat("o") || self.eat("O") => 8,
            _ => {
                return self.letter_escape().ok_or_else(|| {
                    self.error(start, "unknown escape").hint("a backslash itself is written `\\\\`")
                });
            }
        };
        u32::from_str_radix(self.take_while(|c| c.is_digit(radix)), radix)
            .ok()
            .filter(|&code| code <= char::MAX as u32)
            .ok_or_else(|| self.error(start, "this escape is not a character code from 0 to 0x10FFFF"))
    }

    fn letter_escape(&mut self) -> Option<u32> {
        Some(match self.advance()? {
            'a' => 7,
            'b' => 8,
            't' => 9,
            'n' => 10,
            'v' => 11,
            'f' => 12,
            'r' => 13,
            c @ ('\\' | '"' | '\'') => c as u32,
            '^' => self.advance().filter(|c| ('@'..='_').contains(c))? as u32 - '@' as u32,
            _ => return None,
        })
    }
}
