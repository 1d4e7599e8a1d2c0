//! Blobs of any size as storage for zips.

use std::{
    cell::RefCell,
    io::{self, Read, Seek, SeekFrom},
    rc::{Rc, Weak},
};

use js_sys::{Array, Uint8Array};
use texeltrace_codecs::Storage;
use wasm_bindgen::JsValue;
use web_sys::{Blob, FileReaderSync};

/// Each read of a blob is a round trip to the browser, so small members come many at a time.
const WINDOW_BYTES: u64 = 1 << 20;

/// Enough for a zip at each depth, and for a few that are read side by side.
const MOST_WINDOWS: usize = 16;

thread_local! {
    /// The latest used first. All blobs share them, so a folder of many zips takes no more memory than a few.
    static WINDOWS: RefCell<Vec<Window>> = RefCell::default();
}

/// A part of a blob.
struct Window {
    blob: Weak<Blob>,
    start: u64,
    bytes: Vec<u8>,
}

impl Window {
    fn onto(blob: &Rc<Blob>, position: u64) -> Result<Self, JsValue> {
        let start = window_start(position);
        let end = start.saturating_add(WINDOW_BYTES);
        let slice = blob.slice_with_f64_and_f64(start as f64, end as f64)?;
        let buffer = FileReaderSync::new()?.read_as_array_buffer(&slice)?;
        Ok(Self { blob: Rc::downgrade(blob), start, bytes: Uint8Array::new(&buffer).to_vec() })
    }

    /// Takes out the window that shows a position, or reads a new one.
    fn take(blob: &Rc<Blob>, position: u64) -> io::Result<Self> {
        let kept = WINDOWS.with_borrow_mut(|windows| {
            let at = windows.iter().position(|window| window.shows(blob, position))?;
            Some(windows.remove(at))
        });
        match kept {
            Some(window) => Ok(window),
            None => Self::onto(blob, position).map_err(|_| io::Error::other("the file has moved or changed")),
        }
    }

    fn put_back(self) {
        WINDOWS.with_borrow_mut(|windows| {
            windows.truncate(MOST_WINDOWS - 1);
            windows.insert(0, self);
        });
    }

    fn shows(&self, blob: &Rc<Blob>, position: u64) -> bool {
        self.blob.as_ptr() == Rc::as_ptr(blob) && self.start == window_start(position)
    }
}

/// Windows lie on a grid, so that they also serve the backward search for a zip's end.
fn window_start(position: u64) -> u64 {
    position - position % WINDOW_BYTES
}

pub struct BlobStorage(Rc<Blob>);

impl BlobStorage {
    pub fn new(blob: Blob) -> Self {
        Self(Rc::new(blob))
    }
}

impl Storage for BlobStorage {
    fn reader(&self) -> io::Result<impl Read + Seek> {
        Ok(BlobReader { blob: &self.0, position: 0 })
    }

    /// The browser moves blobs to disk when memory runs short.
    fn keep(bytes: Vec<u8>) -> io::Result<Self> {
        let parts = Array::of1(&Uint8Array::new_from_slice(&bytes));
        let blob = Blob::new_with_u8_array_sequence(&parts);
        let storage = Self::new(blob.map_err(|_| io::Error::other("the browser has no room for it"))?);
        // Its members are looked at next.
        if bytes.len() as u64 <= WINDOW_BYTES {
            Window { blob: Rc::downgrade(&storage.0), start: 0, bytes }.put_back();
        }
        Ok(storage)
    }
}

struct BlobReader<'a> {
    blob: &'a Rc<Blob>,
    position: u64,
}

impl Read for BlobReader<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let window = Window::take(self.blob, self.position)?;
        let offset = (self.position - window.start) as usize;
        let mut rest = window.bytes.get(offset..).unwrap_or_default();
        let count = rest.read(out)?;
        window.put_back();
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for BlobReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => (self.blob.size() as u64).checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
