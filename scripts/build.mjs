// Builds everything under dist/, or with the argument `package`, only the npm package.

import { installBuildTools, installPackages } from "./setup.mjs";
import { run } from "./shell.mjs";

const isPackageOnly = process.argv[2] === "package";

// npm has already installed the packages when it runs `prepare`.
if (process.env.npm_lifecycle_event !== "prepare") installPackages();
installBuildTools();

// These import packages that may only just have been installed.
const { buildWasm } = await import("./wasm.mjs");
buildWasm();
run("tsc", ["-p", "www/package"]);
if (!isPackageOnly) {
  const { buildSite } = await import("./site.mjs");
  await buildSite();
}
