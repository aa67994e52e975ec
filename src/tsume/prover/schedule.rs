//! Every number that steers the effort above the search. None of them can change what is proved.
//!
//! `scripts/schedule.py` reads this table, and measures and fits it. A build with the feature `fit`
//! takes other values from the environment, as in `KANJU_SCHEDULE=growth=3,effort=500000`.

macro_rules! table {
    ($($(#[$doc:meta])* $name:ident: $value:expr,)*) => {
        pub(crate) struct Schedule {
            $($(#[$doc])* pub(crate) $name: u64,)*
        }

        const TUNED: Schedule = Schedule { $($name: $value,)* };

        #[cfg(feature = "fit")]
        impl Schedule {
            fn entry(&mut self, name: &str) -> Option<&mut u64> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

table! {
    // Budgets, in nodes for one question.

    /// The budget of the first round.
    first_budget: 1024,
    /// Each round has so many times the budget of the last.
    growth: 4,
    /// The budget of a question that is asked in case it is trivial. It is too small to hand to another thread.
    quick_look: 64,
    /// Work that can no longer change the answer ends with the round that has this budget.
    last_budget_for_extras: 65_536,
    /// Nearly all that shortens a line is found by the round with this budget. Later rounds only prove it.
    shortening_budget: 4096,
    /// Where a longer mate is known, a refutation gets one of so many parts of the budget, and a walk of the moves does the rest.
    parts_if_mate: 16,
    /// After a refutation has run out of budget, the search for the mate gets one of so many parts of the budget
    /// for each unit of promise.
    seeking_parts: 16,
    /// A unit of promise is a disproof number of so many times the proof number.
    promising: 4,
    /// The most units that count.
    most_promise: 8,
    /// Beyond so many plies a bound hardly prunes, so the search is asked without one.
    loose_bound: 64,
    /// The questions for each thread that are searched side by side. With more, fewer threads have to
    /// join on the last one, but more are searched that the pass turns out not to need.
    questions_ahead: 4,

    // Allowances, in nodes for a piece of side work.

    /// The usual allowance is so many budgets.
    budgets_in_allowance: 4,
    /// A search beside the main one gets this per cent of that one's nodes.
    side_per_cent: 25,

    // Deadlines, in nodes of one thread or in parts of the request's limits.

    /// The effort for a pass that need not finish. It also gets as much again as the request has taken before it.
    effort: 1_500_000,
    /// The effort for a pass that only adds a remark, or that is one of many.
    small_effort: 65_536,
    /// The effort for a pass that may take all that the limits leave, when there are none.
    effort_without_limit: 50_000_000,
    /// When passes must split the limits, the first gets so many parts and each of the others one.
    leading_parts: 6,
    /// In a scan, the line of a mate gets one of so many parts of the position's nodes.
    parts_for_scanned_line: 5,
    /// A refutation is expected to need this per cent of its disproof number, times the root of its nodes so far.
    forecast_per_cent: 90,

    // The trials of `repair` and `extend`. One whose nodes count more times gets fewer.

    /// Each round of a trial has so many times the budget of its last. Small steps let the queue choose more often.
    trial_growth: 3,
    /// Trials are ranked, and for each so many places down, a trial's nodes count once more.
    places_to_halve: 600,
    /// The first few get more: the best has so many times the usual nodes, the second half of that, and so on.
    favoured: 24,
    /// How many of the cooks that other trials had are tried before the survey.
    learnt_suspects: 4,
    /// A repair tries two changes only once the single ones have had this allowance. There are so many pairs that
    /// they hold up every single change that is still open.
    allowance_for_one_change: 1_048_576,
    /// The most faulty works that get one more change.
    most_near_misses: 48,
    /// The same for the longer works that are cooked.
    most_cooked_extensions: 8,
    /// The nodes of a work with one more change count so many times.
    weight_of_near_miss: 8,
    /// The nodes of a trial with a second mate count so many times. It is sound only if that is a detour.
    weight_if_cooked: 1024,
    /// Once some work is proved sound, all such trials are given up when they have taken so many nodes.
    effort_for_cooked: 5_000_000,
    /// The effort for the themes of a new work that is sound, and for the needless pieces of a draft.
    effort_for_finish: 16_384,

    // The drafts of `make`. There are always more, so one that is not soon decided is dropped.

    /// How many drafts of each sort a lineage draws up in a generation, and how many it has judged.
    drafts_of_a_sort: 16,
    /// The first budget of a draft. One that has no line yet gets half of it for each ply that its mate may have.
    first_draft_budget: 8,
    /// A draft is dropped once its nodes, times the weight of its place, pass this.
    draft_allowance: 256,
    /// The generations that a lineage may go without progress are the square of its best work's worth, in units of
    /// so many points.
    points_for_patience: 26,
    /// Once a lineage has a work that will do, it may go so many generations without finding a better one.
    generations_to_polish: 32,
    /// The table is emptied after so many nodes of each thread, so that it stays in the processor's cache.
    nodes_between_clearings: 200_000,
    /// The effort for solving a work that the problems must not be like, if it comes without its solution.
    effort_for_known_work: 100_000,
}

impl Schedule {
    /// The part of so many `nodes` that goes to a search beside the main one.
    pub(crate) fn side_part(&self, nodes: u64) -> u64 {
        nodes.saturating_mul(self.side_per_cent) / 100
    }

    /// The per cent of the limits by which a pass must end. The leading pass has the `number` 0, and
    /// `later` passes follow it.
    pub(crate) fn deadline(&self, number: u64, later: u64) -> u32 {
        (100 * (self.leading_parts + number.min(later)) / (self.leading_parts + later)) as u32
    }
}

#[cfg(not(feature = "fit"))]
pub(crate) fn schedule() -> &'static Schedule {
    &TUNED
}

/// # Panics
/// If `KANJU_SCHEDULE` has a name that is not in the table, or a value that is no number.
#[cfg(feature = "fit")]
pub(crate) fn schedule() -> &'static Schedule {
    static CHANGED: std::sync::LazyLock<Schedule> = std::sync::LazyLock::new(|| {
        let mut schedule = TUNED;
        for change in std::env::var("KANJU_SCHEDULE").unwrap_or_default().split_terminator(',') {
            let (name, value) = change.split_once('=').unwrap_or((change, ""));
            match (schedule.entry(name), value.parse()) {
                (Some(entry), Ok(value)) => *entry = value,
                _ => panic!("KANJU_SCHEDULE: '{change}' does not set a number of the schedule"),
            }
        }
        schedule
    });
    &CHANGED
}
