//! Goes through a scene's statements, and gives each to what it belongs to.

use hashbrown::HashSet;

use super::{
    camera::Camera,
    contents::{Scene, USUAL_FRAMES_PER_SECOND},
    envelopes::Envelopes,
    hierarchy,
    item::{Body, Item, Relation, Wanted, unapplied},
    keyword::{ItemKey, Keyword, Opening, Timing, Unapplied},
    light::Light,
    statements::{Statement, Statements, split_word},
    values::Values,
};
use crate::{
    asset::Kind,
    base::{
        Code, Key, Span, limits, path,
        words::{abridged, grouped},
    },
    prelude::*,
    read::{Log, Parsed},
};

pub const SIGNATURE: &str = "LWSC";
pub const LAST_VERSION: u32 = 5;
const FIRST_VERSION_WITH_IDS: u32 = 4;

/// The classes of plug-in that act on the latest item. Any other acts on the scene.
const ITEM_PLUGINS: [&str; 7] = [
    "CameraHandler",
    "ChannelHandler",
    "CustomObjHandler",
    "DisplacementHandler",
    "ItemMotionHandler",
    "LightHandler",
    "ObjReplacementHandler",
];
/// These only repeat what the item's keywords say.
const PLAIN_PLUGINS: [&str; 4] = ["Perspective", "DistantLight", "PointLight", "SpotLight"];

pub fn read<'a>(file: &'a [u8], log: &'a Log<'a>) -> Parsed<Scene> {
    let mut lines = Statements::new(file, log);
    let version = read_version(&mut lines)?;
    let values = Values {
        lines,
        envelopes: Envelopes::default(),
        version,
        frames_per_second: USUAL_FRAMES_PER_SECOND,
    };
    let mut reader = SceneReader {
        values,
        scene: Scene::new(version),
        ids: Ids::default(),
        skipped: HashSet::new(),
        latest_object: None,
        is_full: false,
    };
    while let Some(statement) = reader.values.lines.take() {
        reader.read(&statement);
    }
    reader.check_ending();
    let mut scene = reader.scene;
    scene.placing_order = hierarchy::resolve(&mut scene.items, log);
    Ok(scene)
}

fn read_version(lines: &mut Statements) -> Parsed<u32> {
    let log = lines.log;
    let Some(signature) = lines.take_keyword(SIGNATURE) else {
        let message = format!("A LightWave scene starts with {SIGNATURE}, and this file does not.");
        return Err(log.report_line(Code::Unrecognised, Span::default(), Some(1), message));
    };
    let row = lines.take_row();
    let Some(version) = row.as_ref().and_then(|row| row.text.parse().ok()) else {
        let code = if lines.peek().is_some() { Code::Malformed } else { Code::Truncated };
        let message = format!("No version follows {SIGNATURE}.");
        return Err(log.report_line(code, signature.span, Some(signature.line), message));
    };
    let nearest = u32::clamp(version, 1, LAST_VERSION);
    if let Some(row) = row.filter(|_| nearest != version) {
        let message = format!("Version {version} is not described, so it is read as version {nearest}.");
        lines.report(Code::NotDescribed, &row, message);
    }
    Ok(nearest)
}

/// The ids that items have by their order, where the file gives none: a type, and then a count from 0.
#[derive(Default)]
struct Ids {
    objects: u32,
    lights: u32,
    cameras: u32,
    /// Those of the latest object.
    bones: u32,
}

impl Ids {
    fn next(&mut self, opening: Opening) -> u32 {
        let take = |count: &mut u32| core::mem::replace(count, *count + 1);
        match opening {
            Opening::LoadObject | Opening::LoadObjectLayer | Opening::AddNullObject => {
                self.bones = 0;
                0x1000_0000 | take(&mut self.objects)
            }
            Opening::AddLight => 0x2000_0000 | take(&mut self.lights),
            Opening::AddCamera => 0x3000_0000 | take(&mut self.cameras),
            Opening::AddBone => 0x4000_0000 | take(&mut self.bones) << 16 | self.objects.saturating_sub(1),
        }
    }
}

struct SceneReader<'a> {
    values: Values<'a>,
    scene: Scene,
    ids: Ids,
    skipped: HashSet<Key>,
    /// The object or null that bones belong to.
    latest_object: Option<usize>,
    /// Whether an item has been refused, after which no keyword belongs to any.
    is_full: bool,
}

