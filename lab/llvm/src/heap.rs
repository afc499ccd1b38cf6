//! Loads, stores, inline allocation and the write barrier.
//!
//! ```text
//!                                 object = cursor.next
//! v = allocate [a, b]     ==>     if object == cursor.limit { object = refill(2) }     (cold)
//!                                 cursor.next = object + 16
//!                                 object[0] = a; object[1] = b
//! ```
//!
//! Note [Two kinds of memory]
//! An address is a word, so LLVM cannot tell that a field is not a cursor, and would read every field
//! again after an allocation. Type-based alias metadata keeps objects and the runtime's state apart.
//!
//! Note [One object at a time]
//! Two allocations are never merged into one bump. LLVM could then keep only the first address and
//! compute the second when it is needed, and a collection in between would free the second object.

use std::mem::offset_of;

use dictlab_abi::{Cursor, INLINE_WORDS, State};
use dictlab_low::{Binary, Ty};
use inkwell::IntPredicate;
use inkwell::basic_block::BasicBlock;
use inkwell::context::Context;
use inkwell::intrinsics::Intrinsic;
use inkwell::types::{BasicTypeEnum, IntType};
use inkwell::values::{BasicValue, BasicValueEnum, IntValue, MetadataValue, PointerValue};

use crate::Result;
use crate::function::Emitter;

/// The alias tags of objects and of the runtime's state.
pub fn memory_kinds(context: &Context) -> [MetadataValue<'_>; 2] {
    let root = context.metadata_node(&[context.metadata_string("memory").into()]);
    let offset = context.i64_type().const_zero().into();
    ["object", "runtime"].map(|name| {
        let ty = context.metadata_node(&[context.metadata_string(name).into(), root.into(), offset]);
        context.metadata_node(&[ty.into(), ty.into(), offset])
    })
}

