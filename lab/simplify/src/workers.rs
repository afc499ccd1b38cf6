//! Splits a function into a worker, which takes and returns the fields of products in registers, and
//! a wrapper of the old type, which is inlined at every call.
//!
//! ```text
//! step (a, b) = (b, a + b)    ==>   step$w a b = (# b, a + b #)
//!                                   step p = case p of (a, b) -> let c d = step$w a b in (c, d)
//! ```

use crate::arity::Callee;
use crate::demand::{Demand, contents, take_value};
use crate::groups::components;
use crate::joins::WIDEST_UNPACKED;
use crate::occurrences::Occurrences;
use crate::schedule::direct_uses;
use dictlab_core::library_items::DONE;
use dictlab_core::*;
use rustc_hash::FxHashSet;

const MOST_RESULTS: usize = 8;
const MOST_PARAMETERS: usize = 12;

/// Gives the definitions that it changed or made.
pub fn split_workers(program: &mut Program) -> Vec<Name> {
    let declarations = program.declarations.clone();
    let mut plans: OrderedMap<Name, Plan> = OrderedMap::default();
    for definition in program.definitions.values_mut() {
        if definition.body.arity() > 0 && !matches!(definition.inline, Inline::Always | Inline::Branch) {
            plans.extend(plan(&declarations, definition).map(|plan| (definition.name, plan)));
        }
    }
    // A tail call stays one only if caller and callee both return in registers, or neither does.
    loop {
        let differs =
            |plan: &Plan, callee: &Name| plans.get(callee).is_none_or(|other| other.results != plan.results);
        let is_spoiled = |plan: &Plan| {
            plan.unpacks_result() && plan.tail_callees.iter().any(|callee| differs(plan, callee))
        };
        let spoiled: Vec<Name> =
            plans.iter().filter(|(_, plan)| is_spoiled(plan)).map(|(name, _)| *name).collect();
        if spoiled.is_empty() {
            break;
        }
        spoiled.iter().for_each(|name| plans[name].results.clear());
    }
    plans.retain(|_, plan| plan.unpacks_result() || plan.params.iter().any(|fate| *fate != Fate::Keep));
    plans.into_iter().flat_map(|(name, plan)| [split(program, name, &plan), name]).collect()
}

/// Under lazy evaluation: gives workers the values of the thunks that they are certain to force.
pub fn split_strict_workers(program: &mut Program) -> Vec<Name> {
    let declarations = program.declarations.clone();
    let mut touched = Vec::new();
    let mut demand = Demand::new(&declarations, true);
    for group in
        components(program.definitions.keys().copied(), |name| direct_uses(&program.definitions[&name]))
    {
        demand.analyse(
            &group.members.iter().map(|name| (*name, &program.definitions[name].body)).collect::<Vec<_>>(),
        );
        for name in group.members {
            let definition = &mut program.definitions[&name];
            touched.extend(demand.evaluate_early(&mut definition.body, &|_| true).then_some(name));
            let mut strict = demand.strict_parameters(Callee::Global(name)).into_iter();
            let fate = |param: &Param| {
                if matches!(param, Param::Value(_)) && strict.next() == Some(true) {
                    Fate::Force
                } else {
                    Fate::Keep
                }
            };
            let params: Vec<Fate> = definition.body.params().iter().map(fate).collect();
            if params.contains(&Fate::Force)
                && !matches!(definition.inline, Inline::Always | Inline::Branch)
                && let Some(result) =
                    declarations.result_type(&definition.ty, &arguments(definition.body.params()))
            {
                touched.extend([
                    name,
                    split(
                        program,
                        name,
                        &Plan { params, result, results: Vec::new(), tail_callees: Vec::new() },
                    ),
                ]);
            }
        }
    }
    touched
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Keep,
    Force,
    Drop,
    Unpack,
}

struct Plan {
    params: Vec<Fate>,
    result: Type,
    /// For each result, whether it is unpacked.
    results: Vec<bool>,
    tail_callees: Vec<Name>,
}

impl Plan {
    fn unpacks_result(&self) -> bool {
        self.results.contains(&true)
    }
}

fn fields_of(declarations: &Declarations, ty: &Type) -> Option<(ConRef, Vec<Type>, Vec<Binder>)> {
    let (con, types) = declarations.product(ty)?;
    let fields =
        declarations.field_types(con, &types).into_iter().map(|ty| Binder::fresh("field", ty)).collect();
    Some((con, types, fields))
}

