//! Repetition, and the disproofs that hold on one path only (the graph history interaction).
//!
//! A shortest mate never returns to an earlier board with no more in hand, so the search treats
//! such a return as a failure. That is true only for the ancestor. A node in between may well mate
//! by way of it:
//!
//! ```text
//! A: rook 9i, king 5a      A -R5i-> -K4a-> B -R4i-> -K5a-> C -R5i-> the position after A's check
//! ```
//!
//! Searched below A, the check at C fails by repetition. But if A has a mate by another check, a
//! search that starts at C may reach A and mate. So these disproofs carry the ancestors that they
//! rely on, stay out of the shared table, and become plain disproofs when the search unwinds to
//! those ancestors and they fail too.

pub(super) mod loops;
pub(super) mod path;
