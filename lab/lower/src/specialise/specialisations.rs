//! Decides what a call's specialisation fixes, and makes it.
//!
//! Note [Specialisation terminates]
//! `f x = f [x]` requests a new specialisation from inside each one. So each remembers the chain of
//! those that requested it, and a function whose types have grown along its chain too often, or are too
//! large, is not specialised further. If only unconstrained types grow, as `r` does in
//!
//! ```text
//! carry :: Ord a => Tree r a -> Spine r a -> Spine r a
//! carry t (One u rest) = Gap (carry (link t u) rest)        -- at `Kids r`
//! ```
//!
//! they stay variables, and one specialisation for `Ord Int` serves every depth.

use super::template::{Fixing, Template};
use super::{Chain, Decision, Function, Specialiser};
use dictlab_core::*;
use std::rc::Rc;

const MAX_GROWTH: usize = 3;
const MAX_TYPE_SIZE: u32 = 10_000;
/// In characters. A type in a symbol is cut off after this, and the symbol is numbered if need be.
const MAX_TYPE_NAME_LENGTH: usize = 100;
const MAX_SPECIALISATIONS: usize = 50_000;

impl Specialiser<'_> {
    /// The template for a call and the arguments for its holes, or why the call gets no specialisation.
    pub(super) fn choose_template(
        &self,
        function: Function,
        ty: &Type,
        args: &[Arg],
        decision: Decision,
        chain: &Chain,
    ) -> Result<(Template, Vec<Arg>), String> {
        let fixing = match decision {
            Decision::Keep(reason) => return Err(reason),
            Decision::Split => Fixing::Types,
            Decision::Copy => Fixing::Everything,
        };
        let size = args
            .iter()
            .map(|arg| if let Arg::Type(ty) = arg { ty.size() } else { 0 })
            .fold(0, u32::saturating_add);
        if size > MAX_TYPE_SIZE {
            return Err(format!("its types have more than {MAX_TYPE_SIZE} parts"));
        }
        if self.specialisations.len() > MAX_SPECIALISATIONS {
            return Err(format!("the program has {MAX_SPECIALISATIONS} specialisations already"));
        }
        let requesters = || {
            let links = std::iter::successors(Some(chain), |link| link.requester.as_deref());
            links.filter(|link| link.function == function)
        };
        let try_fixing = |fixing| {
            let (template, passed) = Template::of(self.declarations, self.policy, ty, args, fixing);
            let count_growth = |link: &Chain| match link.size {
                Some(size) => usize::from(size < template.size()),
                // Generic code is what polymorphic recursion has fallen back to.
                None if template.size() as usize > template.types().count() => MAX_GROWTH,
                None => 0,
            };
            (requesters().map(count_growth).sum::<usize>() < MAX_GROWTH).then_some((template, passed))
        };
        let try_generalised = || {
            let fixes_dictionary =
                |template: &Template| values(&template.args).any(|arg| matches!(arg, Expr::Instance { .. }));
            let generalised = (fixing == Fixing::Everything).then(|| try_fixing(Fixing::ConstrainedTypes))?;
            generalised.filter(|(template, _)| fixes_dictionary(template))
        };
        // Inside a generalised specialisation, `Kids r` says no more than `r` does.
        let has_open_type = args.iter().any(|arg| matches!(arg, Arg::Type(ty) if !ty.is_closed()));
        let preferred = (chain.is_generalised && has_open_type).then(try_generalised).flatten();
        preferred
            .or_else(|| try_fixing(fixing))
            .or_else(try_generalised)
            .ok_or_else(|| "polymorphic recursion makes its types grow without end".into())
    }

    pub(super) fn specialise_function(
        &mut self,
        function: Name,
        template: &Template,
        out_of_line: bool,
        requester: &Rc<Chain>,
    ) -> Name {
        let key = (function, template.key(), out_of_line);
        if let Some(copy) = self.specialisations.get(&key) {
            return *copy;
        }
        let generic = &self.generic[&function];
        let types: Vec<String> = template.types().map(Type::to_string).collect();
        let mut symbol =
            template.types().fold(function.to_string(), |name, ty| format!("{name}@{}", abbreviate_type(ty)));
        symbol.extend(out_of_line.then_some("$call"));
        let name = self.program.unused_name(&symbol);
        self.program.lineage.insert(name, Lineage { source: self.program.lineage(function).source, types });
        let (ty, body) = self.instance_of(&generic.ty, &generic.body, template, generic.span);
        let inline =
            if out_of_line || self.stays_a_function(generic) { Inline::Never } else { generic.inline };
        let chain = requester.link(Function::Global(function), Some(template));
        self.unvisited.insert(name, (Definition { name, ty, body, inline, ..generic.clone_head() }, chain));
        self.specialisations.insert(key, name);
        name
    }

    /// The user's overloaded loops keep their specialisations apart, as GHC does, so that each
    /// specialisation's bytes can be shown. One that takes a function does not: inlining is what
    /// specialises it on that.
    fn stays_a_function(&self, generic: &Definition) -> bool {
        let params = generic.ty.spelled_out().0;
        let takes_function = params
            .iter()
            .flatten()
            .any(|ty| self.declarations.unfold_erased(ty).args_of(known::FUNCTION).is_some());
        generic.body.contains(&|node| matches!(node, Expr::Rec { .. }) || *node == Expr::Global(generic.name))
            && !takes_function
            && generic.inline == Inline::Unstated
            && self.declarations.takes_dictionary(generic.body.params())
            && self.program.user_modules.contains(&generic.module)
    }

    /// The type and the body of a specialisation.
    pub(super) fn instance_of(
        &self,
        ty: &Type,
        body: &Expr,
        template: &Template,
        span: Span,
    ) -> (Type, Expr) {
        let result = self
            .declarations
            .result_type(ty, &template.args)
            .unwrap_or_else(|| unreachable!("the template was made from this type"));
        let body = Expr::lambda(template.params.clone(), instantiate(body, &template.args), span);
        (function_type(&template.params, result), body)
    }
}

fn abbreviate_type(ty: &Type) -> String {
    let text = ty.atom();
    match text.char_indices().nth(MAX_TYPE_NAME_LENGTH) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

/// `function args` with the arguments, which are types and dictionaries, substituted.
pub(super) fn instantiate(function: &Expr, args: &[Arg]) -> Expr {
    let (mut params, body, span) = function.clone().into_function();
    let bound = params.len().min(args.len());
    let mut copier = Copier::default();
    for (param, arg) in params.drain(..bound).zip(args) {
        match (param, arg) {
            (Param::Type(var), Arg::Type(ty)) => _ = copier.types.insert(var, ty.clone()),
            (Param::Value(binder), Arg::Value(dictionary)) => {
                _ = copier.values.insert(binder.var, dictionary.clone())
            }
            _ => unreachable!("a dictionary stands for a type"),
        }
    }
    let mut rest = Expr::lambda(params, body, span);
    copier.rename(&mut rest);
    apply_inside(rest, &args[bound..], span)
}

/// Applies what a run of bindings ends in, so that a local function there is seen to be called.
fn apply_inside(mut function: Expr, args: &[Arg], span: Span) -> Expr {
    match &mut function {
        _ if args.is_empty() => {}
        Expr::Let { body, .. } | Expr::Rec { body, .. } => **body = apply_inside(body.take(), args, span),
        _ => return Expr::call(function, args.to_vec(), span),
    }
    function
}
