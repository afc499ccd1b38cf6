//! `dictlab compare` on two profiles. Only counts are compared, so the verdict is deterministic.

use std::path::Path;

use dictlab::Error;
use dictlab::results::profile::Profile;
use dictlab::results::show;

use crate::grid::Format;
use crate::output::{self, Status, environment};

/// `None` if neither file is a profile.
pub fn compare_profiles(
    old_path: &Path,
    new_path: &Path,
    fail_above: f64,
    format: Format,
) -> Result<Option<Status>, Error> {
    let read_profile = |path| Profile::read(path).map_err(environment);
    let (old, new) = match (read_profile(old_path)?, read_profile(new_path)?) {
        (Some(old), Some(new)) => (old, new),
        (None, None) => return Ok(None),
        (old, _) => {
            let [profile, other] =
                if old.is_some() { [old_path, new_path] } else { [new_path, old_path] }.map(Path::display);
            return Err(Error::Usage(format!(
                "{profile} is a profile and {other} is not, so they cannot be compared"
            )));
        }
    };
    let rows = [
        ("overloaded calls", [&old, &new].map(|profile| show::count(profile.count_overloaded_calls()))),
        ("allocation", [&old, &new].map(|profile| show::bytes(profile.allocated_bytes))),
    ];
    let table = format.render_table::<(&str, [String; 2])>(
        &rows,
        &[
            ("<figure", &|row| Some(row.0.into())),
            ("old", &|row| Some(row.1[0].clone())),
            ("new", &|row| Some(row.1[1].clone())),
        ],
    );

    let describe_run = |profile: &Profile| match profile.size {
        Some(size) => format!("`kernel {size}`"),
        None => format!("`main` with the arguments {:?}", profile.arguments),
    };
    let mut lines = match (describe_run(&old), describe_run(&new)) {
        (before, after) if before != after => {
            vec![format!("cannot compare: the old profile ran {before}, and the new one {after}")]
        }
        _ => Vec::from_iter(
            new.find_regressions(&old, fail_above)
                .iter()
                .map(|regression| format!("regression: {regression}")),
        ),
    };
    let status = if lines.is_empty() { Status::Success } else { Status::Failure };
    if lines.is_empty() {
        lines.push(format!("Nothing grew by more than {fail_above}%."));
    }
    if old.ghc_version != new.ghc_version {
        lines.insert(0, format!("GHC went from {} to {}.", old.ghc_version, new.ghc_version));
    }
    output::print(&format!("{table}\n{}", format.render_list(&lines)))?;
    Ok(Some(status))
}
