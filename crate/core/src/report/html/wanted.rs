//! The files to look for: the most useful of each sort in full, and the rest in a line each.

use hashbrown::HashSet;

use super::{
    markup::Html,
    page::{Page, Section},
    pictures::Subject,
};
use crate::{
    asset::{Kind, Role},
    base::{
        Key, limits, path,
        words::{counted, grouped},
    },
    catalog::{
        Edge, FileId, Graph, Suggestion, Target, materials,
        wants::{self, Trouble, Want},
    },
    prelude::*,
};

/// The first few files of a sort have several pictures of what they would mend, and the others have one.
const FOREMOST_FILES: usize = 4;
const FOREMOST_PICTURES: usize = 3;

pub(super) fn section(trouble: Trouble) -> &'static Section {
    match trouble {
        Trouble::MissingLibrary => &Section {
            id: "libraries",
            title: "Missing libraries",
            explanation: "A library holds materials, which give a model's surfaces their colours and images. \
                Without it they are plain grey.",
        },
        Trouble::MissingObject => &Section {
            id: "objects",
            title: "Missing objects",
            explanation: "An object is a 3D model that a scene places. Without it, its place in the scene is empty.",
        },
        Trouble::MissingMap => &Section {
            id: "maps",
            title: "Missing maps",
            explanation: "A map is an image that is painted onto a model. Without it the surface is one flat colour. \
                An image of the same name with another extension is worth sending too.",
        },
        Trouble::MissingOther => &Section {
            id: "others",
            title: "Other missing files",
            explanation: "Gauges and settings name these.",
        },
        Trouble::Damaged => &Section {
            id: "damaged",
            title: "Damaged files",
            explanation: "These are here, but not all of each can be read. Another copy may be whole.",
        },
        Trouble::Incomplete => &Section {
            id: "incomplete",
            title: "Incomplete files",
            explanation: "These are here and undamaged, but lack something that is asked of them. \
                An older or newer version may have it.",
        },
    }
}

/// `wants` all have one trouble.
pub(super) fn write(page: &mut Page, wants: &[Want]) {
    let section = section(wants[0].trouble);
    let listed = &wants[..wants.len().min(limits::REPORT_LISTED_FILES)];
    let (detailed, brief) = listed.split_at(listed.len().min(limits::REPORT_DETAILED_FILES));
    page.begin(section);
    for (position, want) in detailed.iter().enumerate() {
        write_in_full(page, want, if position < FOREMOST_FILES { FOREMOST_PICTURES } else { 1 });
    }
    if !brief.is_empty() {
        page.html.fill("\n<h3>{} more, in brief</h3><ul class=\"brief\">", &[&grouped(brief.len())]);
        for want in brief {
            write_in_brief(page, want);
        }
        page.html.markup("</ul>");
    }
    page.cut_short(section, wants.len() - listed.len());
}

/// The files that a wanted one would mend, by their kinds.
#[derive(Default)]
struct Mended {
    models: Vec<FileId>,
    scenes: Vec<FileId>,
    others: Vec<FileId>,
}

impl Mended {
    fn by(graph: &Graph, want: &Want) -> Self {
        let mut mended = Self::default();
        for user in &want.users {
            match graph.entry(user.file).kind() {
                Kind::Model | Kind::Object => mended.models.push(user.file),
                Kind::Scene => mended.scenes.push(user.file),
                _ => mended.others.push(user.file),
            }
        }
        mended
    }
}

fn write_in_full(page: &mut Page, want: &Want, pictured_users: usize) {
    let graph = page.graph;
    let html = &mut page.html;
    html.fill("\n<article><div><h3><code>{}</code></h3><dl>", &[&name(graph, want)]);
    if let Some(damage) = damage(graph, want) {
        html.fill("<dt>What is wrong</dt><dd>{}</dd>", &[damage]);
    }
    if is_sequence(want) {
        html.markup("<dt>Sequence</dt><dd>This is the first of many numbered images. All are wanted.</dd>");
    }
    write_names(html, "It lacks", &lacking_parts(want));
    write_names(html, "It was at", &written_paths(want));
    write_mended(html, graph, want);
    write_names(html, "Substitute for now", &substitute(graph, want));
    write_names(html, "Similar names here", &near_names(want));
    html.markup("</dl></div><div class=\"pictures\">");
    write_pictures(page, want, pictured_users);
    page.html.markup("</div></article>");
}

fn write_mended(html: &mut Html, graph: &Graph, want: &Want) {
    let mut mended = Mended::by(graph, want);
    if mended.scenes.is_empty() && !mended.models.is_empty() {
        mended.scenes = want.scenes_beyond(graph);
    }
    let mut write_files = |noun: &str, files: &[FileId]| {
        let term = format!("Would mend {}", counted(files.len(), noun));
        write_examples(html, &term, files.len(), &|at| graph.path(files[at]).to_owned());
    };
    write_files("model", &mended.models);
    write_files("scene", &mended.scenes);
    write_files("file", &mended.others);
    let term = format!("Would mend {}", counted(want.materials.len(), "material"));
    write_examples(html, &term, want.materials.len(), &|at| material_name(graph, want.materials[at]));
}

fn write_pictures(page: &mut Page, want: &Want, pictured_users: usize) {
    let graph = page.graph;
    let mut add = |subject: Subject, prefix: &str| {
        let caption = format!("{prefix}{}", graph.title(subject.target));
        page.pictures.add(&mut page.html, subject, &caption);
    };
    if let Some(file) = want.file.filter(|_| want.trouble == Trouble::Damaged) {
        add(Subject::plain(Target::whole(file)), "What is left of ");
    }
    for user in want.users.iter().take(pictured_users) {
        add(Subject::within(graph, user.file, user.through), "");
    }
    if let Some(substitute) = want.substitute {
        add(Subject::plain(substitute), "Substitute: ");
    } else if let Some(near) = want.near.first().and_then(|near| graph.locate(&near.address)) {
        add(Subject::plain(near), "Similar name: ");
    }
}

