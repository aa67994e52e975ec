//! The commands and their flags. Their help is in the message catalogue, under their names.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand};

use crate::job::defaults::MOST_THREADS;
use crate::job::settings::{
    Branches, Extending, Making, Puzzles, Repairing, Seconds, Settings, Soundness, choice, up_to,
};
use crate::report::words::Language;

#[derive(Parser)]
#[command(name = "kanju", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[arg(long, global = true, value_parser = choice::<Language>())]
    pub lang: Option<Language>,
}

#[derive(Subcommand)]
pub enum Command {
    Solve {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        branches: Branches,
    },
    Check {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        branches: Branches,
        #[command(flatten)]
        soundness: Soundness,
    },
    Repair {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        making: Making,
        #[command(flatten)]
        repairing: Repairing,
    },
    Extend {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        making: Making,
        #[command(flatten)]
        extending: Extending,
    },
    Same(Same),
    Grade(Grade),
    Scan {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        branches: Branches,
        #[command(flatten)]
        puzzles: Puzzles,
    },
    Serve {
        #[command(flatten)]
        settings: Settings,
        // Its answers are always JSON, so asking for that is no error.
        #[arg(long, hide = true)]
        json: bool,
    },
    Bench {
        #[arg(long, value_name = "N", value_parser = up_to(MOST_THREADS))]
        threads: Option<NonZeroUsize>,
    },
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(group = ArgGroup::new("saved").multiple(true))]
pub struct Batch {
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub kif: Option<PathBuf>,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub html: Option<PathBuf>,
    #[arg(long, requires = "saved")]
    pub force: bool,
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Grade {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub problem: OsString,
    #[arg(required = true)]
    pub moves: Vec<String>,
    #[arg(long)]
    pub whole: bool,
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct Same {
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,
    #[arg(long)]
    pub json: bool,
    #[arg(long, value_name = "SECONDS")]
    pub time: Option<Seconds>,
    #[arg(id = "same_nodes", long = "nodes", value_name = "N", default_value = "100000")]
    pub nodes: u64,
    #[arg(long, value_name = "N", value_parser = up_to(MOST_THREADS))]
    pub threads: Option<NonZeroUsize>,
}
