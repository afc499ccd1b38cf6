//! Core as text.

use crate::*;
use rustc_hash::FxHashMap;
use std::fmt::{self, Display, Write};

/// `insert` for `Data.Map.insert`, and `.` for `Lab.Base..`.
pub fn unqualified(name: &str) -> &str {
    match name.split_once('.') {
        Some((module, rest))
            if !rest.is_empty()
                && module.starts_with(char::is_uppercase)
                && module.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '\'') =>
        {
            unqualified(rest)
        }
        _ => name,
    }
}

impl Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.show(0))
    }
}

impl Type {
    /// As an argument of a type constructor: in brackets if it needs them.
    pub fn atom(&self) -> String {
        self.show(2)
    }

    fn show(&self, precedence: u8) -> String {
        const LARGEST_SHOWN: u32 = 2000;
        let bracket = |level, text: String| if precedence > level { format!("({text})") } else { text };
        let list = |args: &[Type]| args.iter().map(Type::to_string).collect::<Vec<_>>().join(", ");
        let (head, args) = match self.shape() {
            _ if self.size() > LARGEST_SHOWN => return "…".into(),
            Shape::Forall(var, body) => return bracket(0, format!("forall {}. {body}", var.name)),
            Shape::Apply(Head::Var(var), args) => (var.name.as_str(), &args[..]),
            Shape::Apply(Head::Con(name), args) => (unqualified(name), &args[..]),
        };
        match (head, args) {
            (known::FUNCTION, [from, to]) => bracket(0, format!("{} -> {to}", from.show(1))),
            (known::LIST, [element]) => format!("[{element}]"),
            (known::VALUES, _) => format!("(# {} #)", list(args)),
            (_, [_, _, ..]) if head == known::tuple(args.len()) => format!("({})", list(args)),
            (_, []) => head.into(),
            _ => bracket(1, args.iter().fold(head.to_string(), |text, arg| text + " " + &arg.atom())),
        }
    }
}

impl Display for Literal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let character = |code: &u32| char::from_u32(*code).unwrap_or(char::REPLACEMENT_CHARACTER);
        match self {
            Literal::Int(n) => write!(out, "{n}"),
            Literal::Integer(n) => write!(out, "{n}n"),
            Literal::Char(code) => write!(out, "{:?}", character(code)),
            Literal::Double(bits) => write!(out, "{:?}", f64::from_bits(*bits)),
            Literal::Float(bits) => write!(out, "{:?}f", f32::from_bits(*bits)),
            Literal::String(codes) => write!(out, "{:?}", codes.iter().map(character).collect::<String>()),
        }
    }
}

impl Declarations {
    pub fn show_definition(&self, definition: &Definition) -> String {
        let name = definition.name;
        format!("{name} :: {}\n{name} = {}\n", definition.ty, self.show_expr(&definition.body))
    }

    pub fn show_expr(&self, expr: &Expr) -> String {
        let mut printer = Printer {
            declarations: self,
            out: String::new(),
            names: Default::default(),
            taken: Default::default(),
        };
        printer.expr(expr, 1);
        printer.out
    }
}

impl Display for Program {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.definitions
            .values()
            .try_for_each(|each| writeln!(out, "{}", self.declarations.show_definition(each)))
    }
}

struct Printer<'a> {
    declarations: &'a Declarations,
    out: String,
    /// Variables of one name are numbered in order of appearance, so that dumps repeat exactly.
    names: FxHashMap<Var, usize>,
    taken: FxHashMap<Name, usize>,
}

