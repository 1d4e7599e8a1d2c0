//! Numbers and lists as messages write them.

use super::limits;
use crate::prelude::*;

/// `1,234`.
pub fn grouped(number: usize) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 file`, `1,234 files`, `2 libraries`.
pub fn counted(count: usize, noun: &str) -> String {
    match (count, noun.strip_suffix("ry")) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{} {stem}ries", grouped(count)),
        _ => format!("{} {noun}s", grouped(count)),
    }
}

/// A number to four decimal places, without trailing zeros.
///
/// Integer arithmetic, because `core`'s float formatting would add a tenth to the wasm.
pub fn decimal(number: f32) -> String {
    if !number.is_finite() {
        return if number.is_nan() { "NaN" } else { "infinite" }.to_owned();
    }
    let (mut size, mut exponent) = (f64::from(number.abs()), 0);
    if size >= 1e9 || (size < 1e-3 && size > 0.0) {
        while !(1.0..10.0).contains(&size) {
            (size, exponent) =
                if size < 1.0 { (size * 10.0, exponent - 1) } else { (size / 10.0, exponent + 1) };
        }
    }
    let units = (size * 1e4 + 0.5) as u64;
    let digits = format!("{}{}.{:04}", if number < 0.0 { "-" } else { "" }, units / 10_000, units % 10_000);
    let digits = digits.trim_end_matches('0').trim_end_matches('.');
    if exponent == 0 { digits.to_owned() } else { format!("{digits}e{exponent}") }
}

/// Reads a finite number such as `-1.5`, `.5` or `2e3`. `core`'s parser would add a 10 KB table to the wasm.
pub(crate) fn number(text: &str) -> Option<f32> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let unsigned = digits.strip_prefix(['-', '+']).unwrap_or(digits);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let mut all = whole.chars().chain(fraction.chars()).peekable();
    all.peek()?;
    let units = all.try_fold(0.0, |units, digit| Some(units * 10.0 + f64::from(digit.to_digit(10)?)))?;
    let power = i32::from(exponent.parse::<i16>().ok()?) - i32::try_from(fraction.len()).ok()?;
    let scale = (0..power.unsigned_abs().min(300)).fold(1.0, |scale, _| scale * 10.0);
    let size = (if power < 0 { units / scale } else { units * scale }) as f32;
    size.is_finite().then_some(if digits.starts_with('-') { -size } else { size })
}

/// `0.5, 1, 0.25`.
pub fn decimals(numbers: &[f32]) -> String {
    listed(numbers.iter().map(|&number| decimal(number)))
}

pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// `0A 1B`, cut off after sixteen bytes.
pub(crate) fn hex(bytes: &[u8]) -> String {
    let shown: Vec<_> = bytes.iter().take(16).map(|byte| format!("{byte:02X}")).collect();
    shown.join(" ") + if bytes.len() > 16 { " …" } else { "" }
}

/// A string in a binary file: up to the first NUL, as Latin-1, which keeps every byte distinct.
pub(crate) fn latin1(bytes: &[u8]) -> String {
    bytes
        .iter()
        .take(limits::TEXT_BYTES)
        .take_while(|&&byte| byte != 0)
        .map(|&byte| char::from(byte))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_short_and_never_hide_a_small_value() {
        let numbers = [0.0, 0.2, -1.5, 100.0, 0.538_282, 2.5e-7, 3e12, f32::NAN];
        assert_eq!(decimals(&numbers), "0, 0.2, -1.5, 100, 0.5383, 2.5e-7, 3e12, NaN");
    }

    #[test]
    fn numbers_read_as_the_standard_parser_reads_them() {
        for text in ["0", "-12.34", "+.5", "7.", "2E3", "1.25e-2", "39.990000001"] {
            assert_eq!(number(text), text.parse().ok(), "{text}");
        }
        for text in ["", "-", ".", "1.2.3", "1e", "nan", "inf", "1e99", "0x10"] {
            assert_eq!(number(text), None, "{text}");
        }
    }

    #[test]
    fn counts_agree_with_their_noun() {
        assert_eq!(counted(1, "library"), "1 library");
        assert_eq!(counted(1_002_003, "library"), "1,002,003 libraries");
    }
}
