//! What the lexer hands the parser.

use dictlab_source::{Name, Span};

use crate::ast::{Inlining, Overlap};

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Tok,
    pub span: Span,
    /// From 1, with tab stops every 8 columns. The end of the file is in column 0.
    pub column: u32,
    pub starts_line: bool,
    /// Apart from what precedes it and against what follows: the `!` of `f !x`, not of `a ! i` or `a!i`.
    pub is_prefix: bool,
}

/// A name and its qualifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word {
    pub qualifier: Option<Name>,
    pub name: Name,
}

impl Word {
    pub fn is(self, name: &str) -> bool {
        self.qualifier.is_none() && self.name == name
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tok {
    /// `map`
    VarId(Word),
    /// `Just`
    ConId(Word),
    /// `++`
    VarSym(Word),
    /// `:|`
    ConSym(Word),
    /// An index into the lexer's literals.
    Literal(usize),
    /// `{-# NAME`
    Pragma(Pragma),
    PragmaEnd,

    Case,
    Class,
    Data,
    Default,
    Deriving,
    Do,
    Else,
    Foreign,
    If,
    Import,
    In,
    Infix,
    Infixl,
    Infixr,
    Instance,
    Let,
    Module,
    Newtype,
    Of,
    Then,
    Type,
    Where,
    Underscore,

    DotDot,
    DoubleColon,
    Equals,
    Backslash,
    Bar,
    LeftArrow,
    RightArrow,
    FatArrow,
    At,

    OpenParen,
    CloseParen,
    OpenBracket,
    CloseBracket,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    Backquote,
    /// The `'` of a promoted constructor.
    Tick,
    EndOfFile,

    /// Made by layout: a line starts in the column of the enclosing block.
    NextItem,
    /// Made by layout: a line starts to the left of the enclosing block.
    EndOfBlock,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pragma {
    Inline(Inlining),
    Specialize,
    Overlap(Overlap),
    Branch,
    Fuse,
}

impl Pragma {
    pub fn named(name: &str) -> Option<Pragma> {
        Some(match name.to_ascii_uppercase().as_str() {
            "INLINE" => Pragma::Inline(Inlining::Inline),
            "NOINLINE" | "NOTINLINE" => Pragma::Inline(Inlining::NoInline),
            "OPAQUE" => Pragma::Inline(Inlining::Opaque),
            "INLINABLE" | "INLINEABLE" => Pragma::Inline(Inlining::Inlinable),
            "SPECIALIZE" | "SPECIALISE" => Pragma::Specialize,
            "OVERLAPPING" => Pragma::Overlap(Overlap::Overlapping),
            "OVERLAPPABLE" => Pragma::Overlap(Overlap::Overlappable),
            "OVERLAPS" => Pragma::Overlap(Overlap::Overlaps),
            "BRANCH" => Pragma::Branch,
            "FUSE" => Pragma::Fuse,
            _ => return None,
        })
    }
}

const SPELLINGS: &[(&str, Tok)] = &[
    ("(", Tok::OpenParen),
    (")", Tok::CloseParen),
    (",", Tok::Comma),
    ("[", Tok::OpenBracket),
    ("]", Tok::CloseBracket),
    ("{", Tok::OpenBrace),
    ("}", Tok::CloseBrace),
    (";", Tok::Semicolon),
    ("`", Tok::Backquote),
    ("=", Tok::Equals),
    ("->", Tok::RightArrow),
    ("<-", Tok::LeftArrow),
    ("=>", Tok::FatArrow),
    ("::", Tok::DoubleColon),
    ("..", Tok::DotDot),
    ("\\", Tok::Backslash),
    ("|", Tok::Bar),
    ("@", Tok::At),
    ("#-}", Tok::PragmaEnd),
    ("_", Tok::Underscore),
    ("case", Tok::Case),
    ("class", Tok::Class),
    ("data", Tok::Data),
    ("default", Tok::Default),
    ("deriving", Tok::Deriving),
    ("do", Tok::Do),
    ("else", Tok::Else),
    ("foreign", Tok::Foreign),
    ("if", Tok::If),
    ("import", Tok::Import),
    ("in", Tok::In),
    ("infix", Tok::Infix),
    ("infixl", Tok::Infixl),
    ("infixr", Tok::Infixr),
    ("instance", Tok::Instance),
    ("let", Tok::Let),
    ("module", Tok::Module),
    ("newtype", Tok::Newtype),
    ("of", Tok::Of),
    ("then", Tok::Then),
    ("type", Tok::Type),
    ("where", Tok::Where),
];

impl Tok {
    /// The keyword or punctuation with this spelling.
    pub fn reserved(text: &str) -> Option<Tok> {
        SPELLINGS.iter().find(|(spelling, _)| *spelling == text).map(|&(_, tok)| tok)
    }

    pub fn spelling(self) -> Option<&'static str> {
        SPELLINGS.iter().find(|(_, tok)| *tok == self).map(|&(spelling, _)| spelling)
    }

    pub fn closing_bracket(self) -> Option<Tok> {
        match self {
            Tok::OpenParen => Some(Tok::CloseParen),
            Tok::OpenBracket => Some(Tok::CloseBracket),
            Tok::OpenBrace => Some(Tok::CloseBrace),
            _ => None,
        }
    }

    /// Whether it is this unqualified variable or operator, such as `as` or `-`, which are not reserved.
    pub fn is_word(self, text: &str) -> bool {
        matches!(self, Tok::VarId(word) | Tok::VarSym(word) if word.is(text))
    }

    /// Whether an atom of an expression, a pattern or a type may start with it.
    pub fn starts_atom(self) -> bool {
        matches!(
            self,
            Tok::VarId(_)
                | Tok::ConId(_)
                | Tok::Literal(_)
                | Tok::Underscore
                | Tok::Tick
                | Tok::OpenParen
                | Tok::OpenBracket
        )
    }
}
