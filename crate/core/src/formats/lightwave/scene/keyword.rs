//! The keywords that are understood, by what they belong to. Where one has two names, the second is the older.

use strum::EnumString;

#[derive(Clone, Copy)]
pub enum Keyword {
    Opening(Opening),
    Timing(Timing),
    Environment(EnvironmentKey),
    Item(ItemKey),
    Light(LightKey),
    Camera(CameraKey),
    Unapplied(Unapplied),
    Plugin,
}

impl Keyword {
    pub fn of(word: &str) -> Option<Self> {
        let plugin = word.eq_ignore_ascii_case("Plugin").then_some(Self::Plugin);
        plugin
            .or_else(|| word.parse().ok().map(Self::Opening))
            .or_else(|| word.parse().ok().map(Self::Timing))
            .or_else(|| word.parse().ok().map(Self::Environment))
            .or_else(|| word.parse().ok().map(Self::Item))
            .or_else(|| word.parse().ok().map(Self::Light))
            .or_else(|| word.parse().ok().map(Self::Camera))
            .or_else(|| word.parse().ok().map(Self::Unapplied))
    }
}

/// It begins an item.
#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Opening {
    LoadObject,
    LoadObjectLayer,
    AddNullObject,
    AddBone,
    AddLight,
    AddCamera,
}

#[derive(Clone, Copy, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Timing {
    FirstFrame,
    LastFrame,
    FramesPerSecond,
    CurrentCamera,
}

#[derive(Clone, Copy, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum EnvironmentKey {
    AmbientColor,
    #[strum(serialize = "AmbientIntensity", serialize = "AmbIntensity")]
    AmbientIntensity,
    SolidBackdrop,
    BackdropColor,
    ZenithColor,
    SkyColor,
    GroundColor,
    NadirColor,
    FogType,
    FogColor,
    #[strum(serialize = "FogMinDistance", serialize = "FogMinDist")]
    FogMinDistance,
    #[strum(serialize = "FogMaxDistance", serialize = "FogMaxDist")]
    FogMaxDistance,
    FogMinAmount,
    FogMaxAmount,
}

#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum ItemKey {
    #[strum(serialize = "LightName", serialize = "CameraName", serialize = "BoneName")]
    Name,
    #[strum(serialize = "ObjectMotion", serialize = "LightMotion", serialize = "BoneMotion")]
    Motion,
    CameraMotion,
    ShowCamera,
    ParentItem,
    ParentObject,
    TargetItem,
    TargetObject,
    #[strum(serialize = "PivotPosition", serialize = "PivotPoint")]
    PivotPosition,
    PivotRotation,
    HController,
    PController,
    BController,
    PathAlignLookAhead,
    #[strum(serialize = "ObjectDissolve", serialize = "ObjDissolve")]
    ObjectDissolve,
    MorphTarget,
    #[strum(serialize = "MorphAmount", serialize = "Metamorph")]
    MorphAmount,
    MtseMorphing,
}

impl ItemKey {
    /// Whether a bone cannot have it, so that it belongs to the bone's object.
    pub fn is_for_objects(self) -> bool {
        matches!(self, Self::ObjectDissolve | Self::MorphTarget | Self::MorphAmount | Self::MtseMorphing)
    }
}

#[derive(Clone, Copy, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum LightKey {
    LightType,
    LightColor,
    #[strum(serialize = "LightIntensity", serialize = "LgtIntensity")]
    LightIntensity,
    #[strum(serialize = "LightFalloffType", serialize = "LightFalloff")]
    LightFalloffType,
    LightRange,
    Falloff,
    #[strum(serialize = "LightConeAngle", serialize = "ConeAngle")]
    LightConeAngle,
    #[strum(serialize = "LightEdgeAngle", serialize = "EdgeAngle")]
    LightEdgeAngle,
    AffectDiffuse,
    AffectSpecular,
}

#[derive(Clone, Copy, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum CameraKey {
    ZoomFactor,
    #[strum(serialize = "FrameSize", serialize = "CustomSize")]
    FrameSize,
    #[strum(serialize = "PixelAspect", serialize = "CustomPixelRatio")]
    PixelAspect,
    PixelAspectRatio,
}

/// It changes how an item or the scene looks, in a way that is not worked out.
#[derive(Clone, Copy, PartialEq, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Unapplied {
    #[strum(serialize = "GoalObject", serialize = "IKAnchor")]
    InverseKinematics,
    #[strum(serialize = "DisplacementMaps", serialize = "DisplacementMap", serialize = "NodeDisplacement")]
    Displacement,
    #[strum(serialize = "ClipMaps", serialize = "ClipMap")]
    ClipMap,
    MorphSurfaces,
    LensFlare,
    #[strum(serialize = "BGImage", serialize = "FGImage")]
    Image,
}

impl Unapplied {
    pub fn title(self) -> &'static str {
        match self {
            Self::InverseKinematics => "Inverse kinematics",
            Self::Displacement => "Displacement",
            Self::ClipMap => "Clip map",
            Self::MorphSurfaces => "Morphing of surfaces",
            Self::LensFlare => "Lens flare",
            Self::Image => "Image behind or before the scene",
        }
    }
}
