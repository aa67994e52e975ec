//! The commands and their flags.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, value_parser};
use kanju::{Convention, DefenderHand, Framing, Length, Notation, Options};

use crate::defaults::{self, CONVENTIONS, LENGTHS, MOST_HASH_MB, MOST_THREADS};

const HANDS: [(&str, DefenderHand); 3] =
    [("auto", DefenderHand::Auto), ("given", DefenderHand::Given), ("rest", DefenderHand::Rest)];
const NOTATIONS: [(&str, Notation); 4] = [
    ("japanese", Notation::Japanese),
    ("western", Notation::Western),
    ("numeric", Notation::Numeric),
    ("usi", Notation::Usi),
];
const EXIT_CODES: &str = "Exit codes: 0 all decided, sound or right; 1 some undecided; 2 bad input; 3 unsound or wrong; \
    4 right but not yet mate; 5 a failure to write or to search.";

/// A tsume shogi solver. With no command it is a USI engine, for a GUI to run.
#[derive(Parser)]
#[command(name = "kanju", version, after_help = EXIT_CODES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve problems
    #[command(after_help = EXIT_CODES)]
    Solve(Run),
    /// Check problems for cooks and other faults
    #[command(after_help = EXIT_CODES)]
    Check {
        #[command(flatten)]
        run: Run,
        #[command(flatten)]
        soundness: Soundness,
    },
    /// Judge an answer, whole or partial
    #[command(after_help = EXIT_CODES)]
    Grade(Grade),
    /// Time the search on a fixed set of classical works
    Bench {
        /// Search threads; only on one is the node total the same in every run
        #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(1..=MOST_THREADS))]
        threads: u64,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Args)]
pub struct Run {
    /// Files (SFEN lists, KIF, KI2, BOD, CSA, JKF), folders, quoted SFEN, or - for standard input
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,
    /// Write the solution and its branches as KIF: to a .kif or .kifu file, or a folder for a batch
    #[arg(long, value_name = "PATH")]
    pub kif: Option<PathBuf>,
    /// Let --kif replace files
    #[arg(long, requires = "kif")]
    pub force: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Soundness {
    /// The stated length in plies, in place of the file's
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    pub stated: Option<u16>,
    /// Which other mates count as cooks
    #[arg(long, default_value = "any", value_parser = choice(&[("any", false), ("within-length", true)]), action = clap::ArgAction::Set)]
    pub cooks: bool,
}

#[derive(Args)]
pub struct Grade {
    /// A file with one problem, a quoted SFEN, or - for standard input
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub problem: OsString,
    /// The answer, both sides' moves, in any notation
    #[arg(required = true)]
    pub moves: Vec<String>,
    /// The answer is meant to be whole, so one that stops before mate is wrong
    #[arg(long)]
    pub whole: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args, Clone)]
pub struct Common {
    /// Seconds for each problem; 0 for no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Nodes for each problem; 0 for no limit
    #[arg(long, value_name = "N", default_value_t = 0)]
    nodes: u64,
    /// Threads in all [default: the cores available]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_THREADS))]
    threads: Option<u64>,
    /// Megabytes of table in all
    #[arg(long, value_name = "MB", default_value_t = defaults::HASH_MB, value_parser = value_parser!(u64).range(1..=MOST_HASH_MB))]
    pub hash: u64,
    /// Which line is the solution
    #[arg(long, default_value = "modern", value_parser = choice(&CONVENTIONS))]
    convention: Convention,
    /// How hard to work for its length
    #[arg(long, default_value = "auto", value_parser = choice(&LENGTHS))]
    length: Length,
    /// What the defender holds; auto gives the remaining pieces to a lone king that holds nothing
    #[arg(long, default_value = "auto", value_parser = choice(&HANDS))]
    defender_hand: DefenderHand,
    /// With two kings, let a side to move that is in check be the defender
    #[arg(long)]
    checked_side_defends: bool,
    /// Take the position after this many recorded moves [default: a game's last, a problem's first]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Have the independent checker walk the whole proof or disproof before a verdict is reported
    #[arg(long)]
    verify: bool,
    /// How to write moves [default: japanese in a Japanese locale, otherwise western]
    #[arg(long, value_parser = choice(&NOTATIONS))]
    notation: Option<Notation>,
    /// Print one JSON object a line
    #[arg(long)]
    pub json: bool,
}

fn choice<T: Copy + Send + Sync>(choices: &'static [(&'static str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _)| name)).try_map(|given| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("unknown value")
    })
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("expected a number of seconds")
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

    pub fn notation(&self) -> Notation {
        let is_japanese = || sys_locale::get_locale().is_some_and(|locale| locale.starts_with("ja"));
        self.notation.unwrap_or_else(|| if is_japanese() { Notation::Japanese } else { Notation::Western })
    }

    /// The options for the solver, with Ctrl-C tied to their `cancel`.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.convention = self.convention;
        options.length = self.length;
        options.time = Some(self.time).filter(|time| !time.is_zero());
        options.nodes = Some(self.nodes).filter(|&nodes| nodes > 0);
        options.verify = self.verify;
        let cancel = options.cancel.clone();
        if let Err(error) = ctrlc::set_handler(move || cancel.cancel()) {
            log::warn!("Ctrl-C will end the program at once: {error}");
        }
        options
    }
}
