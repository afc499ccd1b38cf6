//! Ctrl-C while measuring: the first stops at the next step, so that what has finished is saved.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{io, thread};

use dictlab::{Error, Lab};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::output::environment;

const SIGNALS: [i32; 3] = [SIGINT, SIGTERM, SIGHUP];

/// `timeout` sends its signal twice at once, and does not mean the second.
const DEBOUNCE_INTERVAL: Duration = Duration::from_secs(1);

/// The lab, made to stop measuring at a signal. All such labs stop together.
pub fn make_interruptible(mut lab: Lab) -> Result<Lab, Error> {
    static INTERRUPT: OnceLock<io::Result<Arc<AtomicBool>>> = OnceLock::new();
    lab.cancellation = INTERRUPT.get_or_init(register_handlers).as_ref().map_err(environment)?.clone().into();
    Ok(lab)
}

fn register_handlers() -> io::Result<Arc<AtomicBool>> {
    let interrupt = Arc::new(AtomicBool::new(false));
    for signal in SIGNALS {
        signal_hook::flag::register(signal, interrupt.clone())?;
    }
    // A step may be a long build, so a later signal ends the process at once.
    let mut signals = Signals::new(SIGNALS)?;
    thread::Builder::new().spawn(move || {
        let mut first = None;
        let later =
            signals.forever().find(|_| first.get_or_insert_with(Instant::now).elapsed() > DEBOUNCE_INTERVAL);
        later.map(signal_hook::low_level::emulate_default_handler)
    })?;
    Ok(interrupt)
}
