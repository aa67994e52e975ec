//! Results for programs. The fields are a promise: add to them, but never change one.

use kanju::{Extent, Finding, Hand, Move, Report, Verdict};
use serde::Serialize;

use super::Outcome;
use crate::defaults::{extent_name, flaw_name, limit_name, status_name};

#[derive(Serialize)]
struct Problem<'a> {
    source: &'a str,
    sfen: Option<String>,
    verdict: &'static str,
    length: Option<usize>,
    line: Vec<String>,
    proved: bool,
    extent: Option<&'static str>,
    at_least: Option<usize>,
    at_most: Option<usize>,
    leftover: Option<String>,
    shorter: Vec<String>,
    departure: Option<Departure>,
    limit: Option<&'static str>,
    nodes: u64,
    seconds: f64,
    error: Option<&'a str>,
    verified: bool,
    title: Option<&'a str>,
    composer: Option<&'a str>,
    stated: Option<usize>,
    recorded: Vec<String>,
    notes: &'a [String],
    #[serde(flatten)]
    soundness: Option<Soundness<'a>>,
}

#[derive(Serialize)]
struct Departure {
    ply: usize,
    reason: &'static str,
}

#[derive(Default, Serialize)]
struct Soundness<'a> {
    status: Option<&'static str>,
    findings: Vec<Remark<'a>>,
    suspicions: Vec<Remark<'a>>,
    open: Vec<Place>,
    blocks: Vec<Place>,
}

#[derive(Serialize)]
pub struct Remark<'a> {
    kind: &'static str,
    ply: usize,
    r#move: Option<String>,
    line: Vec<String>,
    extent: Option<&'static str>,
    unsound: bool,
    note: &'a str,
}

#[derive(Serialize)]
struct Place {
    ply: usize,
    r#move: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    terms: Vec<&'static str>,
}

pub fn moves(line: &[Move]) -> Vec<String> {
    line.iter().map(ToString::to_string).collect()
}

fn hand(hand: Hand) -> String {
    if hand.is_empty() { String::new() } else { hand.to_string() }
}

pub fn remark(finding: &Finding) -> Remark<'_> {
    let Finding { kind, ply, line, extent, unsound, note, .. } = finding;
    Remark {
        kind: kind.name(),
        ply: *ply,
        r#move: line.first().map(ToString::to_string),
        line: moves(line),
        extent: extent.map(extent_name),
        unsound: *unsound,
        note,
    }
}

fn soundness(report: &Report) -> Soundness<'_> {
    let place = |ply, mv: Move, terms| Place { ply, r#move: mv.to_string(), terms };
    Soundness {
        status: Some(status_name(report.status)),
        findings: report.findings.iter().map(remark).collect(),
        suspicions: report.suspicions.iter().map(remark).collect(),
        open: report.open.iter().map(|&(ply, mv)| place(ply, mv, Vec::new())).collect(),
        blocks: report
            .blocks
            .iter()
            .map(|block| place(block.ply, block.mv, block.terms.iter().map(|term| term.0).collect()))
            .collect(),
    }
}

/// One line of JSON. The control codes that JSON allows bare are escaped too, for the terminal's sake.
pub fn line(value: &impl Serialize) -> String {
    let mut text = String::new();
    for c in serde_json::to_string(value).unwrap_or_default().chars() {
        if super::text::is_harmful(c) { text += &format!("\\u{:04x}", c as u32) } else { text.push(c) }
    }
    text + "\n"
}

pub fn outcome(source: &str, outcome: &Outcome, is_check: bool) -> String {
    let (work, solution) = (outcome.work(), outcome.solution());
    let mate = solution.filter(|solution| solution.verdict == Verdict::Mate);
    let is_whole =
        |line: &[Move]| mate.is_some_and(|mate| mate.extent != Extent::Unfinished || mate.line != line);
    let shown = outcome.main_line().filter(|(line, _)| is_whole(line));
    let statistics = solution.map(|solution| solution.statistics).unwrap_or_default();
    line(&Problem {
        source,
        sfen: work.map(|work| work.problem.position().to_string()),
        verdict: match solution.map(|solution| solution.verdict) {
            _ if work.is_none() => "invalid",
            Some(Verdict::Mate) => "mate",
            Some(Verdict::NoMate) => "nomate",
            Some(Verdict::Unknown) | None => "unknown",
        },
        length: shown.map(|(line, _)| line.len()),
        line: shown.map(|(line, _)| moves(line)).unwrap_or_default(),
        proved: mate.zip(shown).is_some_and(|(mate, (line, _))| mate.proved && mate.line.len() == line.len()),
        extent: mate.map(|mate| extent_name(mate.extent)),
        at_least: mate.map(|mate| mate.at_least),
        at_most: mate.and_then(|mate| mate.at_most),
        shorter: mate.map(|mate| moves(&mate.shorter)).unwrap_or_default(),
        departure: mate
            .and_then(|mate| mate.departure)
            .map(|it| Departure { ply: it.ply, reason: flaw_name(it.flaw) }),
        limit: solution.and_then(|solution| solution.limit).map(limit_name),
        leftover: shown.map(|(_, leftover)| hand(leftover)),
        nodes: statistics.nodes,
        seconds: statistics.elapsed.as_micros() as f64 / 1e6,
        error: outcome.error(),
        verified: solution.is_some_and(|solution| solution.verified == Some(true)),
        title: work.and_then(|work| work.record.title()),
        composer: work.and_then(|work| work.record.composer()),
        stated: work.and_then(|work| work.claims.length),
        recorded: work.map(|work| moves(&work.claims.solution)).unwrap_or_default(),
        notes: work.map_or(&[], |work| &work.notes),
        soundness: is_check.then(|| outcome.report().map(soundness).unwrap_or_default()),
    })
}