fn result_types(result: &Type) -> &[Type] {
    result.args_of(known::VALUES).unwrap_or(std::slice::from_ref(result))
}

fn plan(declarations: &Declarations, definition: &mut Definition) -> Option<Plan> {
    let occurrences = Occurrences::of(&mut definition.body);
    let (params, body) = (definition.body.params(), definition.body.inner());
    let result = declarations.result_type(&definition.ty, &arguments(params))?;
    let mut built = FxHashSet::default();
    let mut own_calls = Vec::new();
    body.walk(&mut |node| match node {
        Expr::Let { binders, value, .. } if matches!(**value, Expr::Con { .. }) => {
            _ = built.insert(binders[0].var)
        }
        Expr::Call { callee, args, .. } if **callee == Expr::Global(definition.name) => own_calls.push(args),
        _ => {}
    });
    // For each result, the variables that it may be and that this function did not build.
    let mut returned: Vec<Vec<Var>> = vec![Vec::new(); result_types(&result).len()];
    let (mut tail_callees, mut returns_unknown) = (Vec::new(), false);
    body.each_leaf(&mut |leaf| {
        let atoms = match leaf {
            Expr::Values(atoms) => &atoms[..],
            Expr::Var(_) | Expr::Con { .. } => std::slice::from_ref(leaf),
            Expr::Fail { .. } | Expr::Jump { .. } => return,
            Expr::Call { callee, .. } if let Expr::Global(name) = **callee => return tail_callees.push(name),
            _ => return returns_unknown = true,
        };
        for (atom, vars) in atoms.iter().zip(&mut returned) {
            vars.extend(if let Expr::Var(var) = atom {
                Some(*var).filter(|var| !built.contains(var))
            } else {
                None
            });
        }
    });
    // One that only chooses among its arguments, as `max` does, allocates nothing as it is.
    let mut builds = !tail_callees.is_empty();
    body.each_leaf(&mut |leaf| {
        leaf.walk(&mut |atom| {
            builds |=
                matches!(atom, Expr::Con { .. }) || matches!(atom, Expr::Var(var) if built.contains(var))
        });
    });
    let mut room = MOST_RESULTS - returned.len().min(MOST_RESULTS);
    let could_unpack = |ty: &Type| {
        // Strictness analysis knows output by its type.
        let fields = fields_of(declarations, ty)
            .filter(|(con, ..)| con.data != DONE)
            .map_or(0, |(_, _, fields)| fields.len());
        let fits = builds && !returns_unknown && (1..=room + 1).contains(&fields);
        room -= if fits { fields - 1 } else { 0 };
        fits
    };
    let mut results: Vec<bool> = result_types(&result).iter().map(could_unpack).collect();

    let mut width = binders(params).count();
    let mut fates = Vec::new();
    for (position, param) in params.iter().enumerate() {
        let Param::Value(binder) = param else {
            fates.push(Fate::Keep);
            continue;
        };
        let passed = own_calls.iter().filter_map(|args| args.get(position));
        let passed_on = passed.clone().filter(|arg| **arg == param.argument()).count() as u32;
        let rebuilt =
            passed.filter(|arg| matches!(arg, Arg::Value(Expr::Var(var)) if built.contains(var) && occurrences.get(*var).count == 1)).count();
        let uses = occurrences.get(binder.var);
        let unpackable = returned.iter().zip(&results).filter(|(_, could)| **could);
        let returns = unpackable.flat_map(|(vars, _)| vars).filter(|var| **var == binder.var).count() as u32;
        let is_only_taken_apart =
            uses.scrutinised > 0 && uses.count == uses.scrutinised + passed_on + returns;
        let is_always_rebuilt = rebuilt > 0 && rebuilt + passed_on as usize == own_calls.len();
        let fields =
            fields_of(declarations, &binder.ty).map_or(usize::MAX / 2, |(_, _, fields)| fields.len());
        let fits = fields <= WIDEST_UNPACKED && width + fields <= MOST_PARAMETERS;
        let is_unused = uses.count == 0 || (uses.count == passed_on && contents(binder).is_some());
        fates.push(if is_unused && width > 1 && !declarations.is_dictionary(&binder.ty) {
            width -= 1;
            Fate::Drop
        } else if fits && fields > 0 && (is_only_taken_apart || is_always_rebuilt) {
            width += fields - 1;
            returned.iter_mut().for_each(|vars| vars.retain(|var| *var != binder.var));
            Fate::Unpack
        } else {
            Fate::Keep
        });
    }
    results.iter_mut().zip(&returned).for_each(|(unpacks, vars)| *unpacks &= vars.is_empty());
    Some(Plan { params: fates, result, results, tail_callees })
}

