//! The types, classes and instances of a whole program, and the questions that passes ask of them.

use crate::*;
use rustc_hash::FxHashMap;

#[derive(Clone, Debug, Default)]
pub struct Declarations {
    pub types: FxHashMap<Name, TypeDecl>,
    pub classes: FxHashMap<Name, Class>,
    pub instances: FxHashMap<Name, Instance>,
}

/// `newtype Loop = Loop Loop` never unfolds to anything else.
const UNFOLDING_LIMIT: usize = 200;

impl Declarations {
    pub fn add(&mut self, module: &Module) {
        for decl in &module.types {
            match (self.types.get_mut(&decl.name).map(|known| &mut known.body), &decl.body) {
                (Some(TypeBody::Family(known)), TypeBody::Family(more)) => {
                    known.equations.extend_from_slice(&more.equations)
                }
                _ => _ = self.types.insert(decl.name, decl.clone()),
            }
        }
        self.classes.extend(module.classes.iter().map(|class| (class.name, class.clone())));
        self.instances.extend(module.instances.iter().map(|instance| (instance.name, instance.clone())));
    }

    fn find_type_family(&self, name: Name) -> Option<&Family> {
        match &self.types.get(&name)?.body {
            TypeBody::Family(family) if family.kind != FamilyKind::Data => Some(family),
            _ => None,
        }
    }

    /// Reduces the type families in `ty`. Past the limits of reduction, it leaves them stuck.
    pub fn normalize(&self, ty: &Type) -> Type {
        if self.mentions_family(ty) {
            normalize(ty, &|name| self.find_type_family(name), &[]).unwrap_or_else(|_| ty.clone())
        } else {
            ty.clone()
        }
    }

    fn mentions_family(&self, ty: &Type) -> bool {
        match ty.shape() {
            Shape::Forall(_, body) => self.mentions_family(body),
            Shape::Apply(Head::Con(name), _) if self.find_type_family(*name).is_some() => true,
            Shape::Apply(_, args) => args.iter().any(|arg| self.mentions_family(arg)),
        }
    }

    /// The right-hand side, if this is a saturated newtype or a family that reduces.
    pub fn unfold_once(&self, ty: &Type) -> Option<Type> {
        let (name, args) = ty.as_con()?;
        let decl = self.types.get(&name)?;
        match &decl.body {
            TypeBody::Newtype(inner) if args.len() == decl.params.len() => {
                Some(inner.instantiate(&decl.params, args))
            }
            TypeBody::Family(family) if family.kind == FamilyKind::Data => {
                let args: Vec<Type> = args.iter().map(|arg| self.normalize(arg)).collect();
                family.equations.iter().find_map(|equation| {
                    let values = equation.match_arguments(&args, &|name| self.find_type_family(name))?;
                    Some(equation.result.substitute(&values))
                })
            }
            TypeBody::Family(_) => {
                Some(self.normalize(ty)).filter(|normal| normal.as_con().is_none_or(|(head, _)| head != name))
            }
            _ => None,
        }
    }

    /// Looks through the newtypes at the top of a type. See Note [Transparent newtypes].
    pub fn unfold(&self, ty: &Type) -> Type {
        let unfoldings = std::iter::successors(Some(ty.clone()), |ty| self.unfold_once(ty));
        unfoldings.take(UNFOLDING_LIMIT).last().unwrap_or_else(|| ty.clone())
    }

    /// As `unfold`, and through `forall` too, which leaves no trace at run time. A stuck family may
    /// stand for any type, so it gives a variable.
    pub fn unfold_erased(&self, ty: &Type) -> Type {
        let mut ty = self.unfold(ty);
        for _ in 0..UNFOLDING_LIMIT {
            let Shape::Forall(_, body) = ty.shape() else { break };
            ty = self.unfold(body);
        }
        match ty.as_con().and_then(|(name, _)| self.types.get(&name)) {
            Some(TypeDecl { name, body: TypeBody::Family(_), .. }) if *name != library_items::ABSTRACT => {
                Type::var(Var::fresh("stuck"))
            }
            _ => ty,
        }
    }

    pub fn constructors(&self, data: Name) -> &[Constructor] {
        match self.types.get(&data).map(|decl| &decl.body) {
            Some(TypeBody::Data(constructors)) => constructors,
            _ => &[],
        }
    }

    pub fn constructor(&self, con: ConRef) -> &Constructor {
        &self.constructors(con.data)[con.index as usize]
    }

    /// The fields' types, given the data type's arguments and then the constructor's existentials.
    pub fn field_types(&self, con: ConRef, types: &[Type]) -> Vec<Type> {
        let constructor = self.constructor(con);
        let vars = [&self.types[&con.data].params[..], &constructor.existentials].concat();
        constructor.fields.iter().map(|field| field.ty.instantiate(&vars, types)).collect()
    }

