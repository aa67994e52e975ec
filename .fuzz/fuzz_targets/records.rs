//! Any bytes as a file: whatever is read must survive being written as KIF and read again.
#![no_main]

use kanju::format::{DefenderHand, Kif, Records};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for record in Records::new(bytes, DefenderHand::Auto).flatten() {
        let text = Kif::from(&record).to_string();
        let again = Records::new(text.as_bytes(), DefenderHand::Auto).next().unwrap().unwrap();
        assert_eq!((again.position, again.moves), (record.position, record.moves));
    }
});
