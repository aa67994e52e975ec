//! The sound line of a diagram that has no solution, for a caller that wants no report.

use super::candidates::Candidates;
use super::survey::Criteria;
use crate::shogi::{Move, Position};
use crate::tsume::line::Finder;
use crate::tsume::options::Cooks;
use crate::tsume::prover::{Budgeted, Flow};

/// What is known of a diagram after a round.
pub(crate) enum SoundLine {
    Open,
    /// There is no mate, or each line that a composer may have meant has a fault.
    None,
    Found(Vec<Move>),
}

/// It chooses among the same candidates as a check does.
#[derive(Default)]
pub(crate) struct Intention(Option<Candidates>);

impl Intention {
    pub(crate) fn round(&mut self, finder: &mut Finder, root: &Position) -> Flow<SoundLine> {
        if self.0.is_none() {
            if finder.oracle.seek_mate(root)?.is_no() {
                return Ok(SoundLine::None);
            }
            self.0 = finder.attempt(|finder| finder.proved_line(root))?.flatten().map(Candidates::new);
        }
        let Some(candidates) = &mut self.0 else { return Ok(SoundLine::Open) };
        candidates.round(finder, root, Criteria { stated: None, cooks: Cooks::Any })?;
        if !candidates.are_decided() {
            return Ok(SoundLine::Open);
        }
        let sound = candidates.leader().filter(|survey| survey.is_sound());
        Ok(sound.map_or(SoundLine::None, |survey| SoundLine::Found(survey.main.moves.clone())))
    }
}
