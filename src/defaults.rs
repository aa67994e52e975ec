//! Names, defaults and limits that the front ends share.

use std::time::Duration;

use kanju::{Convention, DefenderHand, Effect, Extent, Flaw, Length, Limit, Notation};

/// A browser gives memory at once, and not only as it is used.
pub const HASH_MB: u64 = if cfg!(target_family = "wasm") { 128 } else { 1024 };
pub const SECONDS: u64 = 60;
/// The nodes for each position of a game.
pub const SCAN_NODES: u64 = 30_000;
/// The levels of variations in a full report.
pub const DEPTH: usize = 2;
pub const MOST_HASH_MB: u64 = if cfg!(target_family = "wasm") { 1024 } else { 1 << 20 };
pub const MOST_THREADS: u64 = if cfg!(target_family = "wasm") { 1 } else { 256 };
/// For a thread that searches: deep enough that the solver need not switch stacks for every problem.
pub const SEARCH_STACK: usize = 32 << 20;

pub const CONVENTIONS: [(&str, Convention); 3] =
    [("modern", Convention::Modern), ("classical", Convention::Classical), ("game", Convention::Game)];
pub const LENGTHS: [(&str, Length); 3] =
    [("auto", Length::Auto), ("exact", Length::Exact), ("any", Length::Any)];
pub const HANDS: [(&str, DefenderHand); 3] =
    [("auto", DefenderHand::Auto), ("given", DefenderHand::Given), ("rest", DefenderHand::Rest)];
pub const NOTATIONS: [(&str, Notation); 4] = [
    ("japanese", Notation::Japanese),
    ("western", Notation::Western),
    ("numeric", Notation::Numeric),
    ("usi", Notation::Usi),
];
/// Whether only the cooks within the stated length count.
pub const COOKS: [(&str, bool); 2] = [("any", false), ("within-length", true)];

/// A limit in seconds, where 0 is none. However small another is, it stays a limit.
pub fn time_limit(seconds: f64) -> Result<Option<Duration>, &'static str> {
    let time = Duration::try_from_secs_f64(seconds).map_err(|_| "expected a number of seconds")?;
    Ok((seconds > 0.0).then_some(time))
}

/// The cores available to this process.
pub fn threads() -> u64 {
    std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64).min(MOST_THREADS)
}

/// Moves in USI notation, separated by spaces.
pub fn usi_line(line: &[kanju::Move]) -> String {
    line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

pub fn status_name(status: kanju::Status) -> &'static str {
    match status {
        kanju::Status::Sound => "sound",
        kanju::Status::Unsound => "unsound",
        kanju::Status::Undecided => "undecided",
    }
}

pub fn extent_name(extent: Extent) -> &'static str {
    match extent {
        Extent::Best => "best",
        Extent::Bounded => "bounded",
        Extent::Bare => "bare",
        _ => "unfinished",
    }
}

pub fn limit_name(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "time",
        Limit::Nodes => "nodes",
        Limit::Cancelled => "cancelled",
        Limit::Depth => "depth",
        _ => "unverified",
    }
}

pub fn flaw_name(flaw: Flaw) -> &'static str {
    match flaw {
        Flaw::NoCheck => "no-check",
        Flaw::Escapes => "escapes",
        Flaw::Slower => "slower",
        Flaw::KeepsFewer => "keeps-fewer",
        Flaw::Shorter => "shorter",
        Flaw::LeavesMore => "leaves-more",
        Flaw::Futile => "futile",
        _ => "stops-short",
    }
}

pub fn effect_name(effect: Effect) -> &'static str {
    match effect {
        Effect::Invalid => "invalid",
        Effect::NoMate => "nomate",
        Effect::Shorter => "shorter",
        Effect::OtherLine => "other-line",
        Effect::Cook => "cook",
        Effect::Needless => "needless",
        _ => "open",
    }
}
