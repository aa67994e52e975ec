//! The nodes that a network needs on some works, by which fits are compared.

use std::io;

use crate::search::estimate::network::Network;
use crate::search::estimate::style::STYLES;
use crate::search::{Bound, Plies, SearchEngine, SearchResult};
use crate::sources::{SourceWork, Sources};
use crate::spot::Spot;

/// The nodes after which a search is cut off, and is taken to need twice as many.
const CAP: u64 = 60_000;
/// What is added to each count, so that the easiest positions do not decide the mean.
const FLOOR: f64 = 500.0;
/// A shorter mate is sought up to this length.
const LONGEST_BOUND: usize = 15;
/// The most positions that are taken from one solution.
const POINTS: usize = 6;

/// The engine takes only a network that lasts for ever.
pub fn load(path: &str) -> io::Result<&'static Network> {
    let bytes =
        std::fs::read(path)?.try_into().map_err(|_| io::Error::other("not a network of this size"))?;
    Ok(Box::leak(Box::new(Network(bytes))))
}

/// The plies at which positions are taken from a solution.
fn points((_, line): &SourceWork) -> impl Iterator<Item = usize> {
    (0..line.len().saturating_sub(10).max(1)).step_by(2 * line.len().div_ceil(2 * POINTS).max(2))
}

/// Which questions are put about a work.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Test {
    Verdicts,
    /// After the first other check than the composer's.
    WrongChecks,
    /// Is there one that is shorter than the solution?
    ShorterMates,
}

fn question(test: Test, (start, line): &SourceWork, plies: usize) -> Option<Spot> {
    let position = start.after_line(&line[..plies]);
    Some(match test {
        Test::Verdicts => Spot { position, bound: Bound::NONE },
        Test::WrongChecks => {
            let right = line.get(plies)?;
            let check = position.all_checks().into_iter().find(|check| check.to() != right.to())?;
            Spot { position: position.after(check), bound: Bound::NONE }
        }
        Test::ShorterMates => {
            let shorter = (line.len() - plies).checked_sub(2)?.min(LONGEST_BOUND);
            Spot { position, bound: Bound::lenient(shorter as Plies) }
        }
    })
}

/// The geometric mean of the nodes that the `questions` take.
fn mean_nodes(engine: &mut SearchEngine, test: Test, questions: &[Spot]) -> f64 {
    let logarithm = |Spot { position, bound }: &Spot| {
        engine.session(|mut session| {
            let answer = match test {
                Test::Verdicts => {
                    session.decide(position, &mut Default::default(), &mut |state| state.nodes() < CAP)
                }
                _ => session.ask(None, position, bound.refuting(true), CAP, &mut |_| true),
            };
            let nodes = session.state().nodes() << u8::from(matches!(answer, SearchResult::Unfinished));
            (nodes as f64 + FLOOR).ln()
        })
    };
    (questions.iter().map(logarithm).sum::<f64>() / questions.len() as f64).exp()
}

/// Prints a row for each table, and one for the games.
pub fn judge(network: &'static Network, sources: &Sources) -> io::Result<()> {
    let engine = &mut SearchEngine::with_fit(64, 1, STYLES, network)?.0;
    for works in sources.tables.iter().chain([&sources.games]) {
        print!("{:4} works:", works.len());
        for test in [Test::Verdicts, Test::WrongChecks, Test::ShorterMates] {
            let of_work = |work| points(work).filter_map(move |plies| question(test, work, plies));
            let questions: Vec<_> = works.iter().flat_map(of_work).collect();
            if !questions.is_empty() {
                print!(
                    " {:4} {test:?} take {:6.0} nodes;",
                    questions.len(),
                    mean_nodes(engine, test, &questions)
                );
            }
        }
        println!();
    }
    Ok(())
}
