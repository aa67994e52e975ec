//! What the engine prints.

use kanju::check::{Finding, Report};
use kanju::solve::{Bounds, Decision, Event, Extent, Progress, Solution, Statistics};
use kanju::{FindingKind, Move, Verdict};

use kanju::report::{Words, name, note};

/// Moves in USI notation, separated by spaces.
fn usi_line(line: &[Move]) -> String {
    line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// An `info string` line. Clients disagree on encodings, so it is short, printable ASCII.
pub fn remark(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown = words.chars().take(30_000).map(|c| if c == ' ' || c.is_ascii_graphic() { c } else { '?' });
    "info string ".chars().chain(shown).collect()
}

/// An `info` line. `mate` is a proved upper bound on the length, if `line` mates, and `defending` whether
/// the mated side moves first.
fn info(
    statistics: Statistics,
    rank: Option<usize>,
    mate: Option<usize>,
    defending: bool,
    line: &[Move],
) -> String {
    let Statistics { nodes, elapsed, hashfull, .. } = statistics;
    let nps = u128::from(nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let mut text = format!(
        "info depth {} time {} nodes {nodes} nps {nps} hashfull {hashfull}",
        line.len(),
        elapsed.as_millis()
    );
    text.extend(rank.map(|rank| format!(" multipv {rank}")));
    if !line.is_empty() {
        text.extend(mate.map(|plies| format!(" score mate {}{plies}", if defending { "-" } else { "" })));
        text += &format!(" pv {}", usi_line(line));
    }
    text
}

/// What a running search has to tell. With `is_ranking`, a line that is only being searched is left out.
pub fn progress(progress: &Progress, defending: bool, is_ranking: bool) -> String {
    let info = |mate, line: &[Move]| info(progress.statistics, None, mate, defending, line);
    match &progress.event {
        Event::Sound(_) => info(None, &[]),
        Event::Searching(line) => info(None, if is_ranking { &[] } else { line }),
        Event::Mate { line, at_most } => info(Some(*at_most), line),
        Event::Finding { finding: found, .. }
            if found.line.is_empty() || found.kind == FindingKind::BadSolution =>
        {
            finding(found)
        }
        Event::Finding { main, finding: found } => {
            // From the root, so that a GUI can replay it.
            let moves = [&main[..(found.ply - 1).min(main.len())], &found.line].concat();
            format!("{}\n{}", finding(found), info(found.line.is_bounded().then_some(moves.len()), &moves))
        }
    }
}

fn finding(finding: &Finding) -> String {
    let Finding { kind, ply, line, .. } = finding;
    let doubt = if finding.is_proved() { "" } else { "suspected " };
    // The name comes first here, for scripts, so it is taken off the end of the words.
    let words = Words::USI.finding_kind(*kind);
    let gloss = words.trim_end_matches(&format!(" ({})", name(kind)));
    remark(&format!("{doubt}{} ({gloss}) at ply {ply}: {} {}", name(kind), usi_line(line), note(finding)))
}

/// The length for the score of a mate. That of a bare line may be far too short.
fn score(solution: &Solution) -> Option<usize> {
    if solution.line.is_bounded() {
        Some(solution.line.len())
    } else {
        solution.decision.bounds().map(|bounds| bounds.at_most)
    }
}

/// The lines that sum up a search, ahead of its answer.
pub fn summary(solution: &Solution, defending: bool, multi_pv: usize) -> Vec<String> {
    let statistics = solution.statistics;
    let mut lines = Vec::new();
    for (rank, first) in (1..=multi_pv).zip(&solution.first_moves) {
        // A GUI draws every `pv` as a candidate, so a check that is not proved to mate gets none.
        if first.verdict == Verdict::Mate || defending && first.verdict == Verdict::NoMate {
            lines.push(info(statistics, Some(rank), first.at_most, defending, &first.line));
        }
        match (first.verdict, &first.line[..]) {
            (Verdict::NoMate, [check, refutation]) => {
                lines.push(remark(&format!("{check} is refuted by {refutation}")))
            }
            (Verdict::NoMate, [evasion]) => lines.push(remark(&format!("{evasion} escapes"))),
            (Verdict::Unknown, [mv]) => lines.push(remark(&format!("{mv} is undecided"))),
            _ => {}
        }
    }
    if lines.iter().all(|line| line.starts_with("info string")) {
        lines.insert(0, info(statistics, None, score(solution), defending, &solution.line));
    }
    if let Some(shorter) = &solution.shorter {
        let plies = shorter.len();
        let moves = usi_line(shorter);
        lines.push(remark(&format!(
            "a line of {plies} leaves nothing in hand, and is probably the intention: {moves}"
        )));
    }
    lines.push(remark(&match &solution.decision {
        Decision::Mate(found) => mate(solution, found.bounds),
        Decision::NoMate(_) => "there is no mate".to_owned(),
        Decision::NotWithin { at_least } => {
            format!("not-within: no mate within MaxLength (at least {at_least})")
        }
        _ => "undecided within the limits".to_owned(),
    }));
    lines
}

fn mate(solution: &Solution, Bounds { at_least, at_most }: Bounds) -> String {
    let bounds = format!("at least {at_least}, at most {at_most}");
    let plies = solution.line.len();
    let length = match solution.line.extent() {
        None | Some(Extent::Unfinished) => {
            return format!("there is a mate ({bounds}), but a limit came before its line was read");
        }
        Some(_) if plies == 0 => return "the position is already mate, so there is no line".to_owned(),
        Some(Extent::Bare | Extent::Given) => {
            format!("mate, shown by a line of {plies}, whose length tells nothing")
        }
        Some(Extent::Bounded) => format!("mate in {plies}, length best found"),
        Some(Extent::Best) => format!("mate in {plies}, length proved"),
    };
    let leftover =
        if solution.leftover.is_empty() { "nothing".to_owned() } else { solution.leftover.to_string() };
    format!("{length}, left in hand: {leftover} ({bounds})")
}

/// The findings of a check of soundness, and its status.
pub fn soundness(report: &Report) -> Vec<String> {
    let found = report.findings.iter().chain(&report.suspicions).map(finding);
    let open = report.unsuspected().map(|open| remark(&format!("open at ply {}: {}", open.ply, open.mv)));
    let bound = report.no_cook_within.map(|plies| remark(&format!("no cook within {plies} plies")));
    found.chain(open).chain(bound).chain([remark(&format!("soundness: {}", name(report.status)))]).collect()
}

/// The line that ends a `go`, given the verdict and the line. `checkmate` never has an empty list of
/// moves, which clients reject.
pub fn answer(is_mate_search: bool, verdict: Verdict, line: &[Move]) -> String {
    match (is_mate_search, verdict, line) {
        (true, Verdict::Mate, [_, ..]) => format!("checkmate {}", usi_line(line)),
        (true, Verdict::NoMate, _) => "checkmate nomate".to_owned(),
        (true, ..) => "checkmate timeout".to_owned(),
        (false, _, [mv, ..]) => format!("bestmove {mv}"),
        (false, ..) => "bestmove resign".to_owned(),
    }
}
