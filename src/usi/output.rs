//! What the engine prints.

use std::io::{self, Write};

use kanju::{Extent, Move, Progress, Report, Solution, Statistics, Verdict};

use crate::defaults::{status_name, usi_line};

/// Prints whole lines at once. With nobody left to read them, the process has no purpose and ends.
pub(super) fn say(text: &str) {
    let mut out = io::stdout().lock();
    if let Err(error) = out.write_all(format!("{text}\n").as_bytes()).and_then(|()| out.flush()) {
        let _ = writeln!(io::stderr(), "kanju: cannot write to the client: {error}");
        std::process::exit(1);
    }
}

/// An `info string` line. Clients disagree on encodings, so it is short, printable ASCII.
pub(super) fn remark(text: &str) -> String {
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let shown = words.chars().take(30_000).map(|c| if c == ' ' || c.is_ascii_graphic() { c } else { '?' });
    "info string ".chars().chain(shown).collect()
}

/// An `info` line. `mate` is a proved upper bound on the length, if `line` mates, and `defending` whether the mated side moves first.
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

pub(super) fn progress(progress: &Progress, defending: bool) -> String {
    info(progress.statistics, None, progress.at_most, defending, &progress.line)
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
        lines.push(info(statistics, Some(rank), candidate.at_most, defending, &candidate.line));
        match (candidate.verdict, &candidate.line[..]) {
            (Verdict::NoMate, [check, refutation]) => {
                lines.push(remark(&format!("{check} is refuted by {refutation}")))
            }
            (Verdict::NoMate, [evasion]) => lines.push(remark(&format!("{evasion} escapes"))),
            (Verdict::Unknown, [mv]) => lines.push(remark(&format!("{mv} is undecided"))),
            _ => {}
        }
    }
    if lines.is_empty() {
        lines.push(info(statistics, None, score(solution), defending, &solution.line));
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
    let proved = report.findings.iter().map(|finding| ("", finding));
    let findings =
        proved.chain(report.suspicions.iter().map(|it| ("suspected ", it))).map(|(doubt, finding)| {
            let (kind, moves) = (finding.kind, usi_line(&finding.line));
            format!(
                "{doubt}{} ({}) at ply {}: {moves} {}",
                kind.name(),
                kind.english(),
                finding.ply,
                finding.note
            )
        });
    let open = report.open.iter().map(|(ply, mv)| format!("open at ply {ply}: {mv}"));
    findings
        .chain(open)
        .chain([format!("soundness: {}", status_name(report.status))])
        .map(|text| remark(&text))
        .collect()
}

/// The line that ends a `go mate`. It never has an empty list of moves, which clients reject.
pub(super) fn checkmate(solution: Option<&Solution>) -> String {
    let is_whole = |it: &&Solution| it.verdict != Verdict::Mate || it.extent != Extent::Unfinished;
    match solution.filter(is_whole).map(|solution| (solution.verdict, &solution.line[..])) {
        Some((Verdict::Mate, line @ [_, ..])) => format!("checkmate {}", usi_line(line)),
        Some((Verdict::NoMate, _)) => "checkmate nomate".to_owned(),
        _ => "checkmate timeout".to_owned(),
    }
}

/// The line that ends any other `go`.
pub(super) fn bestmove(solution: Option<&Solution>) -> String {
    solution
        .and_then(|solution| solution.line.first())
        .map_or("bestmove resign".to_owned(), |mv| format!("bestmove {mv}"))
}
