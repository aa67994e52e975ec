//! The settings that every command has.
//!
//! Each setting, here and in `task`, is declared once, as a flag and as a field of JSON. The help for a
//! flag is in the message catalogue, under its name.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::context::Context;
use super::defaults::{self, MOST_HASH_MB, MOST_THREADS};
use super::error::Error;
use super::values::Seconds;
#[cfg(feature = "cli")]
use super::values::choice;
use crate::solve::{Convention, Length};
use crate::{DefenderHand, Framing, Notation, Options};

/// The settings of every command. One that is left out has its usual value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Settings {
    /// Seconds for the problem; 60 by default, and 0 for no limit.
    #[cfg_attr(feature = "cli", arg(long, value_name = "SECONDS"))]
    pub time: Option<Seconds>,
    /// Nodes for the problem; 0 for no limit.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub nodes: Option<u64>,
    /// The threads that search; by default one for each core.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub threads: Option<NonZeroUsize>,
    /// Megabytes of table.
    #[cfg_attr(feature = "cli", arg(long, value_name = "MB", default_value = defaults::HASH_MB.to_string()))]
    pub hash: Option<NonZeroUsize>,
    /// Which line is the solution.
    #[cfg_attr(feature = "cli", arg(long, default_value = "modern", value_parser = choice::<Convention>()))]
    pub convention: Option<Convention>,
    /// How hard to work for its length.
    #[cfg_attr(feature = "cli", arg(long, default_value = "auto", value_parser = choice::<Length>()))]
    pub length: Option<Length>,
    /// What the defender holds.
    #[cfg_attr(feature = "cli", arg(long, default_value = "auto", value_parser = choice::<DefenderHand>()))]
    pub defender_hand: Option<DefenderHand>,
    /// With two kings, let a side to move that is in check be the defender.
    #[cfg_attr(feature = "cli", arg(long, action = clap::ArgAction::SetTrue))]
    pub checked_side_defends: Option<bool>,
    /// Take the position after this many recorded moves.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub ply: Option<usize>,
    /// Have the independent checker walk the whole proof or disproof.
    #[cfg_attr(feature = "cli", arg(long, action = clap::ArgAction::SetTrue))]
    pub verify: Option<bool>,
    /// How moves are written for people.
    #[cfg_attr(feature = "cli", arg(long, value_parser = choice::<Notation>()))]
    pub notation: Option<Notation>,
}

/// What a solver is asked to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Megabytes of table.
    pub hash_mb: usize,
    /// Threads.
    pub threads: usize,
}

#[cfg(feature = "cli")]
impl Size {
    /// As much of it as the system can give now. Ask for the whole before you share it out among
    /// several runners: each would count on the same free memory.
    #[must_use]
    pub fn affordable(self) -> Self {
        Self {
            hash_mb: crate::platform::affordable_mb(self.hash_mb, self.threads).max(1),
            threads: crate::platform::affordable_threads(self.threads),
        }
    }

    /// A thread for one more runner, beside so many that are `running`. Its stack is deep enough for any search.
    ///
    /// # Errors
    /// If there is no room for it.
    pub fn next_thread(running: usize) -> std::io::Result<std::thread::Builder> {
        match crate::platform::has_room_for_thread(running) {
            true => Ok(crate::platform::search_thread(format!("searcher {}", running + 1))),
            false => Err(std::io::ErrorKind::OutOfMemory.into()),
        }
    }
}

impl Settings {
    /// These settings, with `usual` for those that are left out. They cannot ask for more threads or memory.
    #[must_use]
    pub fn over(self, usual: Self) -> Self {
        let most = usual.size();
        let capped = |own: Option<NonZeroUsize>, most: usize| {
            NonZeroUsize::new(own.map_or(most, |own| most.min(own.get())))
        };
        Self {
            time: self.time.or(usual.time),
            nodes: self.nodes.or(usual.nodes),
            threads: capped(self.threads, most.threads),
            hash: capped(self.hash, most.hash_mb),
            convention: self.convention.or(usual.convention),
            length: self.length.or(usual.length),
            defender_hand: self.defender_hand.or(usual.defender_hand),
            checked_side_defends: self.checked_side_defends.or(usual.checked_side_defends),
            ply: self.ply.or(usual.ply),
            verify: self.verify.or(usual.verify),
            notation: self.notation.or(usual.notation),
        }
    }

    /// Checks that the table and the threads are within the limits.
    ///
    /// # Errors
    /// With the setting that is not.
    pub fn validate(&self) -> Result<(), Error> {
        for (field, value, most) in
            [("threads", self.threads, MOST_THREADS), ("hash", self.hash, MOST_HASH_MB)]
        {
            if value.is_some_and(|value| value.get() as u64 > most) {
                return Err(Error::TooLarge { field, most });
            }
        }
        Ok(())
    }

    /// The table and the threads.
    pub fn size(&self) -> Size {
        Size {
            hash_mb: self.hash.map_or(defaults::HASH_MB, NonZeroUsize::get),
            threads: self.threads.map_or_else(defaults::threads, NonZeroUsize::get),
        }
    }

    /// What the defender holds.
    pub fn hand(&self) -> DefenderHand {
        self.defender_hand.unwrap_or_default()
    }

    /// How a record becomes a problem. With `takes_moves`, those after a position may be its solution.
    pub fn framing(&self, takes_moves: bool) -> Framing {
        Framing {
            defender_hand: self.hand(),
            checked_side_defends: self.checked_side_defends.unwrap_or(false),
            ply: self.ply,
            mating_moves_solve: takes_moves,
        }
    }

    /// The same settings as a [`Solver`](crate::Solver) takes them.
    pub fn options(&self, context: &Context) -> Options {
        Options {
            convention: self.convention.unwrap_or_default(),
            length: self.length.unwrap_or_default(),
            time: self.time.map_or(Some(Duration::from_secs(defaults::SECONDS)), |seconds| seconds.0),
            nodes: self.nodes.filter(|&nodes| nodes > 0),
            verify: self.verify.unwrap_or(false),
            cancel: context.cancel.clone(),
            remember: context.remember,
            progress_interval: context.progress_interval,
        }
    }
}
