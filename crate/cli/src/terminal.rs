//! Output. Text from a file passes through [`Plain`], so it can never drive the terminal.

use std::{
    fmt::{self, Display},
    io::{self, BufWriter, StdoutLock, Write},
    time::Duration,
};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use texeltrace::inert::is_unprintable;

/// How long work goes on before its progress is shown.
const PATIENCE: Duration = Duration::from_millis(200);

pub type Out = BufWriter<StdoutLock<'static>>;

/// Shows a value with its control characters escaped.
pub struct Plain<T>(pub T);

impl<T: Display> Display for Plain<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        for c in self.0.to_string().chars() {
            if is_unprintable(c) { text.extend(c.escape_default()) } else { text.push(c) }
        }
        f.pad(&text)
    }
}

/// Writes one line of untrusted text.
macro_rules! say {
    ($out:expr, $($format:tt)*) => {
        std::io::Write::write_fmt($out, format_args!("{}\n", $crate::terminal::Plain(format_args!($($format)*))))
    };
}
pub(crate) use say;

/// A reader that has seen enough, such as `head`, is not an error.
pub fn print(write: impl FnOnce(&mut Out) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// JSON escapes only the lowest control characters; terminals also obey some above 0x7E.
struct InertJson;

impl serde_json::ser::Formatter for InertJson {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, text: &str) -> io::Result<()> {
        if text.bytes().fold(0, u8::max) < 0x7F {
            return out.write_all(text.as_bytes());
        }
        text.chars().try_for_each(|c| {
            if is_unprintable(c) { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") }
        })
    }
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(|out| {
        value.serialize(&mut serde_json::Serializer::with_formatter(&mut *out, InertJson))?;
        writeln!(out)
    })
}

/// For text that the core has already made safe, such as CSV.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    print(|out| out.write_all(bytes))
}

/// Standard error has no buffer, so the line is put together first.
pub fn warn(message: impl Display) {
    let _ = io::stderr().write_all(format!("texeltrace: {}\n", Plain(message)).as_bytes());
}

/// A bar on standard error that appears only on a terminal, and only once the work proves long.
pub struct Progress(Option<ProgressBar>);

impl Progress {
    pub fn new(verb: &'static str, total: usize) -> Self {
        if ProgressDrawTarget::stderr().is_hidden() {
            return Self(None);
        }
        let style = ProgressStyle::with_template("{msg} {wide_bar} {human_pos}/{human_len}")
            .expect("the template is valid");
        let bar = ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden());
        Self(Some(bar.with_style(style).with_message(verb)))
    }

    pub fn advance(&self) {
        let Some(bar) = &self.0 else { return };
        bar.inc(1);
        if bar.is_hidden() && bar.elapsed() > PATIENCE {
            bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.0 {
            bar.finish_and_clear();
        }
    }
}
