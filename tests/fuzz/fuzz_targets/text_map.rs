//! The parser behind `text_map!`: it never panics, and its two passes agree.

#![no_main]

use ignatius::__internal::Compiled;

libfuzzer_sys::fuzz_target!(|input: (&str, bool)| {
    let (text, allows_digits) = input;
    match (
        Compiled::<0, 0, 0>::parse(text, allows_digits),
        Compiled::<6, 1, 1>::parse(text, allows_digits),
    ) {
        (Ok(counted), Ok(kept)) => {
            let counts = (counted.bytes(), counted.goals(), counted.refills());
            assert_eq!(counts, (kept.bytes(), kept.goals(), kept.refills()));
            assert_eq!(kept.text_map().is_some(), kept.bytes() == 6);
        }
        (Err(first), Err(second)) => {
            assert!(first.message().starts_with("bad text map: line "));
            assert_eq!(first.message(), second.message());
        }
        _ => panic!("only one pass failed"),
    }
});
