//! Finds the blocks that indentation stands for.
//!
//! ```text
//! let a = 1          let { a = 1
//!     b = 2    ==>       ; b = 2
//! in a + b           } in a + b
//! ```
//!
//! No tokens are inserted. When the next token starts a line at or left of the innermost block's
//! column, `peek` answers `NextItem` or `EndOfBlock` in its place.
//!
//! Note [The parse-error rule]
//! Haskell also ends a block wherever going on would be a syntax error, as at the `)` of
//! `(case m of Just n -> n)` or the `in` of `let a = 1 in a`. That is why layout cannot be a pass
//! before the parser. Here it costs nothing: `block` returns when an item is not followed by a
//! separator, and its caller deals with the token that is there.

use super::{Parsed, Parser};
use crate::token::Tok;

#[derive(Default)]
pub struct Layout {
    /// Innermost last.
    contexts: Vec<Context>,
    /// The index of a token whose `NextItem` has been read.
    separated: Option<usize>,
    /// The index of the token whose indentation last ended a block, and that block's column.
    last_outdent: Option<(usize, u32)>,
}

#[derive(Clone, Copy)]
pub enum Context {
    /// Inside written braces indentation means nothing.
    Braces,
    /// Items start in this column.
    Items(u32),
    /// The guards of a multi-way `if` start in this column or right of it.
    Guards(u32),
}

impl Parser<'_> {
    pub(super) fn peek_at(&self, index: usize) -> Tok {
        let token = self.token_at(index);
        match self.layout.contexts.last() {
            _ if !token.starts_line || self.layout.separated == Some(index) => token.kind,
            Some(&(Context::Items(column) | Context::Guards(column))) if token.column < column => {
                Tok::EndOfBlock
            }
            Some(&Context::Items(column)) if token.column == column => Tok::NextItem,
            _ => token.kind,
        }
    }

    pub(super) fn within<T>(
        &mut self,
        context: Context,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.layout.contexts.push(context);
        let result = parse(self);
        self.layout.contexts.pop();
        result
    }

    /// The items after `where`, `let` or `of`.
    pub(super) fn block<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.block_from(self.enclosing_column() + 1, item)
    }

    /// As in GHC, the statements after `do` may line up with the enclosing block.
    pub(super) fn do_block<T>(&mut self, item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.block_from(self.enclosing_column().max(2), item)
    }

    fn block_from<T>(
        &mut self,
        least_column: u32,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let first = self.token();
        if first.kind == Tok::OpenBrace {
            self.advance();
            return self.within(Context::Braces, |p| {
                let items = p.items(item)?;
                p.close(Tok::CloseBrace, first.span)?;
                Ok(items)
            });
        }
        if first.column < least_column {
            return Ok(Vec::new());
        }
        self.within(Context::Items(first.column), |p| {
            let items = p.items(item)?;
            if p.peek() == Tok::EndOfBlock {
                p.layout.last_outdent = Some((p.next, first.column));
            }
            Ok(items)
        })
    }

    /// See Note [The parse-error rule].
    fn items<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        loop {
            while self.eat_separator() {}
            if !self.may_start_item() {
                return Ok(items);
            }
            items.push(item(self)?);
            if !self.at_separator() {
                return Ok(items);
            }
        }
    }

    fn may_start_item(&self) -> bool {
        use Tok::*;
        match self.peek() {
            VarSym(word) => word.is("-") || word.is("!") || word.is("~"),
            EndOfBlock | EndOfFile | CloseParen | CloseBracket | CloseBrace | Comma | Then | Else | Of
            | In | Where | Bar | ConSym(_) | Backquote | DoubleColon => false,
            _ => true,
        }
    }

    pub(super) fn at_separator(&self) -> bool {
        matches!(self.peek(), Tok::NextItem | Tok::Semicolon)
    }

    fn eat_separator(&mut self) -> bool {
        if self.peek() == Tok::NextItem {
            self.layout.separated = Some(self.next);
            return true;
        }
        self.eat(Tok::Semicolon)
    }

    /// In a `do` block, `then` and `else` may line up with their `if`.
    pub(super) fn allow_separator_before(&mut self, keyword: Tok) {
        let following = self.next + usize::from(self.peek() == Tok::Semicolon);
        if self.token_at(following).kind == keyword {
            self.eat_separator();
        }
    }

    /// After an error in the item that began at token `start`, moves to the next item of this block.
    /// Returns false if indentation does not show where that is.
    pub(super) fn skip_item(&mut self, start: usize) -> bool {
        if self.enclosing_column() == 0 {
            return false;
        }
        self.next = self.next.max(start + 1);
        while !matches!(self.peek(), Tok::NextItem | Tok::EndOfBlock) {
            self.advance();
        }
        true
    }

    fn enclosing_column(&self) -> u32 {
        match self.layout.contexts.last() {
            Some(&(Context::Items(column) | Context::Guards(column))) => column,
            _ => 0,
        }
    }

    /// How indentation may have led to an error at the next token.
    pub(super) fn layout_hint(&self) -> Option<String> {
        let token = self.token();
        match self.layout.last_outdent {
            _ if token.kind == Tok::EndOfFile => None,
            _ if self.peek() != token.kind => Some(format!(
                "if this line continues the one above, indent it past column {}; if not, that one is unfinished",
                self.enclosing_column()
            )),
            Some((index, column)) if index == self.next => Some(format!(
                "this line starts in column {}, which ends the block whose items start in column {column}",
                token.column
            )),
            _ => None,
        }
    }
}
