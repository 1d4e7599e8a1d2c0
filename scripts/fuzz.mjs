// npm run fuzz [seconds] [target...]: fuzzes each target in turn, and stops at the first fault.
// libFuzzer needs a C++ compiler. A failing input is left in tests/fuzz/artifacts.

import { installTool } from "./setup.mjs";
import { fail, output, run } from "./shell.mjs";

const CARGO_FUZZ = "0.13.2";
const FOLDER = ["--fuzz-dir", "tests/fuzz"];
// Sanitisers need nightly Rust, and have little to find in a crate with no unsafe code.
const BUILD = [...FOLDER, "--sanitizer", "none", "--codegen-units", "16"];
// An input of a few kilobytes that needs more than this has found work or memory that multiplies.
const BOUNDS = ["-max_len=4096", "-timeout=10", "-malloc_limit_mb=512", "-rss_limit_mb=1024"];

const [seconds = "120", ...chosen] = process.argv.slice(2);
if (!/^[1-9]\d*$/.test(seconds)) fail("Usage: npm run fuzz [seconds for each target] [target...]");

installTool("cargo-fuzz", "cargo-fuzz", CARGO_FUZZ);
run("cargo", ["run", "--quiet", "--manifest-path", "tests/fuzz/Cargo.toml", "--example", "seed"]);

const targets = chosen.length > 0 ? chosen : output("cargo-fuzz", ["list", ...FOLDER]).split(/\s+/);
for (const target of targets) {
  const options = [
    `-max_total_time=${seconds}`,
    "-verbosity=0",
    "-print_funcs=0",
    "-print_final_stats=1",
    ...BOUNDS,
  ];
  run("cargo-fuzz", ["run", ...BUILD, target, "--", ...options]);
}
