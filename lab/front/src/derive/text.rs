//! `Show` and `Read`, both from one description of how a constructor is written.

use super::{Deriver, Methods};
use crate::interface::{Con, Notation};
use crate::names::short;
use crate::term::Term;
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Var, known};

/// The precedence of function application.
const APPLICATION: i64 = 10;

enum Piece {
    Token(&'static str),
    Space,
    /// A field by its position, and the precedence of its surroundings.
    Field(usize, i64),
}

impl Deriver<'_> {
    /// The pieces, and the highest precedence at which they need no parentheses.
    fn layout(&self, con: &Con) -> (Vec<Piece>, Option<i64>) {
        let fields = con.fields.iter().enumerate();
        let mut pieces = prefix(con.name);
        match con.notation {
            _ if con.fields.is_empty() => (pieces, None),
            _ if crate::types::is_tuple(con.name) => {
                let parts = fields
                    .flat_map(|(at, _)| [Piece::Token(if at == 0 { "(" } else { "," }), Piece::Field(at, 0)]);
                (parts.chain([Piece::Token(")")]).collect(), None)
            }
            Notation::Prefix => {
                pieces.extend(fields.flat_map(|(at, _)| [Piece::Space, Piece::Field(at, APPLICATION + 1)]));
                (pieces, Some(APPLICATION))
            }
            Notation::Infix => {
                let precedence = i64::from(self.env.fixity(con.name).precedence);
                let mut pieces = vec![Piece::Field(0, precedence + 1), Piece::Space];
                pieces.extend(infix(con.name));
                pieces.extend([Piece::Space, Piece::Field(1, precedence + 1)]);
                (pieces, Some(precedence))
            }
            Notation::Record => {
                for (at, field) in fields {
                    pieces.extend(if at == 0 {
                        [Piece::Space, Piece::Token("{")]
                    } else {
                        [Piece::Token(","), Piece::Space]
                    });
                    pieces.extend(field.name.into_iter().flat_map(prefix));
                    pieces.extend([Piece::Space, Piece::Token("="), Piece::Space, Piece::Field(at, 0)]);
                }
                pieces.push(Piece::Token("}"));
                (pieces, Some(APPLICATION))
            }
        }
    }

    /// A constructor's name as it is shown, and its `Notation` for a descriptor.
    pub(super) fn label_and_notation(&self, con: &Con) -> [Term<'static>; 2] {
        let at = self.at;
        let label = |pieces: Vec<Piece>| at.string(&spelled(&pieces));
        match con.notation {
            Notation::Prefix => [label(prefix(con.name)), at.construct(wired::PREFIX, [])],
            Notation::Infix => {
                let precedence = at.int(self.env.fixity(con.name).precedence.into());
                [label(infix(con.name)), at.construct(wired::INFIX, [precedence])]
            }
            Notation::Record => {
                let names = con.fields.iter().filter_map(|field| field.name).map(prefix).map(label);
                [label(prefix(con.name)), at.construct(wired::RECORD, [at.list(names)])]
            }
        }
    }

    pub(super) fn show(&self) -> Methods {
        let at = self.at;
        let [context, rest] = ["d", "rest"].map(Var::fresh);
        let alternative = |con: &Con, fields: &[Var]| {
            let (pieces, precedence) = self.layout(con);
            let Some(precedence) = precedence else { return self.show_pieces(&pieces, fields, rest) };
            let inner = Var::fresh("rest");
            let needs_parentheses = at.call(wired::GREATER, [at.local(context), at.int(precedence)]);
            let shown = at.lambda(&[inner], self.show_pieces(&pieces, fields, inner));
            at.call(wired::SHOW_PAREN, [needs_parentheses, shown, at.local(rest)])
        };
        vec![(wired::SHOWS_PREC, self.by_constructor(&[context], &[rest], alternative))]
    }

