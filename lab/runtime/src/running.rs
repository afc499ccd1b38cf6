//! The program that is running on this thread. Built code passes no context, so services find it here.

use std::cell::Cell;
use std::ops::Range;

use crate::exceptions::Exceptions;
use crate::heap::Heap;
use crate::io::Io;
use crate::stack::{self, Stack};
use crate::{Config, Failure, signals};

pub struct Running {
    pub heap: Heap,
    pub io: Io,
    pub exceptions: Exceptions,
    on_failure: fn(Failure) -> !,
    stack_floor: usize,
    stack_guard: Range<usize>,
}

thread_local! {
    static CURRENT: Cell<*mut Running> = const { Cell::new(std::ptr::null_mut()) };
}

impl Running {
    pub fn new(heap: Heap, stack: &Stack, config: &Config) -> Self {
        Running {
            heap,
            io: Io::new(config),
            exceptions: Exceptions::NONE,
            on_failure: config.on_failure,
            stack_floor: stack.floor(),
            stack_guard: stack.guard(),
        }
    }

    /// Runs `work` on `stack`, where it may call services.
    pub fn enter(&mut self, stack: &Stack, work: &mut dyn FnMut()) {
        let is_captured = self.io.is_captured();
        let mut run_and_flush = || {
            stack.run(&mut || {
                work();
                signals::defer_during(|| serve(|running| running.io.finish()));
            })
        };
        CURRENT.set(self);
        if is_captured {
            run_and_flush()
        } else {
            signals::handle_during(run_and_flush)
        }
        CURRENT.set(std::ptr::null_mut());
    }

    #[cold]
    fn fail(&mut self, failure: Failure) -> ! {
        // The first failure is the one to report, even if the output cannot be written either.
        let _ = signals::defer_during(|| self.io.finish());
        (self.on_failure)(failure)
    }
}

/// Gives the next run its input from the start, and no output or files of the last.
#[inline(always)]
pub fn restart_io() {
    // SAFETY: as in `serve`. This is between two timed calls, so it omits the check of the stack.
    if unsafe { &*CURRENT.get() }.io.is_dirty {
        signals::defer_during(|| serve(|running| running.io.restart()));
    }
}

pub fn finish_io_in_signal_handler() {
    // SAFETY: signals are deferred while a service changes a handle, and the process ends after this.
    if let Some(running) = unsafe { CURRENT.get().as_mut() } {
        running.io.finish_in_signal_handler();
    }
}

/// The body of a service. It must not call another service.
#[inline(always)]
pub fn serve<T>(body: impl FnOnce(&mut Running) -> Result<T, Failure>) -> T {
    // SAFETY: services are called only inside `enter`, which lends out its program, and they do not nest.
    let running = unsafe { &mut *CURRENT.get() };
    let result = if stack::pointer() < running.stack_floor { Err(stack::EXHAUSTED) } else { body(running) };
    result.unwrap_or_else(|failure| running.fail(failure))
}

pub fn fail_if_in_guard(address: usize) {
    // SAFETY: services stop short of the guard, so a fault there is built code's and nothing has borrowed
    // the program. After any other fault the process is about to die, and this only reads the bounds.
    if let Some(running) = unsafe { CURRENT.get().as_mut() }
        && running.stack_guard.contains(&address)
    {
        running.fail(stack::EXHAUSTED);
    }
}

/// Runs `test` as if it were built code. A failed assertion in it aborts the process.
#[cfg(test)]
pub fn as_built_code(config: Config, mut test: impl FnMut()) {
    // SAFETY: the state is all numbers.
    let mut state: dictlab_abi::State = unsafe { std::mem::zeroed() };
    let stack = Stack::of_this_thread().unwrap();
    // SAFETY: the state outlives the heap, which is used on this stack.
    let heap = unsafe { Heap::new(&mut state, 0..0, stack.top(), &config) }.unwrap();
    Running::new(heap, &stack, &config).enter(&stack, &mut test);
}
