//! A trace as lines of text.

use std::io;

use texeltrace::{
    Caveat, ChannelProbe, Fact, LayerProbe, LightingProbe, Probe, Sight,
    words::{counted, decimal, decimals},
};

use crate::terminal::{Out, say};

pub fn write(out: &mut Out, point: &Probe, pixel: &Sight) -> io::Result<()> {
    write_place(out, point)?;
    say!(out, "")?;
    for channel in &point.channels {
        write_channel(out, channel)?;
    }
    say!(out, "")?;
    write_light(out, point)?;
    say!(out, "")?;
    write_pixel(out, pixel)
}

fn write_place(out: &mut Out, probe: &Probe) -> io::Result<()> {
    let polygon = probe.polygon.map_or(String::new(), |polygon| format!(", polygon {polygon}"));
    say!(out, "Surface \"{}\"{polygon}, at {}", probe.surface, decimals(&probe.at))?;
    say!(out, "Eye {}; light {}", decimals(&probe.camera.eye), decimals(&probe.camera.light))?;
    if let Some(item) = &probe.item {
        say!(out, "On item {}, \"{}\", at frame {}", item.position, item.name, item.frame)?;
        write_facts(out, "      ", &item.steps)?;
    }
    write_facts(out, "      ", &probe.geometry)?;
    write_facts(out, "      ", &probe.chain)?;
    write_caveats(out, "      ", &probe.caveats)
}

fn write_facts(out: &mut Out, indent: &str, facts: &[Fact]) -> io::Result<()> {
    for Fact { label, value, note, span, file, .. } in facts {
        let note = if note.is_empty() { String::new() } else { format!(" ({note})") };
        let bytes = match (span, file) {
            (Some(span), Some(file)) => format!("  (byte {} of {file})", span.start),
            _ => String::new(),
        };
        say!(out, "{indent}{label:<17} {value}{note}{bytes}")?;
    }
    Ok(())
}

fn write_caveats(out: &mut Out, indent: &str, caveats: &[Caveat]) -> io::Result<()> {
    caveats.iter().try_for_each(|caveat| say!(out, "{indent}note: {}", caveat.text))
}

fn write_channel(out: &mut Out, channel: &ChannelProbe) -> io::Result<()> {
    // Some formats have no name of their own for a channel.
    let id = if channel.id.len() == 4 && channel.id != channel.label { &channel.id } else { "" };
    say!(out, "{id:<4}  {:<17} {}", channel.label, decimals(&channel.value))?;
    if !channel.layers.is_empty() {
        say!(out, "      The surface's own value: {}", decimals(&channel.base))?;
    }
    channel.layers.iter().try_for_each(|layer| write_layer(out, layer))
}

fn write_layer(out: &mut Out, layer: &LayerProbe) -> io::Result<()> {
    let state = if layer.evaluated { "" } else { ": left out" };
    say!(out, "      {} ({}){state}", layer.title, layer.blend)?;
    if layer.evaluated {
        let at = decimals(&layer.coordinates);
        let value = decimals(&layer.value);
        let opacity = decimal(layer.opacity);
        let result = decimals(&layer.result);
        say!(out, "        at {at}; value {value}; opacity {opacity}; result {result}")?;
    }
    if let (Some(image), Some([x, y])) = (&layer.image, layer.pixel) {
        let part = if image.part.is_empty() { String::new() } else { format!(" ({})", image.part) };
        say!(out, "        pixel {x}, {y} of {}{part}", image.path)?;
    }
    write_facts(out, "          ", &layer.texel)?;
    write_caveats(out, "        ", &layer.caveats)
}

fn write_light(out: &mut Out, probe: &Probe) -> io::Result<()> {
    say!(out, "{}", if probe.item.is_some() { "Lighting by the scene" } else { "Preview lighting" })?;
    let mut rows = Vec::new();
    if let Some(LightingProbe { ambient, diffuse, glow, highlight, reflection, fog }) = probe.lighting {
        rows.push(("Ambient light", ambient));
        rows.push(("Direct light", diffuse));
        rows.push(("Glow", glow));
        rows.push(("Highlight", highlight));
        rows.push(("Mirrored", reflection));
        rows.extend(fog.map(|fog| ("Fog", fog)));
    }
    rows.push(("Adds", probe.added));
    rows.push(("Lets through", probe.passed));
    rows.iter().try_for_each(|(label, value)| say!(out, "      {label:<17} {}", decimals(value)))
}

fn write_pixel(out: &mut Out, pixel: &Sight) -> io::Result<()> {
    let seen = counted(pixel.surfaces.len(), "surface");
    let absence = if pixel.spot.is_none() { ", but not this point" } else { "" };
    say!(out, "Its pixel sees {seen}{absence}")?;
    for Probe { surface, added, passed, .. } in &pixel.surfaces {
        say!(out, "      \"{surface}\" adds {} and lets through {}", decimals(added), decimals(passed))?;
    }
    if let Some(backdrop) = pixel.backdrop {
        say!(out, "      The backdrop is {}", decimals(&backdrop))?;
    }
    match pixel.colour {
        Some([red, green, blue]) => say!(out, "On screen: {red}, {green}, {blue}"),
        None => say!(out, "On screen: not known, as more surfaces lie behind than are traced"),
    }
}