impl Printer<'_> {
    fn text(&mut self, text: impl Display) -> &mut Self {
        _ = write!(self.out, "{text}");
        self
    }

    fn line(&mut self, depth: usize) -> &mut Self {
        const DEEPEST_INDENT: usize = 40;
        self.text('\n').text("  ".repeat(depth.min(DEEPEST_INDENT)))
    }

    fn var(&mut self, var: Var) -> &mut Self {
        let taken = self.taken.entry(var.name).or_default();
        let number = *self.names.entry(var).or_insert_with(|| std::mem::replace(taken, *taken + 1));
        if number == 0 { self.text(var.name) } else { self.text(format_args!("{}_{number}", var.name)) }
    }

    fn binder(&mut self, binder: &Binder) -> &mut Self {
        self.text('(').var(binder.var).text(format_args!(" :: {})", binder.ty))
    }

    fn types(&mut self, types: &[Type]) -> &mut Self {
        types.iter().fold(self, |this, ty| this.text(" @").text(ty.atom()))
    }

    fn operands(&mut self, operands: &[Expr], depth: usize) -> &mut Self {
        operands.iter().fold(self, |this, operand| this.text(' ').atom(operand, depth))
    }

    fn constructor(&mut self, con: ConRef) -> &mut Self {
        let name = self.declarations.constructor(con).name;
        if name.starts_with(':') { self.text(format_args!("({name})")) } else { self.text(name) }
    }

    fn atom(&mut self, expr: &Expr, depth: usize) -> &mut Self {
        match expr {
            Expr::Var(_) | Expr::Global(_) | Expr::Literal(_) | Expr::Select { .. } => self.expr(expr, depth),
            Expr::Con { fields, .. } if fields.is_empty() => self.expr(expr, depth),
            Expr::Instance { types, .. } if types.is_empty() => self.expr(expr, depth),
            _ => self.text('(').expr(expr, depth + 1).text(')'),
        }
    }

    /// After `=` or `->`: on a line of its own if it takes several.
    fn block(&mut self, expr: &Expr, depth: usize) -> &mut Self {
        use Expr::{Case, Join, Let, Rec, Where};
        match expr {
            Let { .. } | Where { .. } | Rec { .. } | Case { .. } | Join { .. } => {
                self.line(depth).expr(expr, depth)
            }
            _ => self.text(' ').expr(expr, depth),
        }
    }

    fn expr(&mut self, expr: &Expr, depth: usize) -> &mut Self {
        match expr {
            Expr::Var(var) => self.var(*var),
            Expr::Global(name) => self.text(name),
            Expr::Literal(literal) => self.text(literal),
            Expr::Lambda { params, body, .. } => {
                self.text('\\');
                for param in params {
                    match param {
                        Param::Type(var) => self.text('@').text(var.name).text(' '),
                        Param::Value(binder) => self.binder(binder).text(' '),
                    };
                }
                self.text("->").block(body, depth)
            }
            Expr::Call { callee, args, .. } => {
                args.iter().fold(self.atom(callee, depth), |this, arg| match arg {
                    Arg::Type(ty) => this.types(std::slice::from_ref(ty)),
                    Arg::Value(value) => this.text(' ').atom(value, depth),
                })
            }
            Expr::Con { con, fields, .. } => self.constructor(*con).operands(fields, depth),
            Expr::Prim { prim, args, .. } => self.text(prim).operands(args, depth),
            Expr::Instance { instance, types, context } => {
                self.text(unqualified(instance)).types(types).operands(context, depth)
            }
            Expr::Select { class, slot, dictionary, .. } => {
                let name = self.declarations.slot_name(*class, *slot);
                self.atom(dictionary, depth).text('.').text(name)
            }
            Expr::Let { binders, value, body } => {
                binders.iter().fold(self.text("let"), |this, binder| this.text(' ').binder(binder));
                self.text(" =").block(value, depth + 1).line(depth).expr(body, depth)
            }
            Expr::Where { bindings, body } | Expr::Rec { bindings, body } => {
                let keyword = if matches!(expr, Expr::Rec { .. }) { "rec " } else { "lazy " };
                for Binding { binder, value, .. } in bindings {
                    self.text(keyword).binder(binder).text(" =").block(value, depth + 1).line(depth);
                }
                self.expr(body, depth)
            }
            Expr::Case { scrutinee, alts } => {
                self.text("case ").expr(scrutinee, depth + 2).text(" of");
                alts.iter().fold(self, |this, alt| {
                    this.line(depth + 1).pattern(&alt.pattern).text(" ->").block(&alt.body, depth + 2)
                })
            }
            Expr::Join { points, body } => {
                for point in points {
                    point
                        .params
                        .iter()
                        .fold(self.text("join ").var(point.label), |this, p| this.text(' ').binder(p));
                    self.text(" =").block(&point.body, depth + 1).line(depth);
                }
                self.expr(body, depth)
            }
            Expr::Jump { label, args } => self.text("jump ").var(*label).operands(args, depth),
            Expr::Fail { message, .. } => self.text(format_args!("fail {message:?}")),
            Expr::Delay(value) => self.text("delay").block(value, depth + 1),
            Expr::Force(thunk) => self.text("force ").atom(thunk, depth),
            Expr::Values(values) => self.text("(#").operands(values, depth).text(" #)"),
        }
    }

    fn pattern(&mut self, pattern: &Pattern) -> &mut Self {
        match pattern {
            Pattern::Default => self.text('_'),
            Pattern::Literal(literal) => self.text(literal),
            Pattern::Con { con, types, fields } => {
                types.iter().fold(self.constructor(*con), |this, var| this.text(" @").text(var.name));
                fields.iter().fold(self, |this, field| this.text(' ').var(field.var))
            }
        }
    }
}

impl Declarations {
    /// `Eq` for a superclass; `compare` or `(<=)` for a method.
    pub fn slot_name(&self, class: Name, slot: Slot) -> String {
        match slot {
            Slot::Superclass(_) => {
                self.slot_type(class, slot).as_con().map_or("", |(name, _)| unqualified(name.as_str())).into()
            }
            Slot::Method(index) => match self.classes[&class].methods[index as usize].name {
                name if name.starts_with(|c: char| c.is_alphabetic() || c == '_') => name.to_string(),
                operator => format!("({operator})"),
            },
        }
    }
}
