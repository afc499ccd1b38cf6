//! Raising and catching exceptions.
//!
//! Note [Exceptions]
//! `Try` saves the preserved registers and calls an action; raising restores them and returns from `Try`
//! a second way, as `longjmp` does. So a call that does not catch has no landing pad and checks no status.
//!
//! An exception is a tag and a payload, so that `error` needs no dictionary and a program that never
//! catches holds no `SomeException`. `Lab.Exception` lists the tags, and builds the value after `Try`.
//!
//! The thunks that were under evaluation have already released their free variables, and must raise the
//! exception again if they are forced again. In a program that contains `Try`, and only there, each links
//! itself into a list while it runs. Raising takes the abandoned ones off the list, and `FailThunks` then
//! gives them new code.

use std::arch::naked_asm;
use std::{mem, ptr, slice};

use crate::Failure;
use crate::io::IoError;
use crate::io::services::{close_abandoned_handles, get_handle_count};
use crate::running::serve;

/// The tags of the exceptions that the runtime raises. Their strings are the service results.
const FAILED_MATCH: u64 = b'F' as u64;
const CYCLE: u64 = b'C' as u64;
const IO_ERROR: u64 = b'R' as u64;

/// A call of `Try` that has not returned. It lies in that call's frame.
struct Handler {
    stack_pointer: usize,
    /// The root that holds the innermost thunk under evaluation, and what it held at the call.
    thunk_list: *mut usize,
    outer_thunks: usize,
}

pub struct Exceptions {
    /// The innermost one, or null.
    handler: *const Handler,
    /// Where `exitSuccess` continues while `main` runs, or null.
    exit_stack_pointer: *const usize,
}

impl Exceptions {
    pub const NONE: Exceptions = Exceptions { handler: ptr::null(), exit_stack_pointer: ptr::null() };
}

/// Returned in two registers.
#[repr(C)]
struct Outcome {
    value: u64,
    /// 0 if the function returned.
    tag: u64,
}

/// Calls `function(argument)`, and first stores the stack pointer to pass to [`unwind_to`].
#[unsafe(naked)]
unsafe extern "C" fn call_protected(argument: u64, function: usize, stack_pointer: *mut usize) -> Outcome {
    naked_asm!(
        "push rbp; push rbx; push r12; push r13; push r14; push r15; push rax",
        "mov [rdx], rsp",
        "call rsi",
        "mov rdi, rsp; mov rsi, rax; xor edx, edx",
        "jmp {}",
        sym unwind_to,
    )
}

/// Returns from the call of [`call_protected`] that stored `stack_pointer`.
#[unsafe(naked)]
unsafe extern "C" fn unwind_to(stack_pointer: usize, value: u64, tag: u64) -> ! {
    naked_asm!(
        "lea rsp, [rdi + 8]",
        "mov rax, rsi",
        "pop r15; pop r14; pop r13; pop r12; pop rbx; pop rbp",
        "ret"
    )
}

/// Runs `main` until it returns or calls `exitSuccess`.
///
/// # Safety
/// `main` is the entry of the running program.
pub unsafe fn call_main(main: unsafe extern "C" fn()) {
    let mut stack_pointer = 0;
    let landing = &raw mut stack_pointer;
    serve(|running| {
        running.exceptions.exit_stack_pointer = landing;
        Ok(())
    });
    // SAFETY: the caller vouches for `main`, which ignores its argument.
    unsafe { call_protected(0, main as usize, landing) };
    serve(|running| {
        running.exceptions = Exceptions::NONE;
        Ok(())
    });
}

/// The library calls it only when there is no handler.
pub extern "C" fn exit(status: i64) {
    let stack_pointer = serve(|running| match running.exceptions.exit_stack_pointer {
        landing if status == 0 && !landing.is_null() => Ok(landing),
        _ => Err(Failure::Exit(status as i32)),
    });
    // SAFETY: `call_main` has not returned, and no frame below it owns anything.
    unsafe { unwind_to(*stack_pointer, 0, 0) }
}

