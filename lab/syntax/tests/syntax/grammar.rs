use dictlab_syntax::ast::*;
use dictlab_syntax::{parse_module, parse_signature};

use crate::{expr, parse, same, shape};

#[test]
fn indentation_stands_for_braces() {
    same("f = let a = 1\n        b = 2\n    in a\ng = 3", "{ f = let { a = 1; b = 2 } in a; g = 3 }");
    same(
        "f = case x of\n  A -> 1\n  B -> y\n  where y = 2",
        "f = case x of { A -> 1; B -> y } where { y = 2 }",
    );
    same("f = 1 where\ng = 2", "f = 1; g = 2");
    same("f = do\n  a\n  b\n  <|> c", "f = do { a; b } <|> c");
    same("f = do\n  if a\n  then b\n  else c", "f = do { if a then b else c }");
    same("f = do\n  a $ do\n  b\n  c", "f = do { a $ do { b; c } }");
    same("f = do\n  g R {\n x = 1 }\n  h", "f = do { g (R { x = 1 }); h }");
}

#[test]
fn a_token_that_cannot_continue_a_block_ends_it() {
    same("f = (case m of A -> 1, let c = 2 in c)", "f = (case m of { A -> 1 }, let { c = 2 } in c)");
    same("f = [y | let y = 1, odd y]", "f = [y | let { y = 1 }, odd y]");
    same("f = if a then do b else c", "f = if a then (do { b }) else c");
    same("f = R { x = do a }", "f = R { x = do { a } }");
}

#[test]
fn a_multi_way_if_owns_the_guards_under_its_first() {
    same(
        "f = if | a -> if | b -> 1\n                 | c -> 2\n       | d -> 3",
        "f = if | a -> (if | b -> 1 | c -> 2) | d -> 3",
    );
}

#[test]
fn line_endings_tabs_and_a_byte_order_mark_change_nothing() {
    same("\u{feff}f = do\r\n\ta -- one\r\n        b \"x\\\r\n  \\y\"\r\n", "f = do { a; b \"xy\" }");
}

#[test]
fn comments_and_unknown_pragmas_are_skipped() {
    same("#!/bin/runghc\n{- a {- b -} -}\nf = {-# SCC \"f\" #-} 1 --- c\n{-# RULES \"r\" f = 2 #-}", "f = 1");
    assert!(matches!(expr("a --> b").kind, ExprKind::Chain(_)));
}

#[test]
fn every_form_of_left_hand_side_defines_a_function() {
    same("x <+> Just y = 1", "(<+>) x (Just y) = 1");
    same("x `on` y = 1", "on x y = 1");
    same("(f . g) x = 1", "(.) f g x = 1");
    same("a ! i = 1\na!j = 2", "(!) a i = 1; (!) a j = 2");
    same("f !x ~(a, b) = 1", "f (!x) (~(a, b)) = 1");
}

#[test]
fn a_pattern_binding_is_not_a_function() {
    for text in
        ["x : xs = e", "(a, b) = e", "!x = e", "x@(Just _) = e", "a `P` b = e", "x :: Int = e", "(:) a b = e"]
    {
        assert!(matches!(parse(text).decls[0].kind, DeclKind::Pattern(..)), "{text}");
    }
}

#[test]
fn adjacent_clauses_make_one_function() {
    let module = parse("f 0 = 1\nf n = 2\nx = 1\nx = 2\nf _ = 3");
    let clauses = module.decls.iter().map(|decl| match &decl.kind {
        DeclKind::Function(_, clauses) => clauses.len(),
        other => panic!("{other:?}"),
    });
    assert_eq!(clauses.collect::<Vec<_>>(), [2, 1, 1, 1]);
}

#[test]
fn parentheses_hold_sections_tuples_and_negation() {
    assert!(matches!(expr("(- 1)").kind, ExprKind::Chain(_)));
    assert!(matches!(expr("(-)").kind, ExprKind::Var(_)));
    assert!(matches!(expr("(1 -)").kind, ExprKind::LeftSection(..)));
    assert!(matches!(expr("(`div` 2)").kind, ExprKind::RightSection(..)));
    assert!(matches!(expr("(Map.! k)").kind, ExprKind::RightSection(..)));
    assert!(matches!(expr("(,1,)").kind, ExprKind::TupleSection(parts) if parts.len() == 3));
    assert!(matches!(expr("(,,)").kind, ExprKind::Con(name) if name.name == "(,,)"));
}

