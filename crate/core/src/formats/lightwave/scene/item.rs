//! One of the things that a scene places.

use glam::Vec3;

use super::{
    camera::Camera,
    keyword::{ItemKey, Unapplied},
    light::Light,
    motion::{Controller, Motion},
    statements::Statement,
    values::{Animated, Values, fact, number_fact, steady, usual},
};
use crate::{
    asset::{Fact, Kind},
    base::{Span, Spanned, words::abridged},
    prelude::*,
};

const FIRST_VERSION_WITH_MORPH_IDS: u32 = 5;

#[derive(Clone)]
pub struct Item {
    pub name: String,
    /// What other items know it by.
    pub id: u32,
    /// The line that begins it.
    pub line: usize,
    pub span: Span,
    pub body: Body,
    pub motion: Motion,
    pub parent: Option<Relation>,
    pub target: Option<Relation>,
    /// 1 less its opacity.
    pub dissolve: Option<Animated>,
    pub morph: Option<Box<Morph>>,
    pub not_applied: Vec<Spanned<String>>,
}

#[derive(Clone)]
pub enum Body {
    Object {
        /// As the scene spells it.
        file: String,
        /// Counted from 1. Absent for all of them.
        layer: Option<u32>,
    },
    Null,
    Bone,
    Light(Box<Light>),
    Camera(Box<Camera>),
}

/// How an object takes on another's shape.
#[derive(Clone)]
pub struct Morph {
    pub target: Option<Relation>,
    /// 0 leaves it as it is, and 1 gives it the target's shape.
    pub amount: Animated,
    /// Whether its own amount runs through the whole chain: 1 is the first target, 2 the second, and so on.
    pub is_one_envelope: Spanned<bool>,
}

/// One item's mention of another.
#[derive(Clone, Copy)]
pub struct Relation {
    pub wanted: Wanted,
    pub line: usize,
    pub span: Span,
    /// A position among the items, once it is known to be usable.
    pub found: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum Wanted {
    Id(u32),
    /// Counted from 1 among the objects and nulls.
    Object(usize),
}

impl Relation {
    pub fn new(wanted: Wanted, statement: &Statement) -> Self {
        Self { wanted, line: statement.line, span: statement.span, found: None }
    }
}

/// What a statement asks for, as a list of things that are not applied gives it.
pub fn unapplied(title: &str, statement: &Statement) -> Spanned<String> {
    statement.span.holding(format!("{title}: {}", abridged(&statement.text)))
}

impl Item {
    pub fn new(name: &str, id: u32, body: Body, opening: &Statement) -> Self {
        Self {
            name: abridged(name),
            id,
            line: opening.line,
            span: opening.span,
            body,
            motion: Motion::new(),
            parent: None,
            target: None,
            dissolve: None,
            morph: None,
            not_applied: Vec::new(),
        }
    }

    pub fn kind(&self) -> Kind {
        match self.body {
            Body::Object { .. } => Kind::Object,
            Body::Null => Kind::Null,
            Body::Bone => Kind::Bone,
            Body::Light(_) => Kind::Light,
            Body::Camera(_) => Kind::Camera,
        }
    }

    pub fn file(&self) -> Option<&str> {
        let Body::Object { file, .. } = &self.body else { return None };
        Some(file)
    }

    pub fn layer(&self) -> Option<u32> {
        let Body::Object { layer, .. } = self.body else { return None };
        layer
    }

    pub fn parent(&self) -> Option<usize> {
        self.parent?.found
    }

    /// The item that it is aimed at.
    pub fn target(&self) -> Option<usize> {
        self.target.filter(|_| self.motion.is_aimed())?.found
    }

    /// A light or a camera ignores its own, which may be 0.
    pub fn scale(&self, seconds: f32) -> Vec3 {
        match self.body {
            Body::Light(_) | Body::Camera(_) => Vec3::ONE,
            _ => self.motion.scale(seconds),
        }
    }

    /// Whether it may be neither whole nor gone, at some time.
    pub fn may_fade(&self) -> bool {
        let is_animated = self.dissolve.as_ref().is_some_and(|dissolve| dissolve.value.is_animated());
        is_animated || self.opacity(0.0) % 1.0 != 0.0
    }

    pub fn opacity(&self, seconds: f32) -> f32 {
        let dissolve = self.dissolve.as_ref().map_or(0.0, |dissolve| dissolve.value.at(seconds));
        (1.0 - dissolve).clamp(0.0, 1.0)
    }

