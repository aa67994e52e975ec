//! The command line, and USI on standard input and output.

mod arguments;
mod batch;
mod bench;
mod commands;
mod error;
mod exit;
mod files;
mod grade;
mod help;
mod html;
mod index;
mod inputs;
mod leftovers;
mod lines;
mod listing;
mod make;
mod memory;
mod meter;
mod output;
mod printer;
mod replace;
mod same;
mod searcher;
mod serve;
mod shift_jis;
mod signals;
mod tally;
mod threads;
mod usi;

pub use commands::run;
