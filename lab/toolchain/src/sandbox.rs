//! Keeps a peer's program, which is run hundreds of times, from changing the user's files.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use landlock::{ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, path_beneath_rules};

/// The process that `command` starts can write only below `directory`, and to devices and shared memory.
#[allow(unsafe_code)]
pub fn restrict_writes(command: &mut Command, directory: &Path) -> Result<(), RulesetError> {
    let writes = AccessFs::from_write(ABI::V3);
    let rules = path_beneath_rules([directory, Path::new("/dev")], writes);
    let mut ruleset = Some(Ruleset::default().handle_access(writes)?.create()?.add_rules(rules)?);
    let restrict = move || match ruleset.take().map(|ruleset| ruleset.restrict_self()) {
        Some(Err(_)) => Err(io::Error::last_os_error()),
        _ => Ok(()),
    };
    // SAFETY: the ruleset is built already, so the child only makes system calls.
    unsafe { command.pre_exec(restrict) };
    Ok(())
}
