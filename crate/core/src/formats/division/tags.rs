//! The tags that the description gives.

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::FromRepr, strum::IntoStaticStr)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[repr(u16)]
pub enum Tag {
    Texture = 0x10,
    TextureMap = 0x11,
    Minify = 0x12,
    Magnify = 0x13,
    Alpha = 0x14,
    WrapU = 0x15,
    WrapV = 0x16,
    Detail = 0x17,
    Bitslice = 0x18,
    Material = 0x20,
    MaterialTexture = 0x21,
    Ambient = 0x23,
    Diffuse = 0x24,
    Specular = 0x25,
    Emissive = 0x26,
    Opacity = 0x27,
    /// A material's RAMP field, which names a RAMP record.
    #[strum(serialize = "RAMP")]
    MaterialRamp = 0x28,
    Ramp = 0x30,
    RampData = 0x31,
    Name = 0x2008,
    Size = 0x2062,
}

impl Tag {
    pub fn is_record(self) -> bool {
        matches!(self, Self::Texture | Self::Material | Self::Ramp)
    }
}
