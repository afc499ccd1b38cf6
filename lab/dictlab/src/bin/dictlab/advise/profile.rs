//! `dictlab profile`.

use std::path::PathBuf;

use clap::{Arg, Args};
use dictlab::results::profile::{FunctionProfile, Profile};
use dictlab::results::show;
use dictlab::{Error, ghc};

use super::ghc::{find_ghc_target, reject_lab_options};
use super::{create_progress_reporter, write_output};
use crate::arguments::{Compile, Input};
use crate::grid::render_grid;
use crate::output::{self, Status};
use crate::output_file::{OutputKind, check_output_file, is_stdout};
use crate::signals;

const MAX_TABLE_ROWS: usize = 20;
const MAX_EXPLANATIONS: usize = 8;
const MAX_LISTED_ITEMS: usize = 4;

#[derive(Args)]
#[command(mut_args = hide_lab_option)]
pub struct ProfileArguments {
    /// A cabal package or project, a directory that holds Main.hs, a file, or a bundled kernel
    target: String,
    /// Profile `kernel N` [default: the first size in kernel.toml, or else `main`]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<i64>,
    /// Write the profile as JSON; `-` is standard output, in place of the text
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// Exit with status 1 if this function makes or receives an overloaded call
    #[arg(long, value_name = "MODULE.NAME")]
    deny: Vec<String>,
    #[command(flatten)]
    compile: Compile,
    #[command(flatten)]
    input: Input,
}

fn hide_lab_option(argument: Arg) -> Arg {
    let lab_options =
        ["opt", "cpu", "lto", "lazy", "strict", "haskell98", "deriving", "specialize", "plugin"];
    if lab_options.contains(&argument.get_id().as_str()) { argument.hide(true) } else { argument }
}

pub fn run_command(arguments: &ProfileArguments) -> Result<Status, Error> {
    arguments.json.iter().try_for_each(|path| check_output_file("--json", path, OutputKind::Profile))?;
    let lab = signals::make_interruptible(arguments.compile.create_lab(&arguments.input)?)?;
    reject_lab_options(&lab.options)?;
    let target = find_ghc_target(&arguments.target, arguments.size, &arguments.compile, &lab)?;
    let ghc::ProfileResult { profile, function_names } =
        ghc::profile(&target.options, &create_progress_reporter(&arguments.target)).map_err(Error::from)?;

    profile.notes.iter().for_each(|note| output::note(note));
    if !arguments.json.as_deref().is_some_and(is_stdout) {
        output::print(&render_profile(&profile))?;
    }
    arguments.json.iter().try_for_each(|path| write_output(path, profile.to_json().as_bytes()))?;

    let mut status = Status::Success;
    for denied in &arguments.deny {
        // An operator may be written `Module.(<+>)` or `(Module.<+>)`.
        let name = denied.replace(['(', ')'], "");
        if !function_names.contains(&name) {
            return Err(Error::Usage(format!(
                "--deny {denied}: the program has no top-level function or method of that name; write it as Module.name"
            )));
        }
        let functions = profile.functions.iter().filter(|function| function.name == name);
        for function in functions.filter(|function| function.overloaded_calls + function.received_calls > 0) {
            let [made, received] = [function.overloaded_calls, function.received_calls].map(show::count);
            let FunctionProfile { file, line, explanation, .. } = function;
            output::complain(&format!(
                "{file}:{line}: {} is denied, but makes {made} overloaded calls and receives {received}. {explanation}",
                function.get_label()
            ));
            status = Status::Failure;
        }
    }
    Ok(status)
}

fn render_profile(profile: &Profile) -> String {
    let size = profile.size.map(|size| format!(" at size {size}")).unwrap_or_default();
    let (calls, allocation) =
        (show::count(profile.count_overloaded_calls()), show::bytes(profile.allocated_bytes));
    let heading = format!(
        "{}{size} under GHC {}: {calls} overloaded calls, {allocation} allocated\n",
        profile.target, profile.ghc_version
    );
    if profile.functions.is_empty() {
        return heading;
    }
    let (shown, hidden) = profile.functions.split_at(profile.functions.len().min(MAX_TABLE_ROWS));
    let format_optional = |count: u64| (count > 0).then(|| show::count(count));
    let table = render_grid::<FunctionProfile>(
        shown,
        &[
            ("calls made", &|function| Some(show::count(function.overloaded_calls))),
            ("received", &|function| format_optional(function.received_calls)),
            ("via Rational", &|function| format_optional(function.rational_conversions)),
            ("<function", &|function| Some(function.get_label())),
            ("<defined at", &|function| Some(format!("{}:{}", function.file, function.line))),
            ("<cause", &|function| Some(function.cause.get_title().into())),
        ],
    );
    let remainder = if hidden.is_empty() {
        String::new()
    } else {
        format!("  and {} colder; --json has them all\n", hidden.len())
    };
    // A function with under 1% of the hottest one's calls needs no explanation.
    let hottest = profile.functions.iter().map(FunctionProfile::count_costly_calls).max().unwrap_or(0);
    let significant =
        profile.functions.iter().filter(|function| function.count_costly_calls() >= hottest / 100);
    let explanations: String = significant
        .take(MAX_EXPLANATIONS)
        .map(|function| format!("\n{}", explain_function(function)))
        .collect();
    [heading, table, remainder, explanations].concat()
}

pub fn explain_function(function: &FunctionProfile) -> String {
    let summarize = |mut items: Vec<String>, separator: &str| {
        if items.len() > MAX_LISTED_ITEMS {
            items.splice(MAX_LISTED_ITEMS.., [format!("and {} more", items.len() - MAX_LISTED_ITEMS)]);
        }
        items.join(separator)
    };
    let mut calls = Vec::from_iter(
        function.callees.iter().map(|callee| format!("{} ×{}", callee.name, show::count(callee.calls))),
    );
    for (name, count) in [
        ("(a conversion from Rational)", function.rational_conversions),
        ("(a function value)", function.unknown_calls),
    ] {
        if count > function.overloaded_calls {
            calls.insert(0, format!("{name} ×{}", show::count(count)));
        }
    }
    let fields = [
        ("types", summarize(function.types.clone(), "\n         ")),
        ("path", if function.call_path.len() > 1 { function.call_path.join(" → ") } else { String::new() }),
        ("calls", summarize(calls, ", ")),
        ("cause", function.explanation.clone()),
    ];
    let lines = fields
        .iter()
        .filter(|(_, text)| !text.is_empty())
        .map(|(label, text)| format!("  {label:6} {text}\n"));
    format!("{}:{}: {}\n{}", function.file, function.line, function.get_label(), lines.collect::<String>())
}
