//! Every question that a shell can ask about the open files.

use super::{
    cache::Cache,
    chains,
    compare::{self, Comparison, Difference},
    error::Result,
    files::Files,
    gauge::Drawing,
    glb,
    items::{self, ItemView},
    lone_file,
    look::Look,
    models, notes,
    open_model::OpenModel,
    picture::FlatPicture,
    playback::Playback,
    portrait::Portrait,
    probe::{self, Probe, Screen, Sight, Viewing},
    shading::Shading,
    spot::Spot,
    store::Store,
    top_view::TopView,
    trace,
    view::View,
    wearers::{self, UvLayout, Wearer},
};
use crate::{
    asset::Fact,
    base::Span,
    catalog::{Address, Chain, Linked, starts},
    export::Glb,
    image::Image,
    model::{Bounds, FlatMesh, LevelId, Model},
    prelude::*,
    read::Structure,
    shade::Camera,
};

/// A catalog together with its files' bytes. It is cheap to make one for each question.
///
/// ```
/// use texeltrace::{Address, Cache, Catalog, Entry, Inspector, Look};
///
/// let gauge = b"[vertices]\na=0,0,0\nb=4,0,3\n[level0]\nlinelist=hull a b";
/// let files = vec![("TANK.GIM".to_owned(), gauge)];
/// let mut catalog = Catalog::new(&[]);
/// let cache = Cache::default();
/// catalog.insert(Entry::read("TANK.GIM", gauge));
///
/// let inspector = Inspector::new(catalog.link(), &files, &cache);
/// let drawing = inspector.drawing(&Address::new("TANK.GIM", ""), &Look::default())?;
/// assert_eq!(drawing.strokes[0].points, [[0.0, 0.0], [4.0, 3.0]]);
/// # Ok::<(), texeltrace::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Inspector<'a> {
    files: Files<'a>,
}

impl<'a> Inspector<'a> {
    /// `cache` may be kept between inspectors of one catalog.
    pub fn new(catalog: Linked<'a>, store: &'a dyn Store, cache: &'a Cache) -> Self {
        Self { files: Files::new(catalog.graph, store, cache) }
    }

    /// Describes a file or part. What cannot be read becomes [`crate::Body::Nothing`], not an error.
    pub fn view(self, address: &Address, look: &Look) -> Result<View> {
        Ok(View::of(self.files, self.files.locate(address)?, look))
    }

    /// The paths of the files that a model is about to be read from, for a host that reads many at once faster than
    /// one by one. There are none if the address is of no model, or if the model has been read.
    pub fn files_ahead(self, address: &Address, look: &Look) -> Vec<String> {
        let portrait = self.portrait(address, look).ok().flatten();
        portrait.map(Portrait::files_ahead).unwrap_or_default()
    }

    /// Decodes the images that a model wears, so that they are at hand when it is drawn. What fails is told then.
    pub fn decode_ahead(self, address: &Address, look: &Look) {
        if let Ok(Some(portrait)) = self.portrait(address, look) {
            portrait.decode_ahead();
        }
    }

    /// Every chain that starts at a part, or at the parts of a model, object, gauge or MOD.
    pub fn chains(self, address: &Address) -> Result<Vec<Chain>> {
        let starts = starts::of(self.files.graph, self.files.locate(address)?);
        Ok(chains::spell(self.files, &starts))
    }

    /// An image, a slice, a texture, a material as it colours its texture, a ramp, a gauge, or a model.
    pub fn picture(self, address: &Address, look: &Look) -> Result<Rc<Image>> {
        match self.portrait(address, look)? {
            Some(portrait) => portrait.shown().map(Rc::new),
            None => self.flat_picture(address, look)?.shown(),
        }
    }

    /// The picture, no larger than `side` either way.
    pub fn thumbnail(self, address: &Address, look: &Look, side: usize) -> Result<Image> {
        match self.portrait(address, look)? {
            Some(portrait) => portrait.thumbnail(side),
            None => self.flat_picture(address, look)?.thumbnail(side),
        }
    }

    /// What a GPU will draw of a file's model through a camera, to show until it has. It is at most `side` either way.
    /// Nothing, if that cannot be had quickly: the GPU's own picture then says what is wrong.
    pub fn draft(self, address: &Address, look: &Look, camera: Camera, side: usize) -> Option<Image> {
        self.portrait(address, look).ok()??.draft(camera, side)
    }

    /// How the pixel at `x`, `y` of the picture came to be, from the file's bytes to the result.
    pub fn trace(self, address: &Address, look: &Look, x: usize, y: usize) -> Result<Vec<Fact>> {
        trace::trace(&self.flat_picture(address, look)?, x, y)
    }

    /// A sentence on each way in which the picture is damaged, adjusted or of our own colouring.
    pub fn export_notes(self, address: &Address, look: &Look) -> Vec<String> {
        let notes =
            self.files.locate(address).and_then(|target| notes::export_notes(self.files, target, look));
        notes.unwrap_or_default()
    }

    /// A model as binary glTF, with its layers baked. Of `look`, only the level, the shaping and the size count.
    pub fn glb(self, address: &Address, look: &Look) -> Result<Glb> {
        glb::glb(self.files, self.files.locate(address)?, look)
    }

