// Tiny Division libraries, for tests that need to know every record in them.

const TAGS = {
  name: 0x2008,
  texture: 0x10,
  map: 0x11,
  material: 0x20,
  itsTexture: 0x21,
  ramp: 0x30,
  stops: 0x31,
};

/** Its length must fit in one byte. */
function block(tag, ...parts) {
  const body = Buffer.concat(parts);
  return Buffer.concat([Buffer.from([tag & 0xff, tag >> 8, body.length]), body]);
}

const text = (tag, words) => block(tag, Buffer.from(`${words}\0`));

/** A texture and a material that are named after their map. */
const mapped = (name) => [
  block(TAGS.texture, text(TAGS.name, name), text(TAGS.map, name)),
  block(TAGS.material, text(TAGS.name, name), text(TAGS.itsTexture, `\x02${name}`)),
];

const ramp = ([name, stops]) =>
  block(
    TAGS.ramp,
    text(TAGS.name, name),
    block(TAGS.stops, Buffer.from(Float32Array.from(stops.flat()).buffer)),
  );

/** `ramps` gives each ramp's colours, from 0 to 1, by its name. */
export const library = ({ maps = [], ramps = {} }) =>
  Buffer.concat([Buffer.from("DIV-BIZ2"), ...maps.flatMap(mapped), ...Object.entries(ramps).map(ramp)]);
