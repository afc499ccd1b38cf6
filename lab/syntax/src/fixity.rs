//! Turns a flat operator chain into a tree, once the fixities in scope are known.
//!
//! ```text
//! a + b * c : xs    ==>    (a + (b * c)) : xs
//! - a ^ 2           ==>    - (a ^ 2)
//! a == b == c       ==>    an error: `==` does not associate
//! ```

use std::fmt;

use dictlab_source::{Diagnostic, Span};

use crate::ast::{Associativity, Fixity, Link, QName};

impl Fixity {
    /// Of an operator with no fixity declaration.
    pub const DEFAULT: Fixity = Fixity { associativity: Associativity::Left, precedence: 9 };
    /// Of `:`, which no module declares.
    pub const CONS: Fixity = Fixity { associativity: Associativity::Right, precedence: 5 };
    const NEGATE: Fixity = Fixity { associativity: Associativity::Left, precedence: 6 };
}

impl fmt::Display for Fixity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let keyword = match self.associativity {
            Associativity::Left => "infixl",
            Associativity::Right => "infixr",
            Associativity::None => "infix",
        };
        write!(f, "{keyword} {}", self.precedence)
    }
}

/// A chain with its implicit parentheses put in. It borrows the chain's operands.
#[derive(Debug)]
pub enum Tree<'a, T> {
    Operand(&'a T),
    Binary(Box<Tree<'a, T>>, &'a QName, Box<Tree<'a, T>>),
    /// The span is the minus sign's.
    Negate(Span, Box<Tree<'a, T>>),
}

/// Resolves an expression's or a pattern's chain.
pub fn resolve<'a, T>(
    chain: &'a [Link<T>],
    fixity_of: impl FnMut(&QName) -> Fixity,
) -> Result<Tree<'a, T>, Diagnostic> {
    Resolver { rest: chain, fixity_of }.operand_of(None)
}

/// Resolves the operand of `(chain operator)`, which must bind tighter than the operator.
pub fn resolve_left_section<'a, T>(
    chain: &'a [Link<T>],
    operator: &QName,
    mut fixity_of: impl FnMut(&QName) -> Fixity,
) -> Result<Tree<'a, T>, Diagnostic> {
    let tree = resolve(chain, &mut fixity_of)?;
    let inner = match &tree {
        Tree::Operand(_) => return Ok(tree),
        Tree::Binary(_, name, _) => Operator::named(name, fixity_of(name)),
        Tree::Negate(span, _) => Operator::negate(*span),
    };
    let outer = Operator::named(operator, fixity_of(operator));
    if inner.wins_over(&outer)? { Ok(tree) } else { Err(loose_section(&outer, &inner)) }
}

/// Resolves the operand of `(operator chain)`, which must bind tighter than the operator.
pub fn resolve_right_section<'a, T>(
    operator: &QName,
    chain: &'a [Link<T>],
    mut fixity_of: impl FnMut(&QName) -> Fixity,
) -> Result<Tree<'a, T>, Diagnostic> {
    let outer = Operator::named(operator, fixity_of(operator));
    let mut resolver = Resolver { rest: chain, fixity_of };
    let tree = resolver.operand_of(Some(&outer))?;
    match resolver.rest {
        [Link::Operator(name), ..] => {
            Err(loose_section(&outer, &Operator::named(name, (resolver.fixity_of)(name))))
        }
        _ => Ok(tree),
    }
}

struct Resolver<'a, T, F> {
    rest: &'a [Link<T>],
    fixity_of: F,
}

impl<'a, T, F: FnMut(&QName) -> Fixity> Resolver<'a, T, F> {
    /// Takes as much of the chain as makes the right operand of `left`.
    fn operand_of(&mut self, left: Option<&Operator>) -> Result<Tree<'a, T>, Diagnostic> {
        let (first, rest) = self.rest.split_first().expect("the parser ends a chain with an operand");
        self.rest = rest;
        let mut tree = match first {
            Link::Operand(operand) => Tree::Operand(operand),
            Link::Negate(span) => {
                let negate = Operator::negate(*span);
                if let Some(left) = left.filter(|left| left.fixity.precedence >= Fixity::NEGATE.precedence) {
                    return Err(cannot_mix(left, &negate).hint("write a negative operand as `(-x)`"));
                }
                Tree::Negate(*span, Box::new(self.operand_of(Some(&negate))?))
            }
            Link::Operator(_) => unreachable!("the parser puts an operand between two operators"),
        };
        while let [Link::Operator(name), rest @ ..] = self.rest {
            let next = Operator::named(name, (self.fixity_of)(name));
            if left.map_or(Ok(false), |left| left.wins_over(&next))? {
                break;
            }
            self.rest = rest;
            tree = Tree::Binary(Box::new(tree), name, Box::new(self.operand_of(Some(&next))?));
        }
        Ok(tree)
    }
}

/// An infix operator or, with no name, prefix minus.
struct Operator {
    name: Option<QName>,
    span: Span,
    fixity: Fixity,
}

impl Operator {
    fn named(name: &QName, fixity: Fixity) -> Self {
        Operator { name: Some(*name), span: name.span, fixity }
    }

    fn negate(span: Span) -> Self {
        Operator { name: None, span, fixity: Fixity::NEGATE }
    }

    /// In `a self b right c`, whether `b` belongs to `self`.
    fn wins_over(&self, right: &Operator) -> Result<bool, Diagnostic> {
        if self.fixity.precedence != right.fixity.precedence {
            return Ok(self.fixity.precedence > right.fixity.precedence);
        }
        match (self.fixity.associativity, right.fixity.associativity) {
            (Associativity::Left, Associativity::Left) => Ok(true),
            (Associativity::Right, Associativity::Right) => Ok(false),
            _ => Err(cannot_mix(self, right).hint("add parentheses to say which comes first")),
        }
    }

    fn describe(&self) -> String {
        format!("{self} is {}", self.fixity)
    }
}

impl fmt::Display for Operator {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.name {
            Some(name) => write!(f, "`{name}`"),
            None => write!(f, "prefix `-`"),
        }
    }
}

fn cannot_mix(left: &Operator, right: &Operator) -> Diagnostic {
    Diagnostic::new(format!("cannot mix {left} and {right} without parentheses"))
        .at(left.span, left.describe())
        .at(right.span, right.describe())
}

fn loose_section(outer: &Operator, inner: &Operator) -> Diagnostic {
    Diagnostic::new(format!("the operand of this section of {outer} needs parentheses"))
        .at(outer.span, outer.describe())
        .at(inner.span, inner.describe())
        .hint(format!("put the part with {inner} in parentheses of its own"))
}