#[test]
fn statements_are_told_apart_by_their_arrow() {
    let ExprKind::Do(statements) =
        expr("do { (a, _) :: (A -> B, C) <- m; let { b = a }; let c = b in c; f a }").kind
    else {
        panic!("not a do block")
    };
    assert!(matches!(statements[..], [Stmt::Bind(..), Stmt::Let(_), Stmt::Expr(_), Stmt::Expr(_)]));
}

#[test]
fn sugar_is_removed() {
    same("f P {x} = P {M.y}", "f P {x = x} = P {M.y = y}");
    same("data P = P { x, y :: !Int }", "data P = P { x :: !Int, y :: {-# UNPACK #-} !Int }");
    same("f :: (Either a) b", "f :: Either a b");
    same("import A qualified as B (x,)", "import qualified A as B (x)");
    same("{-# INLINE CONLIKE [~1] f #-}", "{-# inline f #-}");
    same("{-# LANGUAGE UnicodeSyntax #-}\nf ∷ ∀ a. Eq a ⇒ a → a", "f :: forall a. (Eq a) => a -> a");
    same("{-# LANGUAGE BlockArguments #-}\nf = when a do b", "f = when a (do b)");
}

#[test]
fn constructors_come_in_three_forms() {
    let module = parse(
        "data T a = Maybe a :+ !a | (:*) a a | forall b. Show b => R { x :: b } deriving stock (Eq, Ord)",
    );
    let DeclKind::Data(data) = &module.decls[0].kind else { panic!("not a data type") };
    let found: Vec<_> = data
        .constructors
        .iter()
        .map(|c| (c.name.name.as_str(), c.form, c.fields.len(), c.context.len()))
        .collect();
    use ConstructorForm::*;
    assert_eq!(found, [(":+", Infix, 2, 0), (":*", Prefix, 2, 0), ("R", Record, 1, 1)]);
    assert_eq!(data.deriving.len(), 2);
}

#[test]
fn pragmas_and_primitives_are_declarations() {
    let module = parse(
        "{-# SPECIALISE f :: Int -> Int, Double -> Double #-}\n{-# BRANCH (&&) #-}\n{-# FUSE take takeTwin #-}\n\
         foreign import prim \"IntAdd\" add :: Int\n\
         instance {-# OVERLAPPING #-} C [a] where {-# SPECIALIZE instance C [Int] #-}",
    );
    let kinds: Vec<_> = module.decls.into_iter().map(|decl| decl.kind).collect();
    use DeclKind::*;
    let [Specialize(_, types), Branch(and), Fuse(..), Primitive { primitive, .. }, Instance(head, body)] =
        &kinds[..]
    else {
        panic!("{kinds:?}")
    };
    assert_eq!((types.len(), and.name.as_str(), primitive.name.as_str()), (2, "&&", "IntAdd"));
    assert_eq!(head.overlap, Some(Overlap::Overlapping));
    assert!(matches!(body[0].kind, SpecializeInstance(_)));
}

#[test]
fn literate_files_keep_their_offsets() {
    for text in
        ["Größe:\n\n> f = g\n>   1\n\nend", "Größe:\r\n\\begin{code}\r\nf = g\r\n  1\r\n\\end{code}\r\n"]
    {
        let module = parse_module("Main.lhs".into(), text).unwrap();
        assert_eq!(shape(&module), shape(&parse("f = g 1")));
        let span = module.decls[0].span;
        assert_eq!((span.start as usize, span.line), (text.find("f =").unwrap(), 3));
    }
}

#[test]
fn a_signature_can_stand_alone() {
    let signature = parse_signature("option".into(), "A.B.f :: Int -> Int").unwrap();
    assert_eq!(signature.name.to_string(), "A.B.f");
    assert!(matches!(signature.ty.kind, TypeKind::Function(..)));
    assert!(parse_signature("option".into(), "f :: Int )").is_err());
}
