//! The values that settings take, each read in one way from a flag and from JSON.

use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

/// The language of all that is for people.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[strum(serialize_all = "lowercase")]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// English.
    En,
    /// Japanese.
    Ja,
}

/// Moves in any notation.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged, expecting = "expected moves as a text or a list of texts")]
pub enum Moves {
    /// All in one text.
    Text(String),
    /// A text for each.
    List(Vec<String>),
}

impl Moves {
    pub(super) fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::List(moves) => moves.join(" "),
        }
    }
}

impl From<&str> for Moves {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

/// A number of plies by which a work can grow: even, from 2 to 100.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("minimum" = 2, "maximum" = 100, "multipleOf" = 2)))]
#[serde(try_from = "usize")]
pub struct EvenPlies(pub(super) usize);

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

/// A limit of time in seconds, where 0 is none. Any other stays a limit, however small.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[cfg_attr(feature = "schema", schemars(extend("minimum" = 0)))]
#[serde(try_from = "f64", into = "f64")]
pub struct Seconds(pub Option<Duration>);

impl TryFrom<f64> for Seconds {
    type Error = &'static str;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        let time = Duration::try_from_secs_f64(seconds).map_err(|_| "expected a number of seconds")?;
        Ok(Self((seconds > 0.0).then_some(time)))
    }
}

impl From<Seconds> for f64 {
    fn from(seconds: Seconds) -> Self {
        seconds.0.map_or(0.0, |time| time.as_secs_f64().max(f64::MIN_POSITIVE))
    }
}

impl FromStr for Seconds {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().unwrap_or(f64::NAN).try_into()
    }
}

/// Reads the value of a flag that names one of the variants of `T`.
#[cfg(feature = "cli")]
pub fn choice<T>() -> impl clap::builder::TypedValueParser<Value = T>
where
    T: VariantNames + FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}
