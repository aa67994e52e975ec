//! From the signs on a line to its themes.

use super::sign::Sign;
use super::{blocks, jamagoma, plain, uchifuzume};
use crate::search::MAX_DEPTH;
use crate::shogi::{Color, Move, Position};
use crate::tsume::length::{Oracle, Truth};
use crate::tsume::line::MainLine;
use crate::tsume::problem::Problem;
use crate::tsume::prover::{Budgeted, Flow};
use crate::tsume::result::{Occurrence, Themes};
use crate::tsume::theme::{Theme, ThemeFilter};

/// The signs of some themes on one line, which ends in mate. Those that are refuted are dropped.
pub(crate) struct Spotter<'m> {
    main: &'m MainLine,
    signs: Vec<(Theme, Vec<Sign>)>,
}

impl<'m> Spotter<'m> {
    /// Reads the line for every theme, with no search.
    pub(crate) fn new(main: &'m MainLine) -> Self {
        Self::of(main, Theme::ALL.iter().copied())
    }

    /// Likewise for only these `themes`.
    pub(crate) fn of(main: &'m MainLine, themes: impl Iterator<Item = Theme>) -> Self {
        Self { main, signs: themes.map(|theme| (theme, signs(main, theme))).collect() }
    }

    /// What is known so far.
    pub(crate) fn themes(&self) -> Themes {
        let mut themes = Themes { proved: Vec::new(), open: Vec::new() };
        for &(theme, ref signs) in &self.signs {
            let plies = |is_proved: bool| {
                let mut plies: Vec<_> =
                    signs.iter().filter(|it| it.is_proved() == is_proved).filter_map(|it| it.ply).collect();
                plies.sort_unstable();
                plies.dedup();
                plies
            };
            let (proved, mut open) = (plies(true), plies(false));
            open.retain(|ply| !proved.contains(ply));
            themes
                .proved
                .extend(signs.iter().any(Sign::is_proved).then_some(Occurrence { theme, plies: proved }));
            themes.open.extend((!open.is_empty()).then_some(Occurrence { theme, plies: open }));
        }
        themes
    }

    /// Works in rounds on every ply that is open, for at most `effort`.
    pub(crate) fn settle(&mut self, oracle: &mut Oracle, effort: u64) {
        if self.themes().open.is_empty() {
            return;
        }
        oracle.in_rounds(effort, |oracle| {
            for (_, signs) in &mut self.signs {
                examine(oracle, self.main, signs, |proved, sign| proved.ply == sign.ply)?;
            }
            Ok(self.themes().open.is_empty())
        });
    }

    /// Whether the line passes `filter`; `None` if a limit comes first.
    pub(crate) fn decide(&mut self, oracle: &mut Oracle, filter: &ThemeFilter) -> Option<bool> {
        if self.themes().passes(filter).is_none() {
            oracle.in_rounds(u64::MAX, |oracle| Ok(!self.passes(oracle, filter)?.is_open()));
        }
        self.themes().passes(filter)
    }

    /// Works one round on whether the line passes `filter`, and asks no more than that takes.
    fn passes(&mut self, oracle: &mut Oracle, filter: &ThemeFilter) -> Flow<Truth> {
        for index in 0..self.signs.len() {
            let theme = self.signs[index].0;
            if filter.demands().any(|(named, _)| named == theme) && self.themes().passes(filter).is_none() {
                examine(oracle, self.main, &mut self.signs[index].1, |_, _| true)?;
            }
        }
        Ok(self.themes().passes(filter).map_or(Truth::Open, Truth::of))
    }
}

/// Works one round on each of `signs`, unless one that is proved `answers_for` it.
fn examine(
    oracle: &mut Oracle,
    main: &MainLine,
    signs: &mut Vec<Sign>,
    answers_for: impl Fn(&Sign, &Sign) -> bool,
) -> Flow<()> {
    // From the end backward, since the questions there are the smallest.
    for index in (0..signs.len()).rev() {
        let is_needed = !signs.iter().any(|other| other.is_proved() && answers_for(other, &signs[index]));
        if is_needed && signs[index].examine(oracle, main)?.is_no() {
            signs.remove(index);
        }
    }
    Ok(())
}