    fn show_pieces(&self, pieces: &[Piece], fields: &[Var], rest: Var) -> Term<'static> {
        let at = self.at;
        let is_text = |piece: &Piece| !matches!(piece, Piece::Field(..));
        pieces.chunk_by(|a, b| is_text(a) && is_text(b)).rfold(at.local(rest), |rest, chunk| match chunk {
            [Piece::Field(field, precedence)] => {
                at.call(wired::SHOWS_PREC, [at.int(*precedence), at.local(fields[*field]), rest])
            }
            _ => at.call(wired::SHOW_STRING, [at.string(&spelled(chunk)), rest]),
        })
    }

    pub(super) fn read(&self) -> Methods {
        let at = self.at;
        let [context, input] = ["d", "input"].map(Var::fresh);
        let parses = self.cons.iter().rfold(at.construct(known::LIST, []), |others, con| {
            let (pieces, precedence) = self.layout(con);
            // A record binds tighter than application, although `show` puts it in parentheses.
            let precedence =
                precedence.map(|precedence| precedence + i64::from(con.notation == Notation::Record));
            let needs_parentheses = precedence
                .map_or(at.bool(false), |limit| at.call(wired::GREATER, [at.local(context), at.int(limit)]));
            let parses =
                at.call(wired::READ_PAREN, [needs_parentheses, self.reader(con, &pieces), at.local(input)]);
            at.call(wired::APPEND, [parses, others])
        });
        vec![(wired::READS_PREC, at.lambda(&[context, input], parses))]
    }

    /// `\s0 -> [(C a, s2) | s1 <- expect "C" s0, (a, s2) <- readsPrec 11 s1]`
    fn reader(&self, con: &Con, pieces: &[Piece]) -> Term<'static> {
        let at = self.at;
        let fields: Vec<Var> = con.fields.iter().map(|_| Var::fresh("a")).collect();
        let mut after = Var::fresh("s");
        let parsed = at.tuple([at.construct(con.name, self.locals(&fields)), at.local(after)]);
        let mut rest = at.list([parsed]);
        for piece in pieces.iter().rev() {
            let before = Var::fresh("s");
            let (parses, pattern) = match *piece {
                Piece::Space => continue,
                // `lex` ends a name before the `#` of MagicHash.
                Piece::Token(text)
                    if let Some(length) = text.find('#').filter(|_| !is_operator(text.into())) =>
                {
                    let (stem, between) = (
                        at.call(wired::EXPECT, [at.string(&text[..length]), at.local(before)]),
                        Var::fresh("s"),
                    );
                    let hashes = at.call(wired::EXPECT, [at.string(&text[length..]), at.local(between)]);
                    (self.for_each(stem, at.bind(between), hashes), at.bind(after))
                }
                Piece::Token(text) => {
                    (at.call(wired::EXPECT, [at.string(text), at.local(before)]), at.bind(after))
                }
                Piece::Field(field, precedence) => (
                    at.call(wired::READS_PREC, [at.int(precedence), at.local(before)]),
                    self.tuple_pattern(at.binds(&[fields[field], after])),
                ),
            };
            (rest, after) = (self.for_each(parses, pattern, rest), before);
        }
        at.lambda(&[after], rest)
    }
}

/// The text of pieces that hold no field.
fn spelled(pieces: &[Piece]) -> String {
    pieces.iter().map(|piece| if let Piece::Token(text) = piece { *text } else { " " }).collect()
}

fn is_operator(name: Name) -> bool {
    !short(name).starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '(')
}

/// `Just`, or `(:+)`.
fn prefix(name: Name) -> Vec<Piece> {
    if name == known::UNIT {
        return vec![Piece::Token("("), Piece::Token(")")];
    }
    enclosed(name, is_operator(name), "(", ")")
}

/// `:+`, or `` `Pair` ``.
fn infix(name: Name) -> Vec<Piece> {
    enclosed(name, !is_operator(name), "`", "`")
}

fn enclosed(name: Name, is_enclosed: bool, open: &'static str, close: &'static str) -> Vec<Piece> {
    let tokens = if is_enclosed { vec![open, short(name), close] } else { vec![short(name)] };
    tokens.into_iter().map(Piece::Token).collect()
}
