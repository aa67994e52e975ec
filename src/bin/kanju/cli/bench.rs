//! The fixed set of works that `bench` times.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use kanju::report::{Words, say};
use kanju::request::{Context, Job, Request, Seconds, Settings, Solving, Task};
use kanju::solve::Length;
use kanju::{DefenderHand, Verdict};

use super::exit::{self, Exit, fatal};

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

/// Prints a row for each work, and then the total.
pub fn run(mut settings: Settings, words: Words) -> io::Result<Exit> {
    settings.threads = settings.threads.or(Some(NonZeroUsize::MIN));
    settings.hash = NonZeroUsize::new(HASH_MB);
    settings.length = Some(Length::Any);
    settings.time = Some(Seconds(None));
    settings.defender_hand = Some(DefenderHand::Given);
    let mut runner = exit::runner(words);
    let mut nodes = 0;
    let mut time = Duration::ZERO;
    for (name, sfen) in WORKS.lines().filter_map(|line| line.split_once('\t')) {
        let mut request = Request::new(Task::Solve(Solving::default()), sfen);
        request.settings = settings;
        let job = Job::new(&request, &Context::default()).map_err(|error| fatal(words, &error))?;
        let outcome = runner.run(&job);
        outcome.error().map_or(Ok(()), |error| Err(fatal(words, error)))?;
        let statistics = outcome.statistics().unwrap_or_default();
        let is_mate = outcome.solution().is_some_and(|solution| solution.verdict == Verdict::Mate);
        let verdict = say!(words, if is_mate { "bench-mate" } else { "bench-nomate" });
        writeln!(io::stdout(), "{}", row(words, name, &verdict, statistics.nodes, statistics.elapsed))?;
        nodes += statistics.nodes;
        time += statistics.elapsed;
    }
    writeln!(io::stdout(), "{}", row(words, &say!(words, "bench-total"), "", nodes, time))?;
    Ok(Exit::Success)
}
