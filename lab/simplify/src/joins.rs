//! Improves join points by looking at all their jumps together.
//!
//! ```text
//! join j m = case m of Just x -> e1; Nothing -> e2        join a x = e1; b = e2
//! in … jump j (Just y) … jump j Nothing              ==>   in … jump a y … jump b
//!
//! join go p = case p of (a, b) -> … jump go (c, d)   ==>   join go a b = … jump go c d
//! ```
//!
//! It also drops the parameters that are unused, or that a loop never changes.

use crate::occurrences::Occurrences;
use dictlab_core::*;
use rustc_hash::FxHashMap;

/// Wider records stay in the heap.
pub const WIDEST_UNPACKED: usize = 8;
const MOST_PARAMETERS: usize = 20;
const MOST_FLOATED: usize = 8;
const LARGE: usize = 200;

/// Says whether it changed anything.
pub fn improve_joins(declarations: &Declarations, expr: &mut Expr, occurrences: &Occurrences) -> bool {
    let mut joins = Joins {
        declarations,
        occurrences,
        built: FxHashMap::default(),
        jumps: FxHashMap::default(),
        inside: Vec::new(),
        plans: FxHashMap::default(),
    };
    joins.survey(expr);
    if !joins.jumps.is_empty() {
        joins.apply(expr);
    }
    !joins.plans.is_empty()
}

struct Jump {
    args: Vec<Expr>,
    /// Whether it comes from inside the label's own group.
    is_back_edge: bool,
}

/// What becomes of a parameter.
enum Change {
    Keep,
    Drop,
    Unpack(ConRef, Vec<Binder>),
}

enum Plan {
    Params(Vec<Change>),
    /// A jump that passes a known constructor at `position` goes straight to that branch's label.
    Split {
        position: usize,
        branches: Vec<(Pattern, Var)>,
    },
}

struct Joins<'a> {
    declarations: &'a Declarations,
    occurrences: &'a Occurrences,
    built: FxHashMap<Var, (ConRef, Vec<Expr>)>,
    jumps: FxHashMap<Var, Vec<Jump>>,
    inside: Vec<Var>,
    plans: FxHashMap<Var, Plan>,
}

