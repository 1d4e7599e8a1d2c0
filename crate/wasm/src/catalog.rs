//! A catalog and its inspector, as one JavaScript class.

use js_sys::Uint8Array;
use texeltrace::{
    Address, Cache, Camera, Catalog, Comparison, Drawing, Entry, ExportFormat, FirstView, Inspector, Linked,
    Listing, Look, Overview, Probe, Query, Screen, Shading, Sight, Span, Spot, Structure, UvLayout, View,
    csv, html, model::LevelId,
};
use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::ImageData;

use crate::{
    file::{difference_value, mesh_value, object},
    host::{Host, from_js, to_js, to_json, to_value},
    member::MemberInfo,
    playback::playback_value,
    values::{Pixels, clamped},
};

/// Listings kept for scrolling: the list, the contact sheet and a menu or two.
const KEPT_LISTINGS: usize = 4;

/// A set of open files, and everything that can be asked about them.
#[wasm_bindgen]
pub struct Session {
    catalog: Catalog,
    cache: Cache,
    host: Host,
    listings: Vec<(Query, Listing)>,
}

impl Session {
    pub(crate) fn linked(&mut self) -> Linked<'_> {
        self.catalog.link()
    }

    pub(crate) fn inspector(&mut self) -> Inspector<'_> {
        Inspector::new(self.catalog.link(), &self.host, &self.cache)
    }

    pub(crate) fn catalog(&mut self) -> &mut Catalog {
        &mut self.catalog
    }

    pub(crate) fn edit(&mut self) -> &mut Catalog {
        self.listings.clear();
        &mut self.catalog
    }
}

