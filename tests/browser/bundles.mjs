// Reads and writes links as docs/links.md describes them, without the page's code.

import { deflateSync, inflateSync } from "node:zlib";

/** The view, the files by path, and all of it as text. `data` is a link's `d`, or what a saved page holds. */
function readBundle(data) {
  const packed = inflateSync(Buffer.from(data, "base64url"));
  const items = [];
  for (let at = 1; at < packed.length; at += 4 + items.at(-1).length)
    items.push(packed.subarray(at + 4, at + 4 + packed.readUInt32LE(at)));
  const [view, ...rest] = items;
  const paths = rest.filter((_, at) => at % 2 === 0).map(String);
  return { view: JSON.parse(view), paths: paths.sort(), text: packed.toString("latin1") };
}

export const readLink = (link) => readBundle(new URLSearchParams(link.split("#")[1]).get("d"));

export const readSavedPage = (bytes) => readBundle(String(bytes).match(/id="saved\.bin">([\w-]+)/)[1]);

/** The part of a link from its `#` on. */
export function fragmentOf(view, files = {}) {
  const items = [JSON.stringify(view), ...Object.entries(files).flat()].map((item) => Buffer.from(item));
  const framed = items.flatMap((item) => [Buffer.from(Uint32Array.of(item.length).buffer), item]);
  const data = deflateSync(Buffer.concat([Buffer.of(1), ...framed])).toString("base64url");
  return `#v=1&n=${data.length}&d=${data}`;
}
