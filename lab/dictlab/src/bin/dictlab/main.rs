//! The `dictlab` command.

mod advise;
mod arguments;
mod command_line;
mod compare;
mod grid;
mod lecture;
mod measure;
mod new;
mod output;
mod output_directory;
mod output_file;
mod publish;
mod signals;
mod table;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use dictlab::{Checked, Entry, Error, Pass, Plugin, RunOptions, Strategy, Target};

use crate::arguments::Compile;
use crate::command_line::{Arguments, Command};
use crate::output::Status;

fn main() -> ExitCode {
    dictlab_worker::work_if_asked();
    let status = run_command(Arguments::parse().command).unwrap_or_else(|error| {
        output::error(&error);
        match error {
            Error::Usage(_) => Status::Usage,
            Error::Interrupted => Status::Interrupted,
            _ => Status::Failure,
        }
    });
    status.into()
}

fn run_command(command: Command) -> Result<Status, Error> {
    let text = match command {
        Command::Run { target, strategy, size, compile, input } => {
            let options = RunOptions { size, quick_start: compile.opt.is_none() };
            let lab = compile.create_lab(&input)?;
            return lab
                .run(&compile.find_target(&target)?, &strategy, options, &output::note)
                .map(Status::Program);
        }
        Command::Measure { measure, functions } => return measure::run_command(&measure, functions),
        Command::Compare(arguments) => return compare::run_command(&arguments),
        Command::Advice(command) => return advise::run_command(&command),
        Command::Report(publish) => return publish::write_report(&publish),
        Command::Slides { publish, lecture } => return publish::write_slides(&publish, lecture.as_deref()),
        Command::Check { target, compile } => {
            let target = compile.find_target(&target)?;
            check_target(&target, &compile)?;
            format!("{} is well typed\n", target.name)
        }
        Command::Dump { target, strategy, after, function, main, compile } => {
            let checked = check_target(&compile.find_target(&target)?, &compile)?;
            let entry = if checked.has_kernel() && !main { Entry::Kernel } else { Entry::Main };
            format!(
                "{}\n",
                checked.dump_pass(&strategy, entry, Pass::find(&after)?, function.as_deref())?.trim_end()
            )
        }
        Command::New { name } => new::create_kernel(&name)?,
        Command::Kernels => {
            format_list(Target::bundled().into_iter().map(|k| (k.name, k.about.title.unwrap_or_default())))
        }
        Command::Strategies => {
            format_list(Strategy::all().into_iter().map(|strategy| (strategy.name, strategy.summary)))
        }
        Command::Phases => {
            format_list(dictlab::phases().into_iter().map(|(name, job)| (name.into(), job.into())))
        }
        Command::Plugins => format_list(dictlab::plugins().iter().map(|plugin| describe_plugin(&**plugin))),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "dictlab", &mut script);
            String::from_utf8_lossy_owned(script)
        }
    };
    output::print(&text)?;
    Ok(Status::Success)
}

fn check_target(target: &Target, compile: &Compile) -> Result<Checked, Error> {
    let checked = dictlab::check(target, &compile.to_options()?)?;
    checked.notes().iter().for_each(|note| output::note(note));
    Ok(checked)
}

fn describe_plugin(plugin: &dyn Plugin) -> (String, String) {
    let options =
        plugin.options().iter().map(|option| format!("; option `{}`: {}", option.name, option.description));
    let about =
        format!("{} (after {}){}", plugin.description(), plugin.runs_after(), options.collect::<String>());
    (plugin.name().into(), about)
}

/// One item a line, name first.
fn format_list(items: impl Iterator<Item = (String, String)>) -> String {
    let items: Vec<_> = items.collect();
    let width = items.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    items.iter().map(|(name, about)| format!("{name:width$}  {about}\n")).collect()
}
