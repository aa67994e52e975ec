//! The commands and their flags. Their help is in the message catalogue, under their names.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand, value_parser};
use kanju::{Convention, DefenderHand, Framing, Length, Notation, Options};

use crate::defaults::{self, CONVENTIONS, COOKS, HANDS, LENGTHS, MOST_HASH_MB, MOST_THREADS, NOTATIONS};
use crate::report::outcome::Sieve;
use crate::report::words::{Language, Words};

const LANGUAGES: [(&str, Language); 2] = [("ja", Language::Ja), ("en", Language::En)];

#[derive(Parser)]
#[command(name = "kanju", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(long, global = true, value_parser = choice(&LANGUAGES))]
    pub lang: Option<Language>,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(Run),
    Check {
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        soundness: Soundness,
    },
    Grade(Grade),
    Scan {
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        puzzles: Puzzles,
    },
    Serve(Common),
    Bench {
        #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_THREADS))]
        threads: Option<u64>,
    },
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("saved").multiple(true))]
pub struct Run {
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub kif: Option<PathBuf>,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub html: Option<PathBuf>,
    #[arg(long, requires = "saved")]
    pub force: bool,
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..))]
    pub depth: Option<u8>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args, Clone, Copy)]
pub struct Soundness {
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub stated: Option<u16>,
    #[arg(long, default_value = "any", value_parser = choice(&COOKS), action = clap::ArgAction::Set)]
    pub cooks: bool,
    #[arg(long)]
    pub first_cook: bool,
    #[arg(long)]
    pub full: bool,
}

#[derive(Args)]
pub struct Puzzles {
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    #[arg(long)]
    unique: bool,
}

impl Puzzles {
    pub fn sieve(&self) -> Sieve {
        Sieve { min_length: self.min_length, max_length: self.max_length, unique: self.unique }
    }
}

#[derive(Args)]
pub struct Grade {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub problem: OsString,
    #[arg(required = true)]
    pub moves: Vec<String>,
    #[arg(long)]
    pub whole: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args, Clone)]
pub struct Common {
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f64>,
    #[arg(long, value_name = "N")]
    nodes: Option<u64>,
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_THREADS))]
    threads: Option<u64>,
    #[arg(long, value_name = "MB", default_value_t = defaults::HASH_MB, value_parser = value_parser!(u64).range(1..=MOST_HASH_MB))]
    pub hash: u64,
    #[arg(long, default_value = "modern", value_parser = choice(&CONVENTIONS))]
    convention: Convention,
    #[arg(long, default_value = "auto", value_parser = choice(&LENGTHS))]
    length: Length,
    #[arg(long, default_value = "auto", value_parser = choice(&HANDS))]
    defender_hand: DefenderHand,
    #[arg(long)]
    checked_side_defends: bool,
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[arg(long)]
    verify: bool,
    #[arg(long, value_parser = choice(&NOTATIONS))]
    pub notation: Option<Notation>,
    #[arg(long)]
    pub json: bool,
}

fn choice<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|given| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("unknown value")
    })
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().unwrap_or(f64::NAN);
    defaults::time_limit(seconds).map(|_| seconds)
}

impl Common {
    pub fn threads(&self) -> usize {
        self.threads.unwrap_or_else(defaults::threads) as usize
    }

    /// `judges` is whether the command needs a solution to judge by.
    pub fn framing(&self, judges: bool) -> Framing {
        let mut framing = Framing::default();
        framing.defender_hand = self.defender_hand;
        framing.checked_side_defends = self.checked_side_defends;
        framing.ply = self.ply;
        framing.mating_moves_solve = judges;
        framing
    }

    pub fn words(&self, language: Language) -> Words {
        Words::new(language, self.notation)
    }

    pub fn has_limit(&self) -> bool {
        self.time.is_some() || self.nodes.is_some()
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.convention = self.convention;
        options.length = self.length;
        options.time =
            defaults::time_limit(self.time.unwrap_or(defaults::SECONDS as f64)).unwrap_or_default();
        options.nodes = self.nodes.filter(|&nodes| nodes > 0);
        options.verify = self.verify;
        options
    }

    /// The same, with Ctrl-C tied to their `cancel`.
    pub fn interruptible_options(&self) -> Options {
        let options = self.options();
        let cancel = options.cancel.clone();
        if let Err(error) = ctrlc::set_handler(move || cancel.cancel()) {
            log::warn!("Ctrl-C will end the program at once: {error}");
        }
        options
    }
}