    pub fn read(&mut self, key: ItemKey, statement: &Statement, values: &mut Values) {
        let motion = &mut self.motion;
        let three = |values: &Values| values.numbers(statement).map(|three| statement.span.holding(three));
        match key {
            ItemKey::Name => self.name = abridged(statement.values()),
            ItemKey::Motion | ItemKey::CameraMotion => self.read_motion(statement, values),
            ItemKey::ShowCamera => {}
            ItemKey::ParentItem => self.parent = by_id(statement, values),
            ItemKey::ParentObject => self.parent = by_number(statement, values),
            ItemKey::TargetItem => self.aim_at(by_id(statement, values), values),
            ItemKey::TargetObject => self.aim_at(by_number(statement, values), values),
            ItemKey::PivotPosition => motion.pivot = three(values),
            ItemKey::PivotRotation => motion.pivot_rotation = three(values),
            ItemKey::HController => self.read_controller(0, statement, values),
            ItemKey::PController => self.read_controller(1, statement, values),
            ItemKey::BController => self.read_controller(2, statement, values),
            ItemKey::PathAlignLookAhead => values.animated(statement, &mut motion.look_ahead),
            ItemKey::ObjectDissolve => values.animated(statement, self.dissolve.get_or_insert_default()),
            ItemKey::MorphTarget if values.version >= FIRST_VERSION_WITH_MORPH_IDS => {
                self.morph_mut().target = by_id(statement, values);
            }
            ItemKey::MorphTarget => self.morph_mut().target = by_number(statement, values),
            ItemKey::MorphAmount => values.animated(statement, &mut self.morph_mut().amount),
            ItemKey::MtseMorphing => values.switch(statement, &mut self.morph_mut().is_one_envelope),
        }
    }

    fn morph_mut(&mut self) -> &mut Morph {
        let unmorphed = || Morph { target: None, amount: steady(0.0), is_one_envelope: usual(false) };
        self.morph.get_or_insert_with(|| Box::new(unmorphed()))
    }

    fn read_motion(&mut self, statement: &Statement, values: &mut Values) {
        let channels = &mut self.motion.channels;
        channels.span = statement.span;
        for (own, read) in channels.value.iter_mut().zip(values.motion(statement)) {
            if !read.keys.is_empty() {
                *own = read;
            }
        }
    }

    fn aim_at(&mut self, target: Option<Relation>, values: &Values) {
        self.target = target;
        if values.is_old() {
            self.motion.controllers[..2].fill(usual(Controller::Target));
        }
    }

    fn read_controller(&mut self, angle: usize, statement: &Statement, values: &Values) {
        let controller = &mut self.motion.controllers[angle];
        values.choose(statement, &Controller::BY_NUMBER, controller);
        if controller.value == Controller::InverseKinematics {
            self.not_applied.push(unapplied(Unapplied::InverseKinematics.title(), statement));
        }
    }

    /// `items` is the list that it is in.
    pub fn facts(&self, items: &[Item], seconds: f32) -> Vec<Fact> {
        let mut facts = Vec::new();
        facts.extend(self.file().map(|file| fact("File", file, self.span)));
        facts.extend(self.layer().map(|layer| Fact::number("Layer", layer).at(self.span)));
        facts.extend(relation_fact("Parent", self.parent, items));
        facts.extend(self.placing(items, seconds));
        match &self.body {
            Body::Light(light) => facts.extend(light.facts(seconds)),
            Body::Camera(camera) => facts.extend(camera.facts(seconds)),
            _ => {}
        }
        facts
    }

    /// Those that have a say in where its points are, and how they show.
    pub fn placing(&self, items: &[Item], seconds: f32) -> Vec<Fact> {
        let mut facts = Vec::new();
        if let Some(morph) = &self.morph {
            facts.extend(relation_fact("Morph target", morph.target, items));
            facts.push(number_fact("Morph amount", &morph.amount, seconds));
        }
        facts.extend(self.motion.facts(seconds));
        facts.extend(relation_fact("Target", self.target, items));
        facts.extend(self.dissolve.iter().map(|dissolve| number_fact("Dissolve", dissolve, seconds)));
        facts.extend(self.not_applied.iter().map(|note| fact("Not applied", &note.value, note.span)));
        facts
    }
}

fn relation_fact(label: &str, relation: Option<Relation>, items: &[Item]) -> Option<Fact> {
    let Relation { found, span, .. } = relation?;
    Some(fact(label, &items[found?].name, span))
}

/// 0 is no item.
fn by_id(statement: &Statement, values: &Values) -> Option<Relation> {
    let id = u32::from_str_radix(statement.values(), 16).ok();
    if id.is_none() {
        values.report_value(statement, "an item's id");
    }
    id.filter(|&id| id != 0).map(|id| Relation::new(Wanted::Id(id), statement))
}

fn by_number(statement: &Statement, values: &Values) -> Option<Relation> {
    let number = values.number(statement).filter(|&number| number >= 1.0)?;
    Some(Relation::new(Wanted::Object(number as usize), statement))
}
