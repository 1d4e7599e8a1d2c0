//! The main part of a view: which viewer to use, and what that needs.

use super::{
    cache::Opened,
    choice::Choice,
    companions,
    error::Result,
    files::Files,
    items::{self, SceneView},
    layers::{self, SurfaceView},
    look::Look,
    models,
    parts::{self, Nouns, ObjectLayerView},
    pen::palette_choice,
    sheet::{self, Section},
    source::Source,
};
use crate::{
    asset::{
        Appearance, Kind, Role, Sheet, Show,
        raster::{Palette, Reading},
    },
    base::Span,
    catalog::{Link, Row, Target, explain},
    image::Colour,
    model::{Controls, MaterialId},
    prelude::*,
};

/// An entry of a palette.
#[apply(plain_data)]
pub struct Swatch {
    /// The colour.
    pub colour: Colour,
    /// Its bytes, if the file stores it.
    pub span: Option<Span>,
}

/// The main part of a view.
#[apply(plain_data)]
#[serde(tag = "type", rename_all_fields = "camelCase")]
pub enum Body {
    /// A flat picture.
    Picture {
        /// The ways to read it, where there are several.
        readings: Vec<Choice<Reading>>,
        /// Its palette, if it has one.
        palette: Vec<Swatch>,
        /// Whether it is a grey slice, which a ramp can colour.
        takes_ramp: bool,
        /// Whether another file's palette can be applied to it.
        #[serde(skip_serializing_if = "core::ops::Not::not")]
        #[cfg_attr(feature = "typescript", tsify(optional))]
        is_indexed: bool,
        /// The path of the file whose palette has been.
        #[serde(skip_serializing_if = "Option::is_none")]
        applied_palette: Option<String>,
    },
    /// A Division material: a flat picture, and a preview on a shape.
    Material,
    /// A file's parts side by side.
    Sheet {
        /// The parts, by kind.
        sections: Vec<Section>,
        /// A line on what is not shown, or how.
        note: String,
        /// Other ways to read the file, each a flat picture.
        readings: Vec<Choice<Reading>>,
        /// Whether it has grey slices, which a ramp can colour.
        takes_ramp: bool,
        /// Those slices.
        grey_slices: Vec<Row>,
        /// The choice of palette, for a GAT.
        palette: Option<Link>,
        /// The models that the file names.
        models: Vec<Row>,
        /// How many there are, if some are past [`crate::limits::LISTED_TILES`].
        #[serde(skip_serializing_if = "Option::is_none")]
        model_total: Option<usize>,
    },
    /// A line drawing.
    Gauge {
        /// Its levels.
        levels: Vec<Choice<String>>,
        /// The choice of palette.
        palette: Link,
        /// The models that it may be a drawing of, likeliest first.
        models: Vec<Row>,
        /// How many there are, if some are past [`crate::limits::LISTED_TILES`].
        #[serde(skip_serializing_if = "Option::is_none")]
        model_total: Option<usize>,
    },
    /// A model of any format.
    Object {
        /// The kind of its file.
        kind: Kind,
        /// What it calls its parts.
        nouns: Nouns,
        /// Its levels of detail, if it has several.
        levels: Vec<Choice<String>>,
        /// Its layers or groups. A scene's items may be thousands, and are asked for apart.
        layers: Vec<ObjectLayerView>,
        /// Its surfaces.
        surfaces: Vec<Row>,
        /// The selected surface's stack, or the first textured one's.
        surface: Option<SurfaceView>,
        /// What a look's shaping can change in it.
        controls: Controls,
        /// A line on what is not shown as its author saw it.
        note: String,
        /// Present if it is a scene.
        scene: Option<SceneView>,
    },
    /// Nothing can be drawn.
    Nothing {
        /// Why not.
        reason: String,
    },
}

impl Body {
    pub(super) fn nothing(reason: impl Into<String>) -> Self {
        Self::Nothing { reason: reason.into() }
    }

    pub(super) fn of(files: Files, target: Target, look: &Look) -> Result<Self> {
        let opened = files.open(target.file)?;
        let subject = Subject { files, target, look, opened: &opened };
        if let Some(reason) = subject.why_file_shows_nothing() {
            return Ok(Self::nothing(reason));
        }
        match subject.show() {
            Show::Sheet(sheet) if !subject.is_read_another_way() => Ok(subject.sheet(&sheet)),
            Show::Material if files.material_of(target).is_some() => Ok(Self::Material),
            Show::Lines { palette } => Ok(subject.gauge(palette_choice(files.graph, target.file, palette))),
            Show::Model => subject.object(),
            Show::Picture | Show::Sheet(_) | Show::Material => subject.picture(),
        }
    }
}

/// What a body is of.
struct Subject<'a> {
    files: Files<'a>,
    target: Target,
    look: &'a Look,
    opened: &'a Opened,
}

