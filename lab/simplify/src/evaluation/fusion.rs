//! Lets a list's consumer drive its producer, so that the list is never built and may be endless.
//!
//! ```text
//! sum (map f [1 .. n])      ==>   sum (mapGen f (enumFromToGen 1 n))
//! take 5 (iterate f x)      ==>   genToList (takeGen 5 (iterateGen f x))
//! ```
//!
//! The library pairs each function with its twins over generators (see `Lab.Gen`); a twin's type says
//! which lists it takes or gives as generators.

use super::{Context, method_name, method_slot};
use dictlab_core::library_items::{ENUM, FOLDABLE, GEN, GEN_FROM_LIST, GEN_TO_LIST};
use dictlab_core::*;

pub fn fuse(context: &Context, expr: &mut Expr) {
    expr.rewrite(&mut |node| {
        if let Expr::Call { callee, args, .. } = node
            && **callee == Expr::Global(GEN_FROM_LIST.into())
            && let [Arg::Type(element), Arg::Value(list)] = &mut args[..]
        {
            make_generator(context, list, element);
            *node = list.take();
        } else {
            fold_generator(context, node);
            call_twin(context, node);
        }
    });
}

/// How a call's arguments line up with a twin's type.
struct Twin {
    name: Name,
    /// The position and the element type of each argument that is a generator.
    generators: Vec<(usize, Type)>,
    /// The element type, if the result is a generator.
    produces: Option<Type>,
}

fn twins(context: &Context, expr: &Expr) -> Vec<Twin> {
    let (Expr::Global(function), args) = expr.spine() else { return Vec::new() };
    let line_up = |name: &Name| {
        let twin = context.definition(*name);
        let (params, result) = twin.ty.spelled_out();
        let types = type_arguments(&params, args.get(..params.len())?);
        // Only what the twin declares counts: `t a` may be a generator already.
        let element = |ty: &Type| Some(ty.args_of(GEN)?.first()?.substitute(&types));
        let generators =
            params.iter().enumerate().filter_map(|(position, param)| Some((position, element(param.ok()?)?)));
        Some(Twin { name: *name, generators: generators.collect(), produces: element(result) })
    };
    context.definition(*function).twins.iter().filter_map(line_up).collect()
}

fn type_arguments(params: &[Result<&Type, Var>], args: &[Arg]) -> TypeMap {
    let types = params.iter().zip(args).filter_map(|pair| match pair {
        (Err(var), Arg::Type(ty)) => Some((*var, ty.clone())),
        _ => None,
    });
    types.collect()
}

/// The generator method that stands beside a range's method in `Enum`.
fn range_twin(declarations: &Declarations, expr: &Expr) -> Option<Slot> {
    let (Expr::Select { class, slot, .. }, args) = expr.spine() else { return None };
    let name = method_name(declarations, *class, *slot).filter(|_| *class == ENUM)?;
    method_slot(declarations, *class, &format!("{name}Gen")).filter(|_| !args.is_empty())
}

fn is_producer(context: &Context, expr: &Expr) -> bool {
    match expr {
        Expr::Where { body, .. } => is_producer(context, body),
        _ => {
            *expr.spine().0 == Expr::Global(GEN_TO_LIST.into())
                || range_twin(context.declarations, expr).is_some()
                || twins(context, expr).iter().any(|twin| twin.produces.is_some())
        }
    }
}

fn library_call(function: &str, element: &Type, argument: Expr) -> Expr {
    let span = if let Expr::Call { span, .. } = &argument { *span } else { Span::default() };
    Expr::call(Expr::Global(function.into()), vec![Arg::Type(element.clone()), Arg::Value(argument)], span)
}

/// Turns any list into a generator, without building it if it is a producer.
fn make_generator(context: &Context, list: &mut Expr, element: &Type) {
    let range = range_twin(context.declarations, list);
    if let Some(twin) = twins(context, list).into_iter().find(|twin| twin.produces.is_some()) {
        return switch_to(context, list, &twin);
    }
    match list {
        Expr::Where { body, .. } => return make_generator(context, body, element),
        Expr::Call { callee, args, .. } => match (&mut **callee, range, &mut args[..]) {
            (Expr::Select { slot, .. }, Some(twin), _) => return *slot = twin,
            (Expr::Global(name), _, [_, Arg::Value(generator)]) if *name == GEN_TO_LIST => {
                return *list = generator.take();
            }
            _ => {}
        },
        _ => {}
    }
    *list = library_call(GEN_FROM_LIST, element, list.take());
}

