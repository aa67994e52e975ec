//! The USI options.

use std::ops::RangeInclusive;
use std::time::Duration;

use kanju::{Convention, DefenderHand, Framing, Length, Options};

use crate::defaults::{self, CONVENTIONS, LENGTHS, MOST_HASH_MB, MOST_THREADS};

/// GUIs keep a spin option in a 32-bit integer.
const SPIN_MAX: u64 = i32::MAX as u64;
const HANDS: [(&str, DefenderHand); 2] = [("given", DefenderHand::Given), ("rest", DefenderHand::Rest)];

pub(super) struct Settings {
    pub(super) hash_mb: u64,
    pub(super) threads: u64,
    nodes_limit: u64,
    pv_interval: u64,
    pub(super) multi_pv: u64,
    convention: Convention,
    length: Length,
    pub(super) framing: Framing,
    pub(super) check_soundness: bool,
    first_cook: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let mut framing = Framing::default();
        framing.defender_hand = DefenderHand::Given;
        Self {
            hash_mb: defaults::HASH_MB,
            threads: defaults::threads(),
            nodes_limit: 0,
            pv_interval: 1000,
            multi_pv: 1,
            convention: Convention::default(),
            length: Length::default(),
            framing,
            check_soundness: false,
            first_cook: false,
        }
    }
}

/// An option's value, as USI declares and sets it.
trait Field {
    fn declaration(&self) -> String;
    /// On failure, says what was expected.
    fn set(&mut self, text: &str) -> Result<(), String>;
}

struct Spin<'a>(&'a mut u64, RangeInclusive<u64>);

impl Field for Spin<'_> {
    fn declaration(&self) -> String {
        format!("spin default {} min {} max {}", self.0, self.1.start(), self.1.end().min(&SPIN_MAX))
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        let number: i128 = text.parse().map_err(|_| "a number")?;
        *self.0 = number.clamp((*self.1.start()).into(), (*self.1.end()).into()) as u64;
        Ok(())
    }
}

struct Combo<'a, T: 'static>(&'a mut T, &'static [(&'static str, T)]);

impl<T: Copy + PartialEq> Field for Combo<'_, T> {
    fn declaration(&self) -> String {
        let default = self.1.iter().find(|(_, value)| value == self.0).map_or("", |(name, _)| name);
        self.1.iter().fold(format!("combo default {default}"), |text, (name, _)| format!("{text} var {name}"))
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        let choice = self.1.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        *self.0 =
            choice.ok_or_else(|| self.1.iter().map(|&(name, _)| name).collect::<Vec<_>>().join(" or "))?.1;
        Ok(())
    }
}

struct Check<'a>(&'a mut bool);

impl Field for Check<'_> {
    fn declaration(&self) -> String {
        format!("check default {}", self.0)
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        Combo(self.0, &[("true", true), ("false", false)]).set(text)
    }
}

impl Settings {
    fn fields(&mut self) -> [(&'static str, Box<dyn Field + '_>); 11] {
        [
            ("USI_Hash", Box::new(Spin(&mut self.hash_mb, 1..=MOST_HASH_MB))),
            ("Threads", Box::new(Spin(&mut self.threads, 1..=MOST_THREADS))),
            ("NodesLimit", Box::new(Spin(&mut self.nodes_limit, 0..=u64::MAX))),
            ("PvInterval", Box::new(Spin(&mut self.pv_interval, 0..=SPIN_MAX))),
            ("MultiPV", Box::new(Spin(&mut self.multi_pv, 1..=600))),
            ("Convention", Box::new(Combo(&mut self.convention, &CONVENTIONS))),
            ("Length", Box::new(Combo(&mut self.length, &LENGTHS))),
            ("DefenderHand", Box::new(Combo(&mut self.framing.defender_hand, &HANDS))),
            ("CheckedSideDefends", Box::new(Check(&mut self.framing.checked_side_defends))),
            ("CheckSoundness", Box::new(Check(&mut self.check_soundness))),
            ("FirstCook", Box::new(Check(&mut self.first_cook))),
        ]
    }

    pub(super) fn declarations() -> Vec<String> {
        Self::default()
            .fields()
            .iter()
            .map(|(name, field)| format!("option name {name} type {}", field.declaration()))
            .collect()
    }

    /// Sets an option. On failure nothing changes, and the error says why.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let is = |known: &str| known.eq_ignore_ascii_case(name);
        // GUIs send this one whether it is declared or not.
        if is("USI_Ponder") {
            return Ok(());
        }
        let mut fields = self.fields().into_iter();
        let (name, mut field) = fields
            .find(|&(known, _)| is(known) || known == "MultiPV" && is("USI_MultiPV"))
            .ok_or_else(|| format!("unknown option {name}"))?;
        field.set(value).map_err(|expected| format!("option {name} takes {expected}, not '{value}'"))
    }

    pub(super) fn options(&self) -> Options {
        let mut options = Options::default();
        options.convention = self.convention;
        options.length = self.length;
        options.nodes = (self.nodes_limit > 0).then_some(self.nodes_limit);
        options.first_cook = self.first_cook;
        options.candidates = self.multi_pv > 1;
        options.progress_interval =
            if self.pv_interval > 0 { Duration::from_millis(self.pv_interval) } else { Duration::MAX };
        options
    }
}
