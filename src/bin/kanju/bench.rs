//! The fixed set of works that `bench` times.

use std::io;
use std::time::Duration;

use kanju::solve::Length;
use kanju::{Options, Problem, Verdict};

use crate::job::slot::{Size, Slot};
use crate::report::words::{Words, say};

/// Works of the Edo period, which are in the public domain: a name and an SFEN each.
const WORKS: &str = include_str!("bench.tsv");
const HASH_MB: usize = 256;

fn row(words: Words, name: &str, verdict: &str, nodes: u64, time: Duration) -> String {
    let seconds = time.as_secs_f64();
    say!(
        words,
        "bench-row",
        name = format!("{name:10}"),
        verdict = format!("{verdict:9}"),
        seconds = format!("{seconds:8.3}"),
        nodes = format!("{nodes:10}"),
        speed = format!("{:9.0}", nodes as f64 / seconds),
    )
}

/// Gives `print` a row for each work, and then the total.
pub fn run(
    slot: &mut Slot,
    threads: usize,
    words: Words,
    mut print: impl FnMut(String) -> io::Result<()>,
) -> io::Result<()> {
    let mut options = Options::default();
    options.length = Length::Any;
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    for (name, sfen) in WORKS.lines().filter_map(|line| line.split_once('\t')) {
        let problem = Problem::new(sfen.parse().map_err(io::Error::other)?).map_err(io::Error::other)?;
        let solution =
            slot.with(Size { hash_mb: HASH_MB, threads }, |solver| solver.solve(&problem, &options));
        let solution = solution.map_err(|error| io::Error::other(words.error(&error)))?;
        let verdict =
            say!(words, if solution.verdict == Verdict::Mate { "bench-mate" } else { "bench-nomate" });
        print(row(words, name, &verdict, solution.statistics.nodes, solution.statistics.elapsed))?;
        nodes += solution.statistics.nodes;
        time += solution.statistics.elapsed;
    }
    print(row(words, &say!(words, "bench-total"), "", nodes, time))
}
