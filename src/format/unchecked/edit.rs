//! Changing an unchecked record's diagram, and what is said about it.

use super::record::UncheckedRecord;
use super::replay::Kinds;
use crate::format::record::{COMPOSER, TITLES};
use crate::format::tree::Tree;
use crate::shogi::{Color, Kind, Setup};

impl UncheckedRecord {
    /// Changes the pieces or the turn, and keeps every move. A game first becomes a problem.
    ///
    /// Each side keeps its hand. The one exception is "the rest", which leaves a side that is to move and has
    /// no king, since that side attacks.
    pub fn change_diagram(&mut self, change: impl FnOnce(&mut Setup)) {
        self.changing_start(|own| {
            change(&mut own.setup);
            let turn = own.setup.turn;
            if own.holds_rest == Some(turn) && own.setup.lone_king() == Some(!turn) {
                own.holds_rest = Some(!turn);
            }
        });
    }

    /// Puts in a whole new diagram, and keeps every move.
    pub fn set_diagram(&mut self, diagram: Setup) {
        self.changing_start(|own| {
            let holder = own.holds_rest.unwrap_or(!diagram.turn);
            let defends_first = holder == diagram.turn;
            own.setup = diagram;
            own.find_holder_of_rest(defends_first);
        });
    }

    /// Lets a side hold all the remaining pieces, or none. With `None`, both hands stay as they are.
    pub fn set_holder_of_rest(&mut self, holder: Option<Color>) {
        self.changing_start(|own| {
            match holder {
                Some(holder) if own.holds_rest.is_none() => own.setup.clear_hand(holder),
                Some(_) => {}
                None => own.setup = own.start(),
            }
            own.holds_rest = holder;
        });
    }

    /// Sets how many pieces of a kind one side holds.
    pub fn set_held(&mut self, color: Color, kind: Kind, count: u32) {
        self.change_diagram(|setup| setup.hands[color.index()][kind.unpromoted().index()] = count);
    }

    fn changing_start(&mut self, change: impl FnOnce(&mut Self)) {
        self.leave_game();
        let before = self.start();
        self.tree = self.spelled_tree();
        change(self);
        if self.start() == before {
            self.replay(Kinds::AsWritten);
        } else {
            self.tree.forget_remarks();
            self.replay(Kinds::OnTheBoard);
        }
    }

    /// Makes a game's chosen position the diagram of a problem, which has the game's headers and no moves.
    pub fn leave_game(&mut self) {
        if self.game_ply.is_some() {
            self.setup = self.diagram();
            self.holds_rest = None;
            self.game_ply = None;
            self.tree = Tree::default();
            self.other_readings.clear();
        }
    }

    /// Chooses the position of a game after `ply` moves.
    pub fn choose_ply(&mut self, ply: usize) {
        self.game_ply = self.game_ply.map(|_| ply.min(self.moves().len()));
    }

    /// Sets the stated length.
    pub fn set_stated(&mut self, plies: Option<usize>) {
        if plies != self.stated {
            // A summary such as まで3手詰 states a length too, and Kanju's verdict may rest on the old one.
            self.tree.summary = None;
            if plies.is_some_and(|plies| plies != self.main_nodes().len()) || self.stated.is_some() {
                self.tree.forget_remarks();
            }
            self.stated = plies;
        }
    }

    /// Sets the first header of this name. An empty value removes it.
    pub fn set_header(&mut self, name: &str, value: &str) {
        match self.headers.iter().position(|(known, _)| known == name) {
            Some(at) if value.is_empty() => drop(self.headers.remove(at)),
            Some(at) => value.clone_into(&mut self.headers[at].1),
            None if value.is_empty() => {}
            None => self.headers.push((name.to_owned(), value.to_owned())),
        }
    }

    /// The name of the header that is the title. A file may use any of several.
    pub fn title_header(&self) -> &'static str {
        let has = |title: &&str| self.headers.iter().any(|(name, value)| name == title && !value.is_empty());
        TITLES.into_iter().find(has).unwrap_or(TITLES[0])
    }

    /// Sets the title. When it is emptied, a second title does not take its place.
    pub fn set_title(&mut self, title: &str) {
        self.set_header(self.title_header(), title);
        if title.is_empty() {
            let others = self.headers.iter_mut().filter(|(name, _)| TITLES.contains(&name.as_str()));
            others.for_each(|(name, _)| "副題".clone_into(name));
        }
    }

    /// Sets the composer.
    pub fn set_composer(&mut self, composer: &str) {
        self.set_header(COMPOSER, composer);
    }

    /// Sets the author's comment on a node of the tree, if there is one of this number.
    pub fn set_comment(&mut self, node: usize, text: &str) {
        if node < self.tree.node_count() {
            self.tree.node_mut(node).comments = lines(text);
        }
    }

    /// Sets the bookmarks of a node, one for each line of `text`.
    pub fn set_bookmarks(&mut self, node: usize, text: &str) {
        if node < self.tree.node_count() {
            self.tree.node_mut(node).bookmarks = lines(text);
        }
    }

    /// Removes Kanju's remarks, as [`Tree::forget_remarks`] does.
    pub fn forget_remarks(&mut self) {
        self.tree.forget_remarks();
    }

    /// Puts the lines and comments of `report`, which begins at the diagram, in place of Kanju's earlier remarks.
    /// A game keeps those, since they are about its other positions.
    pub fn set_remarks(&mut self, report: &Tree) {
        if self.game_ply.is_none() {
            self.tree.forget_remarks();
        }
        let start = self.tree.main_line().nth(self.game_ply.unwrap_or(0)).unwrap_or(Tree::ROOT);
        self.tree.add_remarks_of(start, report);
        // A line that does not fit the diagram is then text, and not a move.
        self.tree = self.spelled_tree();
        self.replay(Kinds::AsWritten);
    }
}

/// A last line that is empty counts, since it has just been typed.
fn lines(text: &str) -> Vec<String> {
    text.split('\n').filter(|_| !text.is_empty()).map(str::to_owned).collect()
}