impl SceneReader<'_> {
    fn read(&mut self, statement: &Statement) {
        let Some(keyword) = statement.meaning() else { return self.skip(statement) };
        self.values.lines.record(statement);
        match keyword {
            Keyword::Opening(opening) => self.begin_item(opening, statement),
            Keyword::Timing(key) => self.read_timing(key, statement),
            Keyword::Environment(key) => self.scene.environment.read(key, statement, &mut self.values),
            Keyword::Plugin => self.read_plugin(statement),
            Keyword::Unapplied(what) => self.read_unapplied(what, statement),
            Keyword::Item(_) | Keyword::Light(_) | Keyword::Camera(_) => {
                self.read_for_item(keyword, statement);
            }
        }
        let is_for_item = !matches!(keyword, Keyword::Environment(_));
        for modifier in core::mem::take(&mut self.values.envelopes.modifiers) {
            self.note(self.latest().filter(|_| is_for_item), "Envelope modifier", &modifier);
        }
    }

    fn latest(&self) -> Option<usize> {
        self.scene.items.len().checked_sub(1).filter(|_| !self.is_full)
    }

    /// An object's own keywords may come after its bones.
    fn latest_but_bones(&self) -> Option<usize> {
        let latest = self.latest()?;
        if self.scene.items[latest].kind() == Kind::Bone { self.latest_object } else { Some(latest) }
    }

    fn skip(&mut self, statement: &Statement) {
        self.values.lines.record_skipped(statement);
        if statement.block().is_some() {
            self.values.lines.skip_block(statement);
        } else if statement.text.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            self.list_skipped(statement.keyword());
        }
    }

    fn list_skipped(&mut self, name: &str) {
        let name = abridged(name);
        if self.skipped.insert(Key::of(&name)) {
            self.scene.skipped.push(name);
        }
    }

    /// Lists something as not applied, on an item or else on the scene.
    fn note(&mut self, owner: Option<usize>, title: &str, statement: &Statement) {
        let notes = match owner {
            Some(position) => &mut self.scene.items[position].not_applied,
            None => &mut self.scene.not_applied,
        };
        notes.push(unapplied(title, statement));
    }

    fn read_timing(&mut self, key: Timing, statement: &Statement) {
        let Some(number) = self.values.number(statement) else { return };
        let span = statement.span;
        match key {
            Timing::FirstFrame | Timing::LastFrame if number.abs() > i32::MAX as f32 => {
                self.values.report_value(statement, "a number that fits in 32 bits");
            }
            Timing::FirstFrame => self.scene.first_frame = span.holding(number as i32),
            Timing::LastFrame => self.scene.last_frame = span.holding(number as i32),
            Timing::CurrentCamera => self.scene.current_camera = span.holding(number as usize),
            Timing::FramesPerSecond if number <= 0.0 => {
                self.values.report_value(statement, "a number above 0");
            }
            Timing::FramesPerSecond => {
                self.scene.frames_per_second = span.holding(number);
                self.values.frames_per_second = number;
            }
        }
    }

    fn read_for_item(&mut self, keyword: Keyword, statement: &Statement) {
        // The one camera of version 1 has no line of its own to begin it.
        if matches!(keyword, Keyword::Item(ItemKey::ShowCamera | ItemKey::CameraMotion))
            && self.ids.cameras == 0
        {
            self.begin_item(Opening::AddCamera, statement);
        }
        let owner = match keyword {
            Keyword::Item(key) if key.is_for_objects() => self.latest_but_bones(),
            _ => self.latest(),
        };
        match (keyword, owner.map(|position| &mut self.scene.items[position])) {
            (Keyword::Item(key), Some(item)) => item.read(key, statement, &mut self.values),
            (Keyword::Light(key), Some(Item { body: Body::Light(light), .. })) => {
                light.read(key, statement, &mut self.values);
            }
            (Keyword::Camera(key), Some(Item { body: Body::Camera(camera), .. })) => {
                camera.read(key, statement, &mut self.values);
            }
            _ => self.list_skipped(statement.keyword()),
        }
    }

    fn read_unapplied(&mut self, what: Unapplied, statement: &Statement) {
        let owner = match what {
            Unapplied::Image => None,
            Unapplied::InverseKinematics => self.latest(),
            _ => self.latest_but_bones(),
        };
        if statement.values() != "0" {
            self.note(owner, what.title(), statement);
        }
    }

    fn read_plugin(&mut self, statement: &Statement) {
        let (class, rest) = split_word(statement.values());
        let (_, name) = split_word(rest);
        self.list_skipped(&format!("Plugin {name}"));
        if !PLAIN_PLUGINS.contains(&name) {
            let is_for_item = ITEM_PLUGINS.iter().any(|own| own.eq_ignore_ascii_case(class));
            let is_for_object = class.eq_ignore_ascii_case("DisplacementHandler");
            let item = if is_for_object { self.latest_but_bones() } else { self.latest() };
            self.note(item.filter(|_| is_for_item), "Plug-in", statement);
        }
        self.values.lines.skip_plugin(statement);
    }

    fn begin_item(&mut self, opening: Opening, statement: &Statement) {
        let position = self.scene.items.len();
        if position == limits::SCENE_ITEMS {
            return self.refuse_item(statement);
        }
        let item = self.new_item(opening, statement);
        let kind = item.kind();
        self.scene.items.push(item);
        match kind {
            Kind::Object | Kind::Null => self.latest_object = Some(position),
            Kind::Bone => self.attach_bone(position, statement),
            _ => {}
        }
    }

    fn refuse_item(&mut self, statement: &Statement) {
        if !core::mem::replace(&mut self.is_full, true) {
            let limit = grouped(limits::SCENE_ITEMS);
            let message = format!("There are more than {limit} items in the scene, which is the limit.");
            self.values.lines.report(Code::Limit, statement, message);
        }
    }

    fn new_item(&mut self, opening: Opening, statement: &Statement) -> Item {
        let mut rest = statement.values();
        let mut layer = None;
        if opening == Opening::LoadObjectLayer {
            layer = take_word(&mut rest, |word| word.parse().ok());
            if layer.is_none() {
                self.values.report_value(statement, "a layer's number");
            }
        }
        let mut id = self.ids.next(opening);
        if self.scene.version >= FIRST_VERSION_WITH_IDS {
            let as_id = |word: &str| u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 8);
            id = take_word(&mut rest, as_id).unwrap_or(id);
        }
        let item = |name, body| Item::new(name, id, body, statement);
        match opening {
            Opening::LoadObject | Opening::LoadObjectLayer => {
                let file = self.object_path(rest, statement);
                item(path::stem(&file), Body::Object { file: file.clone(), layer })
            }
            Opening::AddNullObject => item(rest, Body::Null),
            Opening::AddBone => item("Bone", Body::Bone),
            Opening::AddLight => item("Light", Body::Light(Box::new(Light::new()))),
            Opening::AddCamera => item("Camera", Body::Camera(Box::new(Camera::new()))),
        }
    }

    /// Empty if the line has none that can be used.
    fn object_path(&self, written: &str, statement: &Statement) -> String {
        let path = written.trim_matches('"');
        if path.is_empty() || path.len() > limits::TEXT_BYTES {
            self.values
                .report_value(statement, &format!("a path of 1 to {} bytes", grouped(limits::TEXT_BYTES)));
            return String::new();
        }
        path.to_owned()
    }

    /// A bone moves with its object, unless it names another parent.
    fn attach_bone(&mut self, bone: usize, statement: &Statement) {
        let Some(object) = self.latest_object else { return };
        let id = self.scene.items[object].id;
        self.scene.items[bone].parent = Some(Relation::new(Wanted::Id(id), statement));
        if self.ids.bones == 1 {
            self.note(Some(object), "Bones", statement);
        }
    }

    /// LightWave ends every line, and writes a camera after all other items. To lack both is to be cut short.
    fn check_ending(&self) {
        let lines = &self.values.lines;
        if let Some(line) = lines.unended_line().filter(|_| self.ids.cameras == 0) {
            let message = "The file ends within a line, before any camera.".to_owned();
            lines.log.report_line(Code::Truncated, line.span, Some(line.number), message);
        }
    }
}

/// Takes the first word off a text, if it can be read.
fn take_word(text: &mut &str, read: fn(&str) -> Option<u32>) -> Option<u32> {
    let (word, rest) = split_word(text);
    let number = read(word)?;
    *text = rest;
    Some(number)
}
