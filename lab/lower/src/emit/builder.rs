//! Builds one function of Low, a block at a time.

use dictlab_low::*;

pub struct Builder {
    pub values: Vec<Ty>,
    pub blocks: Vec<Block>,
    pub current: BlockId,
    /// The Haskell that the next instructions come from.
    pub span: Span,
}

pub const WORD: i32 = 8;

pub fn word(n: i64) -> Operand {
    Operand::Word(n)
}

pub fn is_constant(operand: Operand) -> bool {
    !matches!(operand, Operand::Value(_))
}

impl Builder {
    /// A builder in the entry block, and the function's parameters.
    pub fn new(params: &[Ty], span: Span) -> (Builder, Vec<Operand>) {
        let mut builder = Builder { values: Vec::new(), blocks: Vec::new(), current: BlockId(0), span };
        let (_, params) = builder.block_with(params);
        (builder, params)
    }

    fn fresh(&mut self, types: &[Ty]) -> Vec<ValueId> {
        let first = self.values.len() as u32;
        self.values.extend(types);
        (first..self.values.len() as u32).map(ValueId).collect()
    }

    pub fn block_with(&mut self, params: &[Ty]) -> (BlockId, Vec<Operand>) {
        let params = self.fresh(params);
        let operands = params.iter().copied().map(Operand::Value).collect();
        self.blocks.push(Block { params, instructions: Vec::new(), exit: Exit::Unreachable, cold: false });
        (BlockId(self.blocks.len() as u32 - 1), operands)
    }

    pub fn block(&mut self) -> BlockId {
        self.block_with(&[]).0
    }

    pub fn mark_cold(&mut self) {
        self.blocks[self.current.index()].cold = true;
    }

    pub fn origin(&self, kind: Kind) -> Origin {
        Origin { span: self.span, kind }
    }

    pub fn push(&mut self, op: Op, results: &[Ty], kind: Kind) -> Vec<Operand> {
        let (results, origin) = (self.fresh(results), self.origin(kind));
        let operands = results.iter().copied().map(Operand::Value).collect();
        self.blocks[self.current.index()].instructions.push(Instruction { results, op, origin });
        operands
    }

    pub fn value(&mut self, op: Op, ty: Ty, kind: Kind) -> Operand {
        self.push(op, &[ty], kind)[0]
    }

    pub fn exit(&mut self, exit: Exit) {
        self.blocks[self.current.index()].exit = exit;
    }

    pub fn jump(&mut self, target: BlockId, args: Vec<Operand>) {
        self.exit(Exit::Jump(target, args));
    }

    /// Goes on where `condition` holds, and gives the block for where it does not.
    pub fn branch(&mut self, condition: Operand) -> BlockId {
        let (holds, fails) = (self.block(), self.block());
        self.exit(Exit::Branch(condition, holds, fails));
        self.current = holds;
        fails
    }

    /// Computes a value by a fast path, which may leave for the block that it is given, or else by a
    /// slow one.
    pub fn fast_or_slow(
        &mut self,
        ty: Ty,
        fast: impl FnOnce(&mut Builder, BlockId) -> Operand,
        slow: impl FnOnce(&mut Builder) -> Operand,
    ) -> Operand {
        let (slow_block, (done, result)) = (self.block(), self.block_with(&[ty]));
        let value = fast(self, slow_block);
        self.jump(done, vec![value]);
        self.current = slow_block;
        self.mark_cold();
        let value = slow(self);
        self.jump(done, vec![value]);
        self.current = done;
        result[0]
    }

    /// Goes on if `condition` holds, and else leaves for `otherwise`.
    pub fn require(&mut self, condition: Operand, otherwise: BlockId) {
        let holds = self.block();
        self.exit(Exit::Branch(condition, holds, otherwise));
        self.current = holds;
    }

    pub fn ty(&self, operand: Operand) -> Ty {
        operand.get_type(&self.values)
    }

    pub fn unary(&mut self, op: Unary, operand: Operand, ty: Ty) -> Operand {
        self.value(Op::Unary(op, operand), ty, Kind::Plain)
    }

    pub fn binary(&mut self, op: Binary, a: Operand, b: Operand) -> Operand {
        let compares = matches!(op, Binary::Eq | Binary::Lt | Binary::Le);
        self.value(Op::Binary(op, a, b), if compares { Ty::Word } else { self.ty(a) }, Kind::Plain)
    }

    pub fn select(&mut self, condition: Operand, a: Operand, b: Operand) -> Operand {
        self.value(Op::Select(condition, a, b), self.ty(a), Kind::Plain)
    }

    /// The same bits at another type.
    pub fn reinterpret(&mut self, operand: Operand, ty: Ty) -> Operand {
        match (operand, ty) {
            _ if self.ty(operand) == ty => operand,
            (Operand::Double(bits), _) => word(bits as i64),
            (Operand::Float(bits), _) => word(bits.into()),
            _ => self.unary(Unary::Reinterpret, operand, ty),
        }
    }

    /// Reads the word at `index` of an object whose pointer carries `tag`.
    pub fn field(&mut self, object: Operand, tag: u8, index: usize, ty: Ty, kind: Kind) -> Operand {
        self.value(Op::Load(object, offset(tag, index)), ty, kind)
    }

    /// Reads a word of an untagged object.
    pub fn load(&mut self, object: Operand, index: usize) -> Operand {
        self.field(object, 0, index, Ty::Word, Kind::Plain)
    }

    pub fn store(&mut self, object: Operand, tag: u8, index: usize, value: Operand) {
        self.push(Op::Store { address: object, offset: offset(tag, index), value }, &[], Kind::Plain);
    }

    pub fn update(&mut self, object: Operand, tag: u8, index: usize, value: Operand) {
        self.push(Op::Update { address: object, offset: offset(tag, index), value }, &[], Kind::Plain);
    }

    pub fn allocate(&mut self, fields: Vec<Operand>, tag: u8, kind: Kind) -> Operand {
        self.value(Op::Allocate { fields, tag }, Ty::Word, kind)
    }

    /// Calls the runtime. A service without a result gives `()`.
    pub fn service(&mut self, service: Service, args: Vec<Operand>) -> Operand {
        let (_, results) = get_service_types(service);
        self.push(Op::Service(service, args), &results, Kind::Plain).first().copied().unwrap_or(word(0))
    }
}

pub fn offset(tag: u8, index: usize) -> i32 {
    index as i32 * WORD - i32::from(tag)
}
