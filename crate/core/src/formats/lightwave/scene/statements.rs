//! A scene's lines, each split into a keyword and its values, and the sections among them that are skipped.

use super::keyword::{Keyword, Opening};
use crate::{
    base::{
        Code, Span,
        words::{abridged, number},
    },
    prelude::*,
    read::{Line, Lines, Log, Text},
};

/// A line that is not blank.
pub struct Statement {
    pub line: usize,
    pub span: Span,
    /// With its ending, and the blank lines after it.
    whole: Span,
    /// Without the space around it.
    pub text: String,
}

/// The first word of a text, and the rest.
pub fn split_word(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len());
    (&text[..end], text[end..].trim_ascii_start())
}

/// The numbers that a text starts with.
pub fn numbers(text: &str) -> Vec<f32> {
    text.split_ascii_whitespace().map_while(number).collect()
}

/// The entry that a number stands for. A cast alone would take any negative number for the first.
pub fn entry_at<T: Copy>(entries: &[T], number: f32) -> Option<T> {
    entries.get(number as usize).copied().filter(|_| number >= 0.0)
}

impl Statement {
    pub fn keyword(&self) -> &str {
        split_word(&self.text).0
    }

    pub fn values(&self) -> &str {
        split_word(&self.text).1
    }

    pub fn is(&self, keyword: &str) -> bool {
        self.keyword().eq_ignore_ascii_case(keyword)
    }

    /// Whether it is a row of numbers, with no keyword.
    pub fn is_row(&self) -> bool {
        self.text.starts_with(|letter: char| letter.is_ascii_digit() || matches!(letter, '-' | '+' | '.'))
    }

    /// The name of the block that it opens.
    pub fn block(&self) -> Option<&str> {
        self.text.strip_prefix('{').map(str::trim_ascii_start)
    }

    pub fn closes_block(&self) -> bool {
        self.text.starts_with('}')
    }

    /// A section that lacks its end stops at one of these, so that it does not swallow the scene.
    pub fn opens_item(&self) -> bool {
        self.keyword().parse::<Opening>().is_ok()
    }

    pub fn meaning(&self) -> Option<Keyword> {
        Keyword::of(self.keyword())
    }
}

/// A cursor that can see one statement ahead.
pub struct Statements<'a> {
    pub log: &'a Log<'a>,
    text: Text<'a>,
    lines: Lines<'a>,
    /// The line after `upcoming`, unless that is the last.
    following: Option<Statement>,
    upcoming: Option<Statement>,
    last_line: Option<Line>,
}

impl<'a> Statements<'a> {
    pub fn new(file: &'a [u8], log: &'a Log<'a>) -> Self {
        let text = Text::new(file);
        let mut statements =
            Self { log, text, lines: text.lines(log), following: None, upcoming: None, last_line: None };
        statements.take();
        statements.take();
        statements
    }

    pub fn peek(&self) -> Option<&Statement> {
        self.upcoming.as_ref()
    }

    /// The next statement, which the caller has to record.
    pub fn take(&mut self) -> Option<Statement> {
        let taken = self.upcoming.take();
        self.upcoming = self.following.take();
        for line in self.lines.by_ref() {
            self.last_line = Some(line);
            let decoded = self.text.decode(line.span);
            let text = decoded.trim_ascii().to_owned();
            if !text.is_empty() {
                self.following =
                    Some(Statement { line: line.number, span: line.span, whole: line.whole, text });
                break;
            }
            if let Some(upcoming) = &mut self.upcoming {
                upcoming.whole.end = line.whole.end;
            }
        }
        taken
    }

    /// Takes and records the next statement, if it passes `test`.
    pub fn take_if(&mut self, test: &dyn Fn(&Statement) -> bool) -> Option<Statement> {
        self.peek().filter(|statement| test(statement))?;
        let statement = self.take()?;
        self.record(&statement);
        Some(statement)
    }

    pub fn take_keyword(&mut self, keyword: &str) -> Option<Statement> {
        self.take_if(&|statement| statement.is(keyword))
    }

    pub fn take_row(&mut self) -> Option<Statement> {
        self.take_if(&Statement::is_row)
    }

    /// Adds a statement that is understood to the file's fields.
    pub fn record(&self, statement: &Statement) {
        if statement.is_row() {
            self.log.field("numbers", statement.whole, || abridged(&statement.text));
        } else if self.log.wants_fields() {
            self.log.field(&abridged(statement.keyword()), statement.whole, || abridged(statement.values()));
        }
    }

    /// Adds one that is not.
    pub fn record_skipped(&self, statement: &Statement) {
        if self.log.wants_fields() {
            self.log.group("skipped", statement.whole).label(&abridged(&statement.text));
        }
    }

    pub fn report(&self, code: Code, statement: &Statement, message: String) {
        self.log.report_line(code, statement.span, Some(statement.line), message);
    }

    /// The file's last line, if it has no ending.
    pub fn unended_line(&self) -> Option<Line> {
        self.last_line.filter(|line| line.span == line.whole)
    }

    /// Reports that what `opening` began stops too soon: at the next statement, or with the file.
    pub fn report_unfinished(&self, opening: &Statement) {
        let what = format!("\"{}\" of line {}", abridged(&opening.text), opening.line);
        if let Some(next) = self.peek() {
            self.report(Code::Malformed, next, format!("{what} is not finished before this line."));
        } else if let Some(last) = self.last_line {
            let message = format!("The file ends within {what}.");
            self.log.report_line(Code::Truncated, last.span, Some(last.number), message);
        }
    }

    /// Skips to the brace that closes `opening`.
    pub fn skip_block(&mut self, opening: &Statement) {
        let mut depth = usize::from(!opening.text.ends_with('}'));
        while depth > 0 {
            let Some(statement) = self.skip_within(opening) else { return };
            if statement.closes_block() {
                depth -= 1;
            } else if statement.block().is_some() && !statement.text.ends_with('}') {
                depth += 1;
            }
        }
    }

    pub fn skip_plugin(&mut self, opening: &Statement) {
        while self.skip_within(opening).is_some_and(|statement| !statement.is("EndPlugin")) {}
    }

    fn skip_within(&mut self, opening: &Statement) -> Option<Statement> {
        if self.peek().is_none_or(Statement::opens_item) {
            self.report_unfinished(opening);
            return None;
        }
        let statement = self.take()?;
        self.record_skipped(&statement);
        Some(statement)
    }
}