fn switch_to(context: &Context, call: &mut Expr, twin: &Twin) {
    let Expr::Call { callee, args, .. } = call else { return };
    **callee = Expr::Global(twin.name);
    for (position, element) in &twin.generators {
        if let Arg::Value(list) = &mut args[*position] {
            make_generator(context, list, element);
        }
    }
}

fn call_twin(context: &Context, call: &mut Expr) {
    let args = call.spine().1;
    let produced = |twin: &Twin| {
        let lists = twin.generators.iter().filter_map(|(position, _)| values(&args[*position..]).next());
        lists
            .filter(|list| is_producer(context, list))
            .map(|list| if is_endless(context, list) { 2 } else { 1 })
            .max()
    };
    // Only one side of a `zip` can be a generator, and an endless side has to be that one.
    let best =
        twins(context, call).into_iter().rev().filter(|twin| produced(twin).is_some()).max_by_key(produced);
    let Some(twin) = best else { return };
    switch_to(context, call, &twin);
    if let Some(element) = &twin.produces {
        *call = library_call(GEN_TO_LIST, element, call.take());
    }
}

/// Whether a producer looks as if it never ends.
fn is_endless(context: &Context, list: &Expr) -> bool {
    let (callee, args) = list.spine();
    let name = match callee {
        Expr::Global(name) => unqualified(name.as_str()),
        Expr::Select { class, slot, .. } => {
            method_name(context.declarations, *class, *slot).map_or("", |n| n.as_str())
        }
        _ => return false,
    };
    match name.trim_end_matches("Gen") {
        "enumFrom" | "enumFromThen" | "iterate" | "repeat" | "cycle" => true,
        "take" | "takeWhile" | "zipLeft" | "zipRight" | "zipWithLeft" | "zipWithRight" => false,
        _ => values(args).any(|arg| is_endless(context, arg)),
    }
}

/// Switches a library function from `Foldable []` to `Foldable Gen`, if its list is a producer.
fn fold_generator(context: &Context, call: &mut Expr) -> Option<()> {
    let Expr::Call { callee, args, .. } = call else { return None };
    let declarations = context.declarations;
    let over = |dictionary: &Expr, container: &str| {
        let Expr::Instance { instance, .. } = dictionary else { return false };
        let head = declarations.instances[instance].head.args_of(FOLDABLE);
        head.is_some_and(|args| args[0].args_of(container).is_some())
    };
    let (ty, container, dictionary_at) = match &**callee {
        Expr::Select { class, slot, dictionary, .. } if over(dictionary, known::LIST) => {
            (declarations.slot_type(*class, *slot).clone(), declarations.classes[class].params[0], None)
        }
        Expr::Global(name) if context.source.is_library(*name) => {
            let position =
                args.iter().position(|arg| matches!(arg, Arg::Value(d) if over(d, known::LIST)))?;
            let ty = context.definition(*name).ty.clone();
            let constraint = ty.spelled_out().0.get(position)?.ok()?.args_of(FOLDABLE)?[0].clone();
            let Shape::Apply(Head::Var(container), _) = constraint.shape() else { return None };
            (ty, *container, Some(position))
        }
        _ => return None,
    };
    let mentions = |ty: &Type| {
        let mut free = Vec::new();
        ty.free_variables(&mut free);
        free.contains(&container)
    };
    let (params, result) = ty.spelled_out();
    let uses = (0..params.len()).filter(|at| Some(*at) != dictionary_at && params[*at].is_ok_and(mentions));
    let [list_at] = uses.collect::<Vec<_>>()[..] else { return None };
    let Shape::Apply(head, inner) = params[list_at].ok()?.shape() else { return None };
    let Some(Arg::Value(list)) = args.get(list_at) else { return None };
    if *head != Head::Var(container)
        || mentions(result)
        || mentions(inner.first()?)
        || !is_producer(context, list)
    {
        return None;
    }
    let element = inner[0].substitute(&type_arguments(&params, args));
    let instance = |name: &Name| Expr::Instance { instance: *name, types: Vec::new(), context: Vec::new() };
    let generators = declarations.instances.keys().map(instance).find(|dictionary| over(dictionary, GEN))?;
    match (&mut **callee, dictionary_at) {
        (Expr::Select { dictionary, .. }, _) => **dictionary = generators,
        (_, at) => {
            args[at?] = Arg::Value(generators);
            args[params.iter().position(|param| *param == Err(container))?] = Arg::Type(Type::named(GEN));
        }
    }
    if let Arg::Value(list) = &mut args[list_at] {
        make_generator(context, list, &element);
    }
    Some(())
}