/// Makes `name` the wrapper, and gives the worker's name.
fn split(program: &mut Program, name: Name, plan: &Plan) -> Name {
    let declarations = program.declarations.clone();
    let worker = program.child_name(name, "w");
    let definition = &mut program.definitions[&name];
    let (params, mut body, span) = definition.body.take().into_function();
    let construct = |con, types, fields: &[Binder]| Expr::Con {
        con,
        types,
        fields: fields.iter().map(Binder::expr).collect(),
        span,
    };

    let (mut worker_params, mut unpacked, mut forced) = (Vec::new(), Vec::new(), Vec::new());
    for (param, fate) in params.iter().zip(&plan.params) {
        match (param, fate) {
            (Param::Value(binder), Fate::Unpack)
                if let Some((con, types, mut fields)) = fields_of(&declarations, &binder.ty) =>
            {
                fields.iter_mut().for_each(|field| field.var.name = binder.var.name);
                body = Expr::let_in(binder.clone(), construct(con, types, &fields), body);
                worker_params.extend(fields.iter().cloned().map(Param::Value));
                unpacked.push((binder.expr(), con, fields));
            }
            (Param::Value(thunk), Fate::Force)
                if let Some(value) = take_value(&mut thunk.clone(), &mut body) =>
            {
                worker_params.push(Param::Value(value.clone()));
                forced.push((value, Expr::Force(Box::new(thunk.expr()))));
            }
            // Its own calls still pass the thunk, until the wrapper is inlined there.
            (Param::Value(thunk), Fate::Drop) if let Some(Binder { ty, .. }) = contents(thunk) => {
                let never_run = Expr::Fail { message: String::new(), ty, span };
                body = Expr::let_in(thunk.clone(), Expr::Delay(Box::new(never_run)), body);
            }
            (_, Fate::Drop) => {}
            _ => worker_params.push(param.clone()),
        }
    }
    let mut call = Expr::call(Expr::Global(worker), arguments(&worker_params), span);
    let mut result = plan.result.clone();
    if plan.unpacks_result() {
        let wholes: Vec<Binder> =
            result_types(&result).iter().map(|ty| Binder::fresh("result", ty.clone())).collect();
        let products = wholes
            .iter()
            .zip(&plan.results)
            .map(|(whole, unpacks)| fields_of(&declarations, &whole.ty).filter(|_| *unpacks));
        let products: Vec<_> = wholes.iter().zip(products).collect();
        let parts: Vec<Binder> = products
            .iter()
            .flat_map(|(whole, product)| {
                product.as_ref().map_or(vec![(*whole).clone()], |(_, _, fields)| fields.clone())
            })
            .collect();
        let all = |binders: &[Binder]| Expr::values(binders.iter().map(Binder::expr).collect());
        let (mut taken_apart, mut rebuilt) = (all(&parts), all(&wholes));
        for (whole, product) in products {
            if let Some((con, types, fields)) = product {
                rebuilt = Expr::let_in(whole.clone(), construct(con, types, &fields), rebuilt);
                taken_apart = Expr::unpack(whole.expr(), con, fields, taken_apart);
            }
        }
        result = Type::of_values(parts.iter().map(|part| part.ty.clone()).collect());
        body = Expr::Let { binders: wholes, value: Box::new(body), body: Box::new(taken_apart) };
        call = Expr::Let { binders: parts, value: Box::new(call), body: Box::new(rebuilt) };
    }
    let call =
        unpacked.into_iter().rfold(call, |body, (whole, con, fields)| Expr::unpack(whole, con, fields, body));
    let call = forced.into_iter().rfold(call, |body, (value, force)| Expr::let_in(value, force, body));

    let ty = function_type(&worker_params, result);
    let body = Expr::Lambda { params: worker_params, body: Box::new(body), span };
    let worker_definition = Definition { name: worker, ty, body, ..definition.clone_head() };
    definition.body = Expr::Lambda { params, body: Box::new(call), span }.fresh_copy();
    definition.inline = Inline::Always;
    program.definitions.insert(worker, worker_definition);
    worker
}
