//! The one traversal of Core, and what is built directly on it.

use crate::*;
use rustc_hash::FxHashMap;

/// The same traversal, by shared and by mutable reference.
macro_rules! each_child {
    ($expr:ident, $visit:ident) => {
        match $expr {
            Expr::Var(_) | Expr::Global(_) | Expr::Literal(_) | Expr::Fail { .. } => {}
            Expr::Lambda { body: child, .. }
            | Expr::Select { dictionary: child, .. }
            | Expr::Delay(child)
            | Expr::Force(child) => $visit(child),
            Expr::Call { callee, args, .. } => {
                $visit(callee);
                for arg in args {
                    if let Arg::Value(value) = arg {
                        $visit(value);
                    }
                }
            }
            Expr::Con { fields: children, .. }
            | Expr::Prim { args: children, .. }
            | Expr::Instance { context: children, .. }
            | Expr::Jump { args: children, .. }
            | Expr::Values(children) => {
                for child in children {
                    $visit(child);
                }
            }
            Expr::Let { value, body, .. } => {
                $visit(value);
                $visit(body);
            }
            Expr::Where { bindings, body } | Expr::Rec { bindings, body } => {
                for Binding { value, .. } in bindings {
                    $visit(value);
                }
                $visit(body);
            }
            Expr::Case { scrutinee, alts } => {
                $visit(scrutinee);
                for Alt { body, .. } in alts {
                    $visit(body);
                }
            }
            Expr::Join { points, body } => {
                for JoinPoint { body, .. } in points {
                    $visit(body);
                }
                $visit(body);
            }
        }
    };
}

