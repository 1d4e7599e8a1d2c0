//! GIM: a gauge's line drawing. `[vertices]` names points, and each level's `linelist`s join them.

use hashbrown::HashMap;

use super::ini::{self, Setting};
use crate::{
    asset::{
        Fact, Kind,
        outline::{Outline, Part, Wants},
    },
    base::{
        Code, Span, limits, order, path,
        words::{counted, number},
    },
    formats::{Content, Format, Outlined},
    prelude::*,
    read::{Log, Parsed, Reader},
};

pub static GIM: Format = Format {
    name: "GIM",
    kind: Kind::Gauge,
    extensions: &["gim"],
    recognise: |head, _| ini::opens_section(head, "vertices") || ini::opens_section(head, "lods"),
    read: Some(read),
};

/// One level of detail.
#[apply(plain_data)]
pub struct Level {
    /// The name of its section.
    pub name: String,
    /// What `[lods]` gives for it: guessed to be a distance.
    pub distance: Option<String>,
    /// Its lines, in file order.
    pub lines: Vec<Polyline>,
}

/// Joined points. A `linelist` with an undefined vertex gives one on each side of the gap.
#[apply(plain_data)]
pub struct Polyline {
    /// Its position among the gauge's groups.
    pub group: usize,
    /// Seen from above: x and z.
    pub points: Vec<[f32; 2]>,
    /// The line of the file, counted from 1.
    pub line: usize,
    /// That line's bytes.
    pub span: Span,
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

/// Positions in a list, by lower-case name.
type Index = HashMap<String, usize>;

fn read(r: Reader) -> Parsed<Content> {
    let settings = ini::read(r)?;
    let (vertex_index, vertices) = read_vertices(r.log, &settings);
    let mut gauge = Gauge { vertices: vertices.len(), ..Gauge::default() };
    let (mut level_index, mut group_index, mut ends) = (Index::new(), Index::new(), 0);
    for setting in settings.iter().filter(|setting| setting.key.eq_ignore_ascii_case("linelist")) {
        ends += setting.items().count();
        if r.log.within(setting.span, ends, limits::VERTICES, "line ends in the gauge").is_err() {
            break;
        }
        let mut items = setting.items();
        let Some(name) = items.next().map(ini::name).filter(|_| setting.items().count() > 1) else {
            setting.report(r.log, Code::Syntax, "A linelist needs a group, then its vertices.".to_owned());
            continue;
        };
        let (line, span) = (setting.line, setting.span);
        let group = *group_index.entry(name.to_ascii_lowercase()).or_insert_with(|| {
            gauge.groups.push(Group { name, line, span });
            gauge.groups.len() - 1
        });
        let level = *level_index.entry(setting.section.clone()).or_insert_with(|| {
            gauge.levels.push(Level { name: setting.section.clone(), distance: None, lines: Vec::new() });
            gauge.levels.len() - 1
        });
        let points: Vec<_> = items
            .map(|vertex| {
                let found = vertex_index.get(&vertex.to_ascii_lowercase()).map(|&index| vertices[index]);
                if found.is_none() {
                    let message =
                        format!("Vertex \"{}\" is not defined in [vertices].", ini::clipped(vertex));
                    setting.report(r.log, Code::UndefinedVertex, message);
                }
                found
            })
            .collect();
        let stretches = points.split(Option::is_none).filter(|stretch| !stretch.is_empty());
        let lines = stretches.take_while(|_| r.log.count_block(span).is_ok()).map(|stretch| Polyline {
            group,
            points: stretch.iter().flatten().copied().collect(),
            line,
            span,
        });
        gauge.levels[level].lines.extend(lines);
    }
    for lod in settings.iter().filter(|setting| setting.section == "lods") {
        match level_index.get(&lod.key.to_ascii_lowercase()) {
            Some(&level) => {
                gauge.levels[level].distance.get_or_insert_with(|| ini::clipped(&lod.value));
            }
            None => lod.report(
                r.log,
                Code::DanglingIndex,
                format!("[lods] names \"{}\", but no such section has a linelist.", lod.key),
            ),
        }
    }
    gauge.levels = order::sorted(gauge.levels, |a, b| path::sort_key(&a.name).cmp(&path::sort_key(&b.name)));
    Ok(Content::Gauge(gauge))
}

fn read_vertices(log: &Log, settings: &[Setting]) -> (Index, Vec<[f32; 2]>) {
    let (mut index, mut vertices) = (Index::new(), Vec::new());
    for setting in settings.iter().filter(|setting| setting.section == "vertices") {
        // Beyond this, the squares in a line's length overflow.
        let mut numbers = setting.items().map(|item| number(item).filter(|number| number.abs() < 1e9));
        let [Some(Some(x)), Some(Some(_)), Some(Some(z)), None] = [(); 4].map(|()| numbers.next()) else {
            let (key, value) = (&setting.key, ini::clipped(&setting.value));
            setting.report(
                log,
                Code::BadValue,
                format!("Vertex \"{key}\" is \"{value}\", not three numbers such as 1.5,0,-2."),
            );
            continue;
        };
        if *index.entry(setting.key.to_ascii_lowercase()).or_insert(vertices.len()) == vertices.len() {
            vertices.push([x, z]);
        } else {
            setting.report(
                log,
                Code::DuplicateName,
                format!("Vertex \"{}\" is defined again; the first is used.", setting.key),
            );
        }
    }
    (index, vertices)
}

impl Outlined for Gauge {
    fn outline(&self, outline: &mut Outline) {
        for (index, group) in self.groups.iter().enumerate() {
            outline.define(Kind::Lines, index, &group.name, group.span).line = Some(group.line);
            outline.refer(Wants::Group, &group.name, group.span);
        }
    }

    fn facts(&self, _: &Part) -> Vec<Fact> {
        let levels = self.levels.iter().take(64).map(|level| {
            let distance =
                level.distance.as_ref().map_or(String::new(), |distance| format!(", to {distance}"));
            let fact = Fact::new(&level.name, counted(level.lines.len(), "line") + &distance);
            Fact { span: level.lines.first().map(|line| line.span), ..fact }
        });
        [Fact::new("Vertices", self.vertices.to_string())].into_iter().chain(levels).collect()
    }
}
