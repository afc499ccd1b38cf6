//! A built library, loaded and ready to run.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};
use std::{io, slice};

use dictlab_abi::{DESCRIPTOR_SYMBOL, Descriptor, REFERENCES_SYMBOL, SELECTORS_SYMBOL};
use libloading::Library;

use crate::heap::{Constants, Frames, Heap, Selectors};
use crate::running::{Running, restart_io};
use crate::stack::Stack;
use crate::{Config, Usage, exceptions, services};

/// The function for callgrind's `--toggle-collect`. It holds the calls that are measured, and no more.
pub const MEASURED_SYMBOL: &str = "dictlab_measured";

#[unsafe(no_mangle)]
#[inline(never)]
fn dictlab_measured(calls: &mut dyn FnMut()) {
    calls();
    // As a tail call it would leave callgrind no frame to watch.
    std::hint::black_box(());
}

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("cannot load the built program: {0}")]
    Library(#[from] libloading::Error),
    #[error("{} is loaded already", .0.display())]
    AlreadyLoaded(PathBuf),
    #[error("cannot reserve memory for the program's heap and stack: {0}")]
    Memory(#[from] io::Error),
}

pub struct Program {
    running: Running,
    stack: Rc<Stack>,
    descriptor: Descriptor,
    /// What the last call of `kernel` returned. Nothing collects before it is printed or replaced.
    result: Option<u64>,
    _library: Library,
}

impl Program {
    /// `path` must be a library that the lab built: its code is trusted.
    pub fn load(path: &Path, config: Config) -> Result<Program, LoadError> {
        // With no slash in it, the name would be looked for among the system's libraries.
        let path = Path::new(".").join(path);
        // SAFETY: a built library runs nothing when it is loaded, and this symbol is its descriptor.
        let (descriptor, library) = unsafe {
            let library = Library::new(&path)?;
            (library.get::<*const Descriptor>(DESCRIPTOR_SYMBOL.as_bytes())?.read(), library)
        };
        // SAFETY: the state lies in the library, and no code of the library is running.
        let state = unsafe { &mut *descriptor.state };
        if state.heap_start != 0 {
            return Err(LoadError::AlreadyLoaded(path));
        }
        let stack = Stack::of_this_thread()?;
        services::install(state);
        let roots = descriptor.roots as usize..descriptor.roots as usize + 8 * descriptor.root_words;
        // SAFETY: the library outlives the heap, and the heap is used only on this stack.
        let mut heap = unsafe { Heap::new(descriptor.state, roots, stack.top(), &config) }?;
        if !descriptor.stack_maps.is_null() {
            // SAFETY: the linker has put the library's table after its code.
            heap.frames = Some(unsafe { Frames::read(descriptor.library_start, descriptor.stack_maps) });
        }
        // SAFETY: each of these symbols, if the library has it, is the table that the ABI describes.
        unsafe {
            if let Ok(table) = library.get::<*const usize>(SELECTORS_SYMBOL.as_bytes()) {
                heap.selectors = Selectors::read(*table, descriptor.indirection);
            }
            let print = descriptor.print.map_or(0, |print| print as usize);
            let table = library.get::<*const _>(REFERENCES_SYMBOL.as_bytes());
            heap.constants = table.ok().map(|table| Constants::read(*table, descriptor.roots, print));
        }
        let running = Running::new(heap, &stack, &config);
        Ok(Program { running, stack, descriptor, result: None, _library: library })
    }

    pub fn has_main(&self) -> bool {
        self.descriptor.main.is_some()
    }

    pub fn has_kernel(&self) -> bool {
        self.descriptor.kernel.is_some()
    }

    /// Each run starts afresh: no constants, no captured output or written files, and input from the start.
    pub fn run_main(&mut self, times: u64) -> Usage {
        self.running.heap.frees_constants = true;
        self.run(None, times, dictlab_measured)
    }

    /// Constants keep their values from call to call. Input, output and files start afresh for each.
    pub fn run_kernel(&mut self, size: i64, times: u64) -> Usage {
        self.running.heap.frees_constants = false;
        self.run(Some(size), times, dictlab_measured)
    }

    /// One call of `kernel` that no other follows, so constants are freed when they are dead.
    pub fn run_kernel_once(&mut self, size: i64) -> Usage {
        self.running.heap.frees_constants = true;
        self.run(Some(size), 1, dictlab_measured)
    }

    /// One call of `kernel`, or with no size of `main`, outside [`MEASURED_SYMBOL`].
    pub fn warm_up(&mut self, size: Option<i64>) -> Usage {
        self.running.heap.frees_constants = size.is_none();
        self.run(size, 1, |calls| calls())
    }

    /// Prints what `kernel` last returned.
    pub fn print_result(&mut self) {
        let print = self.descriptor.print.expect("the program can print its kernel's result");
        let result = self.result.take().expect("the kernel has run since the last printing");
        // SAFETY: `print` takes what `kernel` returns, and its runtime is installed.
        self.running.enter(&self.stack, &mut || unsafe { print(result) });
    }

    pub fn take_output(&mut self) -> String {
        self.running.io.take_output()
    }

    /// What the last run wrote to standard error, if output is captured.
    pub fn take_error_output(&mut self) -> String {
        self.running.io.take_error_output()
    }

    /// Whether any run so far has tried to read standard input.
    pub fn has_read_input(&self) -> bool {
        self.running.io.has_read_input
    }

    pub fn reset_constants(&mut self) {
        reset_constants(&self.descriptor);
    }

    /// The counts of an instrumented build since they were last taken.
    pub fn take_counters(&mut self) -> Vec<u64> {
        // SAFETY: the descriptor gives the area's size, and no built code is running.
        let counters =
            unsafe { slice::from_raw_parts_mut(self.descriptor.counters, self.descriptor.counter_words) };
        counters.iter_mut().map(std::mem::take).collect()
    }

    fn run(&mut self, size: Option<i64>, times: u64, around: fn(&mut dyn FnMut())) -> Usage {
        let descriptor = &self.descriptor;
        assert!(if size.is_some() { self.has_kernel() } else { self.has_main() }, "the entry was not built");
        let result = &mut self.result;
        *result = None;
        let mut calls = || match (size, descriptor.kernel, descriptor.main) {
            (Some(size), Some(kernel), _) => {
                for _ in 0..times {
                    restart_io();
                    // SAFETY: the descriptor gives the function's type, and its runtime is installed.
                    *result = Some(unsafe { kernel(size as u64) });
                }
            }
            (None, _, Some(main)) => {
                for _ in 0..times {
                    reset_constants(descriptor);
                    restart_io();
                    // SAFETY: as for `kernel`.
                    unsafe { exceptions::call_main(main) };
                }
            }
            _ => unreachable!("the entry was checked"),
        };
        let before = self.running.heap.totals();
        let mut elapsed = Duration::ZERO;
        self.running.enter(&self.stack, &mut || {
            let started = Instant::now();
            around(&mut calls);
            elapsed = started.elapsed();
        });
        let after = self.running.heap.totals();
        Usage {
            elapsed,
            allocated_bytes: 8 * (after.allocated_words - before.allocated_words),
            collections: after.collections - before.collections,
            collector_time: Duration::from_nanos(after.collector_nanos - before.collector_nanos),
        }
    }
}

fn reset_constants(descriptor: &Descriptor) {
    // SAFETY: the descriptor gives the area's size, and this is called only between calls of built code.
    unsafe { descriptor.roots.write_bytes(0, descriptor.root_words) };
}
