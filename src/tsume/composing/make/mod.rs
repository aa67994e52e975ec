//! Making problems from nothing.
//!
//! A few lineages grow side by side. In each generation a lineage draws up drafts from one of its works, the workshop
//! solves those that have no line, and then judges the most promising until one is sound. When a lineage stops
//! getting better, the editor is offered its best work, and a new one takes its place.

mod dice;
mod drafter;
mod editor;
mod lineage;
pub(in crate::tsume) mod run;
