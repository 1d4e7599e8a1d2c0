//! The user's choice among files of one name.

use std::{path::Path, str::FromStr};

use anyhow::{Result, bail};

/// `NAME=PATH`.
#[derive(Clone)]
pub struct Pick {
    /// A link's `choice`.
    pub name: String,
    path: String,
}

impl FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('=') {
            Some((name, path)) if !name.is_empty() && !path.is_empty() => {
                Ok(Self { name: name.to_owned(), path: path.to_owned() })
            }
            _ => Err("write it as NAME=PATH, such as wood=Images/old/wood.tga"),
        }
    }
}

impl Pick {
    /// The one of `paths` that is meant. Either may start in a higher folder than the other.
    pub fn among<'a>(&self, paths: impl Iterator<Item = &'a str>) -> Result<&'a str> {
        let wanted = Path::new(&self.path);
        let fits = |path: &&str| Path::new(path).ends_with(wanted) || wanted.ends_with(path);
        let mut fitting: Vec<_> = paths.filter(fits).collect();
        if let Some(exact) = fitting.iter().find(|path| Path::new(path) == wanted) {
            return Ok(exact);
        }
        fitting.sort_unstable();
        match fitting[..] {
            [only] => Ok(only),
            [] => bail!("--pick: no image that was found has a path that ends in {}", self.path),
            _ => bail!("--pick: {} could be any of {}", self.path, fitting.join(", ")),
        }
    }
}
