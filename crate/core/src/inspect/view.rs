//! All that the page shows of one file or part, apart from its pixels.

use super::{Inspector, Look, ObjectLayerView, SurfaceView, pen::Pens};
use crate::{
    asset::{Branch, Fact, Kind, LinkRole},
    base::{
        Finding, Span, limits,
        words::{counted, grouped, listed},
    },
    catalog::{
        Address, Chain, FileId, Link, Outcome, Row, Status, Target,
        chain::{self, Speller, Start},
        explain, notice, users,
    },
    formats::{division::bsl, images::Reading},
    image::{css, from_unit},
    prelude::*,
};

/// The users that a view names. It counts them all, and a list reaches the rest.
const MOST_USERS: usize = 12;

/// One file or part.
#[apply(plain_data)]
pub struct View {
    /// What it is.
    pub row: Row,
    /// The size of its file in bytes.
    pub size: f64,
    /// The bytes that define it.
    pub span: Span,
    /// How to show it.
    pub body: Body,
    /// Its properties.
    pub facts: Vec<Fact>,
    /// The chains that start at it.
    pub chains: Vec<Chain>,
    /// How many chains [`limits::LISTED_CHAINS`] left out. Broken ones are kept first.
    pub more_chains: usize,
    /// Its findings, gravest first.
    pub findings: Vec<Finding>,
    /// How many findings [`limits::LISTED_FINDINGS`] left out.
    pub more_findings: usize,
    /// The nearest few of the parts whose chains pass through it.
    pub users: Vec<Row>,
    /// All of those, counted by kind; empty if there are none.
    pub usage: String,
}

/// Tiles under a heading.
#[apply(plain_data)]
pub struct Section {
    /// The heading.
    pub title: String,
    /// Up to [`limits::LISTED_TILES`], of which broken ones are kept first.
    pub tiles: Vec<Row>,
    /// How many there are.
    pub total: usize,
}

/// One of several ways to show something.
#[apply(plain_data)]
pub struct Choice {
    /// What a [`Look`] calls it.
    pub id: String,
    /// What people call it.
    pub label: String,
}

/// An entry of a palette.
#[apply(plain_data)]
pub struct Swatch {
    /// The colour, as CSS.
    pub colour: String,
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
        readings: Vec<Choice>,
        /// Its palette, if it has one.
        palette: Vec<Swatch>,
        /// Whether it is a grey slice, which a ramp can colour.
        takes_ramp: bool,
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
        readings: Vec<Choice>,
        /// Whether it has grey slices, which a ramp can colour.
        takes_ramp: bool,
        /// The choice of palette, for a GAT.
        palette: Option<Link>,
    },
    /// A line drawing.
    Gauge {
        /// Its levels.
        levels: Vec<Choice>,
        /// The choice of palette.
        palette: Link,
    },
    /// A LightWave object.
    Object {
        /// Its layers.
        layers: Vec<ObjectLayerView>,
        /// Its surfaces.
        surfaces: Vec<Row>,
        /// The selected surface's stack, or the first textured one's.
        surface: Option<SurfaceView>,
        /// A line on what is not shown as LightWave would.
        note: String,
    },
    /// Nothing can be drawn.
    Nothing {
        /// Why not.
        reason: String,
    },
}

