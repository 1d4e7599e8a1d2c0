// Running programs from the project's root, with its own tools first on the PATH.

import { spawnSync } from "node:child_process";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const root = resolve(fileURLToPath(import.meta.url), "../..");

/** Pinned Rust tools live here, apart from the user's own. Several checkouts may share one folder. */
export const tools = process.env.TEXELTRACE_TOOLS ?? join(root, ".tools");

const PATH = [join(tools, "bin"), join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter);

function spawn(command, args, { env, ...options }) {
  const shell = process.platform === "win32";
  return spawnSync(command, args, { cwd: root, shell, env: { ...process.env, PATH, ...env }, ...options });
}

/** Runs a program, and ends the script if it fails. */
export function run(command, args, options = {}) {
  console.error(`$ ${command} ${args.join(" ")}`);
  const { status, error } = spawn(command, args, { stdio: "inherit", ...options });
  if (status !== 0) fail(error ? `Could not run ${command}: ${error.message}` : `${command} failed.`);
}

/** What a program prints, or nothing if it fails or is not installed. */
export function output(command, args, options = {}) {
  const { status, stdout } = spawn(command, args, { encoding: "utf8", maxBuffer: 1 << 30, ...options });
  return status === 0 ? stdout.trim() : "";
}

export function fail(message) {
  console.error(message);
  process.exit(1);
}
