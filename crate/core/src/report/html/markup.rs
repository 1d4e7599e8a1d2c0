//! HTML whose markup can come only from this crate's own literals. Any other string can only become text.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::roots::without_roots;
use crate::{
    base::{inert::is_unprintable, words::abridged},
    prelude::*,
};

/// Where a template takes a text: between tags, or within an attribute's double quotes.
const SLOT: &str = "{}";

#[derive(Default)]
pub(super) struct Html(String);

impl Html {
    pub fn markup(&mut self, markup: &'static str) {
        self.0 += markup;
    }

    /// Adds a template, with one of `texts` in each `{}`. They lose the roots of any absolute paths.
    pub fn fill(&mut self, template: &'static str, texts: &[&str]) {
        debug_assert_eq!(template.matches(SLOT).count(), texts.len(), "{template}");
        let mut texts = texts.iter();
        for markup in template.split(SLOT) {
            self.markup(markup);
            if let Some(text) = texts.next() {
                self.escape(&without_roots(&abridged(text)));
            }
        }
    }

    /// Adds what the user wrote for the reader, word for word and line by line.
    pub fn quote(&mut self, note: &str) {
        self.markup("<blockquote dir=\"auto\">");
        for line in note.lines() {
            self.escape(line);
            self.markup("\n");
        }
        self.markup("</blockquote>");
    }

    /// Adds a picture that its caption describes.
    pub fn picture(&mut self, png: &[u8]) {
        self.markup("<img alt=\"\" src=\"data:image/png;base64,");
        STANDARD.encode_string(png, &mut self.0);
        self.markup("\">");
    }

    pub fn into_string(self) -> String {
        self.0
    }

    fn escape(&mut self, text: &str) {
        for c in text.chars() {
            match c {
                '&' => self.markup("&amp;"),
                '<' => self.markup("&lt;"),
                '>' => self.markup("&gt;"),
                '"' => self.markup("&quot;"),
                '\t' => self.markup(" "),
                _ if is_unprintable(c) => self.0.push(char::REPLACEMENT_CHARACTER),
                _ => self.0.push(c),
            }
        }
    }
}