#[wasm_bindgen]
impl Session {
    /// No files yet.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host) -> Self {
        let catalog = Catalog::new(host.formats());
        Self { catalog, cache: Cache::default(), host, listings: Vec::new() }
    }

    /// Adds a file, of which `bytes` may be only the start if the core does not read its format.
    /// Returns its path, which differs from `path` if that was taken.
    pub fn add(&mut self, path: &str, bytes: &[u8], size: f64) -> String {
        let entry = self.catalog.read(path, bytes, size as u64);
        self.edit().insert(entry).to_owned()
    }

    /// Lists a file that could not be read, with the reason.
    #[wasm_bindgen(js_name = addUnreadable)]
    pub fn add_unreadable(&mut self, path: &str, size: f64, reason: &str) -> String {
        self.edit().insert(Entry::unreadable(path, size as u64, reason)).to_owned()
    }

    /// Adds a file from a zip, as [`Self::add`] does, unless it carries a refusal.
    #[wasm_bindgen(js_name = addMember)]
    pub fn add_member(&mut self, member: Ts<MemberInfo>, bytes: &[u8]) -> Result<String, JsError> {
        let entry = from_js(&member)?.into_entry(bytes, &self.catalog);
        Ok(self.edit().insert(entry).to_owned())
    }

    /// Removes a file, and returns whether it was there.
    pub fn remove(&mut self, path: &str) -> bool {
        self.edit().remove(path)
    }

    /// Prefers the file at `path` among the candidates of a link with this `choice`.
    pub fn prefer(&mut self, choice: &str, path: &str) {
        self.edit().pick(choice, path);
    }

    /// Makes the files below a top folder keep to themselves, as a link's must.
    pub fn seal(&mut self, folder: &str) {
        self.edit().seal(folder);
    }

    /// Narrows the overview and all lists to a sealed folder, or with an empty name, widens them again.
    pub fn focus(&mut self, folder: &str) {
        self.edit().focus(folder);
    }

    /// The paths of the files that the overview is about.
    pub fn assets(&mut self) -> Vec<String> {
        self.catalog.link().assets()
    }

    /// Those of `paths` that are assets.
    #[wasm_bindgen(js_name = assetsAmong)]
    pub fn assets_among(&mut self, paths: Vec<String>) -> Vec<String> {
        self.catalog.link().assets_among(&paths)
    }

    /// The first error in each of the files at `paths` that has one.
    #[wasm_bindgen(js_name = damageAmong, unchecked_return_type = "Finding[]")]
    pub fn damage_among(&mut self, paths: Vec<String>) -> Result<JsValue, JsError> {
        to_value(&self.catalog.link().damage_among(&paths))
    }

    /// Every chain that starts at a part, or at the parts of a file.
    #[wasm_bindgen(unchecked_return_type = "Chain[]")]
    pub fn chains(&mut self, address: Ts<Address>) -> Result<JsValue, JsError> {
        to_value(&self.inspector().chains(&from_js(&address)?)?)
    }

    /// What works, what is broken and what is missing.
    pub fn overview(&mut self) -> Result<Ts<Overview>, JsError> {
        to_js(&self.catalog.link().overview())
    }

    /// A `Report`, as JSON.
    #[wasm_bindgen(js_name = reportJson)]
    pub fn report_json(&mut self) -> Result<String, JsError> {
        to_json(&self.catalog.link().report())
    }

    /// The report to send, as one HTML page.
    #[wasm_bindgen(js_name = reportHtml)]
    pub fn report_html(&mut self) -> String {
        html::report(self.catalog.link(), &self.host)
    }

    /// The missing maps as CSV.
    #[wasm_bindgen(js_name = missingMapsCsv)]
    pub fn missing_maps_csv(&mut self) -> String {
        csv::missing_maps(&self.catalog.link().overview().missing_maps)
    }

    /// The missing objects as CSV.
    #[wasm_bindgen(js_name = missingObjectsCsv)]
    pub fn missing_objects_csv(&mut self) -> String {
        csv::missing_objects(&self.catalog.link().overview().missing_objects)
    }

    /// Every finding as CSV.
    #[wasm_bindgen(js_name = findingsCsv)]
    pub fn findings_csv(&mut self) -> String {
        csv::findings(&self.catalog.link().findings())
    }

    /// Up to `count` rows of a list from `start`, and how many it has.
    #[wasm_bindgen(unchecked_return_type = "{ total: number, rows: Row[] }")]
    pub fn list(&mut self, query: Ts<Query>, start: usize, count: usize) -> Result<JsValue, JsError> {
        let query = from_js(&query)?;
        let catalog = self.catalog.link();
        let listing = match self.listings.iter().position(|(own, _)| *own == query) {
            Some(position) => self.listings.remove(position).1,
            None => catalog.list(&query),
        };
        let rows = to_value(&catalog.rows(&listing, start, count))?;
        let answer = object(&[("total", &listing.len().into()), ("rows", &rows)]);
        self.listings.truncate(KEPT_LISTINGS - 1);
        self.listings.insert(0, (query, listing));
        Ok(answer)
    }

    /// Of these files, the one that the others serve.
    #[wasm_bindgen(js_name = mainFile)]
    pub fn main_file(&mut self, paths: Vec<String>) -> Option<String> {
        self.catalog.link().main_file(&paths).map(|address| address.path)
    }

    /// Where `library:name` is defined.
    #[wasm_bindgen(unchecked_return_type = "Address | undefined")]
    pub fn material(&mut self, reference: &str) -> Result<JsValue, JsError> {
        to_value(&self.catalog.link().material(reference))
    }

    /// The paths of the files that a view draws on, its own first.
    pub fn needs(&mut self, address: Ts<Address>) -> Result<Vec<String>, JsError> {
        Ok(self.catalog.link().needs(&from_js(&address)?))
    }

    /// All that can be exported in a format, with a safe and unique path for each.
    #[wasm_bindgen(unchecked_return_type = "Export[]")]
    pub fn exports(&mut self, format: Ts<ExportFormat>) -> Result<JsValue, JsError> {
        to_value(&self.catalog.link().exports(from_js(&format)?))
    }

    /// Where the picture of something is not simply what its file holds.
    #[wasm_bindgen(js_name = exportNotes)]
    pub fn export_notes(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<Vec<String>, JsError> {
        Ok(self.inspector().export_notes(&from_js(&address)?, &from_js(&look)?))
    }

    /// A model as binary glTF, and what that could not hold.
    #[wasm_bindgen(unchecked_return_type = "{ bytes: Uint8Array<ArrayBuffer>, notes: string[] }")]
    pub fn glb(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<JsValue, JsError> {
        let glb = self.inspector().glb(&from_js(&address)?, &from_js(&look)?)?;
        Ok(object(&[("bytes", &Uint8Array::new_from_slice(&glb.bytes)), ("notes", &to_value(&glb.notes)?)]))
    }

    /// A file or part, with its chains, findings and users.
    pub fn view(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<Ts<View>, JsError> {
        to_js(&self.inspector().view(&from_js(&address)?, &from_js(&look)?)?)
    }

    /// The paths of the files that a model's view is about to read.
    #[wasm_bindgen(js_name = filesAhead)]
    pub fn files_ahead(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<Vec<String>, JsError> {
        Ok(self.inspector().files_ahead(&from_js(&address)?, &from_js(&look)?))
    }

    /// Decodes the images that a model wears, before it is drawn.
    #[wasm_bindgen(js_name = decodeAhead)]
    pub fn decode_ahead(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<(), JsError> {
        self.inspector().decode_ahead(&from_js(&address)?, &from_js(&look)?);
        Ok(())
    }

    /// The picture of an image, slice, texture, material, ramp, gauge or model.
    pub fn picture(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<Pixels, JsError> {
        let picture = self.inspector().picture(&from_js(&address)?, &from_js(&look)?)?;
        Ok(Pixels::from(&*picture))
    }

    /// That picture, no larger than `side` and ready for a canvas. Browsers only.
    pub fn thumbnail(
        &mut self,
        address: Ts<Address>,
        look: Ts<Look>,
        side: usize,
    ) -> Result<ImageData, JsValue> {
        let image =
            self.inspector().thumbnail(&from_js(&address)?, &from_js(&look)?, side).map_err(JsError::from)?;
        // The constructor shares the array that it is given, which must not be wasm's memory.
        ImageData::new_with_js_u8_clamped_array(&clamped(&image), image.width as u32)
    }

    /// A model through a camera, to show while the GPU compiles its shaders.
    pub fn draft(
        &mut self,
        address: Ts<Address>,
        look: Ts<Look>,
        camera: Ts<Camera>,
        side: usize,
    ) -> Result<Option<Pixels>, JsError> {
        let draft = self.inspector().draft(&from_js(&address)?, &from_js(&look)?, from_js(&camera)?, side);
        Ok(draft.as_ref().map(Pixels::from))
    }

    /// How one pixel of that picture came to be.
    #[wasm_bindgen(unchecked_return_type = "Fact[]")]
    pub fn trace(
        &mut self,
        address: Ts<Address>,
        look: Ts<Look>,
        x: usize,
        y: usize,
    ) -> Result<JsValue, JsError> {
        to_value(&self.inspector().trace(&from_js(&address)?, &from_js(&look)?, x, y)?)
    }

    /// A gauge's lines.
    pub fn drawing(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<Ts<Drawing>, JsError> {
        to_js(&self.inspector().drawing(&from_js(&address)?, &from_js(&look)?)?)
    }

    /// A gauge as an SVG document.
    pub fn svg(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<String, JsError> {
        Ok(self.inspector().drawing(&from_js(&address)?, &from_js(&look)?)?.svg())
    }

    /// An object's mesh, or a material's preview shape.
    #[wasm_bindgen(unchecked_return_type = "{ mesh: Mesh, bounds: Bounds, firstView: FirstView }")]
    pub fn mesh(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<JsValue, JsError> {
        let address = from_js(&address)?;
        let look = from_js(&look)?;
        let model = self.inspector().model(&address, &look)?;
        let mesh = model.flatten(LevelId::new(look.level));
        let bounds = if model.scene.is_some() { model.bounds() } else { mesh.bounds() };
        Ok(object(&[
            ("mesh", &mesh_value(&mesh)?),
            ("bounds", &to_value(&bounds)?),
            ("firstView", &to_value(&FirstView::of(bounds))?),
        ]))
    }

    /// The shaders for that mesh.
    pub fn shading(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<Ts<Shading>, JsError> {
        to_js(&self.inspector().shading(&from_js(&address)?, &from_js(&look)?)?)
    }

    /// What changes in that mesh and its shaders with the look's frame.
    #[wasm_bindgen(unchecked_return_type = "Playback")]
    pub fn playback(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<JsValue, JsError> {
        playback_value(&self.inspector().playback(&from_js(&address)?, &from_js(&look)?)?)
    }

    /// A scene's nodes.
    #[wasm_bindgen(unchecked_return_type = "ItemView[]")]
    pub fn items(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<JsValue, JsError> {
        to_value(&self.inspector().items(&from_js(&address)?, &from_js(&look)?)?)
    }

    /// The spot of that mesh at `u`, `v` of the picture, each from 0 to 1, rightward and upward.
    #[wasm_bindgen(unchecked_return_type = "Spot | undefined")]
    pub fn pick(
        &mut self,
        address: Ts<Address>,
        look: Ts<Look>,
        camera: Ts<Camera>,
        u: f32,
        v: f32,
    ) -> Result<JsValue, JsError> {
        let spot = self.inspector().pick(&from_js(&address)?, &from_js(&look)?, from_js(&camera)?, [u, v])?;
        to_value(&spot)
    }

    /// A model's surface at a spot, layer by layer.
    pub fn probe(
        &mut self,
        path: &str,
        look: Ts<Look>,
        spot: Ts<Spot>,
        camera: Ts<Camera>,
    ) -> Result<Ts<Probe>, JsError> {
        let camera = from_js(&camera)?;
        to_js(&self.inspector().probe(path, &from_js(&look)?, &from_js(&spot)?, &|_, _| camera)?)
    }

    /// Every surface in the pixel where the camera sees a spot, and the colour that they make.
    pub fn sight(
        &mut self,
        path: &str,
        look: Ts<Look>,
        spot: Ts<Spot>,
        camera: Ts<Camera>,
        screen: Ts<Screen>,
    ) -> Result<Ts<Sight>, JsError> {
        let camera = from_js(&camera)?;
        to_js(&self.inspector().sight(path, &from_js(&look)?, &from_js(&spot)?, camera, from_js(&screen)?)?)
    }

    /// A model from straight above, with its place in the plane of a gauge's lines.
    #[wasm_bindgen(js_name = topView, unchecked_return_type = "{ pixels: Pixels, frame: Drawing['frame'] }")]
    pub fn top_view(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<JsValue, JsError> {
        let view = self.inspector().top_view(&from_js(&address)?, &from_js(&look)?)?;
        Ok(object(&[("pixels", &Pixels::from(&view.image)), ("frame", &to_value(&view.frame)?)]))
    }

    /// The first few models that wear a material or a picture.
    #[wasm_bindgen(unchecked_return_type = "Wearer[]")]
    pub fn wearers(&mut self, address: Ts<Address>) -> Result<JsValue, JsError> {
        to_value(&self.inspector().wearers(&from_js(&address)?)?)
    }

    /// Where the polygons of the look's model lie on a picture.
    #[wasm_bindgen(js_name = uvLayout)]
    pub fn uv_layout(&mut self, address: Ts<Address>, look: Ts<Look>) -> Result<Ts<UvLayout>, JsError> {
        to_js(&self.inspector().uv_layout(&from_js(&address)?, &from_js(&look)?)?)
    }

    /// A `Structure`, as JSON: a large tree crosses fastest as one string.
    #[wasm_bindgen(js_name = structureJson)]
    pub fn structure_json(&mut self, path: &str) -> Result<String, JsError> {
        to_json::<Structure>(&self.inspector().structure(path)?)
    }

    /// As many of `length` bytes at `start` as a file has.
    pub fn bytes(&mut self, path: &str, start: usize, length: usize) -> Result<Vec<u8>, JsError> {
        Ok(self.inspector().bytes(path, Span::at(start, length))?)
    }

    /// How two pictures differ.
    #[wasm_bindgen(unchecked_return_type = "{ pixels: Pixels, changed: number, greatest: number }")]
    pub fn difference(&mut self, left: Ts<Address>, right: Ts<Address>) -> Result<JsValue, JsError> {
        let difference = self.inspector().difference(&from_js(&left)?, &from_js(&right)?)?;
        Ok(difference_value(&difference))
    }

    /// How two files or parts differ, field by field and byte by byte.
    pub fn compare(&mut self, left: Ts<Address>, right: Ts<Address>) -> Result<Ts<Comparison>, JsError> {
        to_js(&self.inspector().compare(&from_js(&left)?, &from_js(&right)?)?)
    }
}
