//! Finding the works that are the same (同一作), have the same solution, or are the ending of another.
//!
//! Works are compared in a form that leaves out the defender's hand, which side attacks, a mirror and a
//! shift. That form is the whole position and no hash of it, so a match is certain.
//!
//! ```
//! use kanju::Problem;
//! use kanju::same::{Catalogue, Likeness};
//!
//! let mut catalogue = Catalogue::default();
//! for sfen in ["8k/9/8P/9/9/9/9/9/9 b G 1", "9/9/9/9/9/9/8p/9/8K w g 1"] {
//!     catalogue.add(&Problem::new(sfen.parse()?)?, &[]);
//! }
//! assert_eq!(catalogue.groups()[0].likeness, Likeness::Position);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::HashMap;
use std::hash::Hash;

use strum::IntoStaticStr;

use crate::shogi::{Breach, Color, Hand, Move, Position, Square};
use crate::tsume::Problem;
use crate::tsume::form::{self, DiagramForm, Element};

/// What the works of a group have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Likeness {
    /// The diagram.
    Position,
    /// The solution, as a magazine prints it: each move's piece, square and promotion.
    Solution,
    /// The diagram of the first comes up in the solutions of the longer ones.
    Ending,
}

/// How a work differs from the first of its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, serde::Deserialize, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Difference {
    /// The other colour attacks.
    Side,
    /// Left and right are swapped.
    Mirror,
    /// The king stands elsewhere, and all else with it.
    Shift,
    /// The defender holds other pieces.
    DefenderHand,
}

/// A work in a group.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Member {
    /// How many works were added before it.
    pub index: usize,
    /// How many plies of its solution lead to what is compared.
    pub ply: usize,
    /// How it differs from the first member.
    pub differences: Vec<Difference>,
}

/// Two or more works that are alike.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// What they have in common.
    pub likeness: Likeness,
    /// In the order that they were added, but with an ending before the works that have it.
    pub members: Vec<Member>,
}

/// How a recorded solution ends, as far as that shows without a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LineEnd {
    /// The defender has no legal reply.
    Mate,
    /// The defender, who is to move in this problem, can only block. That is mate if every block is futile.
    Blocks(Box<Problem>),
    /// A move of the attacker gives no check.
    NoCheck {
        /// Which, from 1.
        ply: usize,
    },
    /// It stops before mate, or has an illegal move.
    NoMate,
}

impl LineEnd {
    /// How `line` ends, when it is played from `problem`.
    pub fn of(problem: &Problem, line: &[Move]) -> Self {
        match problem.position().first_breach(problem.attacker(), line) {
            Some((index, Breach::NoCheck)) => return Self::NoCheck { ply: index + 1 },
            Some((_, Breach::Illegal)) => return Self::NoMate,
            None => {}
        }
        let end = problem.position().after_line(line);
        let replies = end.legal_moves();
        if end.turn() == problem.attacker() || !replies.iter().all(|&reply| end.is_block(reply)) {
            Self::NoMate
        } else if replies.is_empty() {
            Self::Mate
        } else {
            Problem::new(end).map_or(Self::NoMate, |end| Self::Blocks(end.checked_side_defends().into()))
        }
    }
}

/// The works to compare.
#[derive(Default)]
pub struct Catalogue(Vec<CataloguedWork>);

/// A work, turned so that Black attacks.
struct CataloguedWork {
    root: Position,
    line: Vec<Move>,
    attacker: Color,
}

/// A position or a solution in one work, with the details that are left out when it is compared.
#[derive(Clone, Copy)]
struct Occurrence {
    index: usize,
    ply: usize,
    king: Square,
    /// Whether its form is the mirror image; `None` if the two are equal.
    is_mirrored: Option<bool>,
    defender_hand: Hand,
}

fn place(index: usize, ply: usize, position: &Position, is_mirrored: Option<bool>) -> Occurrence {
    Occurrence {
        index,
        ply,
        king: position.defending_king(),
        is_mirrored,
        defender_hand: position.hand(Color::White),
    }
}

fn diagram(index: usize, ply: usize, position: &Position) -> (DiagramForm, Occurrence) {
    let (form, is_mirrored) = form::of_diagram(position);
    (form, place(index, ply, position, is_mirrored))
}

fn solution(index: usize, entry: &CataloguedWork) -> (Vec<Element>, Occurrence) {
    let (form, is_mirrored) = form::of_moves(&entry.root, &entry.line);
    (form, place(index, 0, &entry.root, is_mirrored))
}