fn write_in_brief(page: &mut Page, want: &Want) {
    let graph = page.graph;
    let html = &mut page.html;
    html.fill("\n<li><b><code>{}</code></b><span>", &[&name(graph, want)]);
    if let Some(damage) = damage(graph, want) {
        html.fill("{} ", &[damage]);
    }
    if is_sequence(want) {
        html.markup("The first of many numbered images. ");
    }
    write_sentence(html, "It lacks", &lacking_parts(want));
    write_sentence(html, "It was at", &written_paths(want));
    let example = match want.users.first() {
        Some(user) => Some(graph.title(Target::whole(user.file))),
        None => want.materials.first().map(|&material| material_name(graph, material)),
    };
    if let Some(example) = example {
        html.fill("Would mend {}, such as <code>{}</code>. ", &[&extent(graph, want), &example]);
    }
    write_sentence(html, "Substitute for now:", &substitute(graph, want));
    write_sentence(html, "Similar names here:", &near_names(want));
    html.markup("</span></li>");
}

/// `1 material and 2 models`.
fn extent(graph: &Graph, want: &Want) -> String {
    let Mended { models, scenes, others } = Mended::by(graph, want);
    let counts = [
        (want.materials.len(), "material"),
        (others.len(), "file"),
        (scenes.len(), "scene"),
        (models.len(), "model"),
    ];
    let mut phrases = Vec::new();
    for (count, noun) in counts {
        phrases.extend((count > 0).then(|| counted(count, noun)));
    }
    phrases.join(" and ")
}

fn write_sentence(html: &mut Html, start: &str, names: &[String]) {
    if !names.is_empty() {
        html.fill("{} ", &[start]);
        write_first(html, names.len(), &|at| names[at].clone());
        html.markup(". ");
    }
}

fn write_names(html: &mut Html, term: &str, names: &[String]) {
    write_examples(html, term, names.len(), &|at| names[at].clone());
}

fn write_examples(html: &mut Html, term: &str, count: usize, name_at: &dyn Fn(usize) -> String) {
    if count > 0 {
        html.fill("<dt>{}</dt><dd>", &[term]);
        write_first(html, count, name_at);
        html.markup("</dd>");
    }
}

/// The first few of `count` names, and how many more there are.
fn write_first(html: &mut Html, count: usize, name_at: &dyn Fn(usize) -> String) {
    for at in 0..count.min(limits::REPORT_EXAMPLES) {
        html.markup(if at == 0 { "" } else { ", " });
        html.fill("<code>{}</code>", &[&name_at(at)]);
    }
    if count > limits::REPORT_EXAMPLES {
        html.fill(" and {} more", &[&grouped(count - limits::REPORT_EXAMPLES)]);
    }
}

/// The path of the copy that is here, or else the widest of the names that references give it.
fn name(graph: &Graph, want: &Want) -> String {
    if let Some(file) = want.file {
        return graph.path(file).to_owned();
    }
    let mut widest = String::new();
    for name in want.edges.iter().map(|&edge| wants::name_to_ask_for(edge)) {
        if name.len() > widest.len() {
            widest = name;
        }
    }
    widest
}

fn damage<'a>(graph: &'a Graph, want: &Want) -> Option<&'a str> {
    Some(&graph.entry(want.file?).first_error()?.message)
}

fn is_sequence(want: &Want) -> bool {
    let names_sequence =
        |edge: &Edge| edge.reference.file.as_ref().is_some_and(|file| file.sequence.is_some());
    want.file.is_none() && want.edges.iter().any(names_sequence)
}

fn lacking_parts(want: &Want) -> Vec<String> {
    distinct(want, &|edge| {
        let absence = edge.absence().filter(|_| want.trouble == Trouble::Incomplete)?;
        Some(format!("{} {}", absence.role.name(), edge.reference.part_name()))
    })
}

/// Where references expect a missing file, if they give a folder.
fn written_paths(want: &Want) -> Vec<String> {
    distinct(want, &|edge| {
        let written = &edge.reference.name;
        let is_qualified_name = want.trouble == Trouble::MissingLibrary;
        let has_folder = path::folders(written).next().is_some() && !is_qualified_name;
        (has_folder && want.file.is_none()).then(|| written.to_string())
    })
}

fn distinct(want: &Want, text_of: &dyn Fn(Edge) -> Option<String>) -> Vec<String> {
    let mut seen = HashSet::new();
    let mut texts = Vec::new();
    for &edge in &want.edges {
        texts.extend(text_of(edge).filter(|text| seen.insert(Key::of(text))));
    }
    texts
}

fn substitute(graph: &Graph, want: &Want) -> Vec<String> {
    Vec::from_iter(want.substitute.map(|substitute| graph.address(substitute).in_words()))
}

fn near_names(want: &Want) -> Vec<String> {
    let is_shown = |near: &&Suggestion| want.substitute.is_none() && !path::is_hidden(&near.address.path);
    want.near.iter().filter(is_shown).map(|near| near.address.in_words()).collect()
}

/// A model's own surface goes by its file's name, since the path is listed beside it.
fn material_name(graph: &Graph, material: Target) -> String {
    match graph.role(material) {
        Role::OwnMaterial => {
            format!("{}:{}", graph.title(Target::whole(material.file)), graph.title(material))
        }
        _ => materials::qualified_name(graph, material),
    }
}
