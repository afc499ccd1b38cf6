//! Says why GHC left the overloaded calls in a function.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use dictlab_results::profile::{Callee, Cause, FunctionProfile};

use crate::counts::{CallTarget, FunctionCounts, RunCounts};
use crate::program::{DefinitionId, DefinitionKind, Program};
use crate::tables::InlinePragma;
use crate::types::{Type, spell_unqualified};

/// The functions that make or receive overloaded calls, convert through `Rational`, or call a function
/// parameter; hottest first.
pub fn describe_functions(program: &Program, run: &RunCounts) -> Vec<(DefinitionId, FunctionProfile)> {
    let reported = run.functions.iter().filter(|&(&id, counts)| {
        counts.overloaded_calls + counts.received_calls + counts.rational_conversions > 0
            || calls_function_parameter(program, id, counts)
    });
    let mut functions =
        Vec::from_iter(reported.map(|(&id, counts)| (id, describe_function(program, run, id, counts))));
    functions.sort_by_key(|(_, function)| {
        let other_calls = function.received_calls + function.rational_conversions + function.unknown_calls;
        (Reverse((function.overloaded_calls, other_calls)), function.file.clone(), function.line)
    });
    functions
}

pub fn calls_function_parameter(program: &Program, id: DefinitionId, counts: &FunctionCounts) -> bool {
    counts.unknown_calls > counts.overloaded_calls && program[id].body.has_function_parameter()
}

fn describe_function(
    program: &Program,
    run: &RunCounts,
    id: DefinitionId,
    counts: &FunctionCounts,
) -> FunctionProfile {
    let definition = &program[id];
    let mut types = Vec::new();
    for instantiation in definition.instantiations.iter().filter(|_| definition.is_overloaded()) {
        let text = definition.format_type(&instantiation.types, &mut spell_unqualified);
        if !types.contains(&text) {
            types.push(text);
        }
    }
    let mut calls_by_name: BTreeMap<String, u64> = BTreeMap::new();
    for (target, calls) in &counts.callees {
        *calls_by_name.entry(format_target(program, target)).or_default() += calls;
    }
    let mut callees = Vec::from_iter(calls_by_name.into_iter().map(|(name, calls)| Callee { name, calls }));
    callees.sort_by_key(|callee| Reverse(callee.calls));
    let format_step = |&step: &DefinitionId| match program[step].kind {
        DefinitionKind::Instance => format!("instance {}", program.format_instance(step).unwrap_or_default()),
        _ => program.format_name(step),
    };
    let (cause, explanation) = find_cause(program, run, id, counts);
    FunctionProfile {
        name: program.format_name(id),
        instance: program.format_instance(id),
        file: definition.file.display().to_string(),
        line: definition.line,
        types,
        overloaded_calls: counts.overloaded_calls,
        received_calls: counts.received_calls,
        unknown_calls: counts.unknown_calls,
        rational_conversions: counts.rational_conversions,
        callees,
        call_path: program.find_call_path(id).iter().map(format_step).collect(),
        cause,
        explanation,
    }
}

fn format_target(program: &Program, target: &CallTarget) -> String {
    match target {
        CallTarget::Method(Some(name)) | CallTarget::Dependency { name, .. } => name.clone(),
        CallTarget::Method(None) => "(a method)".into(),
        CallTarget::Nested => "(a local function)".into(),
        CallTarget::Local(id) => program.format_name(*id),
    }
}

