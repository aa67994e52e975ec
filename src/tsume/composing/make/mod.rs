//! Making problems from nothing.
//!
//! Each thread grows one lineage at a time. In each generation a lineage draws up drafts from one of its works. Trials
//! solve those that have no line, and then judge the most promising until one is sound. When a lineage stops getting
//! better, the threads meet, the editor is offered its best work, and a new lineage takes its place.

mod dice;
mod drafter;
mod editor;
mod grower;
mod lineage;
pub(in crate::tsume) mod run;
