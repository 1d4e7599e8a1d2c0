// Builds the wasm modules that wasm-pack.toml lists.

import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { root, run } from "./shell.mjs";

/** Panic messages name source files, which must not give away the builder's folders. */
function privateFlags() {
  const sources = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), "registry/src");
  return (existsSync(sources) ? readdirSync(sources) : []).map(
    (folder) => `--remap-path-prefix=${join(sources, folder)}=`,
  );
}

export function buildWasm() {
  const settings = parse(readFileSync(join(root, "wasm-pack.toml"), "utf8"));
  const out = join(root, settings["out-dir"]);
  for (const { "out-name": name, features, rustflags = [], config = [] } of settings.module) {
    const flags = JSON.stringify([...privateFlags(), ...rustflags]);
    const overrides = [`target.wasm32-unknown-unknown.rustflags=${flags}`, ...config];
    run("wasm-pack", [
      ...["--log-level", "error", "build", settings.crate, "--mode", "no-install", "--no-pack"],
      ...["--target", settings.target, "--profile", settings.profile, "--out-dir", out, "--out-name", name],
      ...["--", "--features", features.join()],
      ...overrides.flatMap((override) => ["--config", override]),
    ]);
  }
  // It would hide the module from `npm pack`.
  rmSync(join(out, ".gitignore"), { force: true });
}
