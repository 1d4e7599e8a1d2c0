//! GIM: a gauge's line drawing. `[vertices]` names points, and each level's `linelist`s join them.

use hashbrown::{HashMap, hash_map::Entry};

use super::{
    ini::{self, Setting},
    links, searches,
};
use crate::{
    asset::{Appearance, Asset, Content, Fact, Format, Kind, Level, Outline, Part, Polyline, Show, Support},
    base::{
        Code, Key, Span, limits, path, sort,
        words::{abridged, counted, number},
    },
    prelude::*,
    read::{Log, Parsed, Reader},
};

pub static GIM: Format = Format {
    name: "GIM",
    kind: Kind::Gauge,
    extensions: &["gim"],
    recognise,
    support: Support::Decoded(read),
    ..Format::TEXT
};

/// Beyond this, the squares in a line's length overflow.
const GREATEST_COORDINATE: f32 = 1e9;

/// A MOD may have levels of detail too, or any other section, so under its extension only lines make a gauge.
fn recognise(head: &[u8], path: &str) -> bool {
    let has_sections = ini::opens_section(head, "vertices") || ini::opens_section(head, "lods");
    has_sections && (!path::has_extension(path, &["mod", "gat"]) || ini::peek(head).iter().any(is_linelist))
}

fn is_linelist(setting: &Setting) -> bool {
    setting.key.eq_ignore_ascii_case("linelist")
}

pub struct Group {
    pub name: String,
    /// Its first use.
    line: usize,
    span: Span,
}

#[derive(Default)]
pub struct Gauge {
    pub levels: Vec<Level>,
    pub groups: Vec<Group>,
    vertices: usize,
}

fn read(r: Reader) -> Parsed<Content> {
    let settings = ini::read(r)?;
    let mut builder = Builder::new(r.log);
    for vertex in settings.iter().filter(|setting| setting.section == "vertices") {
        builder.add_vertex(vertex);
    }
    for linelist in settings.iter().filter(|setting| is_linelist(setting)) {
        if builder.add_linelist(linelist).is_err() {
            break;
        }
    }
    for lod in settings.iter().filter(|setting| setting.section == "lods") {
        builder.set_distance(lod);
    }
    let mut gauge = builder.gauge;
    gauge.vertices = builder.vertices.len();
    sort::by_key(&mut gauge.levels, |level| path::sort_key(&level.name));
    Ok(Box::new(gauge))
}

struct Builder<'a> {
    log: &'a Log<'a>,
    gauge: Gauge,
    /// Seen from above.
    vertices: HashMap<Key, [f32; 2]>,
    level_positions: HashMap<Key, usize>,
    group_positions: HashMap<Key, usize>,
    line_ends: usize,
}

impl<'a> Builder<'a> {
    fn new(log: &'a Log<'a>) -> Self {
        Self {
            log,
            gauge: Gauge::default(),
            vertices: HashMap::new(),
            level_positions: HashMap::new(),
            group_positions: HashMap::new(),
            line_ends: 0,
        }
    }

    fn add_vertex(&mut self, setting: &Setting) {
        let name = &setting.key;
        let Some([x, _, z]) = coordinates(setting) else {
            let value = abridged(&setting.value);
            let message = format!("Vertex \"{name}\" is \"{value}\", not three numbers such as 1.5,0,-2.");
            return setting.report(self.log, Code::BadValue, message);
        };
        match self.vertices.entry(Key::of(name)) {
            Entry::Vacant(entry) => drop(entry.insert([x, z])),
            Entry::Occupied(_) => {
                let message = format!("Vertex \"{name}\" is defined again; the first is used.");
                setting.report(self.log, Code::DuplicateName, message);
            }
        }
    }

    fn add_linelist(&mut self, setting: &Setting) -> Parsed<()> {
        let count = setting.items().count();
        self.line_ends += count;
        self.log.within(setting.span, self.line_ends, limits::VERTICES, "line ends in the gauge")?;
        let mut items = setting.items();
        let Some(group) = items.next().filter(|_| count > 1) else {
            setting.report(self.log, Code::Syntax, "A linelist needs a group, then its vertices.".to_owned());
            return Ok(());
        };
        if !setting.admits_name(self.log, "group", group) {
            return Ok(());
        }
        let group = self.group(group, setting);
        let level = self.level(&setting.section);
        let points: Vec<_> = items.map(|name| self.vertex(name, setting)).collect();
        for stretch in points.split(Option::is_none).filter(|stretch| !stretch.is_empty()) {
            self.log.count_block(setting.span)?;
            let points = stretch.iter().flatten().copied().collect();
            self.gauge.levels[level].lines.push(Polyline {
                group,
                points,
                line: setting.line,
                span: setting.span,
            });
        }
        Ok(())
    }

    fn set_distance(&mut self, lod: &Setting) {
        let Some(&level) = self.level_positions.get(&Key::of(&lod.key)) else {
            let message = format!("[lods] names \"{}\", but no such section has a linelist.", lod.key);
            return lod.report(self.log, Code::DanglingIndex, message);
        };
        self.gauge.levels[level].distance.get_or_insert_with(|| abridged(&lod.value));
    }

    fn vertex(&self, name: &str, linelist: &Setting) -> Option<[f32; 2]> {
        let point = self.vertices.get(&Key::of(name)).copied();
        if point.is_none() {
            let message = format!("Vertex \"{}\" is not defined in [vertices].", abridged(name));
            linelist.report(self.log, Code::UndefinedVertex, message);
        }
        point
    }

    /// The position of a group, which is added at its first use.
    fn group(&mut self, name: &str, linelist: &Setting) -> usize {
        let groups = &mut self.gauge.groups;
        *self.group_positions.entry(Key::of(name)).or_insert_with(|| {
            groups.push(Group { name: name.to_owned(), line: linelist.line, span: linelist.span });
            groups.len() - 1
        })
    }

    /// The position of a level, which is added at its first line.
    fn level(&mut self, name: &str) -> usize {
        let levels = &mut self.gauge.levels;
        *self.level_positions.entry(Key::of(name)).or_insert_with(|| {
            levels.push(Level { name: name.to_owned(), distance: None, lines: Vec::new() });
            levels.len() - 1
        })
    }
}

fn coordinates(vertex: &Setting) -> Option<[f32; 3]> {
    let mut items = vertex.items();
    let mut next = || number(items.next()?).filter(|number| number.abs() < GREATEST_COORDINATE);
    let point = [next()?, next()?, next()?];
    items.next().is_none().then_some(point)
}

fn level_fact(level: &Level) -> Fact {
    let lines = counted(level.lines.len(), "line");
    let text = match &level.distance {
        Some(distance) => format!("{lines}, to {distance}"),
        None => lines,
    };
    Fact { span: level.lines.first().map(|line| line.span), ..Fact::new(&level.name, text) }
}

impl Asset for Gauge {
    fn outline(&self, outline: &mut Outline) {
        for (index, group) in self.groups.iter().enumerate() {
            outline.define(Kind::Lines, index, &group.name, group.span).line = Some(group.line);
            outline.refer(links::group(&group.name, group.span));
        }
    }

    fn show(&self, _: &Part) -> Show {
        Show::Lines { palette: &searches::PALETTE }
    }

    fn appearance(&self, _: &Part) -> Appearance {
        Appearance::Lines
    }

    fn lines(&self) -> Option<&[Level]> {
        Some(&self.levels)
    }

    fn facts(&self, _: &Part) -> Vec<Fact> {
        let mut facts = vec![Fact::number("Vertices", self.vertices as u64)];
        facts.extend(self.levels.iter().map(level_fact));
        facts
    }
}
