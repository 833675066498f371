#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| slidebase_fuzz::table::check(bytes));
