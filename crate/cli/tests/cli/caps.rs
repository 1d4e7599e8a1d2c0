//! Running the command under caps on memory and processor time. Work out of proportion is a killed process,
//! however busy the machine is.

use texeltrace::words::grouped;

use crate::sandbox::{Run, Sandbox, program_after};

const SECONDS: u32 = 20;
/// Megabytes enough to start, and far too few for anything that a header merely claims.
pub const LITTLE: u32 = 128;
/// Megabytes enough for a million records.
pub const PLENTY: u32 = 1024;

impl Sandbox {
    pub fn capped(&self, megabytes: u32, arguments: &str) -> Run {
        let mut command = program_after(&format!("ulimit -v {}; ulimit -t {SECONDS}", megabytes * 1024));
        // Each thread reserves address space, which would tie the cap to the number of cores.
        command.envs([("RAYON_NUM_THREADS", "2"), ("MALLOC_ARENA_MAX", "1")]);
        self.run_through(command, arguments)
    }
}

impl Run {
    #[track_caller]
    pub fn refuses(self, limit: usize, what: &str) {
        self.says(&format!("more than {} {what}", grouped(limit))).says("the limit");
    }
}

/// Checks one file.
pub fn check(megabytes: u32, path: &str, bytes: impl Into<Vec<u8>>) -> Run {
    Sandbox::with([(path, bytes.into())]).capped(megabytes, &format!("check {path}"))
}