fn signs(main: &MainLine, theme: Theme) -> Vec<Sign> {
    let of_diagram = |test: fn(&Position) -> bool| {
        Vec::from_iter(test(&main.positions[0]).then_some(Sign { ply: None, premises: Vec::new() }))
    };
    match theme {
        Theme::Sacrifice => plain::sacrifices(main),
        Theme::Capture => plain::captures(main),
        Theme::Narazu => Color::BOTH.into_iter().flat_map(|side| plain::narazu(main, side)).collect(),
        Theme::AttackerNarazu => plain::narazu(main, Color::Black),
        Theme::DefenderNarazu => plain::narazu(main, Color::White),
        Theme::Uchifuzume => uchifuzume::signs(main),
        Theme::Aigoma => blocks::aigoma(main),
        Theme::Chuai => blocks::chuai(main),
        Theme::Idoai => blocks::idoai(main),
        Theme::GenteiAi => blocks::gentei_ai(main),
        Theme::DoubleCheck => plain::double_checks(main),
        Theme::DiscoveredCheck => plain::discovered_checks(main),
        Theme::Jamagoma => jamagoma::signs(main),
        Theme::GenteiUchi => blocks::gentei_uchi(main),
        Theme::Switchback => plain::switchbacks(main),
        Theme::Seiryo => plain::seiryo(main),
        Theme::Miyako => plain::miyako(main),
        Theme::Smoke => plain::smoke(main),
        Theme::BareKing => of_diagram(plain::is_bare_king),
        Theme::Undefended => of_diagram(plain::is_undefended),
        Theme::TwoKings => of_diagram(plain::has_two_kings),
    }
}

/// Whether `moves` look like a whole solution, and one that the search can follow.
pub(crate) fn is_whole(root: &Position, moves: &[Move]) -> bool {
    (1..MAX_DEPTH).contains(&moves.len()) && root.looks_mated_by(Color::Black, moves)
}

impl Themes {
    /// The themes of a work that its `line` shows with no search. Those that need one are open, at the plies where
    /// they may be. If `line` is not all checks and legal replies up to what looks like a mate, only the themes
    /// of the diagram are known.
    ///
    /// ```
    /// use kanju::themes::{Theme, Themes};
    /// use kanju::{Position, Problem};
    ///
    /// let (position, line) =
    ///     Position::parse_with_moves("3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1 moves 1f5b+ 4a5b S*4b")?;
    /// let themes = Themes::of_line(&Problem::new(position)?, &line);
    /// assert_eq!(themes.plies(Theme::Sacrifice), [1]);
    /// assert_eq!(themes.has(Theme::Capture), Some(false));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn of_line(problem: &Problem, line: &[Move]) -> Self {
        let root = problem.root();
        let turned = |&mv: &Move| if problem.attacker() == Color::Black { mv } else { mv.rotated() };
        let moves: Vec<_> = line.iter().map(turned).collect();
        if !is_whole(&root, &moves) {
            return Self::of_diagram(&root);
        }
        Spotter::new(&MainLine::new(&root, moves)).themes()
    }

    /// The themes of a work whose line is not known. Black attacks.
    pub(in crate::tsume) fn of_diagram(root: &Position) -> Self {
        let mut themes = Self::default();
        themes.open.retain(|it| !it.theme.is_of_diagram());
        let start = MainLine::new(root, Vec::new());
        Self { proved: Spotter::new(&start).themes().proved, ..themes }
    }
}

impl Theme {
    /// Whether the line `main`, which ends in mate, has it, as far as that is known with no search.
    pub(in crate::tsume) fn glance(self, main: &MainLine) -> Truth {
        let truth = |sign: &Sign| if sign.is_proved() { Truth::YES } else { Truth::Open };
        signs(main, self).iter().map(truth).fold(Truth::NO, Truth::or)
    }
}

impl ThemeFilter {
    /// Works one round on whether the line `main`, which ends in mate, passes.
    pub(in crate::tsume) fn ask(&self, oracle: &mut Oracle, main: &MainLine) -> Flow<Truth> {
        Spotter::of(main, self.demands().map(|(theme, _)| theme)).passes(oracle, self)
    }
}
