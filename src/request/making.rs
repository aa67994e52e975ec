//! The settings of `make`, which has no problem to begin from.

use std::hash::{BuildHasher, RandomState};
use std::num::{NonZeroU8, NonZeroU32};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::Error;
use crate::Options;
use crate::compose::{Frame, MakeOptions};
use crate::shogi::Square;
use crate::themes::{Theme, ThemeFilter};

/// The most problems that may be asked for at once.
const MOST_PROBLEMS: u32 = 100_000;
/// A seed that is not given is below this, so that it is easy to type again.
const RANDOM_SEEDS: u64 = 1_000_000_000;

/// The settings of `make`. The themes are the request's `with` and `without`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default)]
#[non_exhaustive]
pub struct Making {
    /// The length of each problem; 7 by default.
    #[cfg_attr(
        feature = "cli",
        arg(id = "make_plies", long = "plies", value_name = "N", default_value = "7")
    )]
    pub plies: Option<OddPlies>,
    /// How many problems to make; 1 by default.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value = "1"))]
    pub count: Option<NonZeroU32>,
    /// On one thread, the same seed and settings give the same problems. By default it is random.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// The most pieces on the board, with the king.
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub pieces: Option<NonZeroU8>,
    /// The files and the ranks from the corner at 1a that the diagram and its solution keep to, as in `5x5`.
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILESxRANKS"))]
    #[cfg_attr(feature = "schema", schemars(with = "Option<String>"))]
    pub frame: Option<Frame>,
    /// The works that no problem may be like: each an SFEN, or the text of a file or a list in any format.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub against: Vec<String>,
}

/// The length of a problem that is to be made: odd, from 1 to 25.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("minimum" = 1, "maximum" = 25)))]
#[serde(try_from = "usize")]
pub struct OddPlies(usize);

impl TryFrom<usize> for OddPlies {
    type Error = &'static str;

    fn try_from(plies: usize) -> Result<Self, Self::Error> {
        (plies % 2 == 1 && plies <= 25).then_some(Self(plies)).ok_or("expected an odd number from 1 to 25")
    }
}

impl From<OddPlies> for usize {
    fn from(plies: OddPlies) -> Self {
        plies.0
    }
}

impl FromStr for OddPlies {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(0_usize).try_into()
    }
}

impl Making {
    pub(super) fn validate(&self, themes: &ThemeFilter) -> Result<(), Error> {
        if self.count.is_some_and(|count| count.get() > MOST_PROBLEMS) {
            return Err(Error::TooLarge { field: "count", most: MOST_PROBLEMS.into() });
        }
        let out_of_reach =
            |&theme: &Theme| Some(Error::ThemeOutOfReach { theme, field: self.rules_out(theme)? });
        themes.with.iter().find_map(out_of_reach).map_or(Ok(()), Err)
    }

    /// The setting with which plainly no problem can have `theme`.
    fn rules_out(&self, theme: Theme) -> Option<&'static str> {
        use Theme::{Aigoma, DefenderNarazu, Jamagoma, Miyako, Sacrifice, Smoke, Switchback, Uchifuzume};
        let has_centre = Square::new(5, 5).is_some_and(|it| self.frame.unwrap_or_default().contains(it));
        match theme.wider().filter(|&wider| wider == Aigoma).unwrap_or(theme) {
            // Each ply takes at most one piece off the board.
            Smoke => Some("plies"),
            Sacrifice | DefenderNarazu | Uchifuzume | Aigoma | Jamagoma | Switchback => {
                (self.plies == Some(OddPlies(1))).then_some("plies")
            }
            Miyako => (!has_centre).then_some("frame"),
            Theme::TwoKings => self.pieces.is_some_and(|most| most.get() < 2).then_some("pieces"),
            _ => None,
        }
    }

    /// The options, but for the works to avoid.
    pub(super) fn options(&self, common: &Options, themes: ThemeFilter) -> MakeOptions {
        let usual = MakeOptions::from(common);
        MakeOptions {
            plies: self.plies.map_or(usual.plies, |plies| plies.0),
            count: self.count.map_or(usual.count, |count| count.get() as usize),
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % RANDOM_SEEDS),
            pieces: self.pieces.map(|most| most.get().into()),
            frame: self.frame.unwrap_or_default(),
            themes,
            ..usual
        }
    }
}
