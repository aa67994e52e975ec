//! What the solver reports. Only `tsume` can make these, so their certainty is the solver's own.

mod change;
mod finding;
mod fit;
mod grade;
mod line;
mod progress;
mod report;
mod rotate;
mod scanned;
mod selection;
mod solution;
mod submission;
mod themes;
mod variant;

pub use change::{Change, Piece};
pub use finding::{Certainty, Detail, Finding, FindingKind, Relation, WrongMove};
pub use fit::Fit;
pub use grade::{Grade, Mark, Mistake};
pub use line::{Extent, Line};
pub use progress::{Event, Progress};
pub(super) use report::is_routine;
pub use report::{Block, LineSource, Open, Part, Report, Status, Term};
pub(super) use rotate::Rotate;
pub use scanned::ScannedPosition;
pub use selection::Selection;
pub use solution::{
    Bounds, Confirmed, Decision, Departure, DepartureReason, FirstMove, Limit, Mate, Solution, Statistics,
    Variation, Verdict,
};
pub use submission::{Effect, Removal, Submission, Try};
pub use themes::{Occurrence, Themes};
pub use variant::{Counts, Feature, Merits, Obstacle, ProblemSet, Variant, Variants};
