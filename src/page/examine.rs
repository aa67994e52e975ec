//! All that the page shows about a work before any search.

use serde::Serialize;

use super::languages::{Both, both};
use super::{board, themes};
use crate::format::{Step, Tree, UncheckedRecord};
use crate::report::view::ShownBoard;
use crate::report::{Words, say};
use crate::shogi::Color;
use crate::{Move, Position};

/// The header that holds a solution which is still being typed, or which cannot be read.
pub const TYPED_SOLUTION: &str = "入力中の作意";

/// What follows from a work by the rules alone.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Examined {
    /// The diagram.
    board: ShownBoard,
    white_moves: bool,
    white_attacks: bool,
    /// The diagram, if it is a problem.
    sfen: Option<String>,
    /// The position that the moves are played from, if it is one. In a game, that is not the diagram.
    start: Option<String>,
    /// What a search depends on. A result belongs to a work only while this is the same.
    subject: String,
    /// Why the diagram is no problem, or the solution stops early, or a hand is odd.
    fault: Option<Both<String>>,
    /// The cells to blame.
    marked: Vec<usize>,
    title: String,
    composer: String,
    /// What to call it: its title or its number, and its composer.
    name: String,
    typed_solution: String,
    /// Those that are proved with no search, each with its plies.
    themes: Both<Vec<String>>,
    /// The indices of the headers that are none of the above.
    other_headers: Vec<usize>,
    /// One for each of the work's nodes.
    nodes: Vec<ExaminedNode>,
    /// The nodes of the main line's moves.
    main: Vec<usize>,
    /// How many of those can be played. In a problem, the attacker must also give check.
    replayed: usize,
}

/// A move or an ending of a work.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct ExaminedNode {
    ply: usize,
    /// The move, if it is legal.
    #[serde(rename = "move")]
    mv: Option<Move>,
    /// For people. The start has none.
    text: Option<Both<String>>,
    children: Vec<usize>,
}

/// The index of the first move of a solution that is illegal, unreadable, or no check where one is due.
pub fn first_failure(work: &UncheckedRecord) -> Option<usize> {
    let moves = work.moves();
    let problem = board::problem(work).ok().filter(|_| work.game_ply().is_none());
    let breach = problem.and_then(|problem| problem.position().first_breach(problem.attacker(), &moves));
    breach.map(|(index, _)| index).or((moves.len() < work.main_nodes().len()).then_some(moves.len()))
}

fn broken_solution(work: &UncheckedRecord, index: usize) -> Option<Both<String>> {
    let record = work.record().ok()?;
    let cause = |words: Words| match (record.moves.get(index), &record.broken_move) {
        (Some(&mv), _) => {
            let played = words.moves(&record.position, &record.moves[..index], &[mv]).concat();
            say!(words, "mistake-no-check", played = played)
        }
        (None, error) => error.iter().map(|error| words.parse_error(&error.reason)).collect(),
    };
    let id = if work.game_ply().is_some() { "board-broken-game" } else { "board-broken" };
    Some(both(|words| say!(words, id, ply = index + 1, cause = cause(words))))
}

fn nodes(work: &UncheckedRecord) -> Vec<ExaminedNode> {
    let tree = work.tree();
    let start = work.start();
    let mut nodes: Vec<_> = (0..tree.node_count()).map(|_| ExaminedNode::default()).collect();
    // Each node comes with the position before its move, since that decides whether the next is written 同.
    let mut waiting: Vec<(usize, Option<Position>)> = vec![(Tree::ROOT, start.validate().ok())];
    while let Some((node, before)) = waiting.pop() {
        let last = Vec::from_iter(tree[node].step.as_move());
        let ply = nodes[node].ply + 1;
        let mover = if ply % 2 == 1 { start.turn } else { !start.turn };
        nodes[node].children.clone_from(&tree[node].children);
        for &child in &tree[node].children {
            let step = &tree[child].step;
            let text = both(|words| match (step, &before) {
                (&Step::Move(mv), Some(before)) => words.moves(before, &last, &[mv]).concat(),
                (Step::Text(text), _) => words.notation.write_unplayed(mover, text),
                _ => String::new(),
            });
            nodes[child] = ExaminedNode { ply, mv: step.as_move(), text: Some(text), children: Vec::new() };
            waiting.push((child, before.as_ref().map(|before| before.after_line(&last))));
        }
    }
    nodes
}

fn subject(work: &UncheckedRecord, attacker: Color) -> String {
    let mut subject = format!("{} {attacker}", work.diagram());
    for node in work.main_nodes().into_iter().filter(|_| work.game_ply().is_none()) {
        subject += &match &work.tree()[node].step {
            Step::Move(mv) => format!(" {mv}"),
            Step::Text(text) => format!(" {text}"),
            Step::Start => String::new(),
        };
    }
    subject
}

pub fn examine(work: &UncheckedRecord) -> Examined {
    let diagram = work.diagram();
    let problem = board::problem(work);
    let attacker = problem.as_ref().map_or(!board::defender(&diagram), |problem| problem.attacker());
    let failure = first_failure(work);
    let fault = match &problem {
        Err(error) => Some(both(|words| board::fault(words, attacker, error))),
        Ok(_) if work.holds_rest() == Some(attacker) => {
            Some(both(|words| say!(words, "board-attacker-rest")))
        }
        Ok(_) => failure.and_then(|index| broken_solution(work, index)),
    };
    let first =
        |wanted: &str| work.headers.iter().position(|(name, value)| name == wanted && !value.is_empty());
    let value = |wanted| first(wanted).map(|at| work.headers[at].1.as_str());
    let shown = [work.title_header(), "作者", TYPED_SOLUTION].map(first);
    // Some programs write every header, even an empty one. These have fields of their own.
    let is_vacant = |(name, value): &(String, String)| {
        value.is_empty() && ["作品名", "作者", "手数", TYPED_SOLUTION].contains(&name.as_str())
    };
    let is_other = |&at: &usize| !shown.contains(&Some(at)) && !is_vacant(&work.headers[at]);
    let credits = [work.title().or(value("作品番号")), work.composer()];
    let main = work.main_nodes();
    Examined {
        board: ShownBoard::new(&diagram, work.holds_rest()),
        white_moves: diagram.turn == Color::White,
        white_attacks: attacker == Color::White,
        sfen: problem.as_ref().ok().map(|problem| problem.position().to_string()),
        start: work.start().validate().ok().map(|start| start.to_string()),
        subject: subject(work, attacker),
        fault,
        marked: problem.as_ref().err().map(|error| board::blamed(&diagram, error)).unwrap_or_default(),
        title: work.title().unwrap_or_default().to_owned(),
        composer: work.composer().unwrap_or_default().to_owned(),
        name: credits.into_iter().flatten().collect::<Vec<_>>().join(" | "),
        typed_solution: value(TYPED_SOLUTION).unwrap_or_default().to_owned(),
        themes: themes::shown(work),
        other_headers: (0..work.headers.len()).filter(is_other).collect(),
        nodes: nodes(work),
        replayed: failure.unwrap_or(main.len()),
        main,
    }
}
