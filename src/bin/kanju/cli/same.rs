//! Running `same`: reading every work, solving those that come without a solution, and printing the groups.

use std::io::{self, BufWriter, Write};
use std::thread;

use kanju::same::Catalogue;
use kanju::solve::Cancel;
use kanju::{Move, Options, Problem, Work};
use parking_lot::Mutex;

use super::arguments::Same;
use super::exit::{self, Exit, complain};
use super::inputs::{self, Input};
use super::{listing, signals};
use crate::job::defaults::SEARCH_STACK;
use crate::job::error::Error;
use crate::job::settings::{Context, Settings};
use crate::job::slot::Size;
use crate::report::alike::{self, Label};
use crate::report::words::{Words, say};

/// A short search needs no more.
const SIZE: Size = Size { hash_mb: 64, threads: 1 };

pub fn run(arguments: &Same, words: Words) -> io::Result<Exit> {
    let cancel = signals::interruption();
    let origins = match listing::list(&arguments.inputs, &[]) {
        Ok(origins) => origins,
        Err(error) => return Ok(exit::refuse(words, error)),
    };
    let Same { time, nodes, threads, .. } = *arguments;
    let settings = Settings { time, nodes: Some(nodes), threads, ..Settings::default() };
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
                    labels.push(Label::new(source.shown, &work));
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
    let options = settings.options(&Context { cancel: cancel.clone(), ..Context::default() });
    let unsolved = solve(&mut works, &options, settings.size().threads, words, &cancel)?;

    let mut catalogue = Catalogue::default();
    works.iter().for_each(|(problem, line)| catalogue.add(problem, line));
    let groups = catalogue.groups();
    let mut out = BufWriter::new(io::stdout().lock());
    for group in &groups {
        let text =
            if arguments.json { alike::json(group, &labels) } else { alike::text(words, group, &labels) };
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
    options: &Options,
    threads: usize,
    words: Words,
    cancel: &Cancel,
) -> io::Result<usize> {
    let waiting = Mutex::new(works.iter_mut().filter(|(_, line)| line.is_empty()));
    let next = || waiting.lock().next();
    let search = || {
        let mut slot = exit::slot(words);
        let mut open = 0;
        while let Some((problem, line)) = next() {
            let solved =
                (!cancel.is_cancelled()).then(|| slot.with(SIZE, |solver| solver.solve(problem, options)));
            match solved {
                Some(Ok(solution)) if solution.proved => *line = solution.line.to_vec(),
                Some(Ok(solution)) if solution.verdict == kanju::Verdict::NoMate => {}
                _ => open += 1,
            }
        }
        open
    };
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(SEARCH_STACK).spawn_scoped(scope, search);
        let searchers = (0..threads).map(start).collect::<io::Result<Vec<_>>>()?;
        Ok(searchers.into_iter().filter_map(|searcher| searcher.join().ok()).sum())
    })
}