    /// The only constructor and its type arguments, if the type is a plain record or tuple.
    pub fn product(&self, ty: &Type) -> Option<(ConRef, Vec<Type>)> {
        let ty = self.unfold(ty);
        let (data, args) = ty.as_con()?;
        let plain = matches!(self.constructors(data), [only] if only.existentials.is_empty());
        plain.then(|| (ConRef { data, index: 0 }, args.to_vec()))
    }

    pub fn is_dictionary(&self, ty: &Type) -> bool {
        ty.as_con()
            .is_some_and(|(name, _)| self.classes.contains_key(&name) || name == library_items::ABSTRACT)
    }

    /// Whether a function with these parameters is overloaded.
    pub fn takes_dictionary(&self, params: &[Param]) -> bool {
        binders(params).any(|binder| self.is_dictionary(&binder.ty))
    }

    /// The declared type of a dictionary's field, over the class's parameters.
    pub fn slot_type(&self, class: Name, slot: Slot) -> &Type {
        let class = &self.classes[&class];
        match slot {
            Slot::Superclass(index) => &class.superclasses[index as usize],
            Slot::Method(index) => &class.methods[index as usize].ty,
        }
    }

    /// How many arguments the class's signature gives a method, its own dictionaries included.
    pub fn slot_arity(&self, class: Name, slot: Slot) -> usize {
        self.slot_type(class, slot).spelled_out().0.iter().filter(|param| param.is_ok()).count()
    }

    /// What a function of this type gives for these arguments, if it takes them.
    pub fn result_type(&self, function: &Type, args: &[Arg]) -> Option<Type> {
        args.iter().try_fold(function.clone(), |ty, arg| {
            let ty = self.unfold(&ty);
            match (ty.shape(), arg) {
                (Shape::Forall(var, body), Arg::Type(arg)) => {
                    Some(body.instantiate(&[*var], std::slice::from_ref(arg)))
                }
                (_, Arg::Value(_)) => ty.args_of(known::FUNCTION)?.get(1).cloned(),
                _ => None,
            }
        })
    }

    /// Fresh parameters for up to `values` value arguments of a function type, and its result then.
    pub fn parameters(&self, function: &Type, values: usize) -> (Vec<Param>, Type) {
        let (mut params, mut ty) = (Vec::new(), function.clone());
        let (mut complete, mut result) = (0, ty.clone());
        while binders(&params).count() < values && params.len() < UNFOLDING_LIMIT + values {
            let unfolded = self.unfold(&ty);
            if let Shape::Forall(var, body) = unfolded.shape() {
                let fresh = Var::fresh(var.name);
                params.push(Param::Type(fresh));
                ty = body.instantiate(&[*var], &[Type::var(fresh)]);
            } else if let Some([from, to]) = unfolded.args_of(known::FUNCTION) {
                params.push(Param::Value(Binder::fresh("x", from.clone())));
                ty = to.clone();
                (complete, result) = (params.len(), ty.clone());
            } else {
                break;
            }
        }
        params.truncate(complete);
        (params, result)
    }

    /// A field of a dictionary whose instance is known: the superclass's dictionary, or the method's
    /// definition applied to the instance's types and context.
    pub fn select(&self, instance: Name, types: &[Type], context: &[Expr], slot: Slot, span: Span) -> Expr {
        let instance = &self.instances[&instance];
        match slot {
            Slot::Method(index) => {
                let types = types.iter().cloned().map(Arg::Type);
                let args = types.chain(context.iter().cloned().map(Arg::Value)).collect();
                Expr::call(Expr::Global(instance.methods[index as usize]), args, span)
            }
            Slot::Superclass(index) => {
                let mut copier = Copier::default();
                copier.types.extend(instance.params.iter().copied().zip(types.iter().cloned()));
                copier.values.extend(instance.context.iter().map(|b| b.var).zip(context.iter().cloned()));
                let mut dictionary = copier.copy(&instance.superclasses[index as usize]);
                self.resolve_superclasses(&mut dictionary);
                dictionary
            }
        }
    }

    /// Resolves `expr` if it selects from a known instance; says whether it did.
    pub fn resolve_selection(&self, expr: &mut Expr) -> bool {
        if let Expr::Select { slot, dictionary, span, .. } = expr
            && let Expr::Instance { instance, types, context } = &**dictionary
        {
            *expr = self.select(*instance, types, context, *slot, *span);
            return true;
        }
        false
    }

    /// Resolves every selection from a known instance inside a dictionary.
    pub fn resolve_superclasses(&self, dictionary: &mut Expr) {
        dictionary.each_child_mut(|child| self.resolve_superclasses(child));
        self.resolve_selection(dictionary);
    }
}
