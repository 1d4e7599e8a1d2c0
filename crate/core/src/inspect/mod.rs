//! Pictures, views and traces of what a catalog holds. Files are read again, and pixels decoded,
//! only when something shows them.

mod cache;
mod compare;
pub(crate) mod file;
mod gauge;
mod layer_id;
mod layers;
mod models;
mod notes;
mod open_model;
mod pen;
mod picture;
mod probe;
mod scene;
mod spot;
mod textures;
mod view;

use self::cache::Opened;
pub use self::{
    cache::Cache,
    compare::{Change, Comparison, Difference},
    gauge::{Drawing, Stroke, TooMuchInk},
    layer_id::LayerId,
    layers::{ChannelView, LayerView, ObjectLayerView, SurfaceView},
    probe::{ChannelProbe, LayerProbe, Probe},
    scene::{MaterialShading, Shading},
    spot::Spot,
    view::{Body, Choice, Section, Swatch, View},
};
use crate::{
    asset::{Part, PartId},
    base::Span,
    catalog::{Address, FileId, Graph, Linked, Target},
    image::Image,
    prelude::*,
    read::Structure,
};

/// Where an inspector gets bytes. Errors are sentences for people.
pub trait Store {
    /// The whole of the file that was put into the catalog under `path`.
    fn read(&self, path: &str) -> Result<Vec<u8>, String>;

    /// Decodes a picture in one of the formats given to [`crate::Catalog::new`].
    fn decode(&self, _file: &[u8]) -> Result<Image, String> {
        Err("no decoder was given for this format".to_owned())
    }
}

impl<Bytes: AsRef<[u8]>> Store for Vec<(String, Bytes)> {
    fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let found = self.iter().find(|(own, _)| own == path);
        found.map(|(_, bytes)| bytes.as_ref().to_vec()).ok_or_else(|| "it is not in the store".to_owned())
    }
}

/// How to show something. Whatever does not apply to it is ignored.
#[apply(options)]
pub struct Look {
    /// The name of a [`crate::Reading`], where it is not the usual one.
    pub reading: String,
    /// A ramp through which to preview a grey slice.
    pub ramp: Option<Address>,
    /// `r`, `g`, `b` or `a` of a picture, or a LightWave channel's ID, to be shown alone.
    pub channel: String,
    /// The position of a gauge's level.
    pub level: usize,
    /// A material's preview: `sphere`, `cube` or `plane`.
    pub shape: String,
    /// Whether the preview reaches beyond one copy of the texture, to show its wrap modes.
    pub tiled: bool,
    /// The positions of object layers to hide.
    pub hidden_layers: Vec<usize>,
    /// Texture layers to leave out, by [`LayerView::id`].
    pub muted: Vec<LayerId>,
    /// A texture layer to show alone, by [`LayerView::id`].
    pub solo: Option<LayerId>,
    /// Whether one-sided polygons are also drawn from behind.
    pub back_faces: bool,
}

/// A catalog together with its files' bytes. It is cheap to make one for each question.
///
/// ```
/// use texeltrace::{Address, Cache, Catalog, Entry, Inspector, Look};
///
/// let gauge = b"[vertices]\na=0,0,0\nb=4,0,3\n[level0]\nlinelist=hull a b";
/// let files = vec![("TANK.GIM".to_owned(), gauge)];
/// let (mut catalog, cache) = (Catalog::new(&[]), Cache::default());
/// catalog.insert(Entry::read("TANK.GIM", gauge));
///
/// let inspector = Inspector::new(catalog.link(), &files, &cache);
/// let drawing = inspector.drawing(&Address::new("TANK.GIM", ""), &Look::default())?;
/// assert_eq!(drawing.strokes[0].points, [[0.0, 0.0], [4.0, 3.0]]);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    catalog: &'a Graph,
    store: &'a dyn Store,
    cache: &'a Cache,
}

impl<'a> Inspector<'a> {
    /// `cache` may be kept between inspectors of one catalog.
    pub fn new(catalog: Linked<'a>, store: &'a dyn Store, cache: &'a Cache) -> Self {
        cache.keep_only(catalog.graph.revision());
        Self { catalog: catalog.graph, store, cache }
    }

    fn locate(self, address: &Address) -> Result<Target, String> {
        self.catalog.locate(address).ok_or_else(|| {
            format!("{} {} is not among the open files.", address.path, address.part).replace("  ", " ")
        })
    }

    fn open(self, file: FileId) -> Result<Rc<Opened>, String> {
        self.cache.opened(file, &|| {
            let entry = self.catalog.entry(file);
            if !entry.was_read() {
                return Err(entry.first_error().map(ToString::to_string).unwrap_or_default());
            }
            let bytes = self
                .store
                .read(&entry.path)
                .map_err(|reason| format!("{} could not be read: {reason}.", entry.path))?;
            let opened = Opened::new(&entry.path, bytes);
            // The catalog's part numbers must still mean the same records.
            let outline = opened.document.outline();
            let identity = |(_, part): (PartId, &Part)| (part.kind, part.index);
            let same_parts = outline.parts().map(identity).eq(entry.outline.parts().map(identity));
            if same_parts {
                Ok(opened)
            } else {
                Err(format!("{} has changed since it was opened. Open it again.", entry.path))
            }
        })
    }

    /// Every field of a file, with its bytes.
    pub fn structure(self, path: &str) -> Result<Structure, String> {
        Ok(crate::inspect::file::structure(
            path,
            &self.open(self.locate(&Address::new(path, ""))?.file)?.bytes,
        ))
    }

    /// As many of a file's bytes in `span` as it has.
    pub fn bytes(self, path: &str, span: Span) -> Result<Vec<u8>, String> {
        Ok(span.of(&self.open(self.locate(&Address::new(path, ""))?.file)?.bytes).to_vec())
    }
}
