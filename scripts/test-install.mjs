// Installs the last commit in four ways, each in an empty folder outside the checkout, and uses what was installed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { output, root, run, tools } from "./shell.mjs";

const CRATES = ["texeltrace", "texeltrace-codecs", "texeltrace-cli"];
const SCENE = "LIGHTWAVE/Scenes/orrery.lws";
const scratch = mkdtempSync(join(tmpdir(), "texeltrace-install-"));
const sample = join(scratch, "sample");
const { version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
// Sharing the pinned tools and one build folder saves minutes, and changes nothing that is installed.
const env = { TEXELTRACE_TOOLS: tools, CARGO_TARGET_DIR: join(scratch, "target") };

const USE_PACKAGE = `
import { readdirSync, readFileSync } from "node:fs";
import { Catalog, decode, init } from "texeltrace";
await init();
const catalog = new Catalog();
const read = (path) => readFileSync(process.argv[2] + "/" + path);
for (const path of readdirSync(process.argv[2], { recursive: true })) if (path.includes(".")) catalog.add(path, read(path));
const { width } = decode(read("VIDEO/TEX/WARDEN.BSL"), "WARDEN.BSL", { slice: 2 });
const glb = Buffer.from(catalog.glb("${SCENE}", { size: 64 })).toString("latin1");
console.log(JSON.stringify({ ...catalog.report(), width, glb }));`;

/** The scene's textures take the codecs, which the package has as a second module. */
function verify(way, { chains, width, glb }) {
  const crest = chains.find(({ reference }) => reference === "warden:crest");
  assert.deepEqual([chains.length, crest.image, crest.slice, width], [9, "VIDEO/TEX/WARDEN.BSL", 2, 128]);
  assert.match(glb, /^glTF.*"animations".*PNG\r\n/s);
  console.log(`${way}: resolved ${chains.length} chains, decoded a slice and exported a scene.`);
}

function emptyFolder(name) {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function tryPackage(way, source) {
  const cwd = emptyFolder(way);
  writeFileSync(join(cwd, "package.json"), "{}");
  writeFileSync(join(cwd, "use.mjs"), USE_PACKAGE);
  run("npm", ["install", source], { cwd, env });
  assert.ok(statSync(join(cwd, "node_modules/texeltrace/dist/index.d.ts")).isFile());
  verify(way, JSON.parse(output("node", ["use.mjs", sample], { cwd })));
}

function tryCommand(way, cwd, source) {
  run("cargo", ["install", "--debug", "--root", cwd, ...source], { cwd, env });
  const program = join(cwd, "bin/texeltrace");
  // The sample's missing library makes `check` exit with 1.
  const report = JSON.parse(spawnSync(program, ["check", sample, "--json"]).stdout);
  run(program, ["export", join(sample, "VIDEO/TEX/WARDEN.BSL"), "--slice", "2", "--out", "slice.png"], {
    cwd,
  });
  run(program, ["export", join(sample, SCENE), "--size", "64", "--out", "scene.glb"], { cwd });
  const width = readFileSync(join(cwd, "slice.png")).readUInt32BE(16);
  verify(way, { ...report, width, glb: readFileSync(join(cwd, "scene.glb"), "latin1") });
}

await import("./build.mjs");
cpSync(join(root, "fixtures/out/sample"), sample, { recursive: true });
const repository = pathToFileURL(root).href;

run("npm", ["pack", "--ignore-scripts", "--pack-destination", scratch]);
tryPackage("npm tarball", join(scratch, `texeltrace-${version}.tgz`));
tryPackage("npm from git", `git+${repository}`);

const unpacked = emptyFolder("crates");
run("cargo", ["package", "--no-verify", "--allow-dirty", ...CRATES.flatMap((name) => ["--package", name])], {
  env,
});
for (const name of CRATES)
  run("tar", ["-xzf", join(env.CARGO_TARGET_DIR, `package/${name}-${version}.crate`)], { cwd: unpacked });
// The packaged command asks the registry for its two libraries, and is given their packages instead.
const patches = CRATES.slice(0, -1).flatMap((name) => [
  "--config",
  `patch.crates-io.${name}.path=${JSON.stringify(join(unpacked, `${name}-${version}`))}`,
]);
tryCommand("packaged crates", unpacked, ["--path", `texeltrace-cli-${version}`, ...patches]);
tryCommand("cargo from git", emptyFolder("cargo"), ["--git", repository, "--locked", "texeltrace-cli"]);

rmSync(scratch, { recursive: true });
console.log("4 passed, 0 failed");
