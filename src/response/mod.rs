//! What a request gets back, as serde types. Their JSON is what `--json` and `serve` print.
//!
//! The fields are a promise: add to them, but never change one. Moves are in USI notation, and plies count
//! from 1. A request that fails gets the object of its command all the same, with its `error` set.

mod check;
mod common;
mod grade;
mod lines;
mod made;
mod record;
mod same;
mod scan;
mod solve;
mod themes;
mod whole;
mod written;

pub use check::{BlockObject, CheckObject, EffectName, PieceObject, SubmissionObject, TryObject};
pub use common::{EffortObject, FindingObject, OpenObject, UnderObject, VariationObject, VerdictName};
pub use grade::{GradeObject, MarkName};
pub use lines::json_line;
pub use made::{
    ChangeName, ChangeObject, MadeObject, ObstacleName, ProblemSetObject, ScoreObject, StandingObject,
    UnmadeObject, WorkObject,
};
pub use record::RecordObject;
pub use same::{GroupObject, LeftOutObject, MemberObject, SameObject};
pub use scan::{ComposedObject, PositionObject, ScanObject};
pub use solve::{ConfirmedObject, DepartureObject, ExpectationObject, MoveAtPly, SolveObject};
pub use themes::{FindObject, ThemesObject};
pub use whole::{RefusalObject, Response};
pub use written::{WrittenFinding, WrittenGrade, WrittenLines};
