//! Reading the themes of a report.

use super::super::themes::NaiveThemes;
use super::grammar::plain;
use super::reader::ReportReader;
use crate::shogi::{Color, Move};
use crate::tsume::Theme;

/// The longest line whose themes are put to the exhaustive search.
const LONGEST_SEARCHED: usize = 7;

#[rustfmt::skip]
const NAMES: [(Theme, &str, &str); Theme::ALL.len()] = [
    (Theme::Sacrifice, "sacrifice", "捨駒"),
    (Theme::Capture, "capture", "駒取り"),
    (Theme::Narazu, "declining to promote (narazu)", "不成"),
    (Theme::AttackerNarazu, "the attacker declines to promote (attacker-narazu)", "攻方不成"),
    (Theme::DefenderNarazu, "the defender declines to promote (defender-narazu)", "玉方不成"),
    (Theme::Uchifuzume, "avoiding mate by a dropped pawn (uchifuzume)", "打歩詰回避"),
    (Theme::Aigoma, "block (aigoma)", "合駒"),
    (Theme::Chuai, "distant block (chuai)", "中合"),
    (Theme::Idoai, "block by a piece on the board (idoai)", "移動合"),
    (Theme::GenteiAi, "the only block that lasts (gentei-ai)", "限定合"),
    (Theme::DoubleCheck, "double check", "両王手"),
    (Theme::DiscoveredCheck, "discovered check", "開き王手"),
    (Theme::Jamagoma, "clearing away a piece that is in the way (jamagoma)", "邪魔駒消去"),
    (Theme::GenteiUchi, "drop at the only distance (gentei-uchi)", "限定打"),
    (Theme::Switchback, "switchback", "スイッチバック"),
    (Theme::Seiryo, "mate with two pieces (seiryo)", "清涼詰"),
    (Theme::Miyako, "mate in the centre (miyako)", "都詰"),
    (Theme::Smoke, "smoke mate (smoke)", "煙詰"),
    (Theme::BareKing, "bare king", "裸玉"),
    (Theme::Undefended, "undefended king (undefended)", "無防備"),
    (Theme::TwoKings, "two kings", "双玉"),
];

impl ReportReader<'_> {
    pub(super) fn theme(&mut self, text: &mut &str) {
        if self.has(text, "themes-need-line") {
            return;
        }
        if let Some(holes) = self.eat(text, "theme-open") {
            assert!(!self.named_theme(holes.text('x')).is_of_diagram());
            return;
        }
        let mut naive = self.naive_themes();
        let Some(holes) = self.eat(text, "theme-at") else {
            return assert!(naive.diagram_has(self.named_theme(std::mem::take(text))));
        };
        let theme = self.named_theme(holes.text('x'));
        let plies = holes.text('y').split(|c: char| !c.is_ascii_digit()).filter_map(|ply| ply.parse().ok());
        for ply in plies.filter(|_| !theme.needs_search() || self.main.moves.len() <= LONGEST_SEARCHED) {
            assert_ne!(naive.is_at(theme, ply), Some(false), "{theme:?} at ply {ply}");
        }
    }

    fn named_theme(&self, name: &str) -> Theme {
        let is_it = |(_, english, japanese): &&(_, &str, &str)| {
            name == plain(if self.grammar.is_japanese { japanese } else { english })
        };
        NAMES.iter().find(is_it).unwrap_or_else(|| panic!("{name} is no theme")).0
    }

    fn naive_themes(&self) -> NaiveThemes {
        let (start, moves) = (&self.main.positions[0], &self.main.moves);
        match self.attacker {
            Color::Black => NaiveThemes::new(start, moves),
            Color::White => {
                NaiveThemes::new(&start.rotated(), &Vec::from_iter(moves.iter().copied().map(Move::rotated)))
            }
        }
    }
}
