//! Flushes a program's output before a signal ends the process.
//!
//! A handler can interrupt built code anywhere, but must not see a buffer while a service changes it. So a
//! signal that arrives inside [`defer_during`] is only recorded, and takes effect when that returns.

use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicI32, compiler_fence};
use std::{io, mem, ptr};

use crate::running;

const TERMINATING_SIGNALS: [i32; 3] = [libc::SIGXCPU, libc::SIGINT, libc::SIGTERM];

/// How long a flush may block, as on a pipe that nobody reads, before the signal takes effect anyway.
const FLUSH_TIMEOUT_SECONDS: u32 = 2;

static IS_DEFERRING: AtomicBool = AtomicBool::new(false);
/// The first signal that arrived, or 0.
static PENDING_SIGNAL: AtomicI32 = AtomicI32::new(0);

/// Runs `work` with handlers for the terminating signals whose action is the default one.
pub fn handle_during(work: impl FnOnce()) {
    let handled = TERMINATING_SIGNALS.map(|signal| (get_handler(signal) == libc::SIG_DFL).then_some(signal));
    handled.iter().flatten().for_each(|&signal| set_handler(signal, on_signal as *const () as usize));
    work();
    handled.iter().flatten().for_each(|&signal| set_handler(signal, libc::SIG_DFL));
}

#[inline(always)]
pub fn defer_during<T>(work: impl FnOnce() -> T) -> T {
    IS_DEFERRING.store(true, Relaxed);
    compiler_fence(SeqCst);
    let result = work();
    compiler_fence(SeqCst);
    IS_DEFERRING.store(false, Relaxed);
    compiler_fence(SeqCst);
    if PENDING_SIGNAL.load(Relaxed) != 0 {
        flush_and_terminate();
    }
    result
}

/// Repeats a blocking call that a signal interrupts, unless that signal is to end the process.
pub fn retry_interrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted && PENDING_SIGNAL.load(Relaxed) == 0 => {
            }
            result => return result,
        }
    }
}

fn get_handler(signal: i32) -> usize {
    // SAFETY: all zeros is a valid `sigaction`, and this call only fills it.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        action.sa_sigaction
    }
}

/// Without `SA_RESTART`, so that a blocked read returns.
fn set_handler(signal: i32, handler: usize) {
    // SAFETY: all zeros is a valid `sigaction`, and each handler here takes a signal's number.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = handler;
        action.sa_flags = libc::SA_ONSTACK | libc::SA_NODEFER;
        libc::sigaction(signal, &action, ptr::null_mut());
    }
}

extern "C" fn on_signal(signal: i32) {
    if PENDING_SIGNAL.compare_exchange(0, signal, SeqCst, SeqCst).is_err() {
        return;
    }
    set_handler(libc::SIGALRM, terminate as *const () as usize);
    // SAFETY: it only starts a timer.
    unsafe { libc::alarm(FLUSH_TIMEOUT_SECONDS) };
    if !IS_DEFERRING.load(SeqCst) {
        flush_and_terminate();
    }
}

#[cold]
fn flush_and_terminate() -> ! {
    running::finish_io_in_signal_handler();
    terminate()
}

/// Ends the process by the pending signal, so that its parent sees the usual status.
extern "C" fn terminate() -> ! {
    let signal = PENDING_SIGNAL.load(SeqCst);
    set_handler(signal, libc::SIG_DFL);
    // SAFETY: both calls may be made in a signal handler.
    unsafe {
        libc::raise(signal);
        libc::_exit(128 + signal)
    }
}
