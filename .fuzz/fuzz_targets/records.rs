//! Any bytes as a file: whatever is read must survive being written as KIF and read again.
#![no_main]

use kanju::format::{Branch, DefenderHand, Records, write_kif};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Records::new(bytes, DefenderHand::Auto).flatten() {
        let main = Branch { ply: 1, line: record.moves.clone(), ..Branch::default() };
        let text = write_kif(&record.headers, &record.position, &main);
        let again = Records::new(text.as_bytes(), DefenderHand::Given).next().unwrap().unwrap();
        assert_eq!((again.position, again.moves), (record.position, record.moves));
    }
});
