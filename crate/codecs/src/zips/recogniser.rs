use texeltrace::zip::{self, Packing};

/// Says which members may be zips. It takes the core's table of formats to know, which would bring every
/// reader into the page's codecs module, so that module asks the one that has them already.
pub trait Recogniser {
    /// As [`zip::name_allows_zip`].
    fn name_allows_zip(&self, path: &str) -> bool;

    /// As [`Packing::of`].
    fn packing_of(&self, path: &str, head: &[u8]) -> Option<Packing>;
}

/// The core that is linked in.
pub struct LinkedCore;

impl Recogniser for LinkedCore {
    fn name_allows_zip(&self, path: &str) -> bool {
        zip::name_allows_zip(path)
    }

    fn packing_of(&self, path: &str, head: &[u8]) -> Option<Packing> {
        Packing::of(path, head)
    }
}
