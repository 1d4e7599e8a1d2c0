#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| texeltrace_fuzz::zip(input));