impl Inspector<'_> {
    /// Describes a file or part. What cannot be read becomes [`Body::Nothing`], not an error.
    pub fn view(self, address: &Address, look: &Look) -> Result<View, String> {
        let (catalog, target) = (self.catalog, self.locate(address)?);
        let described = self.material_of(target).unwrap_or(target);
        let in_file = |fact: Fact| Fact { file: Some(catalog.path(described.file).to_owned()), ..fact };
        let facts = self
            .open(described.file)
            .map(|opened| opened.document.facts(catalog.part(described)))
            .unwrap_or_default();
        let users = users::users(catalog, described);
        let mut starts = chain::starts(catalog, target);
        let more_chains = chain::keep_broken_first(catalog, &mut starts, limits::LISTED_CHAINS);
        let (findings, more_findings) = notice::findings_of(catalog, target, limits::LISTED_FINDINGS);
        Ok(View {
            row: Row::of(catalog, target),
            size: catalog.entry(target.file).size as f64,
            span: catalog.part(target).span,
            body: self.body(target, look).unwrap_or_else(|reason| Body::Nothing { reason }),
            facts: first_facts(facts).into_iter().map(in_file).collect(),
            chains: self.spell(&starts),
            more_chains,
            findings,
            more_findings,
            usage: self.usage(&users),
            users: users.into_iter().take(MOST_USERS).map(|user| Row::of(catalog, user)).collect(),
        })
    }

    /// Every chain that starts at a part, or at the parts of a model, object, gauge or MOD.
    pub fn chains(self, address: &Address) -> Result<Vec<Chain>, String> {
        Ok(self.spell(&chain::starts(self.catalog, self.locate(address)?)))
    }

    fn spell(self, starts: &[Start]) -> Vec<Chain> {
        let mut speller = Speller::new(self.catalog);
        let mut pens = Pens::new(self);
        let spell = |&start: &Start| {
            let mut chain = speller.chain(start);
            chain.links.extend(self.colour_links(&mut pens, start.part, chain.status).unwrap_or_default());
            chain
        };
        starts.iter().map(spell).collect()
    }

    /// The end of a chain that only the files' values can give: a tint, a fallback or a palette colour.
    fn colour_links(
        self,
        pens: &mut Pens,
        start: Target,
        status: Option<Status>,
    ) -> Result<Vec<Link>, String> {
        if matches!(self.catalog.part(start).kind, Kind::Lines | Kind::Group | Kind::Colour) {
            return Ok(pens.of(start)?.links);
        }
        let Some(part) = self.material_of(start) else { return Ok(Vec::new()) };
        let (role, outcome, note) = match self.source(part, &Look::default())? {
            Some(source) if Self::is_tinted(&source) => {
                (LinkRole::Tint, Outcome::Found, "The ramp is neutral or absent, so DIFFUSE tints the slice.")
            }
            Some(_) => return Ok(Vec::new()),
            None if status == Some(Status::Untextured) => {
                (LinkRole::Diffuse, Outcome::Found, "The material names no image.")
            }
            None => (LinkRole::Diffuse, Outcome::StandIn, "DIFFUSE stands in for the image."),
        };
        let material = self.material(part)?;
        let colour = from_unit(material.colour());
        let link = Link::new(role, css(colour), outcome).coloured(colour).noting(note);
        Ok(vec![match material.diffuse {
            Some(diffuse) => link.named_at(self.catalog.path(part.file), diffuse.span),
            None => link,
        }])
    }

    fn usage(self, users: &[Target]) -> String {
        let count = |(kind, noun): (Kind, &str)| {
            let mut of_kind: Vec<_> =
                users.iter().filter(|&&user| self.catalog.part(user).kind == kind).collect();
            if matches!(kind, Kind::Reference | Kind::Lines | Kind::Setting) {
                of_kind = crate::base::order::sorted(of_kind, |a, b| a.file.cmp(&b.file));
                of_kind.dedup_by_key(|user| user.file);
            }
            (!of_kind.is_empty()).then(|| counted(of_kind.len(), noun))
        };
        use Kind::*;
        let nouns = [
            (Texture, "texture"),
            (Material, "material"),
            (Reference, "model"),
            (Clip, "clip"),
            (Surface, "surface"),
            (Group, "group"),
            (Lines, "gauge"),
            (Setting, "MOD"),
        ];
        listed(nouns.into_iter().filter_map(count))
    }

    fn body(self, target: Target, look: &Look) -> Result<Body, String> {
        use Kind::*;
        let (catalog, opened) = (self.catalog, self.open(target.file)?);
        let (kind, entry) = (catalog.part(target).kind, catalog.entry(target.file));
        let raster = opened.document.raster();
        let readings: Vec<_> = Reading::OF_FILES
            .into_iter()
            .filter(|&reading| target.is_whole_file() && raster.is_some_and(|raster| raster.offers(reading)))
            .map(|reading| Choice { id: reading.name().to_owned(), label: reading.label().to_owned() })
            .collect();
        let sheet = |kinds: &[(Kind, &str)], note: &str| Body::Sheet {
            sections: kinds
                .iter()
                .map(|&(kind, title)| self.section(target.file, kind, title))
                .filter(|section| section.total > 0)
                .collect(),
            note: note.to_owned(),
            readings: readings.clone(),
            takes_ramp: kind == Image,
            palette: (kind == Table).then(|| self.palette_choice(target.file)),
        };
        let records =
            [(Reference, "Materials"), (Material, "Materials"), (Texture, "Textures"), (Ramp, "Ramps")];
        Ok(match kind {
            _ if opened.document.content.is_none() && !catalog.can_draw(target.file) => {
                let reason = if kind == Image && entry.is_sound() {
                    explain::why_unreadable(catalog, target.file)
                } else {
                    opened.document.refusal(&entry.path, "an asset").message
                };
                return Err(reason);
            }
            Image if !catalog.can_decode(target.file) => {
                return Err(explain::why_unreadable(catalog, target.file));
            }
            Model => sheet(
                &records,
                "The mesh is not drawn: BGF's geometry tags and vertex layout are not described.",
            ),
            Library => sheet(&records, ""),
            Table => sheet(&[(Group, "Groups"), (Colour, "Colours")], ""),
            Settings | Setting => sheet(&[(Setting, "Files that it names")], ""),
            Image if entry.outline.has_parts() && look.reading.is_empty() => sheet(&[(Slice, "Slices")], ""),
            Reference | Material if self.material_of(target).is_some() => Body::Material,
            Gauge | Lines => {
                let levels =
                    opened.document.gauge().map_or(&[][..], |gauge| &gauge.levels).iter().enumerate();
                let levels = levels
                    .map(|(at, level)| Choice { id: at.to_string(), label: level.name.clone() })
                    .collect();
                Body::Gauge { levels, palette: self.palette_choice(target.file) }
            }
            Object | Surface | Layer => self.object_body(target)?,
            Reference | Texture | Clip if self.source(target, look)?.is_none() => {
                let why = catalog.edges(target).next().map(|edge| explain::why_broken(catalog, edge));
                return Err(why.unwrap_or_else(|| "It names no image.".to_owned()));
            }
            Ramp if catalog.part(target).is_damaged => {
                return Err("Its colours are not understood, so it has no picture.".to_owned());
            }
            _ => {
                let palette = raster.and_then(|raster| {
                    raster.palette(&opened.bytes, look.reading.parse().unwrap_or_default())
                });
                let swatches = palette.iter().flat_map(|palette| {
                    (0..palette.len())
                        .map(|at| Swatch { colour: css(palette.colours[at]), span: palette.span(at) })
                });
                let takes_ramp =
                    kind == Slice && bsl::grey_slices(catalog.part(target).index as u8).len() == 1;
                Body::Picture { readings, palette: swatches.collect(), takes_ramp }
            }
        })
    }

    fn section(self, file: FileId, kind: Kind, title: &str) -> Section {
        let catalog = self.catalog;
        let tile = |part: Target| {
            let named = || {
                listed(
                    catalog
                        .edges(part)
                        .filter(|edge| edge.branch() != Branch::Palette)
                        .map(|edge| edge.reference.name.to_string()),
                )
            };
            match kind {
                Kind::Slice => Row { note: self.slice_note(part), ..Row::of(catalog, part) },
                Kind::Setting => Row {
                    note: String::new(),
                    ..Row::of(catalog, catalog.follow(part, Branch::Aside).unwrap_or(part))
                },
                Kind::Reference => Row { note: String::new(), ..Row::of(catalog, part) },
                _ => Row { note: named(), ..Row::of(catalog, part) },
            }
        };
        let mut parts: Vec<Target> = catalog.parts_of(file, kind).collect();
        let total = parts.len();
        if total > limits::LISTED_TILES {
            parts.sort_by_cached_key(|&part| !chain::is_broken(catalog, part));
            parts.truncate(limits::LISTED_TILES);
        }
        let tiles = parts.into_iter().map(tile).collect();
        Section { title: title.to_owned(), tiles, total }
    }

    /// A slice's name in the directory, and on a second line, the textures that select it.
    fn slice_note(self, slice: Target) -> String {
        let (catalog, part) = (self.catalog, self.catalog.part(slice));
        let name = self
            .open(slice.file)
            .map(|opened| crate::base::words::latin1(part.span.of(&opened.bytes)))
            .unwrap_or_default();
        let textures: Vec<_> = users::direct_users(catalog, &[slice.file], &|next| next == slice);
        let named = listed(textures.iter().take(2).map(|&texture| catalog.title(texture)));
        let selectors = match textures.len() {
            0 => "no texture selects it".to_owned(),
            1 | 2 => named,
            count => format!("{named} and {} more", count - 2),
        };
        format!("{}\n{selectors}", if !part.meant_for.is_empty() { &name } else { "not in the directory" })
    }
}

/// The facts that a view has room for, and one that counts the rest.
fn first_facts(mut facts: Vec<Fact>) -> Vec<Fact> {
    let excess = facts.len().saturating_sub(limits::LISTED_FACTS);
    if excess > 0 {
        facts.truncate(limits::LISTED_FACTS);
        facts.push(Fact::new("Not listed", format!("{} more, which the file's bytes show", grouped(excess))));
    }
    facts
}
