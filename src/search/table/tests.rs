use super::*;
use crate::search::value::NEVER;
use crate::shogi::{Kind, mix};

const PAWN: Hand = Hand::from_bits(1);

fn gold() -> Hand {
    Hand::EMPTY.plus(Kind::Gold)
}

fn mate(hand: Hand, plies: Plies) -> TableEntry {
    TableEntry::mate(Proof { hand, strict: plies, lenient: plies })
}

fn open(hand: Hand, proof: u32, disproof: u32) -> TableEntry {
    TableEntry::open(hand, Numbers { proof, disproof }, 6, false)
}

fn table(entries: &[TableEntry]) -> HashTable {
    let table = HashTable::new(1 << 20).unwrap();
    entries.iter().for_each(|&entry| _ = table.store(mix(1), entry, 1));
    table
}

#[test]
fn an_entry_gives_back_what_was_packed() {
    let proof = Proof { hand: Hand::FULL, strict: NEVER - 2, lenient: -1 };
    assert_eq!((TableEntry::mate(proof).kind(), TableEntry::mate(proof).proof()), (EntryKind::Mate, proof));
    let numbers = Numbers { proof: Numbers::MAX, disproof: 1 };
    let entry = TableEntry::open(gold(), numbers, 4089, true);
    assert_eq!(
        (entry.kind(), entry.hand(), entry.numbers(), entry.depth()),
        (EntryKind::Looped, gold(), numbers, 4088)
    );
}

#[test]
fn a_strict_disproof_says_nothing_of_lenient_length() {
    let strict = Bound::strict(5);
    let lenient = Bound::lenient(5);
    assert_eq!(TableEntry::disproved(PAWN, 7, strict).at_least(lenient), None);
    assert_eq!(TableEntry::disproved(PAWN, 7, lenient).at_least(strict), Some(7));
    assert_eq!(TableEntry::disproved(PAWN, NEVER, strict).at_least(lenient), Some(NEVER));
}

#[test]
fn only_a_result_that_says_more_supersedes_another() {
    let disproved = |hand, plies| TableEntry::disproved(hand, plies, Bound::lenient(1));
    for (new, old, supersedes) in [
        (mate(Hand::EMPTY, 3), mate(PAWN, 5), true),
        (mate(Hand::EMPTY, 7), mate(PAWN, 5), false),
        (mate(PAWN, 3), mate(Hand::EMPTY, 5), false),
        (mate(PAWN, 3), open(PAWN, 1, 1), true),
        (mate(PAWN, 3), disproved(PAWN, 3), false),
        (disproved(PAWN, 9), disproved(Hand::EMPTY, 7), true),
        (disproved(PAWN, 5), disproved(Hand::EMPTY, 7), false),
        (open(PAWN, 1, 1), mate(PAWN, 3), false),
        (open(PAWN, 1, 1), open(gold(), 1, 1), false),
    ] {
        assert_eq!(new.supersedes(old), supersedes, "{new:?} {old:?}");
    }
}

#[test]
fn a_proof_serves_richer_hands_and_a_disproof_poorer_ones() {
    let table = table(&[mate(gold(), 5), TableEntry::disproved(PAWN, NEVER, Bound::NONE)]);
    let probe = |hand| {
        let probe = table.probe(mix(1), hand, Bound::NONE);
        (probe.proof.is_some(), probe.disproof.is_some())
    };
    assert_eq!(probe(gold().plus(Kind::Pawn)), (true, false));
    assert_eq!(probe(Hand::EMPTY), (false, true));
    assert_eq!(probe(PAWN.plus(Kind::Pawn)), (false, false));
    assert!(table.probe(mix(2), gold(), Bound::NONE).proof.is_none());
}

#[test]
fn a_bounded_disproof_serves_only_shorter_bounds() {
    let table = table(&[TableEntry::disproved(PAWN, 7, Bound::strict(5))]);
    let disproof = |plies| table.probe(mix(1), PAWN, Bound::strict(plies)).disproof;
    assert_eq!((disproof(5), disproof(7)), (Some((PAWN, 7)), None));
}

#[test]
fn open_entries_of_other_hands_give_floors() {
    let table = table(&[open(PAWN.plus(Kind::Gold), 40, 2), open(Hand::EMPTY, 3, 50)]);
    let probe = table.probe(mix(1), PAWN, Bound::NONE);
    assert_eq!((probe.open, probe.floor), (None, Numbers { proof: 40, disproof: 50 }));
}

#[test]
fn a_full_bucket_evicts_the_least_work() {
    let table = table(&[]);
    let key = |number: u64| number << 6;
    (1..=9)
        .for_each(|number| _ = table.store(key(number), mate(PAWN, 3), if number == 4 { 1 } else { 1000 }));
    let lost: Vec<_> =
        (1..=9).filter(|&number| table.probe(key(number), PAWN, Bound::NONE).proof.is_none()).collect();
    assert_eq!(lost, [4]);
}

#[test]
fn widening_keeps_the_entries_and_a_reset_none() {
    let table = table(&[]);
    let found = || (1..=10_000).filter(|&at| table.probe(mix(at), PAWN, Bound::NONE).proof.is_some()).count();
    for at in 1..=10_000 {
        table.tend(usize::from(table.store(mix(at), mate(PAWN, 3), 1)), &mut || true);
    }
    // A few buckets overflow before the table widens.
    assert!(found() > 9_800 && table.hashfull() > 100, "{}", found());
    table.reset();
    assert_eq!((found(), table.hashfull()), (0, 0));
}

#[test]
fn what_an_earlier_problem_left_in_a_bucket_stays_hidden() {
    let table = table(&[mate(gold(), 5), mate(PAWN, 3)]);
    table.reset();
    table.store(mix(1), open(gold(), 1, 1), 1);
    assert!(table.probe(mix(1), Hand::FULL, Bound::NONE).proof.is_none());
}
