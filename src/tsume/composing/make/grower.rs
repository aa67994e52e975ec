//! One thread's part of a run: a lineage at a time.

use super::drafter::Drafter;
use super::editor::Editor;
use super::lineage::Lineage;
use crate::tsume::composing::trial::Given;
use crate::tsume::line::Finder;
use crate::tsume::prover::Flow;
use crate::tsume::result::Variant;

pub(super) struct Grower<'m> {
    drafter: Drafter<'m>,
    pub(super) lineage: Option<Lineage>,
    /// The last lineage, if it has something to offer.
    pub(super) ended: Option<Lineage>,
    is_from_stock: bool,
    /// How many more generations have gone to lineages from the stock than to others. Each sort gets half, since
    /// all of the stock may be dead ends.
    lead_of_stock: i64,
}

impl<'m> Grower<'m> {
    pub(super) fn new(drafter: Drafter<'m>) -> Self {
        Self { drafter, lineage: None, ended: None, is_from_stock: false, lead_of_stock: 0 }
    }

    /// Works one generation. Returns false if there is then something to offer. A new lineage may go on from a work
    /// of the `stock`.
    pub(super) fn step(
        &mut self,
        finder: &mut Finder,
        given: &Given,
        editor: &Editor,
        stock: &[Variant],
    ) -> Flow<bool> {
        let lineage = self.lineage.get_or_insert_with(|| {
            let start = self.drafter.dice.pick(stock).filter(|_| self.lead_of_stock < 0);
            self.is_from_stock = start.is_some();
            Lineage::new(start, &mut self.drafter, editor)
        });
        if !stock.is_empty() {
            self.lead_of_stock += if self.is_from_stock { 1 } else { -1 };
        }
        lineage.generation(finder, given, &mut self.drafter, editor)?;
        self.ended = self.lineage.take_if(|it| it.is_over(editor)).filter(|it| it.has_offer(editor));
        Ok(self.ended.is_none())
    }
}
