//! The stack that built code runs on, and what happens when it runs out.
//!
//! ```text
//! low addresses   | signal handler's stack | guard | built code's stack, growing down |   top
//! ```

use std::arch::asm;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::{Rc, Weak};
use std::sync::OnceLock;
use std::{io, mem, ptr};

use crate::mapping::{HUGE_PAGE, Mapping};
use crate::{Failure, running};

const STACK_BYTES: usize = 1 << 30;
const HANDLER_BYTES: usize = HUGE_PAGE;
const GUARD_BYTES: usize = 8 * HUGE_PAGE;

/// The runtime gives up this far from the guard, so that the signal never interrupts `malloc`.
const HEADROOM: usize = 1 << 20;

pub const EXHAUSTED: Failure = Failure::StackExhausted { limit: STACK_BYTES };

/// Whoever handled the signal before us: Rust does, to report overflows of ordinary threads.
static PREVIOUS_HANDLER: OnceLock<libc::sigaction> = OnceLock::new();

thread_local! {
    static SHARED: RefCell<Weak<Stack>> = const { RefCell::new(Weak::new()) };
}

pub struct Stack {
    mapping: Mapping,
}

impl Stack {
    /// The programs of one thread take turns, so they share a stack.
    pub fn of_this_thread() -> io::Result<Rc<Stack>> {
        if let Some(stack) = SHARED.with_borrow(Weak::upgrade) {
            return Ok(stack);
        }
        let bottom = HANDLER_BYTES + GUARD_BYTES;
        let mapping = Mapping::reserve(bottom + STACK_BYTES)?.prefer_huge_pages();
        mapping.commit(0..HANDLER_BYTES)?;
        mapping.commit(bottom..bottom + STACK_BYTES)?;
        PREVIOUS_HANDLER.get_or_init(install_handler);
        let stack = Rc::new(Stack { mapping });
        SHARED.set(Rc::downgrade(&stack));
        Ok(stack)
    }

    pub fn guard(&self) -> Range<usize> {
        let start = self.mapping.start() + HANDLER_BYTES;
        start..start + GUARD_BYTES
    }

    /// The runtime must not start work below this address.
    pub fn floor(&self) -> usize {
        self.guard().end + HEADROOM
    }

    pub fn top(&self) -> usize {
        self.guard().end + STACK_BYTES
    }

    pub fn run(&self, mut work: &mut dyn FnMut()) {
        extern "C" fn start(work: &mut &mut dyn FnMut()) {
            work();
        }
        let ours =
            libc::stack_t { ss_sp: self.mapping.start() as *mut _, ss_flags: 0, ss_size: HANDLER_BYTES };
        let mut previous = ours;
        // SAFETY: both stacks are mapped and idle, since built code never starts another program. `start`
        // preserves r12 as any C function does, and a panic aborts rather than unwind through it.
        unsafe {
            libc::sigaltstack(&ours, &mut previous);
            asm!(
                "mov r12, rsp",
                "mov rsp, rsi",
                "call {start}",
                "mov rsp, r12",
                start = sym start,
                in("rdi") &mut work,
                in("rsi") self.top(),
                out("r12") _,
                clobber_abi("C"),
            );
            libc::sigaltstack(&previous, ptr::null_mut());
        }
    }
}

#[inline(always)]
pub fn pointer() -> usize {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}

/// The registers that a C function must preserve. Built code may hold a pointer nowhere else.
#[inline(always)]
pub fn preserved_registers() -> [usize; 6] {
    let mut registers = [0; 6];
    // SAFETY: it writes the six words of `registers` and nothing else.
    unsafe {
        asm!(
            "mov [rax], rbx",
            "mov [rax + 8], rbp",
            "mov [rax + 16], r12",
            "mov [rax + 24], r13",
            "mov [rax + 32], r14",
            "mov [rax + 40], r15",
            in("rax") registers.as_mut_ptr(),
            options(nostack, preserves_flags),
        );
    }
    registers
}

fn install_handler() -> libc::sigaction {
    // SAFETY: all zeros is a valid `sigaction`, and the handler has the type that SA_SIGINFO calls for.
    unsafe {
        let (mut action, mut previous): (libc::sigaction, libc::sigaction) = mem::zeroed();
        action.sa_sigaction = on_fault as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGSEGV, &action, &mut previous);
        previous
    }
}

extern "C" fn on_fault(signal: i32, info: &libc::siginfo_t, _: *mut libc::c_void) {
    // SAFETY: the information about a SIGSEGV holds an address.
    running::fail_if_in_guard(unsafe { info.si_addr() } as usize);
    // Any other fault is a bug. Returning repeats it, for the previous handler to see.
    // SAFETY: this puts back what `sigaction` gave us.
    unsafe { libc::sigaction(signal, PREVIOUS_HANDLER.wait(), ptr::null_mut()) };
}
