// Measures Texeltrace beside its peers and prints one table. Name sections to run only those.

import { availableParallelism, cpus, totalmem, type } from "node:os";
import { installPackages } from "../../scripts/setup.mjs";
import { fail, output } from "../../scripts/shell.mjs";
import { build, here } from "./subjects.mjs";

const SECTIONS = [
  "wasm",
  "native",
  "division",
  "mesh",
  "gltf",
  "scene",
  "check",
  "diff",
  "diff-page",
  "export",
  "picture",
  "bake",
  "scale",
  "folder",
  "triage",
  "page",
];

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !SECTIONS.includes(name));
if (unknown) fail(`There is no section "${unknown}". There are: ${SECTIONS.join(", ")}.`);

installPackages(here("."));
build();

const rows = [];
for (const name of asked.length > 0 ? asked : SECTIONS) {
  console.error(`Measuring ${name}…`);
  const { default: measure } = await import(`./${name}.mjs`);
  rows.push(...(await measure()));
}

const line = (cells) => console.log(`| ${cells.join(" | ")} |`);
line(["Work", "Ours", "Beside", "Theirs", "Ratio", "Target", "Met"]);
line(["---", "--:", "---", "--:", "--:", "---", "---"]);
for (const { work, ours, peer, theirs, ratio, target, met } of rows) {
  line([work, ours, peer, theirs, ratio, target, met ? "yes" : "**no**"]);
}

const machine = `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB`;
const rust = output("rustc", ["--version"]).split(" ")[1];
console.log(`\n${machine}, ${type()}; Node ${process.versions.node}, Rust ${rust}.`);
