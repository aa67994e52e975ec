//! Fits the numbers that order the search. `docs/performance.md` gives the whole recipe.
//!
//!     cargo run --release --features fit --example fit -- sample SEED COUNT [TABLE...] > samples.tsv
//!     cargo run --release --features fit --example fit -- train src/search/estimate/network.bin samples.tsv...
//!     cargo run --release --features fit --example fit -- tune-seeking STEPS
//!     cargo run --release --features fit --example fit -- tune-refuting STEPS samples.tsv

// The engine's private modules are compiled in, so that fitting adds nothing to the public API.
#![allow(dead_code, unused_imports)]

#[path = "../../src/format/cause.rs"]
mod cause;
#[path = "../../src/platform/mod.rs"]
mod platform;
#[path = "../../src/search/mod.rs"]
mod search;
#[path = "../../src/format/sfen.rs"]
mod sfen;
#[path = "../../src/shogi/mod.rs"]
mod shogi;
#[path = "../../src/format/text.rs"]
mod text;

mod labels;
mod sample;
mod sources;
mod train;
mod tune;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sample", seed, count, ref tables @ ..] => sample::print(seed.parse()?, count.parse()?, tables)?,
        ["train", output, ref files @ ..] if !files.is_empty() => {
            std::fs::write(output, train::train(files)?)?
        }
        ["tune-seeking", steps] => tune::seeking(steps.parse()?)?,
        ["tune-refuting", steps, file] => tune::refuting(steps.parse()?, file)?,
        _ => return Err("see the top of scripts/fit/main.rs for the commands".into()),
    }
    Ok(())
}
