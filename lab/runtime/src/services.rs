//! The table of functions that built code may call.

use std::hint::black_box;

use dictlab_abi::{Service, State};
use strum::IntoEnumIterator;

use crate::heap::{Contents, read_clock};
use crate::io::services as io;
use crate::running::serve;
use crate::{bytes, exceptions, integer, unicode};

/// The C library's functions, which GHC calls too, so that results agree to the last bit.
mod libm {
    macro_rules! unary {
        ($ty:ty: $($name:ident)+) => {
            #[link(name = "m")]
            unsafe extern "C" { $(pub fn $name(x: $ty) -> $ty;)+ }
        };
    }
    unary!(f64: exp log sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh);
    unary!(f32: expf logf sinf cosf tanf asinf acosf atanf sinhf coshf tanhf asinhf acoshf atanhf);
    unsafe extern "C" {
        pub fn pow(x: f64, y: f64) -> f64;
        pub fn powf(x: f32, y: f32) -> f32;
    }
}

pub fn install(state: &mut State) {
    state.refill = refill as *const () as usize;
    state.allocate = allocate as *const () as usize;
    state.remember = remember as *const () as usize;
    for service in Service::iter() {
        state.services[service as usize] = address(service) as usize;
    }
}

fn address(service: Service) -> *const () {
    use integer::float;
    use libm::*;
    macro_rules! table {
        ($($name:ident: $function:path),+ $(,)?) => {
            match service {
                $(Service::$name => $function as *const (),)+
                // The back end expands these inline.
                Service::BytesRead8 | Service::BytesRead16 | Service::BytesRead32 | Service::BytesRead64
                | Service::BytesWrite8 | Service::BytesWrite16 | Service::BytesWrite32
                | Service::BytesWrite64 => std::ptr::null(),
            }
        };
    }
    table! {
        IntegerAdd: integer::add, IntegerSub: integer::sub, IntegerMul: integer::mul,
        IntegerQuot: integer::quot, IntegerRem: integer::rem, IntegerDiv: integer::div,
        IntegerMod: integer::modulo, IntegerGcd: integer::gcd, IntegerCompare: integer::compare,
        IntegerAnd: integer::and, IntegerOr: integer::or, IntegerXor: integer::xor,
        IntegerShiftLeft: integer::shift_left, IntegerShiftRight: integer::shift_right,
        IntToInteger: integer::from_int, WordToInteger: integer::from_word,
        IntegerPopCount: integer::pop_count, IntegerBitLength: integer::bit_length,
        DoubleToInteger: float::from_double, IntegerToDouble: float::to_double,
        IntegerToFloat: float::to_float,
        RationalToDouble: float::ratio_to_double, RationalToFloat: float::ratio_to_float,

        DoubleExp: exp, DoubleLog: log, DoublePow: pow,
        DoubleSin: sin, DoubleCos: cos, DoubleTan: tan,
        DoubleAsin: asin, DoubleAcos: acos, DoubleAtan: atan,
        DoubleSinh: sinh, DoubleCosh: cosh, DoubleTanh: tanh,
        DoubleAsinh: asinh, DoubleAcosh: acosh, DoubleAtanh: atanh,
        FloatExp: expf, FloatLog: logf, FloatPow: powf,
        FloatSin: sinf, FloatCos: cosf, FloatTan: tanf,
        FloatAsin: asinf, FloatAcos: acosf, FloatAtan: atanf,
        FloatSinh: sinhf, FloatCosh: coshf, FloatTanh: tanhf,
        FloatAsinh: asinhf, FloatAcosh: acoshf, FloatAtanh: atanhf,

        CharCategory: unicode::category, CharToUpper: unicode::to_upper,
        CharToLower: unicode::to_lower, CharToTitle: unicode::to_title,
        SlotsNew: slots_new, SlotsCopy: slots_copy,
        BytesNew: bytes::allocate, BytesCopy: bytes::copy, BytesCompare: bytes::compare,
        BytesFill: bytes::fill, BytesFind: bytes::find,

        PutChar: io::put_stdout_char, PushPathChar: io::push_path_char, OpenFile: io::open_file,
        HandleClose: io::close, HandleFlush: io::flush, HandleSemiClose: io::semi_close,
        HandleCloseOnUnwind: io::close_on_unwind,
        HandlePutChar: io::put_char, HandlePutBytes: io::put_bytes,
        HandleGetChar: io::get_char, HandlePeekChar: io::peek_char, HandleGetBytes: io::get_bytes,
        HandleGetLine: io::get_line, HandleGetLineBytes: io::get_line_bytes,
        HandleContentsChar: io::get_contents_char, HandleContentsBytes: io::get_contents_bytes,
        HandleIsAtEnd: io::is_at_end, HandleWaitForInput: io::wait_for_input,
        HandleGetBuffering: io::get_buffering, HandleSetBuffering: io::set_buffering,
        HandleSetBinary: io::set_binary, HandleSetEcho: io::set_echo,
        HandleProperties: io::get_properties, HandleName: io::get_name,
        HandleSeek: io::seek, HandleGetSize: io::get_size, HandleSetSize: io::set_size,
        LoadCommandLine: io::load_command_line, LoadEnvironment: io::load_environment,
        ResultLength: io::get_result_length, ResultChar: io::get_result_char,
        CpuTime: get_cpu_time, Collect: collect_garbage,

        Try: exceptions::try_action, TryResult: exceptions::take_try_result, Unwind: exceptions::unwind,
        FailThunks: exceptions::fail_thunks, Exit: exceptions::exit,
        PutErrorChar: put_error_char, Raise: raise, Fail: exceptions::fail, Cycle: exceptions::report_cycle,
    }
}

extern "C" fn refill(words: usize) -> usize {
    serve(|running| running.heap.refill_inline(words))
}

extern "C" fn allocate(words: usize) -> *mut u64 {
    serve(|running| running.heap.allocate(words, Contents::Words))
}

extern "C" fn remember(field: usize) {
    serve(|running| {
        running.heap.remember(field);
        Ok(())
    });
}

extern "C" fn slots_new(count: usize) -> *mut u64 {
    let slots = allocate(count.saturating_add(1));
    // SAFETY: the new object has a word for the count.
    unsafe { slots.write(count as u64) };
    slots
}

extern "C" fn slots_copy(original: *const u64) -> *mut u64 {
    // SAFETY: `original` holds its count and then that many slots, and the copy is new and as long.
    unsafe {
        let words = original.read() as usize + 1;
        let copy = allocate(words);
        copy.copy_from_nonoverlapping(black_box(original), words);
        copy
    }
}

extern "C" fn get_cpu_time() -> u64 {
    read_clock(libc::CLOCK_PROCESS_CPUTIME_ID)
}

extern "C" fn collect_garbage() {
    serve(|running| {
        running.heap.collect(true);
        Ok(())
    });
}

extern "C" fn put_error_char(code: u64) {
    serve(|running| running.io.push_message(code));
}

extern "C" fn raise() {
    serve(|running| Err(running.io.take_message()))
}