fn by_form<Form: Hash + Eq>(
    places: impl Iterator<Item = (Form, Occurrence)>,
) -> HashMap<Form, Vec<Occurrence>> {
    let mut map = HashMap::<_, Vec<_>>::new();
    places.for_each(|(form, place)| map.entry(form).or_insert_with(|| Vec::with_capacity(1)).push(place));
    map
}

impl Catalogue {
    /// Adds a work with its solution, which may be empty. A line that is plainly no mate is left out, since
    /// unrelated works may begin alike. One that ends in [`LineEnd::Blocks`] is taken on trust.
    pub fn add(&mut self, problem: &Problem, solution: &[Move]) {
        let attacker = problem.attacker();
        let is_whole = matches!(LineEnd::of(problem, solution), LineEnd::Mate | LineEnd::Blocks(_));
        let solution = if is_whole { solution } else { &[] };
        let turned = |&mv: &Move| if attacker == Color::White { mv.rotated() } else { mv };
        self.0.push(CataloguedWork {
            root: problem.root(),
            line: solution.iter().map(turned).collect(),
            attacker,
        });
    }

    /// The groups, by their likeness and then by their first work. Works that all have the same diagram are
    /// not listed a second time for their solution.
    pub fn groups(&self) -> Vec<Group> {
        let entries = || self.0.iter().enumerate();
        let mut diagrams = by_form(entries().map(|(index, entry)| diagram(index, 0, &entry.root)));
        let mut first_twin = vec![0; self.0.len()];
        for places in diagrams.values() {
            places.iter().for_each(|place| first_twin[place.index] = places[0].index);
        }
        let mut groups = self.sorted(Likeness::Position, diagrams.values().filter(|places| places.len() > 1));

        let solved = entries().filter(|(_, entry)| !entry.line.is_empty());
        let solutions = by_form(solved.map(|(index, entry)| solution(index, entry)));
        let differ = |places: &&Vec<Occurrence>| {
            places.iter().any(|it| first_twin[it.index] != first_twin[places[0].index])
        };
        groups.extend(self.sorted(Likeness::Solution, solutions.values().filter(differ)));

        for (index, entry) in entries() {
            let mut position = entry.root.clone();
            for (ply, &mv) in (1..entry.line.len()).zip(&entry.line) {
                position = position.after(mv);
                let (form, place) = diagram(index, ply, &position);
                // A work that goes round a cycle is no ending of itself, and is listed once.
                let is_new = |places: &&mut Vec<Occurrence>| {
                    first_twin[index] != places[0].index && places[places.len() - 1].index != index
                };
                diagrams.get_mut(&form).filter(is_new).into_iter().for_each(|places| places.push(place));
            }
        }
        let is_ending = |places: &&Vec<Occurrence>| places[places.len() - 1].ply > 0;
        groups.extend(self.sorted(Likeness::Ending, diagrams.values().filter(is_ending)));
        groups
    }

    fn sorted<'p>(
        &self,
        likeness: Likeness,
        groups: impl Iterator<Item = &'p Vec<Occurrence>>,
    ) -> Vec<Group> {
        let group = |places: &Vec<Occurrence>| {
            let members = places.iter().map(|place| self.member(likeness, place, &places[0]));
            Group { likeness, members: members.collect() }
        };
        let mut groups: Vec<_> = groups.map(group).collect();
        groups.sort_by_key(|group| group.members[0].index);
        groups
    }

    fn member(&self, likeness: Likeness, place: &Occurrence, first: &Occurrence) -> Member {
        let is_mirrored = match place.is_mirrored {
            Some(_) => place.is_mirrored != first.is_mirrored,
            None => place.king != first.king && place.king == first.king.mirrored(),
        };
        let differences = [
            (Difference::Side, self.0[place.index].attacker != self.0[first.index].attacker),
            (Difference::Mirror, is_mirrored),
            (Difference::Shift, place.king != if is_mirrored { first.king.mirrored() } else { first.king }),
            (
                Difference::DefenderHand,
                likeness != Likeness::Solution && place.defender_hand != first.defender_hand,
            ),
        ];
        let differences =
            differences.into_iter().filter_map(|(difference, holds)| holds.then_some(difference));
        Member { index: place.index, ply: place.ply, differences: differences.collect() }
    }
}
