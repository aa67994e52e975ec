//! Running `bench`.

use std::io::{self, Write};
use std::time::Duration;

use kanju::{Length, Options, Problem, Verdict};

use super::exit::Exit;

/// Works from Shōgi Zukō and Shōgi Musō, which are in the public domain: a name and an SFEN each.
const WORKS: &str = include_str!("bench.tsv");
const HASH_MB: usize = 256;

fn row(out: &mut impl Write, name: &str, verdict: &str, nodes: u64, time: Duration) -> io::Result<()> {
    let seconds = time.as_secs_f64();
    writeln!(
        out,
        "{name:10} {verdict:9} {seconds:8.3} s {nodes:10} nodes {:9.0} nodes/s",
        nodes as f64 / seconds
    )
}

pub fn run(threads: u64) -> io::Result<Exit> {
    let (mut solver, mut out) = (super::solver(HASH_MB, threads as usize)?, io::stdout().lock());
    let mut options = Options::default();
    options.length = Length::Any;
    let (mut nodes, mut time) = (0, Duration::ZERO);
    for (name, sfen) in WORKS.lines().filter_map(|line| line.split_once('\t')) {
        let problem = Problem::new(sfen.parse().map_err(io::Error::other)?).map_err(io::Error::other)?;
        let solution = solver.solve(&problem, &options);
        let verdict = if solution.verdict == Verdict::Mate { "mate" } else { "no mate" };
        row(&mut out, name, verdict, solution.statistics.nodes, solution.statistics.elapsed)?;
        (nodes, time) = (nodes + solution.statistics.nodes, time + solution.statistics.elapsed);
    }
    row(&mut out, "total", "", nodes, time)?;
    Ok(Exit::Success)
}
