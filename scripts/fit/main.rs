//! Fits the numbers that order the search. `docs/performance.md` gives the whole recipe.
//!
//!     cargo run --release --features fit --example fit -- train NETWORK MINUTES [TABLE...]
//!     cargo run --release --features fit --example fit -- judge-left-out NETWORK [TABLE...]
//!     cargo run --release --features fit --example fit -- judge-fitted NETWORK [TABLE...]
//!     cargo run --release --features fit --example fit -- tune-seeking STEPS [TABLE...]
//!     cargo run --release --features fit --example fit -- tune-refuting STEPS [TABLE...]

// The engine's private modules are compiled in, so that fitting adds nothing to the public API.
#![allow(dead_code, unused_imports)]

#[path = "../../src/format/mod.rs"]
mod format;
#[path = "../../src/platform/mod.rs"]
mod platform;
#[path = "../../src/search/mod.rs"]
mod search;
#[path = "../../src/shogi/mod.rs"]
mod shogi;

mod judge;
mod labels;
mod sample;
mod sources;
mod spot;
mod train;
mod tune;

use std::time::Duration;

use sources::Sources;
use tune::Aim;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["train", output, minutes, ref tables @ ..] => train::train(
            output,
            Duration::from_secs(60 * minutes.parse::<u64>()?),
            &Sources::new(tables, false)?,
        )?,
        [command @ ("tune-seeking" | "tune-refuting"), steps, ref tables @ ..] => {
            let aim = if command == "tune-seeking" { Aim::Seek } else { Aim::Refute };
            tune::tune(aim, steps.parse()?, &Sources::new(tables, false)?)?
        }
        [command @ ("judge-left-out" | "judge-fitted"), network, ref tables @ ..] => {
            judge::judge(judge::load(network)?, &Sources::new(tables, command == "judge-left-out")?)?
        }
        _ => return Err("see the top of scripts/fit/main.rs for the commands".into()),
    }
    Ok(())
}
