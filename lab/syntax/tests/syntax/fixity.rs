use dictlab_syntax::ast::{Associativity, Expr, ExprKind, Fixity, QName};
use dictlab_syntax::fixity::{Tree, resolve, resolve_left_section, resolve_right_section};

fn fixity_of(operator: &QName) -> Fixity {
    let (associativity, precedence) = match operator.name.as_str() {
        "^" => (Associativity::Right, 8),
        "*" => (Associativity::Left, 7),
        "+" | "-" => (Associativity::Left, 6),
        ":" => (Associativity::Right, 5),
        "==" => (Associativity::None, 4),
        _ => return Fixity::DEFAULT,
    };
    Fixity { associativity, precedence }
}

fn show(tree: &Tree<Expr>) -> String {
    match tree {
        Tree::Operand(Expr { kind: ExprKind::Var(name), .. }) => name.to_string(),
        Tree::Operand(other) => panic!("{other:?}"),
        Tree::Binary(left, operator, right) => format!("({} {operator} {})", show(left), show(right)),
        Tree::Negate(_, operand) => format!("(-{})", show(operand)),
    }
}

/// The chain with its parentheses, or the error's title.
fn resolved(text: &str) -> String {
    let expr = crate::expr(text);
    let tree = match &expr.kind {
        ExprKind::Chain(chain) => resolve(chain, fixity_of),
        ExprKind::LeftSection(chain, operator) => resolve_left_section(chain, operator, fixity_of),
        ExprKind::RightSection(operator, chain) => resolve_right_section(operator, chain, fixity_of),
        other => panic!("{other:?}"),
    };
    tree.map_or_else(|error| error.title, |tree| show(&tree))
}

#[test]
fn precedence_and_associativity_place_the_parentheses() {
    assert_eq!(resolved("a - b - c * d : e : f"), "(((a - b) - (c * d)) : (e : f))");
    assert_eq!(resolved("a == b == c"), "cannot mix `==` and `==` without parentheses");
}

#[test]
fn negation_binds_like_subtraction() {
    assert_eq!(resolved("- a ^ b + c"), "((-(a ^ b)) + c)");
    assert_eq!(resolved("a == - b"), "(a == (-b))");
    assert_eq!(resolved("a * - b"), "cannot mix `*` and prefix `-` without parentheses");
}

#[test]
fn a_section_takes_its_whole_operand() {
    assert_eq!(resolved("(a + b +)"), "(a + b)");
    assert_eq!(resolved("(: a : b)"), "(a : b)");
    assert_eq!(resolved("(a + b *)"), "the operand of this section of `*` needs parentheses");
    assert_eq!(resolved("(+ a + b)"), "the operand of this section of `+` needs parentheses");
}
