// Tiny files, written from the formats' descriptions, for tests that need to know every value in them.

const join = (...parts) =>
  Buffer.concat(parts.flat(Number.POSITIVE_INFINITY).map((part) => Buffer.from(part)));
const padded = (bytes) => join(bytes, Buffer.alloc(bytes.length % 2));

export const u2 = (...numbers) => Buffer.from(Uint16Array.from(numbers).buffer).swap16();
export const u4 = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer).swap32();
export const f4 = (...numbers) => Buffer.from(Float32Array.from(numbers).buffer).swap32();
export const s0 = (text) => padded(Buffer.from(`${text}\0`, "latin1"));

export const chunk = (id, ...body) => join(id, u4(join(body).length), padded(join(body)));
export const sub = (id, ...body) => join(id, u2(join(body).length), padded(join(body)));

/** A sub-chunk of numbers that have no envelope. */
export const value = (id, ...numbers) => sub(id, f4(...numbers), u2(0));

/** A surface that has its colour whatever the light is. */
export const glowing = (colour) => [value("COLR", ...colour), value("DIFF", 0), value("LUMI", 1)];

export const BLEND = { normal: 0, multiply: 3, additive: 7 };

function layer(type, { order, channel = "COLR", blend = BLEND.normal, opacity = 1 }, ...attributes) {
  const ordinal = s0(String.fromCharCode(0x80 + order));
  const header = sub(type, ordinal, sub("CHAN", channel), sub("OPAC", u2(blend), f4(opacity), u2(0)));
  return sub("BLOK", header, attributes);
}

/** One copy of a clip's image over the whole square, with hard pixels unless they are to be blended. */
export const imageLayer = (header, clip = 1, blendsPixels = false) =>
  layer(
    "IMAP",
    header,
    sub("TMAP", value("SIZE", 2, 2, 2)),
    sub("PROJ", u2(0)),
    sub("AXIS", u2(2)),
    sub("IMAG", u2(clip)),
    sub("AAST", u2(0), f4(1)),
    sub("PIXB", u2(Number(blendsPixels))),
  );

/** Each key is an input and then red, green, blue and alpha. */
export const gradientLayer = (header, input, keys) =>
  layer(
    "GRAD",
    header,
    sub("PNAM", s0(input)),
    sub("FKEY", f4(...keys.flat())),
    sub("IKEY", u2(...keys.map(() => 0))),
  );

/** The procedural Value, which fades by `falloff` for each metre from the origin. */
export const valueLayer = (header, colour, falloff) =>
  layer(
    "PROC",
    header,
    sub("TMAP", value("SIZE", 1, 1, 1), sub("FALL", u2(1), f4(falloff, falloff, falloff), u2(0))),
    sub("VALU", f4(...colour)),
    sub("FUNC", s0("Value")),
  );

/** Three octaves of Turbulence, in cells of `size`, that lead toward the floats in `value`. */
export const noiseLayer = (header, size, floats) =>
  layer(
    "PROC",
    header,
    sub("TMAP", value("SIZE", size, size, size)),
    sub("VALU", floats),
    sub("FUNC", s0("Turbulence"), u4(3), f4(0, 0.5)),
  );

/** An LWO2 of squares of side 2 that face -Z, each with a layer and a surface of its own. */
export function squares(list, images = []) {
  const names = list.map((_, at) => s0(`square${at}`));
  const geometry = list.map(({ z = 0 }, at) => [
    chunk("LAYR", u2(at, 0), f4(0, 0, 0), names[at]),
    chunk("PNTS", f4(-1, -1, z, -1, 1, z, 1, 1, z, 1, -1, z)),
    chunk("POLS", "FACE", u2(4, 0, 1, 2, 3)),
    chunk("PTAG", "SURF", u2(0, at)),
  ]);
  const clips = images.map((name, at) => chunk("CLIP", u4(at + 1), sub("STIL", s0(name))));
  const surfaces = list.map(({ surface }, at) => chunk("SURF", names[at], s0(""), surface));
  return chunk("FORM", "LWO2", chunk("TAGS", names), geometry, clips, surfaces);
}

/** A 24-bit TGA of colours from 0 to 255, top row first. */
export function tga(width, colours) {
  const header = Buffer.alloc(18);
  header.writeUInt8(2, 2);
  header.writeUInt16LE(width, 12);
  header.writeUInt16LE(colours.length / width, 14);
  header.writeUInt8(24, 16);
  header.writeUInt8(0x20, 17);
  return join(header, Buffer.from(colours.flatMap((colour) => colour.toReversed())));
}

/** A GAT of one colour, by whose name a test tells it from another. */
export const colourTable = (name) => Buffer.from(`[colors]\n${name}=1\n`);

/** A BSL with no directory. */
export function bsl(width, words) {
  const header = Uint32Array.of(width, words.length / width, 4, 4, 0);
  return join("DIV-BSL2", header.buffer, Uint32Array.from(words).buffer);
}

/** One pixel, which is the first of two colours. */
export const gif = (colour) =>
  Buffer.concat([
    Buffer.from("GIF89a"),
    Buffer.of(1, 0, 1, 0, 0x80, 0, 0, ...colour, 0, 0, 0),
    Buffer.of(0x2c, 0, 0, 0, 0, 1, 0, 1, 0, 0, 2, 2, 0x44, 1, 0, 0x3b),
  ]);

/** One pixel of index 1, which its palette makes `colour`. */
export function pcx(colour) {
  const header = Buffer.alloc(128);
  header.set([0x0a, 5, 1, 8]);
  header.set([1, 1], 65);
  const palette = Buffer.alloc(768);
  palette.set(colour, 3);
  return Buffer.concat([header, Buffer.from([1, 0x0c]), palette]);
}

/** `values` is a number, or keys as `[seconds, value]` with straight lines between them. */
function envelope(values) {
  const keys = Array.isArray(values) ? values : [[0, values]];
  const lines = keys.map(([seconds, number]) => `  Key ${number} ${seconds} 3 0 0 0 0 0 0`);
  return ["{ Envelope", `  ${keys.length}`, ...lines, "  Behaviors 1 1", "}"];
}

/** A line of a scene whose value has keys. */
export const enveloped = (keyword, keys) => [`${keyword} (envelope)`, ...envelope(keys)];

/** The lines of an item's motion. Angles are in radians. */
export function motion(keyword, { at = [0, 0, 0], turn = [0, 0, 0], scale = [1, 1, 1] } = {}) {
  const channels = [...at, ...turn, ...scale].map((values, nth) => [`Channel ${nth}`, envelope(values)]);
  return [keyword, "NumChannels 9", channels];
}

export const sceneObject = (path, place, ...more) => [
  `LoadObjectLayer 1 ${path}`,
  motion("ObjectMotion", place),
  more,
];

/** Its frame is square, and 2 metres high at a distance of `zoom`. */
export const sceneCamera = (name, place, zoom = 2) => [
  "AddCamera",
  `CameraName ${name}`,
  motion("CameraMotion", place),
  `ZoomFactor ${zoom}`,
  "FrameSize 400 400",
  "PixelAspect 1",
];

/** A scene of version 3, whose frames 0 to 100 take 10 seconds. */
export const lws = (...lines) =>
  ["LWSC", "3", "FirstFrame 0", "LastFrame 100", "FramesPerSecond 10", ...lines, ""]
    .flat(Infinity)
    .join("\r\n");

/** A file with a word replaced throughout, where each letter stands for one byte. */
export const respelled = (bytes, from, to) =>
  Buffer.from(Buffer.from(bytes).toString("latin1").replaceAll(from, to), "latin1");