/// Calls `run(action)`, and returns the tag of the exception that it raised, or 0.
pub extern "C" fn try_action(run: usize, action: u64, thunk_list: *mut usize) -> u64 {
    // SAFETY: built code passes the address of one of its roots.
    let mut handler = Handler { stack_pointer: 0, thunk_list, outer_thunks: unsafe { *thunk_list } };
    let (handler, handle_count) = (&raw mut handler, get_handle_count());
    let outer = serve(|running| {
        running.heap.suspend_frames();
        Ok(mem::replace(&mut running.exceptions.handler, handler))
    });
    // SAFETY: `run` is built code that takes an action, and `handler` outlives the call.
    let Outcome { value, tag } = unsafe { call_protected(action, run, &raw mut (*handler).stack_pointer) };
    if tag != 0 {
        close_abandoned_handles(handle_count);
    }
    serve(|running| {
        running.exceptions.handler = outer;
        running.heap.resume_frames();
        running.heap.try_result = value;
        Ok(tag)
    })
}

pub extern "C" fn take_try_result() -> u64 {
    serve(|running| Ok(mem::take(&mut running.heap.try_result)))
}

/// Continues at the innermost handler, and returns only if there is none. The Rust frames that it
/// discards must own nothing.
pub extern "C" fn unwind(tag: u64, payload: u64) {
    let stack_pointer = serve(|running| {
        // SAFETY: the innermost handler's frame is live, and each thunk in the list holds the next.
        Ok(unsafe { running.exceptions.handler.as_ref() }.map(|handler| unsafe {
            while *handler.thunk_list != handler.outer_thunks {
                let thunk = *handler.thunk_list;
                *handler.thunk_list = (thunk as *mut usize).add(1).replace(0);
                running.heap.abandoned_thunks.push(thunk);
            }
            handler.stack_pointer
        }))
    });
    if let Some(stack_pointer) = stack_pointer {
        // SAFETY: that handler's call has not returned.
        unsafe { unwind_to(stack_pointer, payload, tag) }
    }
}

/// Makes each abandoned thunk run `code`, which calls `closure`.
pub extern "C" fn fail_thunks(code: u64, closure: u64) {
    serve(|running| {
        for thunk in mem::take(&mut running.heap.abandoned_thunks) {
            // SAFETY: it is a thunk, which the list has kept alive, or the two roots of a constant.
            unsafe { (thunk as *mut [u64; 2]).write([code, closure]) };
            running.heap.record_write(thunk + 8);
        }
        Ok(())
    });
}

/// Raises an exception that `strings` describe, or stops with `failure` if there is no handler.
fn raise<const N: usize>(tag: u64, strings: [String; N], failure: Failure) -> ! {
    serve(move |running| {
        running.io.set_results(strings);
        if running.exceptions.handler.is_null() { Err(failure) } else { Ok(()) }
    });
    unwind(tag, 0);
    unreachable!("there is a handler")
}

/// `handle` is the index of the handle that failed, if one did.
#[cold]
pub fn raise_io_error(error: IoError, handle: Option<usize>) -> ! {
    let failure = Failure::Error(error.to_string());
    let handle = handle.map(|index| index.to_string()).unwrap_or_default();
    let IoError { error_type, location, description, path } = error;
    raise(IO_ERROR, [error_type.to_string(), location.into(), description, path, handle], failure)
}

fn read_text(start: *const u8, length: usize) -> String {
    // SAFETY: built code passes the address and length of static text.
    String::from_utf8_lossy(unsafe { slice::from_raw_parts(start, length) }).into_owned()
}

pub extern "C" fn fail(message: *const u8, length: usize) {
    raise(FAILED_MATCH, [read_text(message, length)], Failure::Error(read_text(message, length)))
}

pub extern "C" fn report_cycle(name: *const u8, length: usize) {
    raise(CYCLE, [], Failure::Cycle(read_text(name, length)))
}
