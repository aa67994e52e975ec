//! What the engine prints.

use std::io::{self, Write};

use kanju::{Extent, Finding, FindingKind, Move, Progress, Report, Solution, Statistics, Verdict};

use crate::defaults::{status_name, usi_line};

/// Prints whole lines at once. With nobody left to read them, the process has no purpose and ends.
#[cfg(not(target_family = "wasm"))]
pub(super) fn say(text: &str) {
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush()) {
        let _ = writeln!(io::stderr(), "kanju: cannot write to the client: {error}");
        std::process::exit(1);
    }
}

#[cfg(target_family = "wasm")]
pub(super) use crate::web::host::say;

/// An `info string` line. Clients disagree on encodings, so it is short, printable ASCII.
pub(super) fn remark(text: &str) -> String {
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
pub(super) fn progress(progress: &Progress, defending: bool, is_ranking: bool) -> String {
    let Progress { statistics, at_most, line, .. } = progress;
    let Some(found) = progress.finding.as_ref().or(progress.suspicion.as_ref()) else {
        return info(
            *statistics,
            None,
            *at_most,
            defending,
            if is_ranking && !progress.mate { &[] } else { line },
        );
    };
    let told = finding(found, progress.finding.is_none());
    if found.line.is_empty() || found.kind == FindingKind::BadSolution {
        return told;
    }
    // From the root, so that a GUI can replay it.
    let moves = [&line[..(found.ply - 1).min(line.len())], &found.line].concat();
    let mate = found.extent.is_some_and(Extent::is_bounded).then_some(moves.len());
    format!("{told}\n{}", info(*statistics, None, mate, defending, &moves))
}

fn finding(finding: &Finding, is_suspected: bool) -> String {
    let (Finding { kind, ply, line, note, .. }, doubt) =
        (finding, if is_suspected { "suspected " } else { "" });
    remark(&format!("{doubt}{} ({}) at ply {ply}: {} {note}", kind.name(), kind.english(), usi_line(line)))
}

/// The length for the score of a mate. That of a bare line may be far too short.
fn score(solution: &Solution) -> Option<usize> {
    if solution.extent.is_bounded() { Some(solution.line.len()) } else { solution.at_most }
}

/// The lines that sum up a search, ahead of its answer.
pub(super) fn summary(solution: &Solution, defending: bool, multi_pv: usize) -> Vec<String> {
    let statistics = solution.statistics;
    let mut lines = Vec::new();
    for (rank, candidate) in (1..=multi_pv).zip(&solution.candidates) {
        // A GUI draws every `pv` as a candidate, so a check that is not proved to mate gets none.
        if candidate.verdict == Verdict::Mate || defending && candidate.verdict == Verdict::NoMate {
            lines.push(info(statistics, Some(rank), candidate.at_most, defending, &candidate.line));
        }
        match (candidate.verdict, &candidate.line[..]) {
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
    if !solution.shorter.is_empty() {
        let (plies, moves) = (solution.shorter.len(), usi_line(&solution.shorter));
        lines.push(remark(&format!(
            "a line of {plies} leaves nothing in hand, and is probably the intention: {moves}"
        )));
    }
    let bounds = format!("at least {}, at most {}", solution.at_least, solution.at_most.unwrap_or_default());
    lines.push(remark(&match solution.verdict {
        Verdict::Mate if solution.extent == Extent::Unfinished => {
            format!("there is a mate ({bounds}), but a limit came before its line was read")
        }
        Verdict::Mate if solution.line.is_empty() => {
            "the position is already mate, so there is no line".to_owned()
        }
        Verdict::Mate => format!(
            "{} {}, {}, left in hand: {} ({bounds})",
            if solution.extent.is_bounded() { "mate in" } else { "mate, shown by a line of" },
            solution.line.len(),
            match solution.extent {
                Extent::Best => "length proved",
                Extent::Bounded => "length best found",
                _ => "whose length tells nothing",
            },
            if solution.leftover.is_empty() { "nothing".to_owned() } else { solution.leftover.to_string() },
        ),
        Verdict::NoMate => "there is no mate".to_owned(),
        Verdict::Unknown => "undecided within the limits".to_owned(),
    }));
    lines
}

/// The findings of a check of soundness, and its status.
pub(super) fn soundness(report: &Report) -> Vec<String> {
    let proved = report.findings.iter().map(|it| finding(it, false));
    let suspected = report.suspicions.iter().map(|it| finding(it, true));
    let is_suspected =
        |ply, mv| report.suspicions.iter().any(|it| it.ply == ply && it.line.first() == Some(&mv));
    let open = report.open.iter().filter(|&&(ply, mv)| !is_suspected(ply, mv));
    let open = open.map(|(ply, mv)| remark(&format!("open at ply {ply}: {mv}")));
    proved
        .chain(suspected)
        .chain(open)
        .chain([remark(&format!("soundness: {}", status_name(report.status)))])
        .collect()
}

/// The line that ends a `go`, given the verdict and the line. `checkmate` never has an empty list of
/// moves, which clients reject.
pub(super) fn answer(is_mate_search: bool, verdict: Verdict, line: &[Move]) -> String {
    match (is_mate_search, verdict, line) {
        (true, Verdict::Mate, [_, ..]) => format!("checkmate {}", usi_line(line)),
        (true, Verdict::NoMate, _) => "checkmate nomate".to_owned(),
        (true, ..) => "checkmate timeout".to_owned(),
        (false, _, [mv, ..]) => format!("bestmove {mv}"),
        (false, ..) => "bestmove resign".to_owned(),
    }
}