    /// The level of a gauge that `look` chooses.
    pub fn drawing(self, address: &Address, look: &Look) -> Result<Drawing> {
        Drawing::of(self.files, self.files.locate(address)?.file, look)
    }

    /// A file's model, or the shape on which `look` previews a material.
    pub fn model(self, address: &Address, look: &Look) -> Result<Rc<Model>> {
        Ok(self.open_model(address, look)?.model.clone())
    }

    /// What is drawn of [`Self::model`] at the look's level.
    pub fn mesh(self, address: &Address, look: &Look) -> Result<FlatMesh> {
        Ok(self.model(address, look)?.flatten(LevelId::new(look.level)))
    }

    /// The shaders for [`Self::mesh`].
    pub fn shading(self, address: &Address, look: &Look) -> Result<Shading> {
        let open = self.open_model(address, look)?;
        Ok(Shading::of(self.files, &open, look))
    }

    /// What changes in [`Self::mesh`] and its shaders with the look's frame.
    pub fn playback(self, address: &Address, look: &Look) -> Result<Playback> {
        let open = self.open_model(address, look)?;
        Ok(Playback::of(self.files.graph, &open, look))
    }

    /// A scene's nodes, in the order of its model's.
    pub fn items(self, address: &Address, look: &Look) -> Result<Vec<ItemView>> {
        let open = self.open_model(address, look)?;
        Ok(items::list(self.files.graph, &open))
    }

    /// The spot of [`Self::mesh`] at `u`, `v` of the picture, each from 0 to 1, rightward and upward. Of
    /// several surfaces there, it is on the one that does most to the pixel.
    pub fn pick(self, address: &Address, look: &Look, camera: Camera, uv: [f32; 2]) -> Result<Option<Spot>> {
        let open = self.open_model(address, look)?;
        let viewing = Viewing { files: self.files, open: &open, look, camera, screen: Screen::default() };
        Ok(probe::pick(viewing, camera.ray(uv)))
    }

    /// Evaluates an object's surface at a spot. `camera` is given the spot's normal and the object's
    /// bounds, for callers that have no camera of their own.
    pub fn probe(
        self,
        path: &str,
        look: &Look,
        spot: &Spot,
        camera: &dyn Fn([f32; 3], Bounds) -> Camera,
    ) -> Result<Probe> {
        let open = models::of_file(self.files, self.files.file_at(path)?, &look.shaping)?;
        probe::probe(self.files, &open, look, spot, camera)
    }

    /// Every surface in the pixel where `camera` sees a spot, and the colour that they make on a screen.
    pub fn sight(
        self,
        path: &str,
        look: &Look,
        spot: &Spot,
        camera: Camera,
        screen: Screen,
    ) -> Result<Sight> {
        let open = models::of_file(self.files, self.files.file_at(path)?, &look.shaping)?;
        probe::sight(Viewing { files: self.files, open: &open, look, camera, screen }, spot)
    }

    /// A model from straight above, in the plane of [`Self::drawing`].
    pub fn top_view(self, address: &Address, look: &Look) -> Result<TopView> {
        TopView::of(self.files, self.files.locate(address)?, look)
    }

    /// The first few models that wear a material or a picture, each with the parts that do.
    pub fn wearers(self, address: &Address) -> Result<Vec<Wearer>> {
        Ok(wearers::of(self.files, self.files.locate(address)?))
    }

    /// Where the polygons of the look's model lie on a picture.
    pub fn uv_layout(self, address: &Address, look: &Look) -> Result<UvLayout> {
        UvLayout::of(self.files, self.files.locate(address)?, look)
    }

    /// Compares any two files as [`crate::compare`] does, or two parts field by field.
    pub fn compare(self, left: &Address, right: &Address) -> Result<Comparison> {
        compare::open_ones(self.files, [self.files.locate(left)?, self.files.locate(right)?])
    }

    /// Compares two pictures, pixel by pixel. Equal pixels do not make equal files: see [`Self::compare`].
    pub fn difference(self, left: &Address, right: &Address) -> Result<Difference> {
        let left = self.picture(left, &Look::default())?;
        let right = self.picture(right, &Look::default())?;
        Difference::of(&left, &right)
    }

    /// Every field of a file, with its bytes.
    pub fn structure(self, path: &str) -> Result<Structure> {
        let opened = self.files.open(self.files.file_at(path)?)?;
        Ok(lone_file::structure(path, &opened.bytes))
    }

    /// As many of a file's bytes in `span` as it has.
    pub fn bytes(self, path: &str, span: Span) -> Result<Vec<u8>> {
        let opened = self.files.open(self.files.file_at(path)?)?;
        Ok(span.of(&opened.bytes).to_vec())
    }

    fn flat_picture(self, address: &Address, look: &'a Look) -> Result<FlatPicture<'a>> {
        FlatPicture::of(self.files, self.files.locate(address)?, look)
    }

    fn portrait(self, address: &Address, look: &'a Look) -> Result<Option<Portrait<'a>>> {
        Ok(Portrait::of(self.files, self.files.locate(address)?, look))
    }

    fn open_model(self, address: &Address, look: &Look) -> Result<Rc<OpenModel>> {
        models::of_part(self.files, self.files.locate(address)?, look)
    }
}
