//! `texeltrace-bench hash|time DECODER FILE…`, which `peers.py` mirrors.
//!
//! `hash` prints the SHA-256 of each file's RGBA, or `-`. `time` prints the seconds that one pass over
//! all the files takes. The decoder `fill` only allocates and fills each result, which no decoder can beat.

mod decoders;

use std::{
    env, fs,
    hint::black_box,
    io, panic,
    time::{Duration, Instant},
};

use decoders::Decoder;
use sha2::{Digest, Sha256};

const SAMPLE: Duration = Duration::from_millis(10);
const SAMPLES: usize = 3;

fn main() -> io::Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [task, name, paths @ ..] = &arguments[..] else { return Err(io::Error::other("too few arguments")) };
    let files = paths.iter().map(fs::read).collect::<io::Result<Vec<_>>>()?;
    let decoder = |name| decoders::named(name).ok_or(io::Error::other("no such decoder"));
    match (task.as_str(), name.as_str()) {
        ("hash", name) => print_hashes(decoder(name)?, &files),
        ("time", "fill") => {
            let decode = decoder("texeltrace")?;
            let sizes: Vec<_> = files.iter().filter_map(|file| Some(decode(file)?.bytes().len())).collect();
            print_time(|| sizes.iter().for_each(|&size| drop(black_box(vec![u8::MAX; size]))));
        }
        ("time", name) => {
            let decode = decoder(name)?;
            print_time(|| files.iter().for_each(|file| drop(black_box(decode(black_box(file))))));
        }
        _ => return Err(io::Error::other("no such task")),
    }
    Ok(())
}

fn print_hashes(decode: Decoder, files: &[Vec<u8>]) {
    panic::set_hook(Box::new(|_| ()));
    for file in files {
        match panic::catch_unwind(|| decode(file)) {
            Ok(Some(pixels)) => println!("{:x}", Sha256::digest(pixels.bytes())),
            _ => println!("-"),
        }
    }
}

fn print_time(pass: impl Fn()) {
    let sample = |_| {
        let start = Instant::now();
        let mut passes = 0;
        while passes == 0 || start.elapsed() < SAMPLE {
            pass();
            passes += 1;
        }
        start.elapsed().as_secs_f64() / f64::from(passes)
    };
    println!("{}", (0..SAMPLES).map(sample).fold(f64::INFINITY, f64::min));
}