impl Joins<'_> {
    fn survey(&mut self, expr: &Expr) {
        match expr {
            Expr::Let { binders, value, .. } if let Expr::Con { con, fields, .. } = &**value => {
                self.built.insert(binders[0].var, (*con, fields.clone()));
            }
            Expr::Jump { label, args } => {
                let jump = Jump { args: args.clone(), is_back_edge: self.inside.contains(label) };
                self.jumps.entry(*label).or_default().push(jump);
            }
            Expr::Join { points, body } if self.occurrences.get(points[0].label).is_loop => {
                self.inside.extend(points.iter().map(|point| point.label));
                points.iter().for_each(|point| self.survey(&point.body));
                self.inside.truncate(self.inside.len() - points.len());
                return self.survey(body);
            }
            _ => {}
        }
        expr.each_child(|child| self.survey(child));
    }

    fn constructor<'e>(&'e self, atom: &'e Expr) -> Option<(ConRef, &'e [Expr])> {
        match atom {
            Expr::Con { con, fields, .. } => Some((*con, fields)),
            Expr::Var(var) => self.built.get(var).map(|(con, fields)| (*con, &fields[..])),
            _ => None,
        }
    }

    /// Turns `join j p = (join k = e in case p of …) in b` into `join k = e in join j p = case p of … in b`,
    /// so that `j` can be split.
    fn float_inner_join(&self, expr: &mut Expr) -> Option<()> {
        let Expr::Join { points, .. } = expr else { return None };
        let [JoinPoint { label, params, body }] = &mut points[..] else { return None };
        let Expr::Join { points: inner, .. } = &*body else { return None };
        let nested = std::iter::successors(Some(&*body), |each| match each {
            Expr::Join { body, .. } => Some(body),
            _ => None,
        });
        let Expr::Case { scrutinee, .. } = nested.take(MOST_FLOATED + 1).last()? else { return None };
        let position = params.iter().position(|param| param.expr() == **scrutinee)?;
        let is_independent = |point: &JoinPoint| {
            params.iter().all(|param| {
                (param.expr() == **scrutinee && self.occurrences.get(param.var).count == 1)
                    || (point.body.size_up_to(LARGE) <= LARGE && !point.body.mentions(param.var))
            })
        };
        let is_known = |jump: &Jump| self.constructor(&jump.args[position]).is_some();
        if !inner.iter().all(is_independent)
            || self.occurrences.get(*label).is_loop
            || !self.jumps.get(label)?.iter().any(is_known)
        {
            return None;
        }
        let Expr::Join { points, body: rest } = body.take() else { unreachable!("it has an inner point") };
        *body = *rest;
        *expr = Expr::Join { points, body: Box::new(expr.take()) };
        Some(())
    }

    fn apply(&mut self, expr: &mut Expr) {
        self.float_inner_join(expr);
        match expr {
            Expr::Join { points, body } => {
                let mut branches = Vec::new();
                for point in points.iter_mut() {
                    let entry = match &**body {
                        Expr::Jump { label, args } if *label == point.label => Some(&args[..]),
                        _ => None,
                    };
                    let plan = self.change_params(point, entry).or_else(|| self.split(point, &mut branches));
                    self.plans.extend(plan.map(|plan| (point.label, plan)));
                }
                expr.each_child_mut(|child| self.apply(child));
                // The branches share the parameters of the point that they came from, until now. A large
                // one keeps them, as renaming it at each link of a chain would take quadratic time.
                let keeper = branches.iter().position(|branch| branch.body.size_up_to(LARGE) > LARGE);
                for (index, mut branch) in branches.into_iter().enumerate() {
                    self.apply(&mut branch.body);
                    if Some(index) != keeper {
                        let mut copier = Copier::default();
                        branch.params.iter_mut().for_each(|param| copier.rename_binder(param));
                        copier.rename(&mut branch.body);
                    }
                    *expr = Expr::Join { points: vec![branch], body: Box::new(expr.take()) };
                }
            }
            Expr::Jump { label, args } if let Some(plan) = self.plans.get(label) => {
                *expr = self.redirect(*label, std::mem::take(args), plan);
            }
            _ => expr.each_child_mut(|child| self.apply(child)),
        }
    }

    /// `entry` holds the arguments of the only jump into a loop, if that stands right below it.
    fn change_params(&self, point: &mut JoinPoint, entry: Option<&[Expr]>) -> Option<Plan> {
        let jumps = self.jumps.get(&point.label)?;
        let (mut changes, mut width) = (Vec::new(), point.params.len());
        for (position, param) in std::mem::take(&mut point.params).into_iter().enumerate() {
            let uses = self.occurrences.get(param.var);
            let is_passed_on = |jump: &&Jump| jump.args[position] == param.expr();
            let passed_on = jumps.iter().filter(is_passed_on).count();
            let is_built = |jump: &&Jump| self.constructor(&jump.args[position]).is_some();
            let is_loop = jumps.iter().any(|jump| jump.is_back_edge);
            let mut repeated = jumps.iter().filter(|jump| jump.is_back_edge == is_loop);
            // A value that is also needed whole where it was built would then be built twice.
            let is_built_for_the_jump = |jump: &&Jump| match &jump.args[position] {
                Expr::Var(var) => {
                    let passed = jumps.iter().filter(|other| other.args[position] == Expr::Var(*var)).count();
                    is_built(jump) && self.occurrences.get(*var).count as usize == passed
                }
                _ => is_built(jump),
            };
            let saves_allocation = repeated.clone().any(|jump| is_built(&jump))
                && (uses.count == uses.scrutinised + passed_on as u32
                    || repeated.all(|jump| is_built_for_the_jump(&jump) || is_passed_on(&jump)));
            let product = self.declarations.product(&param.ty).filter(|_| saves_allocation);
            let fields = product.as_ref().map(|(con, types)| self.declarations.field_types(*con, types));
            changes.push(match (entry, product, fields) {
                _ if uses.count as usize == passed_on => Change::Drop,
                (Some(args), ..) if passed_on + 1 == jumps.len() => {
                    point.body = Expr::let_in(param, args[position].clone(), point.body.take());
                    Change::Drop
                }
                (_, Some((con, types)), Some(fields))
                    if fields.len() <= WIDEST_UNPACKED && width + fields.len() <= MOST_PARAMETERS =>
                {
                    width = width + fields.len() - 1;
                    let fields: Vec<Binder> =
                        fields.into_iter().map(|ty| Binder::fresh(param.var.name, ty)).collect();
                    let whole = Expr::Con {
                        con,
                        types,
                        fields: fields.iter().map(Binder::expr).collect(),
                        span: Span::default(),
                    };
                    point.body = Expr::let_in(param, whole, point.body.take());
                    point.params.extend(fields.clone());
                    Change::Unpack(con, fields)
                }
                _ => {
                    point.params.push(param);
                    Change::Keep
                }
            });
        }
        changes.iter().any(|change| !matches!(change, Change::Keep)).then_some(Plan::Params(changes))
    }

    /// Gives each branch of a point that starts with a `case` a label of its own. A branch takes the
    /// point's parameters and then its fields; the next sweep drops what it does not use.
    fn split(&self, point: &mut JoinPoint, new_points: &mut Vec<JoinPoint>) -> Option<Plan> {
        let Expr::Case { scrutinee, alts } = &mut point.body else { return None };
        let position = point.params.iter().position(|param| param.expr() == **scrutinee)?;
        let is_known = |jump: &Jump| self.constructor(&jump.args[position]).is_some();
        let binds_types = |alt: &Alt| matches!(&alt.pattern, Pattern::Con { types, .. } if !types.is_empty());
        if self.occurrences.get(point.label).is_loop
            || alts.iter().any(binds_types)
            || !self.jumps.get(&point.label)?.iter().any(is_known)
        {
            return None;
        }
        let originals = point.params.clone();
        point.params.iter_mut().for_each(|param| *param = param.twin());
        **scrutinee = point.params[position].expr();
        let mut branches = Vec::new();
        for Alt { pattern, body } in alts {
            let (mut params, mut args) =
                (originals.clone(), point.params.iter().map(Binder::expr).collect::<Vec<_>>());
            if let Pattern::Con { fields, .. } = pattern {
                for field in fields {
                    params.push(std::mem::replace(field, field.twin()));
                    args.push(field.expr());
                }
            }
            let label = Var::fresh("j");
            let body = std::mem::replace(body, Expr::Jump { label, args });
            new_points.push(JoinPoint { label, params, body });
            branches.push((pattern.clone(), label));
        }
        Some(Plan::Split { position, branches })
    }

    fn redirect(&self, label: Var, mut args: Vec<Expr>, plan: &Plan) -> Expr {
        match plan {
            Plan::Split { position, branches } => {
                let Some((built, fields)) = self.constructor(&args[*position]) else {
                    return Expr::Jump { label, args };
                };
                let (label, fields) = branches
                    .iter()
                    .find_map(|(pattern, label)| match pattern {
                        Pattern::Con { con, .. } => (*con == built).then(|| (*label, fields.to_vec())),
                        _ => Some((*label, Vec::new())),
                    })
                    .unwrap_or((label, Vec::new()));
                args.extend(fields);
                Expr::Jump { label, args }
            }
            Plan::Params(changes) => {
                let (mut passed, mut unpacked) = (Vec::new(), Vec::new());
                for (arg, change) in args.into_iter().zip(changes) {
                    match change {
                        Change::Keep => passed.push(arg),
                        Change::Drop => {}
                        Change::Unpack(con, fields) => {
                            let fields: Vec<Binder> = fields.iter().map(Binder::twin).collect();
                            passed.extend(fields.iter().map(Binder::expr));
                            unpacked.push((arg, *con, fields));
                        }
                    }
                }
                let jump = Expr::Jump { label, args: passed };
                unpacked
                    .into_iter()
                    .rfold(jump, |body, (arg, con, fields)| Expr::unpack(arg, con, fields, body))
            }
        }
    }
}
