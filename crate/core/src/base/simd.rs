/// Runs the body with the widest vector instructions at hand: SIMD128 in wasm.
macro_rules! vectorised {
    ($simd:ident => $body:expr) => {{
        let level = fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline());
        fearless_simd::dispatch!(level, $simd => $body)
    }};
}
pub(crate) use vectorised;
