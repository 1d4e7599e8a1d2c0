//! A temporary folder to run the command in.

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use texeltrace::Image;
use texeltrace_fixtures::raster::{Storage, tga};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_texeltrace");

pub struct Sandbox(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    /// None if a signal ended it.
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn with<Path: AsRef<str>>(files: impl IntoIterator<Item = (Path, Vec<u8>)>) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (path, bytes) in files {
            let path = sandbox.path(path.as_ref());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
        sandbox
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Runs the command with these space-separated arguments.
    pub fn run(&self, arguments: &str) -> Run {
        self.run_through(Command::new(PROGRAM), arguments)
    }

    pub fn run_through(&self, mut command: Command, arguments: &str) -> Run {
        let output = command.args(arguments.split_whitespace()).current_dir(self.path("")).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code(), out, err }
    }

    pub fn picture(&self, path: &str) -> Image {
        texeltrace_codecs::decode(&fs::read(self.path(path)).unwrap()).unwrap()
    }

    /// The paths of the files below a folder, sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let folder = self.path(folder);
        let entries = walkdir::WalkDir::new(&folder).sort_by_file_name().into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file());
        files
            .map(|file| file.path().strip_prefix(&folder).unwrap().to_str().unwrap().replace('\\', "/"))
            .collect()
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{:.2000}{:.2000}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let is_said = self.out.contains(words) || self.err.contains(words);
        assert!(is_said, "{words:?} is not in:\n{:.2000}{:.2000}", self.out, self.err);
        self
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }
}

/// A TGA of one pixel.
pub fn dot(colour: [u8; 3]) -> Vec<u8> {
    tga(Storage::Raw, 1, &[colour])
}
