//! The lecture of `dictlab slides`: which text it is, and whether the names in its slots exist.

use std::fs;
use std::path::{Path, PathBuf};

use dictlab::report::{LECTURE, Lecture, LectureError, Namespace, SHORT_DECK, select_deck};
use dictlab::results::Results;
use dictlab::{Entry, Error, Options, Peer, Request, StrategyId, Target};
use strum::VariantArray;

use crate::output::{self, environment};

pub const LECTURE_FILE: &str = "lecture.md";

pub struct LectureSource {
    pub text: String,
    /// `None` for a built-in deck.
    path: Option<PathBuf>,
}

pub fn is_built_in(text: &str) -> bool {
    [LECTURE, SHORT_DECK].contains(&text)
}

impl LectureSource {
    fn read(path: &Path) -> Result<LectureSource, Error> {
        let text = fs::read_to_string(path);
        let text = text.map_err(|error| environment(format!("cannot read {}: {error}", path.display())))?;
        Ok(LectureSource { text, path: Some(path.into()) })
    }

    /// The first of: `requested`; an edited lecture in `output_directory`; for a rebuild from `stored`
    /// results, the deck that they were measured for; a built-in deck.
    pub fn select(
        requested: Option<&Path>,
        output_directory: &Path,
        stored: Option<(&Path, &[Results])>,
        has_targets: bool,
    ) -> Result<LectureSource, Error> {
        let read_if_present = |path: PathBuf| path.is_file().then(|| LectureSource::read(&path)).transpose();
        let path = output_directory.join(LECTURE_FILE);
        let edited = read_if_present(path.clone())?.filter(|source| !is_built_in(&source.text));
        let built_in = |text: &str| LectureSource { text: text.into(), path: None };
        Ok(match (requested, edited, stored) {
            (Some(requested), edited, _) => {
                let source = LectureSource::read(requested)?;
                if edited.is_some_and(|edited| edited.text != source.text) {
                    output::note(&format!(
                        "{} is not used, since --lecture names another file",
                        path.display()
                    ));
                }
                source
            }
            (None, Some(edited), _) => {
                output::note(&format!("using the edited lecture {}", path.display()));
                edited
            }
            _ if has_targets => built_in(SHORT_DECK),
            (None, None, Some((file, runs))) => read_if_present(file.with_file_name(LECTURE_FILE))?
                .unwrap_or_else(|| built_in(select_deck(runs))),
            (None, None, None) => built_in(LECTURE),
        })
    }

    pub fn parse(&self) -> Result<Lecture, Error> {
        let image_directory = self.path.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        Lecture::parse(&self.text, image_directory).map_err(|error| self.describe_error(&error))
    }

    /// `targets` will be measured, and `stored` have been.
    pub fn check_names(
        &self,
        lecture: &Lecture,
        targets: &[Target],
        stored: &[Results],
        options: &Options,
    ) -> Result<(), Error> {
        let check_kernel = |kernel: &str| {
            let first = targets.first().filter(|_| stored.is_empty());
            let target =
                if kernel == "." { first } else { targets.iter().find(|target| target.name == kernel) };
            dictlab::check(target?, options).ok()
        };
        let list_names = |namespace: Namespace| -> Option<Vec<String>> {
            Some(match namespace {
                Namespace::Kernels => {
                    let stored = stored.iter().flat_map(|run| &run.kernels).map(|kernel| kernel.name.clone());
                    targets
                        .iter()
                        .chain(&Target::bundled())
                        .map(|target| target.name.clone())
                        .chain(stored)
                        .collect()
                }
                Namespace::Strategies => {
                    let ladder = StrategyId::LADDER.map(|step| step.strategy);
                    let own = StrategyId::PRESETS.into_iter().chain(ladder).map(StrategyId::name);
                    let peers = Peer::VARIANTS.iter().flat_map(|peer| peer.list_row_names());
                    let stored = stored.iter().flat_map(Results::strategy_names).map(String::from);
                    own.chain(peers).map(String::from).chain(stored).collect()
                }
                Namespace::Modules { kernel } => {
                    check_kernel(kernel)?.sources().iter().map(|source| source.module.to_string()).collect()
                }
                Namespace::Functions { kernel } => {
                    let checked = check_kernel(kernel)?;
                    let entry = if checked.has_kernel() { Entry::Kernel } else { Entry::Main };
                    let request = Request { unoptimised: true, ..Request::new(entry) };
                    let built = checked.build(&StrategyId::Dict.to_strategy(), &request).ok()?;
                    let reachable = built.program.functions.iter().map(|function| &function.source_name);
                    checked.program().definitions.keys().chain(reachable).map(ToString::to_string).collect()
                }
            })
        };
        lecture.check_names(list_names).map_err(|error| self.describe_error(&error))
    }

    fn describe_error(&self, error: &LectureError) -> Error {
        Error::Failed(format!(
            "{}: {error}",
            self.path.as_deref().unwrap_or(Path::new("the lecture")).display()
        ))
    }
}
