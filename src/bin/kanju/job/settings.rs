//! The settings of a job, and how they become the library's options.
//!
//! Each is declared once, as a flag and as a field of a JSON request. The help is in the message
//! catalogue, under their names.

use std::num::{NonZeroU8, NonZeroU16, NonZeroUsize};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use clap::{ArgAction, Args};
use kanju::check::{CheckOptions, Cooks};
use kanju::compose::Share;
use kanju::scan::{ScanOptions, ScannedPosition};
use kanju::solve::{Cancel, Convention, Length, SolveOptions, Variations};
use kanju::{DefenderHand, Framing, Notation, Options};
use serde::{Deserialize, Deserializer, de};
use strum::VariantNames;

use super::defaults::{self, MOST_HASH_MB, MOST_THREADS};
use super::slot::Size;

/// What a front end wants of a job, whatever its user asks.
#[derive(Clone)]
pub struct Context {
    pub cancel: Cancel,
    /// Whether the solver may go on from its last job.
    pub remember: bool,
    pub progress_interval: Duration,
    /// Whether the result goes where variations can be stepped through.
    pub shows_branches: bool,
    pub ranks_first_moves: bool,
    /// The part of the changed works that this job is to judge.
    pub share: Option<Share>,
}

impl Default for Context {
    fn default() -> Self {
        Self {
            cancel: Cancel::default(),
            remember: false,
            progress_interval: Duration::from_millis(250),
            shows_branches: false,
            ranks_first_moves: false,
            share: None,
        }
    }
}

// The settings of every command. One that is `None` has its usual value.
#[derive(Args, Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Settings {
    #[arg(long, value_name = "SECONDS")]
    pub time: Option<Seconds>,
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
    #[arg(long, value_name = "N", value_parser = up_to(MOST_THREADS))]
    pub threads: Option<NonZeroUsize>,
    #[arg(long, value_name = "MB", default_value = defaults::HASH_MB.to_string(), value_parser = up_to(MOST_HASH_MB))]
    pub hash: Option<NonZeroUsize>,
    #[arg(long, default_value = "modern", value_parser = choice::<Convention>())]
    #[serde(deserialize_with = "named")]
    pub convention: Option<Convention>,
    #[arg(long, default_value = "auto", value_parser = choice::<Length>())]
    #[serde(deserialize_with = "named")]
    pub length: Option<Length>,
    #[arg(long, default_value = "auto", value_parser = choice::<DefenderHand>())]
    #[serde(deserialize_with = "named", alias = "defender_hand")]
    pub defender_hand: Option<DefenderHand>,
    #[arg(long, action = ArgAction::SetTrue)]
    #[serde(alias = "checked_side_defends")]
    pub checked_side_defends: Option<bool>,
    #[arg(long, value_name = "N")]
    pub ply: Option<usize>,
    #[arg(long, action = ArgAction::SetTrue)]
    pub verify: Option<bool>,
    #[arg(long, value_parser = choice::<Notation>())]
    #[serde(deserialize_with = "named")]
    pub notation: Option<Notation>,
}

// The settings of the commands that can list variations.
#[derive(Args, Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Branches {
    #[arg(long, value_name = "N")]
    pub depth: Option<NonZeroU8>,
}

#[derive(Args, Clone, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Soundness {
    #[arg(long, value_name = "N")]
    pub stated: Option<NonZeroU16>,
    #[arg(long, default_value = "any", value_parser = choice::<Cooks>())]
    #[serde(deserialize_with = "named")]
    pub cooks: Option<Cooks>,
    #[arg(long)]
    #[serde(alias = "first_cook")]
    pub first_cook: bool,
    #[arg(long)]
    pub full: bool,
    #[arg(long)]
    pub manuscript: bool,
    #[arg(long, value_name = "PLY:MOVE", conflicts_with_all = ["full", "manuscript"])]
    pub only: Vec<String>,
}

// Which mates of a game are wanted as puzzles.
#[derive(Args, Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Puzzles {
    #[arg(long, value_name = "N")]
    #[serde(alias = "min_length")]
    min_length: Option<usize>,
    #[arg(long, value_name = "N")]
    #[serde(alias = "max_length")]
    max_length: Option<usize>,
    #[arg(long)]
    pub unique: bool,
    #[arg(long, conflicts_with = "unique")]
    pub compose: bool,
}

// The settings of the commands that make works from a given one.
#[derive(Args, Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Making {
    #[arg(long)]
    pub undecided: bool,
}

#[derive(Args, Clone, Default, Deserialize)]
#[serde(default)]
pub struct Repairing {
    #[arg(long, value_name = "SQUARES", value_delimiter = ',')]
    pub keep: Vec<String>,
}

#[derive(Args, Clone, Copy, Default, Deserialize)]
#[serde(default)]
pub struct Extending {
    #[arg(long, value_name = "N", default_value = "2")]
    pub plies: Option<EvenPlies>,
}

/// A length by which a work can grow.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "usize")]
pub struct EvenPlies(pub usize);

impl TryFrom<usize> for EvenPlies {
    type Error = &'static str;

