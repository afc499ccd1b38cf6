//! Haskell's own evaluation, spelled out in call-by-value Core: arguments and lazy fields become cells.
//!
//! ```text
//! f :: Int -> [Int]                 f :: Cell Int -> [Int]
//! f n = n : f (n + 1)        ==>    f n = n : delay (f (delay (force n + 1)))
//! ```
//!
//! Dictionaries, strict fields and banged bindings stay values. The simplifier's strictness analysis
//! then takes most of the cells out again, and how many depends on the copies that were made.

use dictlab_core::library_items::{GEN_LAZILY_ONTO, GEN_ONTO};
use dictlab_core::*;
use rustc_hash::FxHashSet;

/// `(->)` where it lacks arguments, as in `Functor ((->) r)`: a newtype for `Cell a -> b`.
const LAZY_FUNCTION: &str = "~>";

pub fn lazy_type(declarations: &Declarations, ty: &Type) -> Type {
    let (head, args) = match ty.shape() {
        Shape::Forall(var, body) => return Type::forall(*var, lazy_type(declarations, body)),
        Shape::Apply(head, args) => (*head, args),
    };
    let mut args: Vec<Type> = args.iter().map(|arg| lazy_type(declarations, arg)).collect();
    match (head, &mut args[..]) {
        (Head::Con(name), [held, _]) if name == known::FUNCTION => *held = suspended(declarations, held),
        (Head::Con(name), [held]) if name == known::SLOTS => *held = held.clone().cell(),
        (Head::Con(name), _) if name == known::FUNCTION => return Type::con(LAZY_FUNCTION, args),
        _ => {}
    }
    Shape::Apply(head, args).into()
}

fn suspended(declarations: &Declarations, ty: &Type) -> Type {
    if declarations.is_dictionary(ty) { ty.clone() } else { ty.clone().cell() }
}

pub fn lazy_declarations(strict: &Declarations) -> Declarations {
    let mut lazy = strict.clone();
    let translate = |ty: &mut Type| *ty = lazy_type(strict, ty);
    for decl in lazy.types.values_mut() {
        match &mut decl.body {
            TypeBody::Newtype(ty) => translate(ty),
            TypeBody::Family(family) => family.equations.iter_mut().for_each(|equation| {
                equation.args.iter_mut().chain([&mut equation.result]).for_each(translate);
            }),
            TypeBody::Data(constructors) => {
                constructors.iter_mut().flat_map(|each| &mut each.fields).for_each(|field| {
                    translate(&mut field.ty);
                    if !field.strict {
                        field.ty = suspended(strict, &field.ty);
                    }
                })
            }
        }
    }
    for class in lazy.classes.values_mut() {
        class
            .superclasses
            .iter_mut()
            .chain(class.methods.iter_mut().map(|method| &mut method.ty))
            .for_each(translate);
    }
    for instance in lazy.instances.values_mut() {
        instance
            .context
            .iter_mut()
            .map(|binder| &mut binder.ty)
            .chain([&mut instance.head])
            .for_each(translate);
        instance.superclasses.iter_mut().for_each(|superclass| lazy_types(strict, superclass));
    }
    let params = vec![Var::fresh("a"), Var::fresh("b")];
    let body = TypeBody::Newtype(Type::function(Type::var(params[0]).cell(), Type::var(params[1])));
    lazy.types.insert(LAZY_FUNCTION.into(), TypeDecl { name: LAZY_FUNCTION.into(), params, body });
    lazy
}

/// Translates the types in an expression, and nothing else.
pub fn lazy_types(declarations: &Declarations, expr: &mut Expr) {
    expr.rewrite(&mut |node| {
        node.each_part(|part| match part {
            Part::Type(ty) | Part::Binder(Binder { ty, .. }) => *ty = lazy_type(declarations, ty),
            Part::TypeBinder(_) | Part::Label(_) => {}
        });
    });
}

/// Delays every operand, and gives the variables that have become cells. Their uses are not yet forced.
pub fn suspend_operands(declarations: &Declarations, definition: &mut Definition) -> FxHashSet<Var> {
    definition.ty = lazy_type(declarations, &definition.ty);
    lazy_types(declarations, &mut definition.body);
    let mut suspender =
        Suspender { declarations, cells: FxHashSet::default(), dictionaries: FxHashSet::default() };
    suspender.visit(&mut definition.body);
    suspender.cells
}

struct Suspender<'a> {
    declarations: &'a Declarations,
    cells: FxHashSet<Var>,
    dictionaries: FxHashSet<Var>,
}

impl Suspender<'_> {
    fn bind(&mut self, binder: &mut Binder, is_lazy: bool) {
        if self.declarations.is_dictionary(&binder.ty) {
            self.dictionaries.insert(binder.var);
        } else if is_lazy {
            self.cells.insert(binder.var);
            binder.ty = binder.ty.clone().cell();
        }
    }

    fn delay(&self, operand: &mut Expr) {
        match operand {
            Expr::Instance { .. } | Expr::Select { slot: Slot::Superclass(_), .. } => {}
            Expr::Prim { prim: Prim::Cast, types, .. } if self.declarations.is_dictionary(&types[1]) => {}
            Expr::Var(var) if self.dictionaries.contains(var) => {}
            _ => *operand = Expr::Delay(Box::new(operand.take())),
        }
    }

    fn visit(&mut self, expr: &mut Expr) {
        let declarations = self.declarations;
        match expr {
            Expr::Lambda { .. } | Expr::Join { .. } | Expr::Let { .. } | Expr::Where { .. } => {
                let is_lazy = matches!(expr, Expr::Lambda { .. } | Expr::Join { .. });
                expr.each_part(|part| {
                    if let Part::Binder(binder) = part {
                        self.bind(binder, is_lazy);
                    }
                });
            }
            Expr::Case { alts, .. } => alts.iter_mut().for_each(|alt| {
                if let Pattern::Con { con, fields, .. } = &mut alt.pattern {
                    let declared = &declarations.constructor(*con).fields;
                    fields
                        .iter_mut()
                        .zip(declared)
                        .for_each(|(field, declared)| self.bind(field, !declared.strict));
                }
            }),
            Expr::Global(name) if *name == GEN_ONTO => *name = GEN_LAZILY_ONTO.into(),
            _ => {}
        }
        expr.each_child_mut(|child| self.visit(child));
        match expr {
            Expr::Call { args, .. } => args.iter_mut().for_each(|arg| {
                if let Arg::Value(value) = arg {
                    self.delay(value);
                }
            }),
            Expr::Jump { args, .. } => args.iter_mut().for_each(|arg| self.delay(arg)),
            Expr::Con { con, fields, .. } => {
                let lazy = fields
                    .iter_mut()
                    .zip(&declarations.constructor(*con).fields)
                    .filter(|(_, declared)| !declared.strict);
                lazy.for_each(|(field, _)| self.delay(field));
            }
            // Slots hold cells, so that an array's elements may depend on each other.
            Expr::Prim { prim, types, args, .. } if prim.signature().contains('S') => {
                types[0] = types[0].clone().cell();
                match prim {
                    Prim::SlotsWrite => self.delay(&mut args[2]),
                    Prim::SlotsRead => *expr = Expr::Force(Box::new(expr.take())),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
