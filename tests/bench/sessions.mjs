// The core's own sessions, as the page's worker and the package's catalogs use them.

import { readFileSync } from "node:fs";
import { inPackage } from "./subjects.mjs";

let instances = 0;

/** An instance of the core that has done nothing yet: its exports, and its memory. */
export async function newCore() {
  const core = await import(`${inPackage("wasm/core.js")}?${instances++}`);
  const { memory } = core.initSync({ module: readFileSync(inPackage("wasm/core_bg.wasm")) });
  return { core, memory };
}

/** `files` are pairs of a path and its bytes. `host` has whatever else the session may call. */
export function openSession(core, files, host = {}) {
  const stored = new Map(files);
  const session = new core.Session({ ...host, read: (path) => stored.get(path) });
  for (const [path, bytes] of stored) session.add(path, bytes, bytes.length);
  return session;
}
