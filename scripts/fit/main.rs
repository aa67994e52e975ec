//! Fits the network that gives the search its first estimates. See `docs/performance.md`.
//!
//!     cargo run --release --example fit -- sample SEED COUNT > samples.tsv
//!     cargo run --release --example fit -- train src/search/network.bin < samples.tsv

// The engine's private modules are compiled in, so that fitting adds nothing to the public API.
#![allow(dead_code, unused_imports)]

#[path = "../../src/search/mod.rs"]
mod search;
#[path = "../../src/format/sfen.rs"]
mod sfen;
#[path = "../../src/shogi/mod.rs"]
mod shogi;

mod sample;
mod train;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["sample", seed, count] => Ok(sample::print(seed.parse()?, count.parse()?)?),
        ["train", path] => Ok(std::fs::write(path, train::train()?)?),
        _ => Err("usage: fit sample SEED COUNT | fit train OUTPUT".into()),
    }
}
