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
mod lines;
mod listing;
mod meter;
mod printer;
mod replace;
mod same;
mod searcher;
mod serve;
mod signals;
mod tally;
mod threads;
mod usi;

pub use commands::run;
