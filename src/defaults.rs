//! Names, defaults and limits that the two front ends share.

use kanju::{Convention, Extent, Flaw, Length, Limit};

pub const HASH_MB: u64 = 1024;
pub const MOST_HASH_MB: u64 = 1 << 20;
pub const MOST_THREADS: u64 = 256;
/// For a thread that searches: deep enough that the solver need not switch stacks for every problem.
pub const SEARCH_STACK: usize = 32 << 20;

pub const CONVENTIONS: [(&str, Convention); 3] =
    [("modern", Convention::Modern), ("classical", Convention::Classical), ("game", Convention::Game)];
pub const LENGTHS: [(&str, Length); 3] =
    [("auto", Length::Auto), ("exact", Length::Exact), ("any", Length::Any)];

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