/// Something that a node mentions or binds, apart from its children.
pub enum Part<'a> {
    Type(&'a mut Type),
    TypeBinder(&'a mut Var),
    Binder(&'a mut Binder),
    Label(&'a mut Var),
}

impl Expr {
    pub fn each_child<'a>(&'a self, mut visit: impl FnMut(&'a Expr)) {
        each_child!(self, visit)
    }

    pub fn each_child_mut(&mut self, mut visit: impl FnMut(&mut Expr)) {
        each_child!(self, visit)
    }

    /// This node's own types and binders, each binder before what it scopes over.
    pub fn each_part(&mut self, mut visit: impl FnMut(Part)) {
        match self {
            Expr::Lambda { params, .. } => params.iter_mut().for_each(|param| match param {
                Param::Type(var) => visit(Part::TypeBinder(var)),
                Param::Value(binder) => visit(Part::Binder(binder)),
            }),
            Expr::Call { args, .. } => args.iter_mut().for_each(|arg| {
                if let Arg::Type(ty) = arg {
                    visit(Part::Type(ty));
                }
            }),
            Expr::Con { types, .. } | Expr::Prim { types, .. } | Expr::Instance { types, .. } => {
                types.iter_mut().for_each(|ty| visit(Part::Type(ty)));
            }
            Expr::Fail { ty, .. } => visit(Part::Type(ty)),
            Expr::Let { binders, .. } => binders.iter_mut().for_each(|binder| visit(Part::Binder(binder))),
            Expr::Where { bindings, .. } | Expr::Rec { bindings, .. } => {
                bindings.iter_mut().for_each(|binding| visit(Part::Binder(&mut binding.binder)));
            }
            Expr::Case { alts, .. } => alts.iter_mut().for_each(|alt| {
                if let Pattern::Con { types, fields, .. } = &mut alt.pattern {
                    types.iter_mut().for_each(|var| visit(Part::TypeBinder(var)));
                    fields.iter_mut().for_each(|field| visit(Part::Binder(field)));
                }
            }),
            Expr::Join { points, .. } => points.iter_mut().for_each(|point| {
                visit(Part::Label(&mut point.label));
                point.params.iter_mut().for_each(|param| visit(Part::Binder(param)));
            }),
            _ => {}
        }
    }

    /// Every node, parents first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        self.each_child(|child| child.walk(visit));
    }

    /// Every node, children first.
    pub fn rewrite(&mut self, visit: &mut impl FnMut(&mut Expr)) {
        self.each_child_mut(|child| child.rewrite(visit));
        visit(self);
    }

    /// The expressions that give this one's value, jumps included.
    pub fn each_leaf<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        match self {
            Expr::Let { body, .. } | Expr::Rec { body, .. } | Expr::Where { body, .. } => {
                body.each_leaf(visit)
            }
            Expr::Case { alts, .. } => alts.iter().for_each(|alt| alt.body.each_leaf(visit)),
            Expr::Join { points, body } => {
                points.iter().for_each(|point| point.body.each_leaf(visit));
                body.each_leaf(visit);
            }
            leaf => visit(leaf),
        }
    }

    /// Whether any node passes the test.
    pub fn contains(&self, test: &impl Fn(&Expr) -> bool) -> bool {
        let mut found = test(self);
        self.each_child(|child| found = found || child.contains(test));
        found
    }

    pub fn mentions(&self, var: Var) -> bool {
        self.contains(
            &|node| matches!(node, Expr::Var(used) | Expr::Jump { label: used, .. } if *used == var),
        )
    }

    pub fn has_variables(&self) -> bool {
        self.contains(&|node| matches!(node, Expr::Var(_)))
    }

    /// A rough count of operations, which stops once it has passed `limit`.
    pub fn size_up_to(&self, limit: usize) -> usize {
        let mut size = match self {
            Expr::Call { args, .. } => 2 + values(args).count() / 2,
            Expr::Case { alts, .. } => alts.len(),
            Expr::Con { fields, .. } => fields.len().min(1) + fields.len() / 2,
            Expr::Lambda { .. } | Expr::Delay(_) | Expr::Force(_) => 2,
            Expr::Var(_) | Expr::Global(_) | Expr::Literal(_) | Expr::Let { .. } => 0,
            _ => 1,
        };
        self.each_child(|child| {
            if size <= limit {
                size += child.size_up_to(limit - size);
            }
        });
        size
    }

    pub fn size(&self) -> usize {
        self.size_up_to(usize::MAX)
    }

    /// A copy in which every binder is new.
    pub fn fresh_copy(&self) -> Expr {
        Copier::default().copy(self)
    }
}

/// Renames every binder of an expression, and substitutes for its free variables.
#[derive(Default)]
pub struct Copier {
    pub types: TypeMap,
    /// The replacements must bind nothing themselves.
    pub values: FxHashMap<Var, Expr>,
}

impl Copier {
    pub fn copy(&mut self, expr: &Expr) -> Expr {
        let mut copy = expr.clone();
        self.rename(&mut copy);
        copy
    }

    pub fn rename(&mut self, expr: &mut Expr) {
        if let Expr::Var(var) = expr {
            if let Some(replacement) = self.values.get(var) {
                *expr = replacement.clone();
            }
            return;
        }
        self.rename_node(expr);
        expr.each_child_mut(|child| self.rename(child));
    }

    /// Renames the node's own binders, and leaves its children to the caller.
    pub fn rename_node(&mut self, expr: &mut Expr) {
        if let Expr::Jump { label, .. } = expr
            && let Some(Expr::Var(renamed)) = self.values.get(label)
        {
            *label = *renamed;
        }
        expr.each_part(|part| match part {
            Part::Type(ty) => *ty = ty.substitute(&self.types),
            Part::TypeBinder(var) => {
                let old = std::mem::replace(var, Var::fresh(var.name));
                self.types.insert(old, Type::var(*var));
            }
            Part::Binder(binder) => self.rename_binder(binder),
            Part::Label(label) => self.rename_var(label),
        });
    }

    pub fn rename_binder(&mut self, binder: &mut Binder) {
        binder.ty = binder.ty.substitute(&self.types);
        self.rename_var(&mut binder.var);
    }

    fn rename_var(&mut self, var: &mut Var) {
        let old = std::mem::replace(var, Var::fresh(var.name));
        self.values.insert(old, Expr::Var(*var));
    }
}
