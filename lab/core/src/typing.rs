//! The type of an expression that is taken to be well typed.

use crate::*;
use rustc_hash::FxHashMap;

pub struct Typing<'a> {
    pub declarations: &'a Declarations,
    pub global: &'a dyn Fn(Name) -> Option<Type>,
    /// No id is bound twice in a definition, so nothing ever has to leave this map.
    pub locals: FxHashMap<Var, Type>,
}

/// The types of a primitive's arguments and of its result.
pub fn prim_type(prim: Prim, types: &[Type]) -> Option<(Vec<Type>, Type)> {
    let letter = |letter| {
        Some(match letter {
            'I' => Type::named(known::INT),
            'Z' => Type::named(known::INTEGER),
            'C' => Type::named(known::CHAR),
            'D' => Type::named(known::DOUBLE),
            'F' => Type::named(known::FLOAT),
            'B' => Type::named(known::BOOL),
            'U' => Type::named(known::UNIT),
            'L' => Type::con(known::LIST, vec![types.first()?.clone()]),
            'S' => Type::con(known::SLOTS, vec![types.first()?.clone()]),
            'b' => types.get(1)?.clone(),
            _ => types.first()?.clone(),
        })
    };
    let mut all = prim.signature().chars().filter(|c| *c != '>').map(letter).collect::<Option<Vec<_>>>()?;
    let result = all.pop()?;
    Some((all, result))
}

impl<'a> Typing<'a> {
    pub fn new(declarations: &'a Declarations, global: &'a dyn Fn(Name) -> Option<Type>) -> Self {
        Typing { declarations, global, locals: FxHashMap::default() }
    }

    /// Learns the type of every variable that `expr` binds.
    pub fn learn(&mut self, expr: &mut Expr) {
        expr.rewrite(&mut |node| {
            node.each_part(|part| {
                if let Part::Binder(binder) = part {
                    self.locals.insert(binder.var, binder.ty.clone());
                }
            });
        });
    }

    /// `None` if the expression is ill typed, or only jumps.
    pub fn of(&self, expr: &Expr) -> Option<Type> {
        let declarations = self.declarations;
        match expr {
            Expr::Var(var) => self.locals.get(var).cloned(),
            Expr::Global(name) => (self.global)(*name),
            Expr::Literal(literal) => Some(literal.ty()),
            Expr::Lambda { params, body, .. } => Some(function_type(params, self.of(body)?)),
            Expr::Call { callee, args, .. } => declarations.result_type(&self.of(callee)?, args),
            Expr::Con { con, types, .. } => {
                let params = declarations.types.get(&con.data)?.params.len();
                Some(Type::con(con.data, types.get(..params)?.to_vec()))
            }
            Expr::Prim { prim, types, .. } => Some(prim_type(*prim, types)?.1),
            Expr::Instance { instance, types, .. } => {
                let instance = declarations.instances.get(instance)?;
                Some(instance.head.instantiate(&instance.params, types))
            }
            Expr::Select { class, slot, dictionary, .. } => {
                let dictionary = declarations.unfold(&self.of(dictionary)?);
                let params = &declarations.classes.get(class)?.params;
                Some(declarations.slot_type(*class, *slot).instantiate(params, dictionary.args_of(class)?))
            }
            Expr::Let { body, .. } | Expr::Where { body, .. } | Expr::Rec { body, .. } => self.of(body),
            Expr::Case { alts, .. } => self.of_branches(alts.iter().map(|alt| &alt.body)),
            Expr::Join { points, body } => {
                self.of_branches(std::iter::once(&**body).chain(points.iter().map(|point| &point.body)))
            }
            Expr::Jump { .. } => None,
            Expr::Fail { ty, .. } => Some(ty.clone()),
            Expr::Delay(value) => Some(self.of(value)?.cell()),
            Expr::Force(cell) => declarations.unfold(&self.of(cell)?).args_of(known::CELL)?.first().cloned(),
            Expr::Values(values) => {
                Some(Type::of_values(values.iter().map(|value| self.of(value)).collect::<Option<_>>()?))
            }
        }
    }

    fn of_branches<'e>(&self, mut branches: impl Iterator<Item = &'e Expr>) -> Option<Type> {
        branches.find_map(|branch| self.of(branch))
    }
}
