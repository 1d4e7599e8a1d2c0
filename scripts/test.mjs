// Every check, from a fresh clone: linters, types, and the tests of the core, the command, the package and the page.

import { readdirSync } from "node:fs";
import { join } from "node:path";
import { chromiumOptions } from "./browsers.mjs";
import { installPackages, installTarget } from "./setup.mjs";
import { fail, root, run } from "./shell.mjs";

const MANIFESTS = ["Cargo.toml", "tests/bench/native/Cargo.toml", "tests/fuzz/Cargo.toml"];
/** This target has no standard library, so building for it proves that the core needs none. */
const BARE_TARGET = "wasm32v1-none";
const STRICT = ["--", "-D", "warnings"];

installPackages();
await chromiumOptions().catch((error) => fail(error.message));
installTarget(BARE_TARGET);

run("biome", ["ci", "--error-on-warnings"]);
for (const manifest of MANIFESTS) {
  run("cargo", ["fmt", "--manifest-path", manifest, "--all", "--check"]);
  run("cargo", [
    "clippy",
    "--manifest-path",
    manifest,
    "--locked",
    "--workspace",
    "--all-targets",
    "--all-features",
    ...STRICT,
  ]);
}
run("cargo", ["build", "--package", "texeltrace", "--target", BARE_TARGET]);
run("cargo", ["doc", "--no-deps", "--package", "texeltrace"], { env: { RUSTDOCFLAGS: "-D warnings" } });

await import("./build.mjs");
for (const project of ["www/page", "www/worker", "www/painter"]) run("tsc", ["-p", project]);

run("cargo", ["test", "--workspace", "--exclude", "texeltrace-wasm"]);
const packageTests = readdirSync(join(root, "tests/package")).map((name) => `tests/package/${name}`);
run("node", ["--test", ...packageTests]);
run("playwright", ["test"]);
