//! The USI options.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use kanju::DefenderHand;
use kanju::solve::{Convention, Length};
use strum::VariantNames;

use kanju::report::name;
use kanju::request::defaults::{self, MOST_HASH_MB, MOST_THREADS};
use kanju::request::{Checking, Seconds, Settings, Solving};

/// GUIs keep a spin option in a 32-bit integer.
const SPIN_MAX: u64 = i32::MAX as u64;

pub(super) struct UsiOptions {
    hash_mb: u64,
    threads: u64,
    nodes_limit: u64,
    pv_interval: u64,
    pub(super) multi_pv: u64,
    convention: Convention,
    length: Length,
    pub(super) max_length: u64,
    defender_hand: DefenderHand,
    checked_side_defends: bool,
    pub(super) check_soundness: bool,
    first_cook: bool,
}

impl Default for UsiOptions {
    fn default() -> Self {
        Self {
            hash_mb: defaults::HASH_MB as u64,
            threads: defaults::threads() as u64,
            nodes_limit: 0,
            pv_interval: 1000,
            multi_pv: 1,
            convention: Convention::default(),
            length: Length::default(),
            max_length: 0,
            defender_hand: DefenderHand::Given,
            checked_side_defends: false,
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

/// A value, and the names of those that it may take.
struct Combo<'a, T>(&'a mut T, &'static [&'static str]);

impl<T: Copy + FromStr + Into<&'static str>> Field for Combo<'_, T> {
    fn declaration(&self) -> String {
        format!("combo default {} var {}", name(*self.0), self.1.join(" var "))
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        let choice = self.1.iter().find(|name| name.eq_ignore_ascii_case(text));
        *self.0 = choice.and_then(|name| name.parse().ok()).ok_or_else(|| self.1.join(" or "))?;
        Ok(())
    }
}

struct CheckBox<'a>(&'a mut bool);

impl Field for CheckBox<'_> {
    fn declaration(&self) -> String {
        format!("check default {}", self.0)
    }

    fn set(&mut self, text: &str) -> Result<(), String> {
        *self.0 = text.to_ascii_lowercase().parse().map_err(|_| "true or false")?;
        Ok(())
    }
}

impl UsiOptions {
    fn fields(&mut self) -> [(&'static str, Box<dyn Field + '_>); 12] {
        [
            ("USI_Hash", Box::new(Spin(&mut self.hash_mb, 1..=MOST_HASH_MB))),
            ("Threads", Box::new(Spin(&mut self.threads, 1..=MOST_THREADS))),
            ("NodesLimit", Box::new(Spin(&mut self.nodes_limit, 0..=u64::MAX))),
            ("PvInterval", Box::new(Spin(&mut self.pv_interval, 0..=SPIN_MAX))),
            ("MultiPV", Box::new(Spin(&mut self.multi_pv, 1..=600))),
            ("Convention", Box::new(Combo(&mut self.convention, Convention::VARIANTS))),
            ("Length", Box::new(Combo(&mut self.length, Length::VARIANTS))),
            ("MaxLength", Box::new(Spin(&mut self.max_length, 0..=SPIN_MAX))),
            ("DefenderHand", Box::new(Combo(&mut self.defender_hand, &["given", "rest"]))),
            ("CheckedSideDefends", Box::new(CheckBox(&mut self.checked_side_defends))),
            ("CheckSoundness", Box::new(CheckBox(&mut self.check_soundness))),
            ("FirstCook", Box::new(CheckBox(&mut self.first_cook))),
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

    /// The same as the settings of a job. The limits of a `go` are added to the job itself.
    pub(super) fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.time = Some(Seconds(None));
        settings.nodes = Some(self.nodes_limit);
        settings.threads = NonZeroUsize::new(self.threads as usize);
        settings.hash = NonZeroUsize::new(self.hash_mb as usize);
        settings.convention = Some(self.convention);
        settings.length = Some(self.length);
        settings.defender_hand = Some(self.defender_hand);
        settings.checked_side_defends = Some(self.checked_side_defends);
        settings
    }

    pub(super) fn solving(&self) -> Solving {
        let mut solving = Solving::default();
        solving.max_length = Some(self.max_length as usize).filter(|&plies| plies > 0);
        solving
    }

    pub(super) fn checking(&self) -> Checking {
        let mut checking = Checking::default();
        checking.first_cook = self.first_cook;
        checking
    }

    /// The time between two `info` lines.
    pub(super) fn info_interval(&self) -> Duration {
        if self.pv_interval > 0 { Duration::from_millis(self.pv_interval) } else { Duration::MAX }
    }
}
