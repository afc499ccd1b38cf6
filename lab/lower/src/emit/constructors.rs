//! Lays out constructors, and branches on them.
//!
//! ```text
//! []        the word 0
//! x : xs    a pointer, plus 1, to the two words x and xs
//! ```
//!
//! An object has no header: the constructor's number is in the pointer's low three bits, and one
//! without fields is that number alone. Only past the seventh constructor of a larger type does the
//! number stand in a first word.

use super::Body;
use super::builder::word;
use super::expressions::Target;
use super::holes::HOLE;
use super::representation::{Rep, Value};
use dictlab_core::{Alt, ConRef, Expr, Pattern, Type, known};
use dictlab_low::*;

pub const TAG_MASK: i64 = 7;
pub const CONS_TAG: u8 = 1;

struct Tagging {
    tag: i64,
    has_header: bool,
}

impl Body<'_, '_> {
    fn is_enumeration(&self, data: Name) -> bool {
        self.module.declarations.constructors(data).iter().all(|constructor| constructor.fields.is_empty())
    }

    fn get_tagging(&self, con: ConRef) -> Tagging {
        let (count, index) =
            (self.module.declarations.constructors(con.data).len() as i64, i64::from(con.index));
        let has_header = count > TAG_MASK + 1 && index >= TAG_MASK && !self.is_enumeration(con.data);
        Tagging { tag: if has_header { TAG_MASK } else { index }, has_header }
    }

    pub(super) fn field_reps(&self, con: ConRef) -> Vec<Rep> {
        self.module.layout.get_field_reps(self.module.declarations, con)
    }

    pub fn rep_of_constructor(&self, con: ConRef, types: &[Type]) -> Rep {
        Rep::of(self.module.declarations, &Type::con(con.data, types.to_vec()))
    }

    pub(super) fn construct(&mut self, con: ConRef, fields: &[Value]) -> Operand {
        let Tagging { tag, has_header } = self.get_tagging(con);
        if fields.is_empty() && !has_header {
            return word(tag);
        }
        let mut words = Vec::from_iter(has_header.then_some(word(con.index.into())));
        let hole = fields
            .iter()
            .position(|field| field.rep == Rep::Pointer && field.operand == HOLE)
            .map(|at| at + words.len());
        words.extend(self.convert_all(fields, &self.field_reps(con)));
        let Some(hole) = hole else {
            return self.object(
                &self.module.declarations.constructor(con).name,
                words,
                tag as u8,
                Kind::Allocation,
            );
        };
        let object = self.code.allocate(words, tag as u8, Kind::Allocation);
        self.leave_hole(object, tag as u8, hole);
        object
    }

    /// A string literal is one datum that holds all its cells.
    pub(super) fn string(&mut self, codes: &[u32]) -> Operand {
        let characters: Vec<Operand> = codes
            .iter()
            .map(|code| self.convert(Rep::Char.holding(word((*code).into())), Rep::Generic))
            .collect();
        let Some(last) = characters.len().checked_sub(1) else { return word(0) };
        let id = self.module.strings.get(codes).copied().unwrap_or_else(|| {
            let id = DataId(self.module.low.data.len() as u32);
            let rest = |at: usize| {
                if at == last {
                    word(0)
                } else {
                    Operand::Data(id, (at as i32 + 1) * 16 + i32::from(CONS_TAG))
                }
            };
            let cells =
                characters.iter().enumerate().flat_map(|(at, character)| [*character, rest(at)]).collect();
            self.module.add_data(&format!("{}$string", self.owner.lineage.source), self.owner.role, cells)
        });
        self.module.strings.insert(codes.to_vec(), id);
        Operand::Data(id, CONS_TAG.into())
    }

    pub(super) fn case(&mut self, scrutinee: &Expr, alts: &[Alt], target: &Target) {
        let scrutinee = self.atom(scrutinee);
        let object = self.module.layout.get_case_object(self, scrutinee);
        let blocks: Vec<BlockId> = alts.iter().map(|_| self.code.block()).collect();
        // The last branch needs no test, as a case covers every value.
        let tested = alts.iter().zip(&blocks).take(alts.len() - 1);
        let default = blocks[alts.len() - 1];
        match &alts[0].pattern {
            _ if alts.len() == 1 => self.code.jump(default, Vec::new()),
            Pattern::Con { con, .. } => {
                let cases = alts.iter().zip(&blocks).filter_map(|(alt, block)| match alt.pattern {
                    Pattern::Con { con, .. } => Some((con, *block)),
                    _ => None,
                });
                self.branch_on_constructor(object, con.data, cases.collect(), default);
            }
            _ => {
                let mut cases = Vec::new();
                let mut rep = Rep::Int;
                for (alt, block) in tested {
                    if let Pattern::Literal(literal) = &alt.pattern
                        && let Value { operand: Operand::Word(n), rep: of_literal } = self.literal(literal)
                        && cases.iter().all(|(earlier, _)| *earlier != n)
                    {
                        rep = of_literal;
                        cases.push((n, *block));
                    }
                }
                let value = self.convert(scrutinee, rep);
                self.code.exit(Exit::Switch { value, cases, default });
            }
        }
        let span = self.code.span;
        for (alt, block) in alts.iter().zip(blocks) {
            (self.code.current, self.code.span) = (block, span);
            if let Pattern::Con { con, fields, .. } = &alt.pattern {
                let Tagging { tag, has_header } = self.get_tagging(*con);
                for (index, (field, rep)) in fields.iter().zip(self.field_reps(*con)).enumerate() {
                    let loaded = self.code.field(
                        object,
                        tag as u8,
                        index + usize::from(has_header),
                        rep.ty(),
                        Kind::Plain,
                    );
                    self.variables.insert(field.var, rep.holding(loaded));
                }
            }
            self.expr(&alt.body, target);
        }
    }

    fn branch_on_constructor(
        &mut self,
        object: Operand,
        data: Name,
        cases: Vec<(ConRef, BlockId)>,
        default: BlockId,
    ) {
        let constructors = self.module.declarations.constructors(data);
        let block_of = |index: usize| {
            cases.iter().find(|(con, _)| con.index as usize == index).map_or(default, |(_, block)| *block)
        };
        if data == known::BOOL {
            return self.code.exit(Exit::Branch(object, block_of(1), block_of(0)));
        }
        // With two constructors, one without fields is found without masking.
        if let [_, _] = constructors
            && let Some(bare) = constructors.iter().position(|constructor| constructor.fields.is_empty())
        {
            return self.code.exit(Exit::Switch {
                value: object,
                cases: vec![(bare as i64, block_of(bare))],
                default: block_of(1 - bare),
            });
        }
        let cases = cases.iter().filter(|(_, block)| *block != default);
        let (in_header, mut in_tag): (Vec<_>, Vec<_>) = cases
            .map(|(con, block)| (i64::from(con.index), *block))
            .partition(|(index, _)| self.get_tagging(ConRef { data, index: *index as u32 }).has_header);
        let tag = if self.is_enumeration(data) {
            object
        } else {
            self.code.binary(Binary::And, object, word(TAG_MASK))
        };
        let read_header = self.code.block();
        in_tag.extend((!in_header.is_empty()).then_some((TAG_MASK, read_header)));
        self.code.exit(Exit::Switch { value: tag, cases: in_tag, default });
        if !in_header.is_empty() {
            self.code.current = read_header;
            let header = self.code.field(object, TAG_MASK as u8, 0, Ty::Word, Kind::Plain);
            self.code.exit(Exit::Switch { value: header, cases: in_header, default });
        }
    }
}
