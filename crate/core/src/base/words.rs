//! Numbers and lists as messages write them.

use super::{
    limits,
    name::{before_nul, text_of},
};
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

/// A number to four decimal places, without trailing zeros. A small one gets more, and an extreme one an exponent.
pub fn decimal(number: f32) -> String {
    match number.abs() {
        0.0 => "0".to_owned(),
        f32::INFINITY => "infinite".to_owned(),
        1e-3..1e9 => without_trailing_zeros(&format!("{number:.4}")).to_owned(),
        1e-4..1e-3 => without_trailing_zeros(&format!("{number:.8}")).to_owned(),
        _ => match format!("{number:.4e}").split_once('e') {
            Some((digits, exponent)) => format!("{}e{exponent}", without_trailing_zeros(digits)),
            None => "NaN".to_owned(),
        },
    }
}

fn without_trailing_zeros(digits: &str) -> &str {
    digits.trim_end_matches('0').trim_end_matches('.')
}

/// Reads a finite number such as `-1.5`, `.5` or `2e3`.
pub(crate) fn number(text: &str) -> Option<f32> {
    text.parse::<f32>().ok().filter(|number| number.is_finite())
}

/// `0.5, 1, 0.25`.
pub fn decimals(numbers: &[f32]) -> String {
    listed(numbers.iter().map(|&number| decimal(number)))
}

pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().collect::<Vec<_>>().join(", ")
}

/// `"a", "b" and 3 more`, where `most` is 2.
pub(crate) fn first_names(names: &[impl AsRef<str>], most: usize) -> String {
    let first = listed(names.iter().take(most).map(|name| format!("\"{}\"", name.as_ref())));
    and_more(first, names.len().saturating_sub(most))
}

/// The start of a list, with a count of the others if there are any.
pub(crate) fn and_more(first: String, others: usize) -> String {
    if others == 0 { first } else { format!("{first} and {} more", grouped(others)) }
}

/// `0A 1B`, cut off after sixteen bytes: for showing, never for comparing.
pub(crate) fn hex(bytes: &[u8]) -> String {
    let shown: Vec<_> = bytes.iter().take(16).map(|byte| format!("{byte:02X}")).collect();
    shown.join(" ") + if bytes.len() > 16 { " …" } else { "" }
}

/// A text for a message or a field, with an ellipsis where it is too long for one.
pub(crate) fn abridged(text: &str) -> String {
    match text.char_indices().nth(limits::TEXT_BYTES) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// An ID or other short string in a binary file, as far as its first NUL.
pub(crate) fn short_text(bytes: &[u8]) -> String {
    let text = text_of(before_nul(bytes));
    if text.len() <= limits::TEXT_BYTES { text } else { abridged(&text) }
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
    fn a_power_of_ten_has_one_digit() {
        let numbers = [0.001, 0.0001, -0.000_25, 1e-5, 9.999_999e-6, 1e9, 1e20];
        assert_eq!(decimals(&numbers), "0.001, 0.0001, -0.00025, 1e-5, 1e-5, 1e9, 1e20");
    }

    #[test]
    fn only_finite_numbers_are_read() {
        assert_eq!(number("-1.25e-2"), Some(-0.0125));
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