impl<'ctx> Emitter<'_, 'ctx> {
    fn load(
        &self,
        ty: BasicTypeEnum<'ctx>,
        at: PointerValue<'ctx>,
        kind: MetadataValue<'ctx>,
    ) -> Result<BasicValueEnum<'ctx>> {
        let value = self.builder.build_load(ty, at, "")?;
        let load = value.as_instruction_value().expect("a load is an instruction");
        load.set_metadata(kind, self.unit.context.get_kind_id("tbaa"))?;
        Ok(value)
    }

    fn store(&self, at: PointerValue<'ctx>, value: IntValue<'ctx>, kind: MetadataValue<'ctx>) -> Result<()> {
        Ok(self.builder.build_store(at, value)?.set_metadata(kind, self.unit.context.get_kind_id("tbaa"))?)
    }

    fn field(&self, address: IntValue<'ctx>, offset: IntValue<'ctx>) -> Result<PointerValue<'ctx>> {
        let base = self.builder.build_int_to_ptr(address, self.unit.pointer, "")?;
        // SAFETY: one index into bytes is well formed, and the address is not claimed to be in bounds.
        Ok(unsafe { self.builder.build_gep(self.unit.context.i8_type(), base, &[offset], "") }?)
    }

    /// Reads the word at an offset in [`State`].
    pub fn load_state(&self, offset: usize) -> Result<IntValue<'ctx>> {
        let unit = self.unit;
        Ok(self
            .load(unit.word.into(), unit.inside(unit.state, offset as i64), unit.runtime_memory)?
            .into_int_value())
    }

    /// Tells the collector where to start its walk of the frames.
    pub fn note_newest_frame(&self) -> Result<()> {
        let unit = self.unit;
        let intrinsic = Intrinsic::find("llvm.addressofreturnaddress")
            .and_then(|intrinsic| intrinsic.get_declaration(unit.module, &[unit.pointer.into()]))
            .expect("LLVM has this intrinsic");
        let frame = self.results(self.call(intrinsic, &[])?)?[0].into_pointer_value();
        self.store(
            unit.inside(unit.state, offset_of!(State, newest_frame) as i64),
            self.builder.build_ptr_to_int(frame, unit.word, "")?,
            unit.runtime_memory,
        )
    }

    pub fn load_field(&self, address: IntValue<'ctx>, offset: i32, ty: Ty) -> Result<BasicValueEnum<'ctx>> {
        self.load(
            self.unit.ty(ty),
            self.field(address, self.unit.int(offset.into()))?,
            self.unit.object_memory,
        )
    }

    pub fn store_field(&self, address: IntValue<'ctx>, offset: i32, value: IntValue<'ctx>) -> Result<()> {
        self.store(self.field(address, self.unit.int(offset.into()))?, value, self.unit.object_memory)
    }

    /// See Note [Byte arrays].
    fn locate_element(&self, bytes: IntValue<'ctx>, offset: IntValue<'ctx>) -> Result<PointerValue<'ctx>> {
        self.field(bytes, self.on_words(Binary::Add, offset, self.unit.int(8))?)
    }

    pub fn load_element(
        &self,
        bytes: IntValue<'ctx>,
        offset: IntValue<'ctx>,
        element: IntType<'ctx>,
    ) -> Result<IntValue<'ctx>> {
        let value =
            self.load(element.into(), self.locate_element(bytes, offset)?, self.unit.object_memory)?;
        self.remove_alignment()?;
        Ok(self.builder.build_int_z_extend_or_bit_cast(value.into_int_value(), self.unit.word, "")?)
    }

    pub fn store_element(
        &self,
        bytes: IntValue<'ctx>,
        offset: IntValue<'ctx>,
        element: IntType<'ctx>,
        value: IntValue<'ctx>,
    ) -> Result<()> {
        let value = self.builder.build_int_truncate_or_bit_cast(value, element, "")?;
        self.store(self.locate_element(bytes, offset)?, value, self.unit.object_memory)?;
        self.remove_alignment()
    }

    /// Allows the load or store that was just built any address.
    fn remove_alignment(&self) -> Result<()> {
        Ok(self.current_block().get_last_instruction().expect("an access was built").set_alignment(1)?)
    }

    /// Goes on in a new block if `condition` holds, and jumps to `otherwise` if not.
    pub fn only_if(
        &self,
        condition: IntValue<'ctx>,
        rarely: bool,
        otherwise: BasicBlock<'ctx>,
    ) -> Result<()> {
        let then = self.new_block();
        self.weigh(self.builder.build_conditional_branch(condition, then, otherwise)?, &[rarely, false])?;
        self.builder.position_at_end(then);
        Ok(())
    }

    pub fn continue_at(&self, block: BasicBlock<'ctx>) -> Result<()> {
        self.builder.build_unconditional_branch(block)?;
        self.builder.position_at_end(block);
        Ok(())
    }

    pub fn allocate(&self, fields: &[IntValue<'ctx>], tag: u8) -> Result<IntValue<'ctx>> {
        let object = match fields.len() {
            words @ ..=INLINE_WORDS => self.bump(words.max(1))?,
            words => {
                let call = self.call(self.unit.allocate()?, &[self.unit.int(words as i64).into()])?;
                self.results(call)?[0].into_int_value()
            }
        };
        for (index, &field) in fields.iter().enumerate() {
            self.store_field(object, 8 * index as i32, field)?;
        }
        self.on_words(Binary::Add, object, self.unit.int(tag.into()))
    }

    /// Made in the entry block, so that a loop does not grow the frame.
    pub fn local(&self, words: u32) -> Result<IntValue<'ctx>> {
        let entry = self.function.get_first_basic_block().expect("a block is being written");
        let at_entry = self.unit.context.create_builder();
        match entry.get_first_instruction() {
            Some(first) => at_entry.position_before(&first),
            None => at_entry.position_at_end(entry),
        }
        let local = at_entry.build_alloca(self.unit.word.array_type(words), "")?;
        Ok(self.builder.build_ptr_to_int(local, self.unit.word, "")?)
    }

    fn bump(&self, words: usize) -> Result<IntValue<'ctx>> {
        let (unit, builder) = (self.unit, &self.builder);
        let cursor = offset_of!(State, cursors) + (words - 1) * size_of::<Cursor>();
        let next = self.load_state(cursor + offset_of!(Cursor, next))?;
        let limit = self.load_state(cursor + offset_of!(Cursor, limit))?;
        let (fast, join) = (self.current_block(), self.new_block());
        self.only_if(builder.build_int_compare(IntPredicate::EQ, next, limit, "")?, true, join)?;
        let refilled = self.results(self.call(unit.refill()?, &[unit.int(words as i64).into()])?)?[0];
        let slow = self.current_block();
        self.continue_at(join)?;

        let object = builder.build_phi(unit.word, "")?;
        object.add_incoming(&[(&next, fast), (&refilled, slow)]);
        let object = object.as_basic_value().into_int_value();
        let end = self.on_words(Binary::Add, object, unit.int(8 * words as i64))?;
        self.store(
            unit.inside(unit.state, (cursor + offset_of!(Cursor, next)) as i64),
            end,
            unit.runtime_memory,
        )?;
        Ok(object)
    }

    /// Stores, and tells the collector if the word belongs to an old object.
    pub fn update_field(&self, address: IntValue<'ctx>, offset: i32, value: IntValue<'ctx>) -> Result<()> {
        self.store_field(address, offset, value)?;
        let field = self.on_words(Binary::Add, address, self.unit.int(offset.into()))?;
        let distance = self.distance_into_heap(field)?;
        let heap_bytes = self.load_state(offset_of!(State, heap_bytes))?;
        let done = self.new_block();
        self.only_if(
            self.builder.build_int_compare(IntPredicate::ULT, distance, heap_bytes, "")?,
            false,
            done,
        )?;
        self.only_if(self.bit_is_set(offset_of!(State, marks), distance)?, true, done)?;
        self.call(self.unit.barrier()?, &[field.into()])?;
        self.continue_at(done)
    }

    pub fn distance_into_heap(&self, address: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        self.on_words(Binary::Sub, address, self.load_state(offset_of!(State, heap_start))?)
    }

    /// Tests a heap word's bit in the bitmap whose address is at offset `bitmap` of [`State`].
    pub fn bit_is_set(&self, bitmap: usize, distance: IntValue<'ctx>) -> Result<IntValue<'ctx>> {
        let unit = self.unit;
        let index = self.on_words(Binary::UnsignedShiftRight, distance, unit.int(3))?;
        let group = self.on_words(Binary::UnsignedShiftRight, index, unit.int(6))?;
        let at = self.field(self.load_state(bitmap)?, self.on_words(Binary::Mul, group, unit.int(8))?)?;
        let bits = self.load(unit.word.into(), at, unit.runtime_memory)?.into_int_value();
        let shifted = self.on_words(Binary::UnsignedShiftRight, bits, index)?;
        self.is_not_zero(self.on_words(Binary::And, shifted, unit.int(1))?)
    }
}