fn find_cause(
    program: &Program,
    run: &RunCounts,
    id: DefinitionId,
    counts: &FunctionCounts,
) -> (Cause, String) {
    let (definition, name) = (&program[id], program.format_name(id));
    let mut inlined = run.list_absent_callees(program, id);
    inlined.retain(|&callee| program[callee.0].is_specializable(&program.get_instantiation(callee).types));
    let inlined = inlined.first().map(|&(callee, _)| program.format_name(callee));
    let origin = inlined
        .as_ref()
        .map(|callee| format!(" The call may come from {callee}, inlined here."))
        .unwrap_or_default();
    if counts.rational_conversions > counts.overloaded_calls {
        let explanation = "It converts through Rational, as `realToFrac` does at a newtype or in overloaded code. \
            Call `double2Float` or its like directly, or add a rewrite rule for these types.";
        return (Cause::RationalConversion, format!("{explanation}{origin}"));
    }
    if calls_function_parameter(program, id, counts) {
        let explanation =
            format!("It calls a function parameter, which stays an indirect call unless {name} is inlined.");
        return (Cause::FunctionArgument, explanation);
    }
    if definition.is_overloaded() {
        return find_overloaded_cause(program, id, counts);
    }
    match (counts.callees.iter().max_by_key(|(_, calls)| **calls).map(|(target, _)| target), inlined) {
        (Some(CallTarget::Dependency { name: callee, has_unfolding, .. }), _) => {
            let reason = match has_unfolding {
                true => "which GHC did not specialise although it has an unfolding",
                false => "whose package exposes no unfolding for it",
            };
            (Cause::Dependency, format!("It passes a dictionary to {callee}, {reason}.{origin}"))
        }
        (Some(&CallTarget::Local(callee)), _) if callee != id => (
            Cause::OverloadedCallee,
            format!("It passes a dictionary to {}, which is not specialised.", program.format_name(callee)),
        ),
        (_, Some(callee)) => (
            Cause::OverloadedCallee,
            format!("It uses overloaded code, such as {callee}, that GHC inlined but did not specialise."),
        ),
        (_, None) => {
            let explanation = "It takes no dictionary, so its dictionary comes from an existential constructor, \
                a higher-rank argument or an instance that is built at run time. No pragma on it removes that.";
            (Cause::Existential, explanation.into())
        }
    }
}

fn find_overloaded_cause(program: &Program, id: DefinitionId, counts: &FunctionCounts) -> (Cause, String) {
    let (definition, name) = (&program[id], program.format_name(id));
    let types = || definition.instantiations.iter().flat_map(|instantiation| &instantiation.types);
    let path = program.find_call_path(id);
    let supplier = path.first().map_or_else(|| "its caller".into(), |&first| program.format_name(first));
    if types().any(|ty| ty.contains(&Type::Existential)) {
        let explanation = format!(
            "Its dictionary comes from an existential constructor, so no call has a static type, and no pragma \
            removes it. The nearest caller without a constraint is {supplier}."
        );
        return (Cause::Existential, explanation);
    }
    if definition.pragma == InlinePragma::Noinline {
        return (
            Cause::Noinline,
            format!("{name} is NOINLINE or OPAQUE, so other modules cannot specialise it."),
        );
    }
    let mut overloaded_callers = path.iter().filter(|&&step| step != id && program[step].is_overloaded());
    let opaque_caller = overloaded_callers.clone().find(|&&step| {
        program[step].kind == DefinitionKind::Function
            && matches!(program[step].pragma, InlinePragma::None | InlinePragma::Noinline)
    });
    if definition.pragma == InlinePragma::None {
        if definition.kind == DefinitionKind::Method {
            let explanation =
                "It is an overloaded method, and its instance is not specialised at these types.";
            return (Cause::OverloadedInstance, explanation.into());
        }
        let modules = BTreeSet::from_iter(path.iter().map(|&step| program[step].module));
        if modules.len() > 1 {
            let explanation = format!(
                "{name} has no INLINABLE or SPECIALIZE pragma for these types, so {supplier} cannot specialise it."
            );
            return (Cause::NoUnfolding, explanation);
        }
    }
    if let Some(&caller) = opaque_caller {
        let caller = program.format_name(caller);
        return (
            Cause::OverloadedCaller,
            format!("Its caller {caller} is overloaded and has no INLINABLE pragma."),
        );
    }
    if definition.kind == DefinitionKind::Instance {
        return (
            Cause::OverloadedInstance,
            "The instance has a context, so its dictionary is built at run time.".into(),
        );
    }
    if counts.has_spec_constr_copy {
        let explanation = format!(
            "Calls go to a SpecConstr copy of {name}, which GHC never specialises by type. Compile its module with \
            -fno-spec-constr."
        );
        return (Cause::SpecConstr, explanation);
    }
    let is_polymorphic =
        |ty: &Type| ty.is_concrete() && ty.list_nodes().iter().any(|node| matches!(node, Type::Free(_)));
    if types().any(is_polymorphic) {
        let explanation = "Its dictionary's type mentions a type variable, and GHC specialises such a call only under a SPECIALIZE pragma.";
        return (Cause::PolymorphicDictionary, explanation.into());
    }
    match overloaded_callers.next_back() {
        Some(&caller) => (
            Cause::OverloadedCaller,
            format!("Its caller {} is not specialised.", program.format_name(caller)),
        ),
        None => {
            let explanation = "GHC's specialiser did not see the dictionary: it may be known only after inlining or \
                under polymorphic recursion, or the caller may be compiled without -O.";
            (Cause::Unknown, explanation.into())
        }
    }
}
