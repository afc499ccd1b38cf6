//! The module header, imports, and the choice between top-level declarations.

use dictlab_source::{Diagnostic, Span};

use super::binding::{Place, group_clauses};
use super::names::unqualified;
use super::synonym::expand_pattern_synonyms;
use super::{Parsed, Parser, error, unsupported};
use crate::ast::*;
use crate::limits;
use crate::token::{Pragma, Tok, Token};

/// What has been read of the module's body.
#[derive(Default)]
struct Body {
    imports: Vec<Import>,
    decls: Vec<Decl>,
    errors: Vec<Diagnostic>,
}

impl Parser<'_> {
    pub fn module(mut self) -> Result<Module, Vec<Diagnostic>> {
        let has_header = self.peek() == Tok::Module;
        let (name, exports) = self.header().map_err(|error| vec![error])?;
        let mut body = Body::default();
        let ended = self.block(|p| p.top_item_or_skip(&mut body)).and_then(|_| self.end("a declaration"));
        let Body { imports, decls, mut errors } = body;
        errors.extend(ended.err());
        if !errors.is_empty() {
            return Err(errors);
        }
        let mut decls = group_clauses(decls).map_err(|error| vec![error])?;
        expand_pattern_synonyms(&mut decls).map_err(|error| vec![error])?;
        let ghc_options = self.lexed.ghc_options.clone();
        let (extensions, rules) = (self.lexed.extensions.clone(), self.lexed.rules.clone());
        let is_phased = |[first, second]: &&[Token; 2]| {
            first.kind == Tok::Pragma(Pragma::Specialize) && second.kind == Tok::OpenBracket
        };
        let pairs = self.lexed.tokens.array_windows();
        let phased_pragmas = pairs.filter(is_phased).map(|[first, _]| first.span).collect();
        Ok(Module {
            name,
            has_header,
            extensions,
            ghc_options,
            rules,
            phased_pragmas,
            exports,
            imports,
            decls,
        })
    }

    pub fn lone_signature(mut self) -> Parsed<Signature> {
        let name = self.qualified_variable()?;
        self.expect(Tok::DoubleColon)?;
        let ty = self.ty()?;
        self.end("the end of the type")?;
        Ok(Signature { name, ty })
    }

    fn end(&self, expected: &str) -> Parsed<()> {
        if self.peek() == Tok::EndOfFile { Ok(()) } else { Err(self.expected(expected)) }
    }

    fn header(&mut self) -> Parsed<(Ident, Option<Vec<Export>>)> {
        if !self.eat(Tok::Module) {
            let span = Span { start: 0, end: 0, line: 1, ..self.span() };
            return Ok((Ident { name: "Main".into(), span }, None));
        }
        let name = self.module_name()?;
        let exports =
            if self.peek() == Tok::OpenParen { Some(self.entity_list(Self::export)?) } else { None };
        self.expect(Tok::Where)?;
        Ok((name, exports))
    }

    /// Top-level items are independent, so an error in one is noted and the next is still read.
    fn top_item_or_skip(&mut self, body: &mut Body) -> Parsed<()> {
        let start = self.next;
        let Err(error) = self.top_item(body) else { return Ok(()) };
        if body.errors.len() + 1 == limits::ERRORS || !self.skip_item(start) {
            return Err(error);
        }
        body.errors.push(error);
        Ok(())
    }

    fn top_item(&mut self, body: &mut Body) -> Parsed<()> {
        let start = self.span();
        if self.peek() != Tok::Import {
            let kind = self.top_declaration()?;
            body.decls.push(Decl { kind, span: self.span_from(start) });
        } else if body.decls.is_empty() {
            body.imports.push(self.import()?);
        } else {
            return Err(error(start, "an import must come before all declarations").hint("move it up"));
        }
        if self.at_separator() || matches!(self.peek(), Tok::EndOfBlock | Tok::CloseBrace) {
            return Ok(());
        }
        let error = self.expected("the end of the declaration");
        Err(match self.peek() {
            Tok::Equals => {
                error.hint("compare with `==`; in a `do` block define with `let`; else check the indentation")
            }
            Tok::LeftArrow => {
                error.hint("`<-` needs a `do` block, and must follow a pattern that starts a statement")
            }
            _ => error,
        })
    }

    fn top_declaration(&mut self) -> Parsed<DeclKind> {
        match self.peek() {
            Tok::Data | Tok::Newtype => self.data(),
            Tok::Type => self.type_declaration(),
            Tok::Class => self.class().map(DeclKind::Class),
            Tok::Instance => self.instance(),
            Tok::Deriving => self.standalone_deriving(),
            Tok::Foreign => self.primitive(),
            Tok::Default => {
                self.advance();
                let opening = self.expect(Tok::OpenParen)?;
                self.commas_until(Tok::CloseParen, opening, Self::ty).map(DeclKind::Default)
            }
            Tok::Pragma(Pragma::Branch) => self.pragma(|p| Ok(DeclKind::Branch(p.variable()?))),
            Tok::Pragma(Pragma::Fuse) => self.pragma(|p| Ok(DeclKind::Fuse(p.variable()?, p.variable()?))),
            _ if self.eat_pattern_keyword() => self.pattern_synonym(),
            _ => self.binding(Place::Values),
        }
    }

    fn eat_pattern_keyword(&mut self) -> bool {
        self.lexed.has_extension("PatternSynonyms") && self.eat_word("pattern")
    }

    /// `foreign import prim "IntAdd" addInt :: Int -> Int -> Int`
    fn primitive(&mut self) -> Parsed<DeclKind> {
        let start = self.advance();
        if !(self.eat(Tok::Import) && self.eat_word("prim") && self.at_string()) {
            return Err(unsupported(
                start,
                "foreign imports and exports (the FFI)",
                "write the function in Haskell",
            ));
        }
        let span = self.advance();
        let primitive = Ident { name: self.text_of(span).trim_matches('"').into(), span };
        let name = self.variable()?;
        self.expect(Tok::DoubleColon)?;
        Ok(DeclKind::Primitive { primitive, name, ty: self.ty()? })
    }

    fn at_string(&self) -> bool {
        matches!(self.peek(), Tok::Literal(index) if matches!(self.lexed.literals[index], Literal::String(_)))
    }

    fn import(&mut self) -> Parsed<Import> {
        let start = self.advance();
        self.eat_word("safe");
        let qualified_before = self.eat_word("qualified");
        if self.at_string() {
            self.require_extension("PackageImports", "package names in imports")?;
            self.advance();
        }
        let module = self.module_name()?;
        let qualified = qualified_before || self.eat_word("qualified");
        let alias = if self.eat_word("as") { Some(self.module_name()?) } else { None };
        let list = if self.eat_word("hiding") {
            ImportList::Hiding(self.entity_list(Self::imported)?)
        } else if self.peek() == Tok::OpenParen {
            ImportList::Only(self.entity_list(Self::imported)?)
        } else {
            ImportList::Everything
        };
        Ok(Import { module, qualified, alias, list, span: self.span_from(start) })
    }

    /// `(a, b, c)`, in which spare commas are allowed.
    fn entity_list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let opening = self.expect(Tok::OpenParen)?;
        let items = self.commas_until(Tok::CloseParen, opening, |p| match p.peek() {
            Tok::Comma | Tok::CloseParen => Ok(None),
            _ => item(p).map(Some),
        })?;
        Ok(items.into_iter().flatten().collect())
    }

    fn export(&mut self) -> Parsed<Export> {
        if self.eat(Tok::Module) {
            self.module_name().map(Export::Module)
        } else {
            self.entity().map(Export::Entity)
        }
    }

    fn imported(&mut self) -> Parsed<Entity> {
        let entity = self.entity()?;
        let (Entity::Value(name) | Entity::Type(name, _)) = entity;
        unqualified(name)?;
        Ok(entity)
    }

    fn entity(&mut self) -> Parsed<Entity> {
        if self.eat_pattern_keyword() {
            return self.listed_name().map(Entity::Value);
        }
        let is_type = self.eat(Tok::Type);
        let name = self.listed_name()?;
        if !is_type && !name.is_constructor() && self.peek() != Tok::OpenParen {
            return Ok(Entity::Value(name));
        }
        if self.peek() != Tok::OpenParen {
            return Ok(Entity::Type(name, Members::None));
        }
        let listed = self.entity_list(|p| {
            if p.eat(Tok::DotDot) {
                return Ok(None);
            }
            p.eat(Tok::Type);
            unqualified(p.listed_name()?).map(Some)
        })?;
        let names: Vec<Ident> = listed.iter().flatten().copied().collect();
        let members = match (names.len() < listed.len(), names.is_empty()) {
            (true, true) => Members::All,
            (true, false) => Members::AllAnd(names),
            (false, _) => Members::Some(names),
        };
        Ok(Entity::Type(name, members))
    }

    fn listed_name(&mut self) -> Parsed<QName> {
        self.eat_name().ok_or_else(|| self.expected("a name, or an operator in parentheses"))
    }
}
