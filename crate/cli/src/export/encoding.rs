//! The kinds of file that can be written.

use anyhow::Result;
use texeltrace::{Address, ExportFormat, Glb, Inspector, Look};

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Glb,
    Png,
    Svg,
}

pub struct Encoded {
    pub bytes: Vec<u8>,
    /// What the user should know of it.
    pub notes: Vec<String>,
}

impl From<ExportFormat> for Encoding {
    fn from(format: ExportFormat) -> Self {
        match format {
            ExportFormat::Glb => Self::Glb,
            ExportFormat::Png => Self::Png,
        }
    }
}

impl Encoding {
    pub fn encode(self, inspector: Inspector, address: &Address, look: &Look) -> Result<Encoded> {
        let bytes = match self {
            Self::Glb => {
                let Glb { bytes, notes } = inspector.glb(address, look)?;
                return Ok(Encoded { bytes, notes });
            }
            Self::Png => {
                let image = inspector.picture(address, look)?;
                texeltrace_codecs::encode_png(image.width, image.height, &image.pixels)?
            }
            Self::Svg => inspector.drawing(address, look)?.svg().into_bytes(),
        };
        Ok(Encoded { bytes, notes: inspector.export_notes(address, look) })
    }
}
