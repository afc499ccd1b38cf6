//! `dictlab new`: a kernel to start from.

use std::fs;
use std::path::Path;

use dictlab::Error;

const FILES: [(&str, &str); 3] = [
    ("Main.hs", include_str!("templates/Main.hs")),
    ("Generic.hs", include_str!("templates/Generic.hs")),
    ("kernel.toml", include_str!("templates/kernel.toml")),
];

/// Gives what to tell the user.
pub fn create_kernel(directory: &Path) -> Result<String, Error> {
    let name = directory.display().to_string();
    if FILES.iter().any(|(file, _)| directory.join(file).symlink_metadata().is_ok()) {
        return Err(Error::Usage(format!(
            "{name} already exists and holds a kernel's files: choose another name"
        )));
    }
    let write = |(file, text): &(&str, &str)| fs::write(directory.join(file), text);
    let written = fs::create_dir_all(directory).and_then(|()| FILES.iter().try_for_each(write));
    if let Err(error) = written {
        // Half a kernel would stand in the way of the next try.
        FILES.iter().for_each(|(file, _)| drop(fs::remove_file(directory.join(file))));
        return Err(Error::Environment(format!("cannot write to {name}: {error}")));
    }
    let quoted = shell_words::quote(&name);
    Ok(format!("Wrote Main.hs, Generic.hs and kernel.toml in {name}. Next:\n\n  dictlab measure {quoted}\n"))
}
