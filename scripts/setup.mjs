// Installs whatever a build needs beyond Rust and Node. Each step is skipped when already done.

import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fail, output, root, run, tools } from "./shell.mjs";

const WASM_PACK = "0.15.0";
/** An install may write the lock file a moment after its own record. */
const LOCK_SLACK_MS = 5000;

export function installPackages(folder = root) {
  const installed = statSync(join(folder, "node_modules/.package-lock.json"), { throwIfNoEntry: false });
  const locked = statSync(join(folder, "package-lock.json"));
  const isCurrent = installed && locked.mtimeMs <= installed.mtimeMs + LOCK_SLACK_MS;
  if (!isCurrent) run("npm", ["ci", "--ignore-scripts", "--include=dev"], { cwd: folder });
}

export function installTarget(target) {
  const libraries = output("rustc", ["--print", "target-libdir", "--target", target]);
  if (!libraries) fail("Texeltrace needs Rust. Get it from https://rustup.rs and try again.");
  if (!existsSync(libraries)) run("rustup", ["target", "add", target]);
}

export function installTool(crate, program, version) {
  if (output(join(tools, "bin", program), ["--version"]).endsWith(` ${version}`)) return;
  // Unoptimised, these build in a third of the time and still run in a moment.
  run("cargo", [
    "install",
    crate,
    "--version",
    version,
    "--bin",
    program,
    "--locked",
    "--debug",
    "--force",
    "--root",
    tools,
  ]);
}

export function installBuildTools() {
  installTarget("wasm32-unknown-unknown");
  const [, bindgen] = readFileSync(join(root, "Cargo.lock"), "utf8").match(
    /name = "wasm-bindgen"\s+version = "(.+)"/,
  );
  installTool("wasm-bindgen-cli", "wasm-bindgen", bindgen);
  installTool("wasm-pack", "wasm-pack", WASM_PACK);
}
