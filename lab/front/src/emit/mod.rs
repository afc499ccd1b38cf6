//! Writes Core, once every type and dictionary of the module is known.
//!
//! Each definition's variables are numbered afresh from 0, and each binder gets a number of its own.

mod binding;
mod expr;
mod fallthrough;
mod literal;
mod matching;

use crate::interface::{self, Data};
use crate::names::short;
use crate::typed::{self, CheckedInstance, CheckedModule, Solution};
use crate::types::QUALIFIED;
use dictlab_core::*;
use dictlab_source::Diagnostic;
use rustc_hash::FxHashMap;

struct Emitter<'s> {
    solution: &'s Solution,
    /// What each variable in scope is called in Core.
    renamed: FxHashMap<Var, Var>,
    /// How often each Core variable or label has been used, by its id.
    uses: Vec<u32>,
    errors: Vec<Diagnostic>,
}

/// Core's declarations of `Bool`, lists, unit and tuples.
pub fn builtin_module() -> Module {
    let interface = crate::builtin::interface();
    let types = interface.declared.data.iter().map(|data| data_declaration(data)).collect();
    Module { name: interface.name, types, ..Module::default() }
}

pub fn emit_module(checked: &CheckedModule) -> Result<Module, Vec<Diagnostic>> {
    let mut emitter = Emitter::new(&checked.solution);
    let data = checked.declared.data.iter().map(|data| data_declaration(data));
    let module = Module {
        name: checked.name,
        types: data.chain(checked.declared.families.iter().map(family_declaration)).collect(),
        classes: checked.declared.classes.iter().map(|class| emitter.restart().class(class)).collect(),
        instances: checked
            .instances
            .iter()
            .map(|instance| emitter.restart().instance(checked.name, instance))
            .collect(),
        definitions: checked
            .definitions
            .iter()
            .map(|def| emitter.restart().definition(checked.name, def))
            .collect(),
        exports: Vec::new(),
        ghc_options: Vec::new(),
        pragmas: checked.pragmas.iter().map(|pragma| emitter.restart().pragma(pragma)).collect(),
        entries: checked.entries,
    };
    crate::diagnostics::unless_errors(&mut emitter.errors, module)
}

fn family_declaration((name, family): &(Name, Family)) -> TypeDecl {
    let solution = Solution::default();
    let mut emitter = Emitter::new(&solution);
    let convert = |equation: &Equation| Equation {
        params: emitter.bind_all(&equation.params),
        args: emitter.types(&equation.args),
        result: emitter.ty(&equation.result),
    };
    let equations = family.equations.iter().map(convert).collect();
    TypeDecl { name: *name, params: Vec::new(), body: TypeBody::Family(Family { equations, ..*family }) }
}

fn data_declaration(data: &Data) -> TypeDecl {
    let solution = Solution::default();
    let mut emitter = Emitter::new(&solution);
    let params = emitter.bind_all(&data.params);
    let mut constructors: Vec<Constructor> =
        data.constructors.iter().map(|con| emitter.constructor(con)).collect();
    let body = match constructors.pop_if(|_| data.is_newtype) {
        Some(only) => TypeBody::Newtype(only.fields[0].ty.clone()),
        None => TypeBody::Data(constructors),
    };
    TypeDecl { name: data.name, params, body }
}

impl<'s> Emitter<'s> {
    fn new(solution: &'s Solution) -> Self {
        Emitter { solution, renamed: FxHashMap::default(), uses: Vec::new(), errors: Vec::new() }
    }

    fn restart(&mut self) -> &mut Self {
        (self.renamed, self.uses) = Default::default();
        self
    }

    fn constructor(&mut self, con: &interface::Constructor) -> Constructor {
        let existentials = self.bind_all(&con.existentials);
        let dictionaries = con.context.iter().map(|ty| (ty, true));
        let fields = dictionaries.chain(con.fields.iter().map(|field| (&field.ty, field.strict)));
        let fields = fields.map(|(ty, strict)| Field { ty: self.ty(ty), strict }).collect();
        Constructor { name: short(con.name).into(), existentials, fields }
    }

