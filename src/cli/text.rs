//! Results for people.

use kanju::{Extent, Finding, Flaw, Hand, Move, Notation, Position, Report, Solution, Status, Verdict};

use super::Outcome;
use super::inputs::Work;

const MOVES_IN_A_ROW: usize = 8;

/// Whether a character could steer a terminal or reorder its text.
pub fn is_harmful(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text, safe to print.
pub fn harmless(text: &str) -> String {
    text.chars().map(|c| if is_harmful(c) { '?' } else { c }).collect()
}

/// `line`, played in place of `ply` of `main`.
pub fn written(notation: Notation, start: &Position, main: &[Move], ply: usize, line: &[Move]) -> String {
    let before = &main[..ply.saturating_sub(1).min(main.len())];
    notation.write(start, &[before, line].concat())[before.len()..].join(" ")
}

pub fn leftover(hand: Hand) -> String {
    let pieces = hand
        .iter()
        .map(|(kind, count)| if count == 1 { format!("1 {kind}") } else { format!("{count} {kind}s") });
    if hand.is_empty() {
        "nothing left over".to_owned()
    } else {
        format!("left over: {}", pieces.collect::<Vec<_>>().join(", "))
    }
}

/// A finding's terms, such as `yozume 余詰 (a cook)`.
pub fn terms(finding: &Finding) -> String {
    format!("{} {} ({})", finding.kind.name(), finding.kind.japanese(), finding.kind.english())
}

pub fn outcome(source: &str, outcome: &Outcome, notation: Notation) -> String {
    let (Some(work), Some(solution)) = (outcome.work(), outcome.solution()) else { return String::new() };
    let credits = [Some(source), work.record.title(), work.record.composer()];
    let mut lines = vec![harmless(&credits.into_iter().flatten().collect::<Vec<_>>().join(" | "))];
    lines.extend(work.notes.iter().map(|note| format!("Note: {}", harmless(note))));
    lines.push(work.problem.position().diagram(notation).trim_end().to_owned());
    lines.extend(verdict(work, solution, notation));
    match outcome {
        Outcome::Checked(_, report) => lines.extend(soundness(work.problem.position(), report, notation)),
        _ => lines.extend(
            work.claims
                .length
                .filter(|&stated| solution.verdict == Verdict::Mate && stated != solution.line.len())
                .map(|stated| format!("The file states {stated}.")),
        ),
    }
    lines.push(format!(
        "{} nodes in {:.3} s\n",
        solution.statistics.nodes,
        solution.statistics.elapsed.as_secs_f64()
    ));
    lines.join("\n")
}

fn rows(position: &Position, line: &[Move], notation: Notation) -> Vec<String> {
    let moves = notation.write(position, line);
    moves
        .chunks(MOVES_IN_A_ROW)
        .enumerate()
        .map(|(row, moves)| format!("{:5}. {}", row * MOVES_IN_A_ROW + 1, moves.join(" ")))
        .collect()
}

fn verdict(work: &Work, solution: &Solution, notation: Notation) -> Vec<String> {
    let (position, plies) = (work.problem.position(), solution.line.len());
    let (at_least, at_most) = (solution.at_least, solution.at_most.unwrap_or(plies));
    let (japanese, english) = match solution.verdict {
        Verdict::Mate if solution.extent == Extent::Unfinished => {
            return vec![format!("Mate in at most {at_most}. A limit came before its line was read.")];
        }
        Verdict::Mate if plies == 0 => ("詰み".to_owned(), "The position is already mate.".to_owned()),
        Verdict::Mate => {
            let length = match solution.extent {
                Extent::Best => "length proved".to_owned(),
                Extent::Bounded => format!("best found, length not proved: {at_least} to {at_most}"),
                _ => format!(
                    "one line of the proof, whose length tells nothing: the mate takes {at_least} to {at_most}"
                ),
            };
            let verified = if solution.verified == Some(true) { "; verified" } else { "" };
            (
                format!("{plies}手詰"),
                format!("Mate in {plies} ({length}; {}{verified})", leftover(solution.leftover)),
            )
        }
        Verdict::NoMate if plies == 0 => ("不詰".to_owned(), "No mate.".to_owned()),
        Verdict::NoMate => ("不詰".to_owned(), "No mate. The defender escapes by:".to_owned()),
        Verdict::Unknown => ("不明".to_owned(), "Undecided within the limits.".to_owned()),
    };
    let headline = if notation == Notation::Japanese { format!("{japanese}  {english}") } else { english };
    let mut lines = [vec![headline], rows(position, &solution.line, notation)].concat();
    if !solution.shorter.is_empty() {
        lines.push(format!(
            "A line of {} plies leaves nothing over, and is probably the intention:",
            solution.shorter.len()
        ));
        lines.extend(rows(position, &solution.shorter, notation));
    }
    lines.extend(solution.departure.map(|departure| {
        let why = match departure.flaw {
            Flaw::NoCheck => "it is no legal check or reply",
            Flaw::Escapes => "the defender escapes after it",
            Flaw::Slower => "another check mates sooner",
            Flaw::KeepsFewer => "another check mates as soon and keeps more in hand",
            Flaw::Shorter => "another defence lasts longer",
            Flaw::LeavesMore => "another defence lasts as long and leaves less over",
            Flaw::Futile => "the block is futile",
            _ => "the record stops before the mate",
        };
        format!("The recorded solution leaves best play at ply {}: {why}.", departure.ply)
    }));
    lines
}

fn soundness(start: &Position, report: &Report, notation: Notation) -> Vec<String> {
    let main = &report.main_line;
    let at = |ply, line: &[Move]| written(notation, start, main, ply, line);
    let mut lines = Vec::new();
    if !main.is_empty() && *main != report.solution.line {
        lines.push(format!("The main line here ({} plies):", main.len()));
        lines.extend(rows(start, main, notation));
    }
    for plies in report.blocks.chunk_by(|one, next| one.ply == next.ply && one.terms == next.terms) {
        let terms: Vec<_> =
            plies[0].terms.iter().map(|(romanised, japanese)| format!("{romanised} {japanese}")).collect();
        let moves: Vec<_> = plies.iter().map(|block| at(block.ply, &[block.mv])).collect();
        let what = if main.get(plies[0].ply - 1) == Some(&plies[0].mv) {
            "block"
        } else {
            "futile blocks passed over"
        };
        lines.push(format!("Ply {}: {what}, {}: {}", plies[0].ply, terms.join(", "), moves.join(" ")));
    }
    let findings = report.findings.iter().map(|it| (it, if it.unsound { "UNSOUND" } else { "tolerated" }));
    for (finding, weight) in findings.chain(report.suspicions.iter().map(|it| (it, "suspected"))) {
        let caveat = if finding.extent.is_some_and(|it| it != Extent::Best) {
            "not proved to be best play"
        } else {
            ""
        };
        let details = [at(finding.ply, &finding.line), caveat.to_owned(), harmless(&finding.note)];
        let details: Vec<_> = details.into_iter().filter(|detail| !detail.is_empty()).collect();
        lines.push(
            format!("Ply {}: {}, {weight}. {}", finding.ply, terms(finding), details.join("; "))
                .trim_end()
                .to_owned(),
        );
    }
    for open in report.open.chunk_by(|one, next| one.0 == next.0) {
        let moves: Vec<_> = open.iter().map(|&(ply, mv)| at(ply, &[mv])).collect();
        lines.push(format!("Ply {}: still open 未解決: {}", open[0].0, moves.join(" ")));
    }
    lines.push(
        match report.status {
            Status::Sound => "Status: sound 完全作",
            Status::Unsound => "Status: unsound 不完全作",
            Status::Undecided => "Status: undecided 未確定",
        }
        .to_owned(),
    );
    lines
}
