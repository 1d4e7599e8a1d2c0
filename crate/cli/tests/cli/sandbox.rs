//! A temporary folder to run the command in.

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use texeltrace::Image;
use texeltrace_fixtures::{
    File,
    lightwave::{Blend, Blok, Layer, Mesh, Object, Surface},
};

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

    pub fn bytes(&self, path: &str) -> Vec<u8> {
        fs::read(self.path(path)).unwrap()
    }

    pub fn text(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn picture(&self, path: &str) -> Image {
        texeltrace_codecs::decode(&self.bytes(path)).unwrap()
    }

    /// The JSON of a binary glTF file, which is its first chunk.
    pub fn gltf(&self, path: &str) -> Value {
        const HEADER_LENGTH: usize = 12;
        let glb = self.bytes(path);
        let (length, rest) = glb[HEADER_LENGTH..].split_first_chunk().unwrap();
        let json = rest.strip_prefix(b"JSON").unwrap();
        serde_json::from_slice(&json[..u32::from_le_bytes(*length) as usize]).unwrap()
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

/// The command, started by a shell that has first run `setting`.
#[cfg(unix)]
pub fn program_after(setting: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setting}; exec \"$0\" \"$@\""), PROGRAM]);
    shell
}

/// The same files, in a folder.
pub fn below(folder: &str, files: &[File]) -> Vec<File> {
    files.iter().map(|(path, bytes)| (format!("{folder}/{path}"), bytes.clone())).collect()
}

/// A cube whose one surface, `wood`, wears the image at `path`.
pub fn crate_of(path: &str) -> Vec<u8> {
    let surface = Surface::new("wood").blok(Blok::image(b"COLR", 1).blend(Blend::Normal, 1.0));
    let cube = Layer::new(0, "box").mesh("wood", Mesh::cube(1.0));
    Object::new().layer(cube).still(1, path).surface(surface).write()
}