    fn class(&mut self, class: &interface::Class) -> Class {
        let (params, superclasses) = (self.bind_all(&class.params), self.types(&class.superclasses));
        let methods = class
            .methods
            .iter()
            .map(|method| Method { name: short(method.name).into(), ty: self.ty(&method.ty) });
        Class { name: class.name, params, superclasses, methods: methods.collect() }
    }

    fn instance(&mut self, module: Name, checked: &CheckedInstance) -> Instance {
        let (mut params, mut context) = (Vec::new(), Vec::new());
        for param in self.params(&checked.params) {
            match param {
                Param::Type(var) => params.push(var),
                Param::Value(binder) => context.push(binder),
            }
        }
        Instance {
            name: checked.instance.name,
            module,
            params,
            context,
            head: self.ty(&checked.head),
            superclasses: checked.superclasses.iter().map(|id| self.evidence(*id)).collect(),
            methods: checked.methods.clone(),
            derived: checked.derived,
            span: checked.span,
        }
    }

    fn definition(&mut self, module: Name, definition: &typed::Definition) -> Definition {
        let typed::Definition { name, group, inline, span, .. } = *definition;
        let ty = self.generalised_type(group, &definition.ty);
        let body = self.generalised_value(group, &definition.value, span);
        if self.solution.variables.diverged.take() {
            self.errors.push(crate::diagnostics::reduction_too_long(span));
        }
        if self.solution.variables.overflowed.take() {
            self.errors.push(crate::diagnostics::type_too_large(span));
        }
        Definition { name, module, ty, body, inline, twins: definition.twins.clone(), span }
    }

    fn pragma(&mut self, pragma: &typed::Pragma) -> SpecializePragma {
        let typed::Pragma { module, function, has_phase, span, .. } = *pragma;
        SpecializePragma { module, function, usage: self.expr(&pragma.usage), has_phase, span }
    }

    fn fresh(&mut self, name: impl Into<Name>) -> Var {
        self.uses.push(0);
        Var { id: self.uses.len() as u64 - 1, name: name.into() }
    }

    fn bind(&mut self, var: Var) -> Var {
        let renamed = self.fresh(var.name);
        self.renamed.insert(var, renamed);
        renamed
    }

    fn bind_all(&mut self, vars: &[Var]) -> Vec<Var> {
        vars.iter().map(|var| self.bind(*var)).collect()
    }

    fn params(&mut self, params: &[Param]) -> Vec<Param> {
        let param = |param: &Param| match param {
            Param::Type(var) => Param::Type(self.bind(*var)),
            Param::Value(binder) => {
                Param::Value(Binder { ty: self.ty(&binder.ty), var: self.bind(binder.var) })
            }
        };
        params.iter().map(param).collect()
    }

    /// Counts a use of a Core variable or label.
    fn mention(&mut self, var: Var) -> Var {
        self.uses[var.id as usize] += 1;
        var
    }

    fn use_count(&self, var: Var) -> u32 {
        self.uses[var.id as usize]
    }

    fn ty(&mut self, ty: &Type) -> Type {
        if self.solution.variables.overflowed.get() {
            return crate::types::named(known::UNIT);
        }
        self.convert(&self.solution.variables.normalize(ty, &[]))
    }

    fn types(&mut self, types: &[Type]) -> Vec<Type> {
        types.iter().map(|ty| self.ty(ty)).collect()
    }

    fn convert(&mut self, ty: &Type) -> Type {
        match ty.shape() {
            Shape::Apply(Head::Con(_), args) if args.is_empty() => ty.clone(),
            Shape::Apply(head, args) => {
                let head = match *head {
                    Head::Con(name) if name == QUALIFIED => Head::Con(known::FUNCTION.into()),
                    Head::Con(_) => *head,
                    // What nothing has fixed can be any type.
                    Head::Var(var) => self
                        .renamed
                        .get(&var)
                        .map_or_else(|| Head::Con(known::UNIT.into()), |var| Head::Var(*var)),
                };
                Shape::Apply(head, args.iter().map(|arg| self.convert(arg)).collect()).into()
            }
            Shape::Forall(var, body) => {
                let outer = self.renamed.get(var).copied();
                let ty = Type::forall(self.bind(*var), self.convert(body));
                self.renamed.extend(outer.map(|outer| (*var, outer)));
                ty
            }
        }
    }
}
