// Inputs of any size, in the formats for which there is no other writer at hand.

import { randomBytes } from "node:crypto";

const text = (string) => Buffer.from(string, "latin1");

/** Makes a function that writes numbers with one of Buffer's methods. */
const numbers = (method, size) => (values) => {
  const bytes = Buffer.alloc(values.length * size);
  for (const [at, value] of values.entries()) bytes[method](value, at * size);
  return bytes;
};
const u16 = numbers("writeUInt16LE", 2);
const u32 = numbers("writeUInt32LE", 4);
const bigU16 = numbers("writeUInt16BE", 2);
const bigU32 = numbers("writeUInt32BE", 4);
const f32 = numbers("writeFloatLE", 4);
const bigF32 = numbers("writeFloatBE", 4);

/** A Division block. */
function block(tag, ...parts) {
  const body = Buffer.concat(parts);
  const width = body.length < 0x100 ? 0 : body.length < 0x10000 ? 1 : 2;
  return Buffer.concat([u16([tag | (width << 14)]), u32([body.length]).subarray(0, 1 << width), body]);
}

/** A square BSL of noise. Its speed does not depend on the picture, and nor does a VTX's. */
export function bsl(side) {
  const words = randomBytes(side * side * 4);
  for (let pad = 0; pad < words.length; pad += 4) words[pad] = 0;
  return Buffer.concat([text("DIV-BSL2"), u32([side, side, 4, 4, 0]), words]);
}

export function vtx(side) {
  const rgb = randomBytes(side * side * 3);
  return Buffer.concat([text("DIV-VTX2"), block(0x2062, u32([side, side])), block(0x70, rgb)]);
}

/** A library with a material for each map, named after it, that shows its slice 2 through a ramp. */
export function library(maps, [dark, light]) {
  const name = (string) => block(0x2008, text(`${string}\0`));
  const header = block(0x70, block(0x71, text("\x01")));
  const records = maps.flatMap((map) => [
    block(0x10, name(map), block(0x11, text(`${map}\0`)), block(0x18, text("\x02"))),
    block(0x20, name(map), block(0x21, text(`\x02${map}\0`)), block(0x28, text("ramp\0"))),
  ]);
  const ramp = block(0x30, name("ramp"), block(0x31, f32([...dark, ...light])));
  return Buffer.concat([text("DIV-BIZ2"), header, ramp, ...records, block(0x72)]);
}

const chunk = (id, ...parts) => {
  const body = Buffer.concat(parts);
  return Buffer.concat([text(id), bigU32([body.length]), body]);
};

const envelope = (values) => [
  "{ Envelope",
  values.length,
  ...values.map((value, second) => `Key ${value.toFixed(5)} ${second} 0 0 0 0 0 0 0`),
  "Behaviors 1 1",
  "}",
];

/** `channels` has each channel's value at each second. */
const motion = (keyword, channels) => [
  keyword,
  `NumChannels ${channels.length}`,
  ...channels.flatMap((values, at) => [`Channel ${at}`, ...envelope(values)]),
];

/**
 * A LightWave scene of `count` items that load `files` in turn, with a light and a camera that sees them all. Every
 * item moves and turns, with a key each second, and nine in ten have a parent.
 */
export function crowd(files, count, seconds) {
  const columns = Math.ceil(Math.sqrt(count / 10));
  const sway = (middle, phase) =>
    Array.from({ length: seconds + 1 }, (_, at) => middle + Math.sin(phase + at));
  const item = (_, at) => {
    const family = Math.floor(at / 10);
    const isParent = at % 10 === 0;
    const home = [(family % columns) - columns / 2, Math.floor(family / columns) - columns / 2];
    const [x, y] = isParent ? home.map((place) => place * 40) : [((at % 3) - 1) * 12, ((at % 10) - 5) * 3];
    const position = [sway(x, at), sway(y, at + 1), sway(0, at + 2)];
    const angles = [sway(0, at), sway(isParent ? 0 : -1.5, at + 3), [0]];
    return [
      `LoadObjectLayer 1 ${files[at % files.length]}`,
      ...motion("ObjectMotion", [...position, ...angles, [1], [1], [1]]),
      ...(isParent ? [] : [`ParentItem ${(0x10000000 + family * 10).toString(16)}`]),
    ];
  };
  const lines = [
    ...["LWSC", 3, "", "FirstFrame 0", `LastFrame ${seconds * 30}`, "FramesPerSecond 30"],
    ...Array.from({ length: count }, item).flat(),
    ...["AddLight", "LightName Sun", "LightType 0"],
    ...motion("LightMotion", [[0], [0], [0], [0.4], [0.4], [0], [1], [1], [1]]),
    ...["AddCamera", "CameraName Camera", "ZoomFactor 3.2", "FrameSize 1280 720"],
    ...motion("CameraMotion", [[0], [0], [-columns * 70], [0], [0], [0]]),
  ];
  return `${lines.join("\n")}\n`;
}

/** A smoothed LightWave landscape of `side` × `side` quadrilaterals. */
export function landscape(side) {
  const index = (value) => (value < 0xff00 ? [value] : [0xff00 | (value >> 16), value & 0xffff]);
  const points = [];
  const polygons = [];
  const tags = [];
  for (let z = 0; z <= side; z++) {
    for (let x = 0; x <= side; x++) {
      const near = z * (side + 1) + x;
      const far = (z + 1) * (side + 1) + x;
      points.push(x, Math.sin(x / 3) * Math.cos(z / 5), z);
      if (x === side || z === side) continue;
      polygons.push(4, ...[near, far, far + 1, near + 1].flatMap(index));
      tags.push(...index(z * side + x), 0);
    }
  }
  return chunk(
    "FORM",
    text("LWO2"),
    chunk("TAGS", text("land\0\0")),
    chunk("LAYR", bigU16([0, 0]), bigF32([0, 0, 0]), text("\0\0")),
    chunk("PNTS", bigF32(points)),
    chunk("POLS", text("FACE"), bigU16(polygons)),
    chunk("PTAG", text("SURF"), bigU16(tags)),
    chunk("SURF", text("land\0\0\0\0"), text("SMAN"), bigU16([4]), bigF32([1.5])),
  );
}
