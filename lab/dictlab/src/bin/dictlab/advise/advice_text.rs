//! The advice as text for a terminal.

use dictlab::results::advice::{Advice, Backend, Candidate, GhcBuild, Point, Pragma};
use dictlab::results::show;

use super::profile::explain_function;
use crate::grid::render_grid;

const MAX_CANDIDATES: usize = 10;
const MAX_UNRESOLVED: usize = 5;

pub fn render_advice(advice: &Advice) -> String {
    let sections = [
        describe_backend,
        render_candidates,
        render_frontier,
        render_pragmas,
        render_useless,
        render_unresolved,
        render_ghc_builds,
    ];
    Vec::from_iter(sections.iter().map(|render| render(advice)).filter(|text| !text.is_empty())).join("\n")
}

fn describe_backend(advice: &Advice) -> String {
    match advice.backend {
        Backend::Ghc => format!(
            "Every figure was measured with GHC {}.\n",
            advice.ghc_version.as_deref().unwrap_or_default()
        ),
        Backend::Lab => {
            "Every figure is an estimate from the lab's model of GHC; --backend ghc measures GHC itself.\n"
                .into()
        }
    }
}

fn render_candidates(advice: &Advice) -> String {
    let size = advice.size.map(|size| format!(" at size {size}")).unwrap_or_default();
    let heading =
        format!("{}{size}: overloaded functions that still pass a dictionary, by type", advice.kernel);
    let (shown, hidden) = advice.candidates.split_at(advice.candidates.len().min(MAX_CANDIDATES));
    if shown.is_empty() {
        return format!("{heading}: none\n");
    }
    let is_unreachable = |candidate: &Candidate| advice.backend == Backend::Lab && candidate.pragma.is_none();
    let table = render_grid::<Candidate>(
        shown,
        &[
            ("dictionary calls", &|candidate| Some(show::count(candidate.dictionary_calls))),
            ("<function", &|candidate| Some(candidate.signature.clone())),
            ("<defined at", &|candidate| Some(candidate.place.to_string())),
            ("<", &|candidate| is_unreachable(candidate).then(|| "no pragma can reach it".into())),
        ],
    );
    let remainder =
        if hidden.is_empty() { String::new() } else { format!("  and {} colder\n", hidden.len()) };
    format!("{heading}\n{table}{remainder}")
}

/// Each row is a name, a point and a remark.
fn render_points(heading: &str, rows: &[(String, &Point, &str)]) -> String {
    render_grid::<(String, &Point, &str)>(
        rows,
        &[
            (heading, &|(name, ..)| Some(name.clone())),
            ("code", &|(_, point, _)| Some(show::bytes(point.code_bytes))),
            ("added", &|(_, point, _)| Some(show::added_bytes(point.added_bytes))),
            ("compile", &|(_, point, _)| point.compile_ms.map(|ms| show::time(ms * 1e6))),
            ("time", &|(_, point, _)| Some(show::time_interval(&point.time_ns))),
            ("speed-up", &|(_, point, _)| point.speedup_interval.as_ref().map(show::ratio)),
            ("<", &|(.., remark)| Some(remark.to_string())),
        ],
    )
}

fn render_frontier(advice: &Advice) -> String {
    let is_on_frontier = |point: &&Point| advice.frontier.iter().any(|other| other.pragmas == point.pragmas);
    let everything =
        advice.everything.iter().filter(|point| !is_on_frontier(point)).map(|point| (point, "everything"));
    let points = advice
        .frontier
        .iter()
        .map(|point| (point, if point.recommended { "recommended" } else { "" }))
        .chain(everything);
    let rows = Vec::from_iter(points.map(|(point, remark)| (point.pragmas.len().to_string(), point, remark)));
    if rows.len() < 2 {
        String::new()
    } else {
        format!("The frontier of speed against bytes\n{}", render_points("pragmas", &rows))
    }
}

fn render_pragmas(advice: &Advice) -> String {
    let within = advice.budget.map(|bytes| format!(" within {} B", show::count(bytes))).unwrap_or_default();
    if advice.pragmas.is_empty() {
        let reason = match &advice.everything {
            Some(everything) if everything.is_noisy() => {
                return format!("No advice{within}: the times are too noisy to show a gain.\n");
            }
            Some(_) => "no set of pragmas is clearly faster",
            None if advice.frontier.len() > 1 => "no set of pragmas is clearly faster",
            None if !advice.unresolved.is_empty() => {
                return format!("No advice{within}: no edit was found that removes the calls below.\n");
            }
            None if advice.candidates.is_empty() => "GHC already specialises all that a pragma could",
            None if advice.backend == Backend::Ghc => {
                "few overloaded calls remain in this project; those inside dependencies are not counted"
            }
            None => "no pragma can reach the functions that pass a dictionary",
        };
        return format!("Nothing is worth adding{within}: {reason}.\n");
    }
    let table = render_grid::<Pragma>(
        &advice.pragmas,
        &[
            ("<above", &|pragma| Some(format!("{}:{}", pragma.file, pragma.line))),
            ("<add", &|pragma| Some(pragma.text.clone())),
            ("time saved", &|pragma| Some(show::percent(pragma.gain))),
            ("code", &|pragma| Some(show::added_bytes(pragma.bytes))),
        ],
    );
    let (speedup, bytes) = (show::times(advice.speedup), show::added_bytes(advice.added_bytes));
    let mut text = format!("Advice{within}: {speedup} as fast for {bytes}\n{table}");
    if advice.pragmas.len() > 1 {
        text += "  Each line's figures assume the lines above it: a caller's pragma may only enable its callee's.\n";
    }
    text.extend(advice.pragmas.iter().filter_map(|pragma| {
        Some(format!("  {}:{}: {}.\n", pragma.file, pragma.line, pragma.note.as_ref()?))
    }));
    text
}

fn render_useless(advice: &Advice) -> String {
    let lines = advice.useless.iter().map(|pragma| {
        let reason = match pragma.events_saved {
            0 => "it saves no call or allocation in this run".into(),
            saved => format!("it saves only {} calls and allocations in this run", show::count(saved)),
        };
        format!("{}:{}: {} is useless: {reason}.\n", pragma.file, pragma.line, pragma.text)
    });
    lines.collect()
}

fn render_unresolved(advice: &Advice) -> String {
    let explanations: String = advice.unresolved.iter().take(MAX_UNRESOLVED).map(explain_function).collect();
    if explanations.is_empty() { explanations } else { format!("Hot calls that remain\n{explanations}") }
}

fn render_ghc_builds(advice: &Advice) -> String {
    let [_, after, _] = &advice.ghc[..] else { return String::new() };
    let remarks = ["unchanged", "with the advice", "blanket flags, without the advice"];
    let rows = Vec::from_iter(
        advice
            .ghc
            .iter()
            .zip(remarks)
            .map(|(GhcBuild { name, point, .. }, remark)| (name.clone(), point, remark)),
    );
    let heading = match advice.backend {
        Backend::Ghc => "Beside GHC's blanket flags".into(),
        Backend::Lab => format!(
            "Under GHC: {} as fast, where the lab predicts {}",
            show::times(after.point.speedup),
            show::times(advice.speedup)
        ),
    };
    format!("{heading}\n{}", render_points("<build", &rows))
}
