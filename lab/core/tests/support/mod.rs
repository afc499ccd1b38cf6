//! A small program in hand-written Core, for the tests of the crates that need no front end.
//!
//! ```text
//! class Size a where { size, unused :: a -> Int }
//! instance Size Int where { size n = n; unused n = n }
//! measure :: Size a => a -> Int
//! measure x = size x
//! entry n = measure n
//! ```

use dictlab_core::*;

pub fn int() -> Type {
    Type::named(known::INT)
}

pub fn define(name: &str, params: Vec<Param>, result: Type, body: Expr) -> Definition {
    Definition::new(
        name.into(),
        "Main".into(),
        function_type(&params, result),
        Expr::lambda(params, body, Span::default()),
    )
}

pub fn size_of_int() -> Expr {
    Expr::Instance { instance: "Size[Int]".into(), types: Vec::new(), context: Vec::new() }
}

pub fn call_size(dictionary: Expr, argument: Expr) -> Expr {
    let (class, span) = ("Size".into(), Span::default());
    let method = Expr::Select { class, slot: Slot::Method(0), dictionary: dictionary.into(), span };
    Expr::call(method, vec![Arg::Value(argument)], span)
}

/// A function `Int -> Int`.
pub fn define_on_int(name: &str, build_body: impl FnOnce(Expr) -> Expr) -> Definition {
    let n = Binder::fresh("n", int());
    define(name, vec![Param::Value(n.clone())], int(), build_body(n.expr()))
}

pub fn build_program() -> Program {
    let a = Var::fresh("a");
    let methods =
        ["size", "unused"].map(|name| Method { name: name.into(), ty: Type::function(Type::var(a), int()) });
    let class =
        Class { name: "Size".into(), params: vec![a], superclasses: Vec::new(), methods: methods.into() };
    let instance = Instance {
        name: "Size[Int]".into(),
        module: "Main".into(),
        params: Vec::new(),
        context: Vec::new(),
        head: Type::con("Size", vec![int()]),
        superclasses: Vec::new(),
        methods: vec!["Size[Int].size".into(), "Size[Int].unused".into()],
        derived: false,
        span: Span::default(),
    };
    let mut declarations = Declarations::default();
    declarations.add(&Module { classes: vec![class], instances: vec![instance], ..Module::default() });

    let (d, x) =
        (Binder::fresh("d", Type::con("Size", vec![Type::var(a)])), Binder::fresh("x", Type::var(a)));
    let params = vec![Param::Type(a), Param::Value(d.clone()), Param::Value(x.clone())];
    let call_measure = |n| {
        let args = vec![Arg::Type(int()), Arg::Value(size_of_int()), Arg::Value(n)];
        Expr::call(Expr::Global("measure".into()), args, Span::default())
    };
    let definitions = [
        define_on_int("entry", call_measure),
        define("measure", params, int(), call_size(d.expr(), x.expr())),
        define_on_int("Size[Int].size", |n| n),
        define_on_int("Size[Int].unused", |n| n),
    ];
    Program {
        declarations: declarations.into(),
        definitions: definitions.into_iter().map(|definition| (definition.name, definition)).collect(),
        entry: "entry".into(),
        ..Program::default()
    }
}

pub fn show_body(program: &Program, name: &str) -> String {
    program.declarations.show_expr(&program.definitions[&Name::from(name)].body)
}
