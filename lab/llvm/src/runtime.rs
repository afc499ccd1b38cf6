//! The stubs through which built code calls the runtime.
//!
//! The runtime's addresses arrive in a table when the library is loaded, and only stubs call through
//! it. So every indirect call in a function of Low is one that its strategy put there.
//!
//! Note [Slow paths save the registers]
//! A C call may overwrite nine registers, so a loop with one on its cold path would keep its values on
//! the stack all the time. The stub of a slow path saves those registers itself. It saves them on the
//! stack, where the collector looks.

use std::mem::offset_of;

use dictlab_abi::{Service, State};
use dictlab_low::Ty;
use inkwell::attributes::{Attribute, AttributeLoc};
use inkwell::types::IntType;
use inkwell::values::{FunctionValue, LLVMTailCallKind};

use crate::Result;
use crate::convention::{C, PRESERVE_ALL, PRESERVE_MOST};
use crate::function::Emitter;
use crate::unit::{Unit, hide_callers};

/// Each stub has one of these attributes, which says whether a collection can happen inside it.
pub const COLLECTING_STUB: &str = "collecting-stub";
pub const PLAIN_STUB: &str = "plain-stub";
/// The stub passes its operands on to built code, so its caller need not keep them alive.
pub const FORWARDING_STUB: &str = "forwarding-stub";

impl<'a, 'ctx> Unit<'a, 'ctx> {
    pub fn refill(&'a self) -> Result<FunctionValue<'ctx>> {
        self.forward("refill", "w>w", offset_of!(State, refill), PRESERVE_ALL, &["cold", COLLECTING_STUB])
    }

    pub fn allocate(&'a self) -> Result<FunctionValue<'ctx>> {
        self.forward("allocate", "w>w", offset_of!(State, allocate), C, &[COLLECTING_STUB])
    }

    pub fn service(&'a self, service: Service) -> Result<FunctionValue<'ctx>> {
        use Service::*;
        let signature = service.signature();
        let attributes: &[&str] = match service {
            BytesRead8 | BytesWrite8 => return self.define_byte_access(service, self.context.i8_type()),
            BytesRead16 | BytesWrite16 => return self.define_byte_access(service, self.context.i16_type()),
            BytesRead32 | BytesWrite32 => return self.define_byte_access(service, self.context.i32_type()),
            BytesRead64 | BytesWrite64 => return self.define_byte_access(service, self.word),
            Try => &[COLLECTING_STUB, FORWARDING_STUB],
            Collect => &[COLLECTING_STUB],
            BytesCopy | BytesCompare | BytesFill | BytesFind => &[PLAIN_STUB],
            _ if signature.ends_with('!') => &["noreturn", "cold", PLAIN_STUB],
            _ if !signature.contains('w') => &["memory", "willreturn", PLAIN_STUB],
            CharCategory | CharToUpper | CharToLower | CharToTitle => &["memory", "willreturn", PLAIN_STUB],
            _ => &[COLLECTING_STUB],
        };
        let convention = match service {
            IntegerAdd | IntegerSub | IntegerMul | IntegerQuot | IntegerRem | IntegerDiv | IntegerMod
            | IntegerAnd | IntegerOr | IntegerXor | IntegerCompare | IntToInteger | WordToInteger => {
                PRESERVE_MOST
            }
            _ => C,
        };
        let slot = offset_of!(State, services) + 8 * service as usize;
        self.forward(&service.to_string(), signature, slot, convention, attributes)
    }

    /// A load or a store of one element of a byte array, which is inlined at every optimisation level.
    fn define_byte_access(&'a self, service: Service, element: IntType<'ctx>) -> Result<FunctionValue<'ctx>> {
        let function = self.stub(&service.to_string(), service.signature(), C, &[PLAIN_STUB], |emit| {
            let params: Vec<_> = emit.function.get_param_iter().map(|param| param.into_int_value()).collect();
            match params[..] {
                [bytes, offset, value] => {
                    emit.store_element(bytes, offset, element, value)?;
                    emit.builder.build_return(None)?
                }
                _ => emit.builder.build_return(Some(&emit.load_element(params[0], params[1], element)?))?,
            };
            Ok(())
        })?;
        function.remove_enum_attribute(AttributeLoc::Function, Attribute::get_named_enum_kind_id("noinline"));
        self.add_attributes(function, &["alwaysinline"]);
        Ok(function)
    }

    /// Takes the address of a word of an old object, which has just been written. A word that is
    /// written again and again reaches the runtime once between two collections.
    pub fn barrier(&'a self) -> Result<FunctionValue<'ctx>> {
        self.stub("barrier", "w>", PRESERVE_ALL, &[PLAIN_STUB], |emit| {
            let field = emit.function.get_params()[0];
            let distance = emit.distance_into_heap(field.into_int_value())?;
            let known = emit.bit_is_set(offset_of!(State, remembered), distance)?;
            let done = emit.new_block();
            emit.only_if(emit.builder.build_not(known, "")?, true, done)?;
            emit.call(
                self.forward("remember", "w>", offset_of!(State, remember), PRESERVE_ALL, &[PLAIN_STUB])?,
                &[field],
            )?;
            emit.continue_at(done)?;
            emit.builder.build_return(None)?;
            Ok(())
        })
    }

    /// A stub that hands its arguments to the C function at offset `slot` of [`State`].
    fn forward(
        &'a self,
        name: &str,
        signature: &str,
        slot: usize,
        convention: u32,
        attributes: &[&str],
    ) -> Result<FunctionValue<'ctx>> {
        self.stub(name, signature, convention, attributes, |emit| {
            if self.stack_maps && attributes.contains(&COLLECTING_STUB) {
                emit.note_newest_frame()?;
            }
            let target = emit.builder.build_int_to_ptr(emit.load_state(slot)?, self.pointer, "")?;
            let args: Vec<_> = emit.function.get_param_iter().map(Into::into).collect();
            let call = emit.builder.build_indirect_call(emit.function.get_type(), target, &args, "")?;
            if convention != C {
                call.set_tail_call_kind(LLVMTailCallKind::LLVMTailCallKindNoTail);
            }
            emit.return_result_of(call)
        })
    }

    /// Defines a stub the first time it is wanted. `signature` is as in [`Service::signature`].
    fn stub(
        &'a self,
        name: &str,
        signature: &str,
        convention: u32,
        attributes: &[&str],
        body: impl FnOnce(&Emitter<'a, 'ctx>) -> Result<()>,
    ) -> Result<FunctionValue<'ctx>> {
        let symbol = format!("dictlab.{name}");
        if let Some(defined) = self.module.get_function(&symbol) {
            return Ok(defined);
        }
        let (params, results) = signature.split_once('>').expect("a signature has an arrow");
        let params: Vec<_> = types(params).map(|ty| self.ty(ty).into()).collect();
        let results: Vec<_> = types(results).collect();
        let function = self.module.add_function(&symbol, self.signature(&params, &results), None);
        function.set_call_conventions(convention);
        hide_callers(function);
        self.add_attributes(function, &["noinline", "nounwind"]);
        self.add_attributes(function, attributes);

        let emit = Emitter { unit: self, builder: self.context.create_builder(), function };
        emit.builder.position_at_end(emit.new_block());
        body(&emit)?;
        Ok(function)
    }
}

fn types(letters: &str) -> impl Iterator<Item = Ty> {
    letters.chars().filter_map(|letter| match letter {
        'w' => Some(Ty::Word),
        'd' => Some(Ty::Double),
        'f' => Some(Ty::Float),
        _ => None,
    })
}
