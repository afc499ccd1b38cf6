//! Builds a program that has no package, with `ghc --make -O2`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use dictlab_advisor::TextEdit;

use crate::compiler::{Compiler, write_file};
use crate::program::ENTRY_MODULE;
use crate::project::check_build;
use crate::source::SourceFile;
use crate::working_copy::{WorkingCopy, copy_file, list_files};
use crate::{Error, ProjectOptions, describe_failure};

/// Of the data files beside a root module.
const MAX_SIBLING_BYTES: u64 = 64_000_000;

pub struct ModuleBuilder {
    /// The copy's root.
    directory: PathBuf,
    arguments: Vec<String>,
    pub has_kernel_entry: bool,
}

impl ModuleBuilder {
    /// Copies the modules that `root_file` imports to `copy_root`, with the rest of its directory if
    /// that is the target. The entry module goes in `tool_directory`.
    pub fn configure(
        compiler: &Compiler,
        options: &ProjectOptions,
        [root_file, copy_root, tool_directory]: [&Path; 3],
    ) -> Result<(ModuleBuilder, WorkingCopy), Error> {
        let text = fs::read(root_file).map_err(describe_failure(&format!("read {}", root_file.display())))?;
        let source =
            SourceFile::parse(&text, root_file.extension().is_some_and(|extension| extension == "lhs"));
        let (module, directory) =
            (source.get_module_name().unwrap_or("Main"), root_file.parent().unwrap_or(root_file));

        let mut import_directories = vec![find_source_root(directory, module).to_path_buf()];
        for path in &options.import_directories {
            import_directories
                .push(path.canonicalize().map_err(describe_failure(&format!("read {}", path.display())))?);
        }
        let is_common = |ancestor: &&Path| import_directories.iter().all(|path| path.starts_with(ancestor));
        let original_root = directory.ancestors().find(is_common).unwrap_or(directory);
        // Relative paths keep the copy's location out of messages, and allow a colon in the original's.
        let format_path = |path: &Path| {
            Path::new(".").join(path.strip_prefix(original_root).unwrap_or(path)).display().to_string()
        };
        let mut arguments = vec!["-i".into(), format_path(root_file)];
        arguments.extend(
            import_directories
                .iter()
                .flat_map(|path| ["-i", "-I"].map(|flag| format!("{flag}{}", format_path(path)))),
        );
        arguments.extend(options.extensions.iter().map(|extension| format!("-X{extension}")));

        let mut files = list_imported_files(compiler, original_root, &arguments, tool_directory)?;
        files.push(root_file.into());
        files.extend(if options.target.is_dir() {
            list_files(directory)?
        } else {
            vec![directory.join("kernel.toml")]
        });
        files.retain(|file| file.is_file());
        let mut copy = WorkingCopy::create(original_root.into(), &files, copy_root.into())?;
        copy_sibling_files(directory, &copy)?;

        let has_kernel_entry = source.declares("kernel")
            && (options.prefers_kernel || options.size.is_some() || !source.declares("main"));
        if has_kernel_entry {
            let entry = tool_directory.join(format!("{ENTRY_MODULE}.hs"));
            write_file(&entry, include_str!("../haskell/DictlabEntry.hs").replace("RootModule", module))?;
            arguments.extend([
                entry.display().to_string(),
                "-main-is".into(),
                format!("{ENTRY_MODULE}.start"),
            ]);
            let file = root_file.strip_prefix(original_root).unwrap_or(root_file);
            copy.fixed_edits.insert(file.into(), Vec::from_iter(export_kernel(&source)));
        } else {
            arguments.extend(["-main-is".into(), module.into()]);
        }
        Ok((ModuleBuilder { directory: copy_root.into(), arguments, has_kernel_entry }, copy))
    }

    /// Returns the executable.
    pub fn build(
        &self,
        compiler: &Compiler,
        build_directory: &Path,
        flags: &[String],
    ) -> Result<PathBuf, Error> {
        let (executable, objects) = (build_directory.join("program"), build_directory.join("build"));
        fs::create_dir_all(&objects).map_err(describe_failure("create a build directory"))?;
        let mut command = Command::new(&compiler.path);
        command
            .current_dir(&self.directory)
            .args(["--make", "-v0", "-w", "-O2"])
            .args(&self.arguments)
            .args(flags);
        command.arg("-outputdir").arg(objects).arg("-o").arg(&executable);
        check_build(compiler.run_build_tool(command)?)?;
        Ok(executable)
    }
}

/// `src` for the module `Data.Tree` in `src/Data`.
fn find_source_root<'a>(directory: &'a Path, module: &str) -> &'a Path {
    let parents: PathBuf = module.rsplit_once('.').map_or("", |(parents, _)| parents).split('.').collect();
    let depth = if directory.ends_with(&parents) { parents.components().count() } else { 0 };
    directory.ancestors().nth(depth).unwrap_or(directory)
}

/// Asks GHC, which writes only a makefile, in `output_directory`.
fn list_imported_files(
    compiler: &Compiler,
    root: &Path,
    arguments: &[String],
    output_directory: &Path,
) -> Result<Vec<PathBuf>, Error> {
    let makefile = output_directory.join("dependencies.mk");
    write_file(&makefile, "")?;
    let mut command = Command::new(&compiler.path);
    command.current_dir(root).args([
        "-M",
        "-v0",
        "-w",
        "-include-cpp-deps",
        "-dep-suffix",
        "",
        "-dep-makefile",
    ]);
    command.arg(&makefile).args(arguments);
    check_build(compiler.run_build_tool(command)?)?;
    let rules = fs::read_to_string(makefile).map_err(describe_failure("read the program's dependencies"))?;
    let prerequisites = rules.lines().filter_map(|rule| Some(rule.split_once(" : ")?.1.replace("\\ ", " ")));
    let sources = prerequisites
        .filter(|path| !path.ends_with(".hi") && !path.ends_with(".hi-boot") && !path.contains("../"));
    Ok(sources.map(|path| root.join(path).components().collect()).collect())
}

/// The program may read the files beside it.
fn copy_sibling_files(directory: &Path, copy: &WorkingCopy) -> Result<(), Error> {
    let entries =
        fs::read_dir(directory).map_err(describe_failure(&format!("read {}", directory.display())))?;
    let files = entries.flatten().filter_map(|entry| {
        Some((fs::metadata(entry.path()).ok().filter(fs::Metadata::is_file)?.len(), entry.path()))
    });
    let (mut files, mut total_bytes) = (Vec::from_iter(files), 0);
    files.sort();
    for (bytes, file) in files {
        total_bytes += bytes;
        if let Some(destination) =
            copy.map_path(&file).filter(|path| total_bytes <= MAX_SIBLING_BYTES && !path.exists())
        {
            // An unreadable file is one that the program could not read either.
            let _ = copy_file(&file, &destination);
        }
    }
    Ok(())
}

fn export_kernel(source: &SourceFile) -> Option<TextEdit> {
    match source.get_module_name() {
        None => Some(TextEdit::Insert {
            position: source.find_body()?,
            text: "module Main (kernel) where".into(),
        }),
        Some(module) => {
            let end = source.find_export_list()?.end;
            Some(TextEdit::Replace { start: end, end, text: format!("{module}.kernel, ") })
        }
    }
}
