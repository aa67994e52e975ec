//! The commands and their flags. Their help is in the message catalogue, under their names.

use std::ffi::OsString;
use std::num::{NonZeroU16, NonZeroUsize};
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser, Subcommand};

use kanju::request::values::choice;
use kanju::request::{
    Checking, Comparing, Extending, Language, Making, Repairing, Scanning, Selecting, Settings, Solving,
};

#[derive(Parser)]
#[command(name = "kanju", version)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Invocation>,
    #[arg(long, global = true, value_parser = choice::<Language>())]
    pub lang: Option<Language>,
}

#[derive(Subcommand)]
pub enum Invocation {
    Solve {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        solving: Solving,
    },
    Check {
        #[command(flatten)]
        batch: Batch,
        #[arg(long, value_name = "N")]
        stated: Option<NonZeroU16>,
        #[command(flatten)]
        checking: Checking,
    },
    Repair {
        #[command(flatten)]
        batch: Batch,
        #[arg(long, value_name = "N")]
        stated: Option<NonZeroU16>,
        #[command(flatten)]
        repairing: Repairing,
        #[command(flatten)]
        themes: ThemeFlags,
    },
    Extend {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        extending: Extending,
        #[command(flatten)]
        themes: ThemeFlags,
    },
    Make(MakeArguments),
    Find {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        themes: ThemeFlags,
        #[command(flatten)]
        selecting: Selecting,
    },
    Same(SameArguments),
    Grade(GradeArguments),
    Scan {
        #[command(flatten)]
        batch: Batch,
        #[command(flatten)]
        scanning: Scanning,
        #[command(flatten)]
        themes: ThemeFlags,
    },
    Serve {
        #[command(flatten)]
        settings: Settings,
        // Its answers are always JSON, so asking for that is no error.
        #[arg(long, hide = true)]
        json: bool,
    },
    Bench {
        #[arg(long, value_name = "N")]
        threads: Option<NonZeroUsize>,
    },
    Completions {
        shell: clap_complete::Shell,
    },
}

// How a report is printed, and where. `--force` also goes with the other flags that save a file.
#[derive(Args)]
#[command(group = ArgGroup::new("saved").multiple(true))]
pub struct Printing {
    #[arg(long, value_name = "PATH", group = "saved")]
    pub output: Option<PathBuf>,
    #[arg(long, requires = "saved")]
    pub force: bool,
    #[arg(long)]
    pub json: bool,
}

#[derive(Args, Clone, Default)]
pub struct ThemeFlags {
    #[arg(long, value_name = "THEMES")]
    pub with: Vec<String>,
    #[arg(long, value_name = "THEMES")]
    pub without: Vec<String>,
}

#[derive(Args)]
pub struct Batch {
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub kif: Option<PathBuf>,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct MakeArguments {
    #[command(flatten)]
    pub making: Making,
    #[command(flatten)]
    pub themes: ThemeFlags,
    #[arg(long, value_name = "INPUT", num_args = 1.., value_hint = clap::ValueHint::AnyPath)]
    pub against: Vec<OsString>,
    #[arg(long, conflicts_with = "json")]
    pub list: bool,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub kif: Option<PathBuf>,
    #[arg(long, value_name = "PATH", group = "saved")]
    pub html: Option<PathBuf>,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct GradeArguments {
    #[arg(value_hint = clap::ValueHint::FilePath)]
    pub problem: OsString,
    #[arg(required = true)]
    pub moves: Vec<String>,
    #[arg(long)]
    pub whole: bool,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Args)]
pub struct SameArguments {
    #[arg(required = true, value_name = "INPUT", value_hint = clap::ValueHint::AnyPath)]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub printing: Printing,
    #[command(flatten)]
    pub comparing: Comparing,
}
