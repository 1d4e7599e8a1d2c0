//! The kinds of LightWave object, by the type of their FORM.

#[derive(Clone, Copy, Default, PartialEq, strum::EnumString, strum::IntoStaticStr)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Form {
    Lwob,
    Lwlo,
    #[default]
    Lwo2,
    Lwo3,
    Lxob,
}

impl Form {
    pub fn of(id: &[u8]) -> Option<Self> {
        str::from_utf8(id).ok()?.parse().ok()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn is_before_lightwave_6(self) -> bool {
        matches!(self, Self::Lwob | Self::Lwlo)
    }
}
