//! The compiler's passes recurse over trees as deep as the user's program.

use std::{panic, thread};

use crate::error::Error;

/// Only touched pages cost memory, but all of it counts against `ulimit`, once for each parallel build.
const STACK_BYTES: usize = 512 << 20;

/// Runs `work` on a thread with a large stack, and waits for it.
pub(crate) fn try_with_large_stack<T: Send>(
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> Result<T, Error> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("compiler".into()).stack_size(STACK_BYTES);
        let thread = builder.spawn_scoped(scope, work).map_err(|cause| {
            Error::Environment(format!(
                "cannot reserve {} MiB for the compiler's stack ({cause}); see the limits that `ulimit -a` shows",
                STACK_BYTES >> 20
            ))
        })?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// For work on a program that has been checked, which shows that there is room for the stack.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    try_with_large_stack(|| Ok(work())).expect("there was room for it before")
}
