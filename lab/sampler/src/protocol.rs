//! What the lab and a worker say to each other. It is plain text, so that a peer's harness can speak it.
//!
//! ```text
//! request                 reply
//! (on starting)           ok 0
//! show 20 1               ok 20⏎2432902008176640000⏎
//! time 20 1000            ok 14⏎51230 160000 0      nanoseconds, bytes allocated, collector's nanoseconds
//! count 20 1              ok 7⏎20 0 41              each counter of an instrumented build
//! ```
//!
//! A request is a line: a verb, a size (`-` for `main`) and a number of calls. A reply is a line with a
//! status and a length, and then that many bytes. A figure that a peer cannot give is `-`.

use std::fmt;
use std::io::{self, BufRead, Read, Write};

use strum::{Display, EnumString};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Verb {
    Show,
    Time,
    Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Request {
    pub verb: Verb,
    pub size: Option<i64>,
    pub calls: u64,
}

impl fmt::Display for Request {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.size.map_or("-".into(), |size| size.to_string());
        write!(f, "{} {size} {}", self.verb, self.calls)
    }
}

impl Request {
    pub fn parse(line: &str) -> Option<Request> {
        let [verb, size, calls] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
        Some(Request { verb: verb.parse().ok()?, size: size.parse().ok(), calls: calls.parse().ok()? })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Status {
    Ok,
    /// The program called `error`, or a match failed.
    Failed,
    /// It ran out of heap or stack, or a value needed itself.
    Exhausted,
    /// It read standard input, and none was given.
    #[strum(serialize = "missing-input")]
    MissingInput,
}

pub fn write_reply(mut to: impl Write, status: Status, text: &str) -> io::Result<()> {
    to.write_all(format!("{status} {}\n{text}", text.len()).as_bytes())?;
    to.flush()
}

pub fn read_reply(mut from: impl BufRead) -> io::Result<(Status, String)> {
    let mut header = String::new();
    if from.by_ref().take(200).read_line(&mut header)? == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let parse = |(status, length): (&str, &str)| Some((status.parse().ok()?, length.parse().ok()?));
    let Some((status, length)) = header.trim_end().split_once(' ').and_then(parse) else {
        return Err(io::Error::new(io::ErrorKind::InvalidData, format!("{header:?} is not a reply")));
    };
    let mut text = Vec::new();
    if (from.take(length).read_to_end(&mut text)? as u64) < length {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    Ok((status, String::from_utf8_lossy_owned(text)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn requests_round_trip() {
        for size in [None, Some(-1), Some(20)] {
            let request = Request { verb: Verb::Time, size, calls: 7 };
            assert_eq!(Request::parse(&request.to_string()), Some(request));
        }
    }

    #[test]
    fn a_reply_may_hold_what_looks_like_another() {
        let mut bytes = Vec::new();
        write_reply(&mut bytes, Status::Failed, "é\nok 0\n").unwrap();
        assert_eq!(read_reply(&bytes[..]).unwrap(), (Status::Failed, "é\nok 0\n".into()));
        assert_eq!(read_reply(&bytes[..bytes.len() - 1]).unwrap_err().kind(), io::ErrorKind::UnexpectedEof);
    }
}