    fn try_from(plies: usize) -> Result<Self, Self::Error> {
        let fits = plies.is_multiple_of(2) && (2..=100).contains(&plies);
        fits.then_some(Self(plies)).ok_or("expected an even number from 2 to 100")
    }
}

impl FromStr for EvenPlies {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(0_usize).try_into()
    }
}

/// A limit, where 0 is none. However small another is, it stays a limit.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "f64")]
pub struct Seconds(pub Option<Duration>);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let time = Duration::try_from_secs_f64(seconds).map_err(|_| "expected a number of seconds")?;
        Ok(Self((seconds > 0.0).then_some(time)))
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

pub fn up_to(most: u64) -> impl TypedValueParser<Value = NonZeroUsize> {
    RangedU64ValueParser::<usize>::new().range(1..=most).try_map(NonZeroUsize::try_from)
}

pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

pub(super) fn named<'de, D: Deserializer<'de>, T: VariantNames + FromStr>(
    input: D,
) -> Result<Option<T>, D::Error> {
    let parse = |name: String| name.parse().map_err(|_| de::Error::unknown_variant(&name, T::VARIANTS));
    Option::deserialize(input)?.map(parse).transpose()
}

impl Settings {
    /// These settings, with `usual` for those that are left out. They cannot ask for more threads or memory.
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

    pub fn size(&self) -> Size {
        Size {
            hash_mb: self.hash.map_or(defaults::HASH_MB, NonZeroUsize::get),
            threads: self.threads.map_or_else(defaults::threads, NonZeroUsize::get),
        }
    }

    pub fn hand(&self) -> DefenderHand {
        self.defender_hand.unwrap_or_default()
    }

    /// `needs_solution` is whether the command judges by one.
    pub fn framing(&self, needs_solution: bool) -> Framing {
        let mut framing = Framing::default();
        framing.defender_hand = self.hand();
        framing.checked_side_defends = self.checked_side_defends.unwrap_or(false);
        framing.ply = self.ply;
        framing.mating_moves_solve = needs_solution;
        framing
    }

    pub fn options(&self, context: &Context) -> Options {
        let mut options = Options::default();
        options.convention = self.convention.unwrap_or_default();
        options.length = self.length.unwrap_or_default();
        options.time = self.time.map_or(Some(Duration::from_secs(defaults::SECONDS)), |seconds| seconds.0);
        options.nodes = self.nodes.filter(|&nodes| nodes > 0);
        options.verify = self.verify.unwrap_or(false);
        options.cancel = context.cancel.clone();
        options.remember = context.remember;
        options.progress_interval = context.progress_interval;
        options
    }

    pub(super) fn solve_options(&self, branches: Branches, context: &Context) -> SolveOptions {
        let mut options = SolveOptions::from(&self.options(context));
        options.variations = branches.variations(context);
        options.first_moves = context.ranks_first_moves;
        options
    }

    pub(super) fn check_options(
        &self,
        branches: Branches,
        soundness: &Soundness,
        context: &Context,
    ) -> CheckOptions {
        let mut options = CheckOptions::from(&self.options(context));
        options.variations = match branches.depth {
            None if soundness.full || soundness.manuscript => Variations::Levels(defaults::DEPTH),
            _ => branches.variations(context),
        };
        options.first_moves = context.ranks_first_moves;
        options.cooks = soundness.cooks.unwrap_or_default();
        options.first_cook = soundness.first_cook;
        options.full = soundness.full || soundness.manuscript;
        options
    }

    pub(super) fn scan_options(&self, branches: Branches, context: &Context) -> ScanOptions {
        let mut options = ScanOptions::from(&self.options(context));
        if self.time.is_none() && self.nodes.is_none() {
            options.common.nodes = Some(defaults::SCAN_NODES);
        }
        options.checked_side_defends = self.checked_side_defends.unwrap_or(false);
        // A game has many mates, so their variations are found only when they are asked for.
        options.variations = branches.variations(&Context::default());
        options
    }
}

impl Branches {
    fn variations(self, context: &Context) -> Variations {
        match self.depth {
            Some(depth) => Variations::Levels(depth.get().into()),
            None if context.shows_branches => Variations::Usual,
            None => Variations::Off,
        }
    }
}

impl Puzzles {
    pub fn are_wanted(self) -> bool {
        self.unique || self.compose || self.min_length.or(self.max_length).is_some()
    }

    pub fn lengths(self) -> RangeInclusive<usize> {
        self.min_length.unwrap_or(1)..=self.max_length.unwrap_or(usize::MAX)
    }

    /// Whether a position is proved to be what is wanted.
    pub fn include(self, scanned: &ScannedPosition) -> bool {
        let line = &scanned.solution.line;
        let at_least = scanned.solution.decision.bounds().map_or(0, |bounds| bounds.at_least);
        let fits = self.min_length.is_none_or(|least| at_least >= least)
            && self.max_length.is_none_or(|most| line.len() <= most);
        !self.are_wanted() || line.is_bounded() && fits && (!self.unique || scanned.is_unique == Some(true))
    }
}
