// What is measured, where it is, and how it gets built.
//
// TEXELTRACE_PACKAGE (a folder like dist/) and TEXELTRACE_CLI (the program) stand in for this checkout's builds.

import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { output, root, run, tools } from "../../scripts/shell.mjs";

const PYTHON_PACKAGES = ["pillow==13.0.0", "av==18.1.1"];
const { CARGO_TARGET_DIR, TEXELTRACE_CLI, TEXELTRACE_NATIVE, TEXELTRACE_PACKAGE } = process.env;

export const here = (path) => join(root, "tests/bench", path);
export const shared = (path) => join(root, "../shared", path);
export const scratch = (path) => join(tmpdir(), "texeltrace-bench", path);

const target = resolve(root, CARGO_TARGET_DIR ?? "target");
export const cli = resolve(TEXELTRACE_CLI ?? join(target, "release/texeltrace"));
export const inPackage = (path) => pathToFileURL(resolve(TEXELTRACE_PACKAGE ?? join(root, "dist"), path));

export function build() {
  if (!TEXELTRACE_PACKAGE) run("node", ["scripts/build.mjs"]);
  if (!TEXELTRACE_CLI) run("cargo", ["build", "--release", "-p", "texeltrace-cli"]);
}

/** The npm package, ready to call. */
export async function loadPackage() {
  const texeltrace = await import(inPackage("index.js"));
  await texeltrace.init();
  return texeltrace;
}

/** The command that runs our decoders and the other crates'. TEXELTRACE_NATIVE stands in for it. */
export function crates() {
  if (TEXELTRACE_NATIVE) return [resolve(TEXELTRACE_NATIVE)];
  const manifest = here("native/Cargo.toml");
  run("cargo", ["build", "--release", "--manifest-path", manifest, "--target-dir", target]);
  return [join(target, "release/texeltrace-bench")];
}

/** The command that runs Pillow and ffmpeg. */
export function pythonPeers() {
  const home = join(tools, "bench-python");
  const python = join(home, "bin/python");
  const installed = output(python, ["-m", "pip", "freeze"]).split("\n");
  if (!PYTHON_PACKAGES.every((pinned) => installed.includes(pinned))) {
    run("python3", ["-m", "venv", home]);
    run(python, ["-m", "pip", "install", "--quiet", ...PYTHON_PACKAGES]);
  }
  return [python, here("peers.py")];
}

/** A folder that `fill` writes once and later runs find. An interrupted run leaves nothing under its name. */
export function cached(name, fill) {
  const folder = scratch(name);
  if (!existsSync(folder)) {
    const draft = `${folder}.${process.pid}`;
    rmSync(draft, { recursive: true, force: true });
    mkdirSync(draft, { recursive: true });
    fill(draft);
    renameSync(draft, folder);
  }
  return folder;
}
