//! `Functor`, `Foldable` and `Traversable`: each follows the last parameter through the fields' types.
//!
//! ```text
//! data T a = T Int a [a]    ==>    fmap f (T n x xs) = T n (f x) (fmap (\y -> f y) xs)
//! ```

use super::{Deriver, Methods};
use crate::interface::{Con, Data};
use crate::names::short;
use crate::term::{Clause, Term};
use crate::types;
use dictlab_core::library_items as wired;
use dictlab_core::{Name, Shape, Type, Var, known};

/// Where the parameter occurs in a type.
enum Path {
    Nowhere,
    Here,
    /// In the last argument of this type constructor.
    Under(Type, Box<Path>),
    Tuple(Vec<Path>),
    Function(Box<Path>, Box<Path>),
}

/// `is_input` says that the type stands to the left of an odd number of arrows.
fn path(ty: &Type, param: Var, is_input: bool) -> Result<Path, String> {
    let refuse = |place: &str| Err(format!("its last parameter, `{}`, occurs {place}", param.name));
    if let Shape::Forall(_, body) = ty.shape() {
        return path(body, param, is_input);
    }
    Ok(match (ty.as_con(), types::split_last(ty)) {
        _ if !types::mentions(ty, param) => Path::Nowhere,
        (_, None) if is_input => return refuse("as a function's argument"),
        (_, None) => Path::Here,
        (Some((name, [_, body])), _) if name == types::QUALIFIED => path(body, param, is_input)?,
        (Some((name, [from, to])), _) if name == known::FUNCTION => {
            Path::Function(Box::new(path(from, param, !is_input)?), Box::new(path(to, param, is_input)?))
        }
        (Some((name, parts)), _) if types::is_tuple(name) => {
            Path::Tuple(parts.iter().map(|part| path(part, param, is_input)).collect::<Result<_, _>>()?)
        }
        (_, Some((rest, _))) if types::mentions(&rest, param) => {
            return refuse("before another type's last argument");
        }
        (_, Some((rest, last))) => Path::Under(rest, Box::new(path(last, param, is_input)?)),
    })
}

pub fn requirements(class: Name, data: &std::sync::Arc<Data>) -> Result<Vec<Type>, String> {
    let param = *data.params.last().ok_or("the type has no parameter")?;
    let mut needs = Vec::new();
    for con in data.cons() {
        let equalities = con.equalities().into_iter().flat_map(<[Type; 2]>::from);
        if class != wired::FOLDABLE
            && equalities.chain(con.context.iter().cloned()).any(|ty| types::mentions(&ty, param))
        {
            return Err(format!("`{}` constrains the last parameter", short(con.name)));
        }
        let mut pending =
            con.fields.iter().map(|field| path(&field.ty, param, false)).collect::<Result<Vec<_>, _>>()?;
        while let Some(path) = pending.pop() {
            match path {
                Path::Nowhere | Path::Here => {}
                Path::Under(container, inner) => {
                    let is_known =
                        types::free_variables([&container]).iter().all(|var| data.params.contains(var));
                    needs.extend(is_known.then(|| Type::con(class, vec![container])));
                    pending.push(*inner);
                }
                Path::Tuple(parts) => pending.extend(parts),
                Path::Function(from, to) if class == wired::FUNCTOR => pending.extend([*from, *to]),
                Path::Function(..) => {
                    return Err(format!("`{}` cannot look inside a function", short(class)));
                }
            }
        }
    }
    needs.reverse();
    Ok(needs)
}

