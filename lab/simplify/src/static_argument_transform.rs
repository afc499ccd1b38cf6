//! Moves a recursive function's unchanging parameters out of its recursion.
//!
//! ```text
//! mapList f xs = … mapList f ys …      ==>   mapList f xs = rec go xs = … go ys … in go xs
//! ```
//!
//! The outer function is no longer recursive, so it can be inlined where `f` is known, and a function
//! that only tail-calls itself becomes a loop.

use dictlab_core::*;

pub struct SelfCalls {
    /// For each parameter, whether every call passes it on unchanged.
    pub unchanged: Vec<bool>,
    pub are_all_tail_calls: bool,
}

/// `None` unless the function uses itself, and only in saturated calls at its own types.
pub fn self_calls(definition: &Definition) -> Option<SelfCalls> {
    let own = Expr::Global(definition.name);
    let params = definition.body.params();
    let mut unchanged = vec![true; params.len()];
    let (mut mentions, mut calls, mut tail_calls) = (0, 0, 0);
    definition.body.walk(&mut |node| match node {
        Expr::Call { callee, args, .. } if **callee == own && args.len() >= params.len() => {
            calls += 1;
            unchanged
                .iter_mut()
                .zip(params.iter().zip(args))
                .for_each(|(same, (param, arg))| *same &= param.argument() == *arg);
        }
        _ => mentions += usize::from(*node == own),
    });
    definition.body.inner().each_leaf(&mut |leaf| {
        tail_calls += usize::from(*leaf.spine().0 == own && leaf.spine().1.len() == params.len());
    });
    let keeps_types =
        params.iter().zip(&unchanged).all(|(param, same)| *same || matches!(param, Param::Value(_)));
    let is_plain = calls > 0 && calls == mentions && keeps_types && definition.body.arity() > 0;
    is_plain.then_some(SelfCalls { unchanged, are_all_tail_calls: tail_calls == calls })
}

pub fn split_static_parameters(declarations: &Declarations, definition: &mut Definition, calls: &SelfCalls) {
    let Some(result) = declarations.result_type(&definition.ty, &arguments(definition.body.params())) else {
        return;
    };
    let (mut params, mut body, span) = definition.body.take().into_function();
    let mut unchanged = calls.unchanged.clone();
    if !unchanged.contains(&false) {
        // The inner function needs a parameter to be a function at all.
        params
            .iter()
            .rposition(|param| matches!(param, Param::Value(_)))
            .into_iter()
            .for_each(|last| unchanged[last] = false);
    }
    let (mut inner, mut first_args) = (Vec::new(), Vec::new());
    for (param, _) in params.iter_mut().zip(&unchanged).filter(|(_, same)| !**same) {
        if let Param::Value(binder) = param {
            inner.push(Param::Value(std::mem::replace(binder, binder.twin())));
            first_args.push(Arg::Value(binder.expr()));
        }
    }
    let go = Binder::fresh("go", function_type(&inner, result));
    body.rewrite(&mut |node| {
        if let Expr::Call { callee, args, .. } = node
            && **callee == Expr::Global(definition.name)
        {
            **callee = go.expr();
            let mut same = unchanged.iter();
            args.retain(|_| same.next() != Some(&true));
        }
    });
    let start = Box::new(Expr::call(go.expr(), first_args, span));
    let bindings =
        vec![Binding { binder: go, value: Expr::Lambda { params: inner, body: Box::new(body), span }, span }];
    definition.body = Expr::Lambda { params, body: Box::new(Expr::Rec { bindings, body: start }), span };
}

/// Splits a function where that gives a loop, or lets it be specialised on a function argument.
pub fn split_if_useful(declarations: &Declarations, definition: &mut Definition, loops_only: bool) -> bool {
    let Some(calls) = self_calls(definition).filter(|calls| calls.are_all_tail_calls || !loops_only) else {
        return false;
    };
    let params = definition.body.params();
    let is_function = |param: &Param| match param {
        Param::Value(binder) => declarations.unfold_erased(&binder.ty).args_of(known::FUNCTION).is_some(),
        Param::Type(_) => false,
    };
    let may_inline = definition.inline != Inline::Never && !declarations.takes_dictionary(params);
    let is_useful = calls.are_all_tail_calls
        || definition.inline == Inline::Always
        || (may_inline
            && params.iter().zip(&calls.unchanged).any(|(param, same)| *same && is_function(param)));
    if is_useful {
        split_static_parameters(declarations, definition, &calls);
    }
    is_useful
}
