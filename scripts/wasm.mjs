// Builds the wasm modules that wasm-pack.toml lists.

import { readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { parse } from "smol-toml";
import { root, run } from "./shell.mjs";

export function buildWasm(only) {
  const settings = parse(readFileSync(join(root, "wasm-pack.toml"), "utf8"));
  const out = join(root, settings["out-dir"]);
  // Panic messages name source files, which must not give away the builder's folders.
  const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`;
  const flags = `target.wasm32-unknown-unknown.rustflags=[${JSON.stringify(remap)}]`;
  for (const { "out-name": name, features } of settings.module) {
    if (only && name !== only) continue;
    run("wasm-pack", [
      ...["--log-level", "warn", "build", settings.crate, "--mode", "no-install", "--no-pack"],
      ...["--target", settings.target, "--profile", settings.profile, "--out-dir", out, "--out-name", name],
      ...["--", "--features", features.join(), "--config", flags],
    ]);
  }
  // It would hide the module from `npm pack`.
  rmSync(join(out, ".gitignore"), { force: true });
}
