//! Undoes fusion where it would copy a list that the source shares.
//!
//! ```text
//! genToList (appendGen spaces (genFromList rest))     ==>   genOnto spaces rest
//! ```
//!
//! If `rest` is a recursive call, as in a printer, copying it at each level takes quadratic time.

use dictlab_core::library_items::*;
use dictlab_core::*;

/// The twins whose result ends in their last argument, and what builds that result from a list.
const SHARING: [(&str, &str); 4] =
    [(GEN_APPEND, GEN_ONTO), (GEN_DROP, DROP), (GEN_DROP_WHILE, DROP_WHILE), (GEN_TAIL, TAIL)];

pub fn share_tails(expr: &mut Expr) {
    expr.rewrite(&mut |node| {
        if let Expr::Call { callee, args, .. } = node
            && **callee == Expr::Global(GEN_TO_LIST.into())
            && let [_, Arg::Value(generator)] = &mut args[..]
            && become_list(generator)
        {
            *node = generator.take();
        }
    });
}

/// Turns a generator into its list, if it ends in a list that exists already.
fn become_list(generator: &mut Expr) -> bool {
    if let Expr::Where { body, .. } = generator {
        return become_list(body);
    }
    let Expr::Call { callee, args, .. } = generator else { return false };
    let (Expr::Global(name), Some(Arg::Value(last))) = (&mut **callee, args.last_mut()) else { return false };
    if *name == GEN_FROM_LIST {
        *generator = last.take();
        return true;
    }
    let on_lists = SHARING.iter().find(|(twin, _)| name == twin).filter(|_| become_list(last));
    on_lists.map(|(_, function)| *name = (*function).into()).is_some()
}
