//! The options that say how a model is made from its file.

use texeltrace::model::{Morph, Shaping};

#[derive(clap::Args)]
#[command(next_help_heading = "Models")]
pub struct ShapingArgs {
    /// How many times a cage is subdivided; 0 is the cage itself [default: enough to look smooth]
    #[arg(long, value_name = "N")]
    subdivision: Option<usize>,
    /// Apply a morph map, wholly or by an amount such as 0.5. May be repeated
    #[arg(long, value_name = "NAME[=AMOUNT]", value_parser = morph)]
    morph: Vec<Morph>,
    /// The frame of a scene or of image sequences [default: the first]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    frame: Option<i32>,
    /// Run v the other way in a Division model, where the bytes cannot prove which is right
    #[arg(long)]
    flip_v: bool,
    /// Take the other side of each face for its front, in a Division model
    #[arg(long)]
    flip_fronts: bool,
}

impl ShapingArgs {
    pub fn shaping(&self) -> Shaping {
        Shaping {
            subdivision: self.subdivision,
            morphs: self.morph.clone(),
            frame: self.frame,
            flip_v: self.flip_v,
            flip_fronts: self.flip_fronts,
        }
    }
}

fn morph(text: &str) -> Result<Morph, String> {
    let (name, amount) = text.rsplit_once('=').unwrap_or((text, "1"));
    match amount.trim().parse::<f32>() {
        Ok(amount) if amount.is_finite() => Ok(Morph { name: name.to_owned(), amount }),
        _ => Err(format!("\"{amount}\" is no number")),
    }
}
