//! Running `same`: reading every work, solving those that come without a solution, and printing the groups.

use std::io::{self, BufWriter, Write};
use std::thread;

use kanju::report::{self, Words, WorkLabel, say};
use kanju::request::{Context, Error, Job, Request, Settings, Size, Solving, Task};
use kanju::response::{GroupObject, json_line};
use kanju::same::Catalogue;
use kanju::{Move, Problem, Verdict, Work};
use parking_lot::Mutex;

use super::arguments::SameArguments;
use super::exit::{self, Exit, complain};
use super::inputs::{self, Input};
use super::{listing, signals, threads};

/// A short search needs no more.
const SIZE: Size = Size { hash_mb: 64, threads: 1 };

pub fn run(arguments: &SameArguments, settings: Settings, words: Words) -> io::Result<Exit> {
    let cancel = signals::interruption();
    let origins = match listing::list(&arguments.inputs, &[]) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let mut exit = Exit::Success;
    let mut labels = Vec::new();
    let mut works = Vec::new();
    inputs::read(
        origins,
        settings.hand(),
        if arguments.json { Words::PLAIN } else { words },
        &mut |Input { source, record }| {
            match record
                .and_then(|record| Work::from_record(record, settings.framing(true)).map_err(Error::from))
            {
                Ok(work) => {
                    labels.push(WorkLabel::new(source.shown, &work));
                    works.push((work.problem, work.claims.solution));
                }
                Err(error) => {
                    complain(&format!("{source}: {}", words.error(&error)));
                    exit = Exit::BadInput;
                }
            }
            !cancel.is_cancelled()
        },
    );
    let mut context = Context::default();
    context.cancel = cancel.clone();
    let unsolved = solve(&mut works, settings, &context, words)?;

    let mut catalogue = Catalogue::default();
    works.iter().for_each(|(problem, line)| catalogue.add(problem, line));
    let groups = catalogue.groups();
    let mut out = BufWriter::new(io::stdout().lock());
    for group in &groups {
        let text = if arguments.json {
            json_line(&GroupObject::new(group, &labels))
        } else {
            report::group(words, group, &labels)
        };
        out.write_all(text.as_bytes())?;
    }
    let summary =
        say!(words, "same-summary", count = works.len(), groups = groups.len(), unsolved = unsolved);
    if arguments.json { writeln!(io::stderr(), "{summary}") } else { writeln!(out, "{summary}") }?;
    out.flush()?;
    let exit = if unsolved > 0 { exit.max(Exit::Undecided) } else { exit };
    Ok(if cancel.is_cancelled() { Exit::Interrupted } else { exit })
}

/// Gives each work without a solution its best line, if that is proved. Returns how many are left open.
fn solve(
    works: &mut [(Problem, Vec<Move>)],
    settings: Settings,
    context: &Context,
    words: Words,
) -> io::Result<usize> {
    let mut request = Request::new(Task::Solve(Solving::default()), "");
    request.settings = settings;
    let job = |problem: &Problem| {
        let mut job = Job::of_work(Work::from(problem.clone()), &request, context).ok()?;
        job.size = SIZE;
        (!context.cancel.is_cancelled()).then_some(job)
    };
    let waiting = Mutex::new(works.iter_mut().filter(|(_, line)| line.is_empty()));
    let next = || waiting.lock().next();
    let search = || {
        let mut runner = exit::runner(words);
        let mut open = 0;
        while let Some((problem, line)) = next() {
            let outcome = job(problem).map(|job| runner.run(&job));
            match outcome.as_ref().and_then(|outcome| outcome.solution()) {
                Some(solution) if solution.proved => *line = solution.line.to_vec(),
                Some(solution) if solution.verdict == Verdict::NoMate => {}
                _ => open += 1,
            }
        }
        open
    };
    thread::scope(|scope| {
        let start = |_| threads::for_searching("searcher").spawn_scoped(scope, search);
        let searchers = (0..settings.size().threads).map(start).collect::<io::Result<Vec<_>>>()?;
        Ok(searchers.into_iter().filter_map(|searcher| searcher.join().ok()).sum())
    })
}
