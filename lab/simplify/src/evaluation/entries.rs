//! The ways into a lazy program. The runtime passes values, and times a kernel until the whole of its
//! result has been computed.

use dictlab_core::*;

/// Only a nested data type has larger types inside it without end; its deeper levels stay unforced.
const LARGEST_FORCED: u32 = 200;

pub fn wrap_entries(program: &mut Program) {
    program.entry = wrap(program, program.entry, program.print.is_some());
    program.print = program.print.map(|print| wrap(program, print, false));
}

fn wrap(program: &mut Program, entry: Name, forces_result: bool) -> Name {
    let head = program.definitions[&entry].clone_head();
    let Some([cell, result]) = head.ty.args_of(known::FUNCTION) else {
        unreachable!("an entry is a function")
    };
    let argument = crate::demand::contents(&Binder::fresh("n", cell.clone()))
        .unwrap_or_else(|| unreachable!("it is lazy"));
    let call =
        Expr::call(Expr::Global(entry), vec![Arg::Value(Expr::Delay(Box::new(argument.expr())))], head.span);
    let value = Binder::fresh("result", result.clone());
    let mut forcers = Forcers { program, head: &head, made: Vec::new() };
    let body = if forces_result { forcers.then(&value, value.expr()) } else { value.expr() };
    let params = vec![Param::Value(argument)];
    let (name, ty) = (program.child_name(entry, "forced"), function_type(&params, result.clone()));
    let body = Expr::lambda(params, Expr::let_in(value, call, body), head.span);
    program.definitions.insert(name, Definition { name, ty, body, ..head });
    name
}

/// Makes, for each data type, a function that forces everything in a value of it.
struct Forcers<'a> {
    program: &'a mut Program,
    head: &'a Definition,
    made: Vec<(Type, Name)>,
}

impl Forcers<'_> {
    /// Forces all of `value`, then goes on with `rest`.
    fn then(&mut self, value: &Binder, rest: Expr) -> Expr {
        if let Some(contents) = crate::demand::contents(value) {
            let rest = self.then(&contents, rest);
            return Expr::let_in(contents, Expr::Force(Box::new(value.expr())), rest);
        }
        let Some(forcer) = self.forcer(&value.ty) else { return rest };
        let call = Expr::call(Expr::Global(forcer), vec![Arg::Value(value.expr())], self.head.span);
        if rest == Expr::unit() {
            call
        } else {
            Expr::let_in(Binder::fresh("_", Type::named(known::UNIT)), call, rest)
        }
    }

    fn forcer(&mut self, ty: &Type) -> Option<Name> {
        let declarations = self.program.declarations.clone();
        let ty = declarations.unfold(ty);
        if let Some((_, name)) = self.made.iter().find(|(made, _)| *made == ty) {
            return Some(*name);
        }
        let (data, args) = ty.as_con().filter(|_| ty.size() <= LARGEST_FORCED)?;
        let constructors = (0..).zip(declarations.constructors(data));
        let filled: Vec<_> = constructors
            .filter(|(_, each)| !each.fields.is_empty() && each.existentials.is_empty())
            .collect();
        if filled.is_empty() {
            return None;
        }
        let name = self.program.child_name(self.head.name, "force");
        self.made.push((ty.clone(), name));
        let mut alts = Vec::new();
        for con in filled.iter().map(|(index, _)| ConRef { data, index: *index }) {
            let fields: Vec<Binder> = declarations
                .field_types(con, args)
                .into_iter()
                .map(|ty| Binder::fresh("field", ty))
                .collect();
            let body = fields.iter().rfold(Expr::unit(), |rest, field| self.then(field, rest));
            alts.push(Alt { pattern: Pattern::Con { con, types: Vec::new(), fields }, body });
        }
        alts.extend(
            (filled.len() < declarations.constructors(data).len())
                .then(|| Alt { pattern: Pattern::Default, body: Expr::unit() }),
        );
        let value = Binder::fresh("value", ty.clone());
        let body = Expr::Case { scrutinee: Box::new(value.expr()), alts };
        let (ty, body) = (
            Type::function(ty.clone(), Type::named(known::UNIT)),
            Expr::lambda(vec![Param::Value(value)], body, self.head.span),
        );
        self.program.definitions.insert(name, Definition { name, ty, body, ..self.head.clone_head() });
        Some(name)
    }
}