impl Deriver<'_> {
    fn paths(&self, con: &Con) -> Vec<Path> {
        let param = self.data.params[self.data.params.len() - 1];
        con.fields.iter().map(|field| path(&field.ty, param, false).unwrap_or(Path::Nowhere)).collect()
    }

    /// `\x -> body x`
    fn each(&self, body: impl FnOnce(Term<'static>) -> Term<'static>) -> Term<'static> {
        let var = Var::fresh("x");
        self.at.lambda(&[var], body(self.at.local(var)))
    }

    /// `case value of (a, b) -> body [a, b]`
    fn untuple(
        &self,
        value: Term<'static>,
        width: usize,
        body: impl FnOnce(&[Var]) -> Term<'static>,
    ) -> Term<'static> {
        let vars: Vec<Var> = (0..width).map(|_| Var::fresh("a")).collect();
        self.at.case(value, [Clause::new([self.tuple_pattern(self.at.binds(&vars))], body(&vars))])
    }

    pub(super) fn functor(&self) -> Methods {
        let f = Var::fresh("f");
        vec![(
            wired::FMAP,
            self.by_constructor(&[f], &[], |con, fields| {
                self.map_fields(f, con.name, &self.paths(con), fields)
            }),
        )]
    }

    fn map_fields(&self, f: Var, con: Name, paths: &[Path], fields: &[Var]) -> Term<'static> {
        self.at.construct(
            con,
            paths.iter().zip(self.locals(fields)).map(|(path, field)| self.map(f, path, field)),
        )
    }

    fn map(&self, f: Var, path: &Path, value: Term<'static>) -> Term<'static> {
        let at = self.at;
        match path {
            Path::Nowhere => value,
            Path::Here => at.apply(at.local(f), [value]),
            Path::Under(_, inner) => {
                at.call(wired::FMAP, [self.lifted(f, inner, |x| self.map(f, inner, x)), value])
            }
            Path::Tuple(parts) => self.untuple(value, parts.len(), |vars| {
                self.map_fields(f, known::tuple(vars.len()).into(), parts, vars)
            }),
            Path::Function(from, to) => {
                self.each(|x| self.map(f, to, at.apply(value, [self.map(f, from, x)])))
            }
        }
    }

    /// The function to use one level down: `f` itself if the parameter is right there.
    fn lifted(
        &self,
        f: Var,
        path: &Path,
        body: impl FnOnce(Term<'static>) -> Term<'static>,
    ) -> Term<'static> {
        if let Path::Here = path { self.at.local(f) } else { self.each(body) }
    }

    pub(super) fn foldable(&self) -> Methods {
        let [f, z] = ["f", "z"].map(Var::fresh);
        let foldr =
            |con: &Con, fields: &[Var]| self.fold_fields(f, &self.paths(con), fields, self.at.local(z));
        let fold_map = |con: &Con, fields: &[Var]| self.summarise_fields(f, &self.paths(con), fields);
        vec![
            (wired::FOLDR, self.by_constructor(&[f, z], &[], foldr)),
            (wired::FOLD_MAP, self.by_constructor(&[f], &[], fold_map)),
        ]
    }

    fn fold_fields(&self, f: Var, paths: &[Path], fields: &[Var], rest: Term<'static>) -> Term<'static> {
        paths
            .iter()
            .zip(fields)
            .rfold(rest, |rest, (path, field)| self.fold(f, path, self.at.local(*field), rest))
    }

    fn fold(&self, f: Var, path: &Path, value: Term<'static>, rest: Term<'static>) -> Term<'static> {
        let at = self.at;
        match path {
            Path::Nowhere | Path::Function(..) => rest,
            Path::Here => at.apply(at.local(f), [value, rest]),
            Path::Under(_, inner) => {
                let step = self.lifted(f, inner, |x| self.each(|rest| self.fold(f, inner, x, rest)));
                at.call(wired::FOLDR, [step, rest, value])
            }
            Path::Tuple(parts) => {
                self.untuple(value, parts.len(), |vars| self.fold_fields(f, parts, vars, rest))
            }
        }
    }

    fn summarise_fields(&self, f: Var, paths: &[Path], fields: &[Var]) -> Term<'static> {
        let summaries = self
            .occurrences(paths, fields)
            .map(|(path, field)| self.summarise(f, path, self.at.local(field)));
        let combined = summaries.rev().reduce(|rest, first| self.at.call(wired::MAPPEND, [first, rest]));
        combined.unwrap_or_else(|| self.at.global(wired::MEMPTY))
    }

    fn summarise(&self, f: Var, path: &Path, value: Term<'static>) -> Term<'static> {
        let at = self.at;
        match path {
            Path::Under(_, inner) => {
                at.call(wired::FOLD_MAP, [self.lifted(f, inner, |x| self.summarise(f, inner, x)), value])
            }
            Path::Tuple(parts) => {
                self.untuple(value, parts.len(), |vars| self.summarise_fields(f, parts, vars))
            }
            _ => at.apply(at.local(f), [value]),
        }
    }

    /// The fields in which the parameter occurs.
    fn occurrences<'p>(
        &self,
        paths: &'p [Path],
        fields: &'p [Var],
    ) -> impl DoubleEndedIterator<Item = (&'p Path, Var)> {
        paths.iter().zip(fields.iter().copied()).filter(|(path, _)| !matches!(path, Path::Nowhere))
    }

    pub(super) fn traversable(&self) -> Methods {
        let f = Var::fresh("f");
        let traverse = |con: &Con, fields: &[Var]| self.visit_fields(f, con.name, &self.paths(con), fields);
        vec![(wired::TRAVERSE, self.by_constructor(&[f], &[], traverse))]
    }

    /// `fmap (\b1 b2 -> C n b1 b2) (visit a1) <*> visit a2`
    fn visit_fields(&self, f: Var, con: Name, paths: &[Path], fields: &[Var]) -> Term<'static> {
        let at = self.at;
        let renew =
            |(path, field): (&Path, &Var)| if let Path::Nowhere = path { *field } else { Var::fresh("b") };
        let results: Vec<Var> = paths.iter().zip(fields).map(renew).collect();
        let rebuilt = at.construct(con, self.locals(&results));
        let mut actions =
            self.occurrences(paths, fields).map(|(path, field)| self.visit(f, path, at.local(field)));
        let Some(first) = actions.next() else { return at.call(wired::PURE, [rebuilt]) };
        let params: Vec<Var> = self.occurrences(paths, &results).map(|(_, result)| result).collect();
        actions.fold(at.call(wired::FMAP, [at.lambda(&params, rebuilt), first]), |so_far, next| {
            at.call(wired::AP, [so_far, next])
        })
    }

    fn visit(&self, f: Var, path: &Path, value: Term<'static>) -> Term<'static> {
        let at = self.at;
        match path {
            Path::Under(_, inner) => {
                at.call(wired::TRAVERSE, [self.lifted(f, inner, |x| self.visit(f, inner, x)), value])
            }
            Path::Tuple(parts) => self.untuple(value, parts.len(), |vars| {
                self.visit_fields(f, known::tuple(vars.len()).into(), parts, vars)
            }),
            _ => at.apply(at.local(f), [value]),
        }
    }
}