impl Subject<'_> {
    fn show(&self) -> Show {
        let Some(asset) = self.opened.document.asset() else { return Show::Picture };
        let show_of = |target| asset.show(self.files.graph.part(target));
        let is_on_model = self.look.on_model && self.files.graph.role(self.target) == Role::Mention;
        match show_of(Target::whole(self.target.file)) {
            Show::Model if is_on_model => Show::Model,
            _ => show_of(self.target),
        }
    }

    fn why_file_shows_nothing(&self) -> Option<String> {
        let graph = self.files.graph;
        let file = self.target.file;
        let is_lost = self.opened.document.content.is_none() && !graph.can_draw(file);
        let is_image = graph.role(self.target) == Role::Pixels;
        if is_lost && !(is_image && graph.entry(file).is_sound()) {
            return Some(self.files.refusal(file, self.opened, "an asset").message);
        }
        (is_image && !graph.can_decode(file)).then(|| explain::why_unreadable(graph, file))
    }

    fn is_read_another_way(&self) -> bool {
        self.opened.document.raster().is_some() && self.look.reading != Reading::Usual
    }

    fn sheet(&self, sheet: &Sheet) -> Body {
        let file = self.target.file;
        let models = companions::named_by(self.files.graph, file);
        Body::Sheet {
            sections: sheet::sections(self.files, file, sheet.headings),
            note: sheet.note.to_owned(),
            readings: self.readings(),
            takes_ramp: self.opened.document.raster().is_some(),
            grey_slices: sheet::grey_slices(self.files.graph, file),
            palette: sheet.palette.map(|search| palette_choice(self.files.graph, file, search)),
            models: models.listed,
            model_total: models.total,
        }
    }

    fn gauge(&self, palette: Link) -> Body {
        let models = companions::beside(self.files.graph, self.target.file);
        Body::Gauge { levels: self.levels(), palette, models: models.listed, model_total: models.total }
    }

    fn readings(&self) -> Vec<Choice<Reading>> {
        let Some(raster) = self.opened.document.raster().filter(|_| self.target.is_whole_file()) else {
            return Vec::new();
        };
        let offered = Reading::OF_FILES.into_iter().filter(|&reading| raster.offers(reading));
        offered.map(|reading| Choice { id: reading, label: reading.label().to_owned() }).collect()
    }

    fn levels(&self) -> Vec<Choice<String>> {
        let levels = self.opened.document.asset().and_then(|asset| asset.lines()).unwrap_or_default();
        let numbered = levels.iter().enumerate();
        numbered
            .map(|(position, level)| Choice { id: position.to_string(), label: level.name.clone() })
            .collect()
    }

    fn object(&self) -> Result<Body> {
        let graph = self.files.graph;
        let open = models::of_file(self.files, self.target.file, &self.look.shaping)?;
        let model = &open.model;
        let kind = graph.entry(open.file).kind();
        let surfaces = parts::surfaces(graph, &open);
        let item = items::item_at(graph, self.target);
        let scene = model.scene.as_ref().map(|scene| SceneView::of(&open, scene, item));
        let selected = match &scene {
            Some(scene) => scene.surface(model, self.look),
            None => self.selected_among(&surfaces).or_else(|| layers::first_to_show(model)),
        };
        let nodes = if scene.is_some() { &[] } else { &model.nodes[..] };
        Ok(Body::Object {
            kind,
            nouns: Nouns::of(kind),
            levels: parts::levels(model),
            layers: nodes.iter().map(|node| ObjectLayerView::of(model, node)).collect(),
            surfaces,
            surface: selected.map(|material| SurfaceView::of(self.files, &open, material)),
            controls: model.controls.clone(),
            note: parts::note(&open),
            scene,
        })
    }

    /// A surface that no part names goes by the address of its file.
    fn selected_among(&self, surfaces: &[Row]) -> Option<MaterialId> {
        let unnamed = surfaces.iter().position(|row| row.address.part.is_empty());
        let unnamed = unnamed.filter(|_| self.look.on_model).map(MaterialId::new);
        models::material_at(self.files.graph, self.target).or(unnamed)
    }

    fn picture(&self) -> Result<Body> {
        if let Some(reason) = self.why_part_has_no_picture()? {
            return Ok(Body::nothing(reason));
        }
        let palette = self.opened.document.palette(&self.opened.bytes, self.look.reading);
        let graph = self.files.graph;
        Ok(Body::Picture {
            is_indexed: graph.entry(self.target.file).outline.is_indexed,
            applied_palette: graph.palette_of(self.target.file).map(|lender| graph.path(lender).to_owned()),
            readings: self.readings(),
            palette: palette.as_ref().map(swatches).unwrap_or_default(),
            takes_ramp: graph.part(self.target).reading.is_grey_slice(),
        })
    }

    fn why_part_has_no_picture(&self) -> Result<Option<String>> {
        let Self { files, target, look, .. } = *self;
        let needs_image = matches!(files.graph.role(target), Role::Mention | Role::Step);
        if needs_image && Source::of(files, target, look)?.is_none() {
            return Ok(Some(match files.graph.edges(target).next() {
                Some(edge) => explain::why_broken(files.graph, edge),
                None => "It names no image.".to_owned(),
            }));
        }
        let is_blank_ramp =
            matches!(files.appearance(target)?, Appearance::Ramp(ramp) if !ramp.value.gives_colours());
        Ok(is_blank_ramp.then(|| "Its colours are not understood, so it has no picture.".to_owned()))
    }
}

fn swatches(palette: &Palette) -> Vec<Swatch> {
    let swatch = |index: usize| Swatch { colour: Colour(palette.colours[index]), span: palette.span(index) };
    (0..palette.len()).map(swatch).collect()
}
