//! What every front end turns its input into, and the one function that runs it.

pub mod defaults;
pub mod error;
mod named;
pub mod outcome;
pub mod request;
pub mod run;
mod scan;
pub mod settings;
pub mod slot;
