//! Files with one problem a row: SFEN lists, JSON Lines, TSV and CSV.

mod columns;
pub(super) mod delimited;
pub(super) mod entry;
pub(super) mod list;
mod row;
mod tabs;
