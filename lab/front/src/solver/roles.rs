//! Roles: how each parameter of a type may vary under `coerce`.
//!
//! ```text
//! data T a b c = T [a] (F b)    ==>    representational, nominal, phantom
//! ```

use super::Solver;
use crate::types::{self, QUALIFIED};
use dictlab_core::{Head, Name, Shape, Type, Var, known};
use dictlab_syntax::ast::Role;
use indexmap::IndexMap;

/// The roles found so far for each data type that the first one mentions, directly or not.
type Roles = IndexMap<Name, Vec<Role>>;

impl Solver<'_> {
    /// The least roles that the declaration and its annotation allow. A missing role is nominal.
    pub fn infer_roles(&self, name: Name) -> Vec<Role> {
        let mut roles = Roles::default();
        self.get_roles(name, &mut roles);
        loop {
            let before = roles.clone();
            for name in before.keys() {
                let Some(data) = self.env.data.get(name) else { continue };
                let mut uses = Vec::new();
                for con in data.cons() {
                    let equalities = con.equalities().into_iter().flat_map(<[Type; 2]>::from);
                    let nominal = equalities.chain(con.context.iter().cloned()).map(|ty| (ty, Role::Nominal));
                    let fields = con.fields.iter().map(|field| (field.ty.clone(), Role::Representational));
                    nominal
                        .chain(fields)
                        .for_each(|(ty, role)| self.collect_uses(&ty, role, &mut roles, &mut uses));
                }
                for (var, role) in uses {
                    if let Some(index) = data.params.iter().position(|param| *param == var) {
                        roles[name][index] = roles[name][index].max(role);
                    }
                }
            }
            if roles == before {
                return roles[&name].clone();
            }
        }
    }

    fn get_roles(&self, name: Name, roles: &mut Roles) -> Vec<Role> {
        let initial = || match (self.env.data.get(&name), name.as_str()) {
            (Some(data), _) => {
                let annotated = |index| *self.env.roles.get(&name)?.get(index)?;
                (0..data.params.len()).map(|index| annotated(index).unwrap_or(Role::Phantom)).collect()
            }
            (_, known::FUNCTION | known::SLOTS) => vec![Role::Representational; 2],
            (_, QUALIFIED) => vec![Role::Nominal, Role::Representational],
            _ => Vec::new(),
        };
        roles.entry(name).or_insert_with(initial).clone()
    }

    /// The role that each variable has in `ty`, which itself has `role`.
    fn collect_uses(&self, ty: &Type, role: Role, roles: &mut Roles, uses: &mut Vec<(Var, Role)>) {
        match (role, ty.shape()) {
            (Role::Phantom, _) => {}
            (Role::Nominal, _) => uses.extend(types::free_variables([ty]).into_iter().map(|var| (var, role))),
            (_, Shape::Forall(_, body)) => self.collect_uses(body, role, roles, uses),
            (_, Shape::Apply(head, args)) => {
                let known = match *head {
                    Head::Con(name) => self.get_roles(name, roles),
                    Head::Var(var) => {
                        uses.push((var, role));
                        Vec::new()
                    }
                };
                for (index, arg) in args.iter().enumerate() {
                    self.collect_uses(arg, known.get(index).copied().unwrap_or(Role::Nominal), roles, uses);
                }
            }
        }
    }
}
