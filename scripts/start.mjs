// Builds the inspector and serves it to this machine alone.

import { createServer } from "node:http";
import { join } from "node:path";
import { fail, root } from "./shell.mjs";

await import("./build.mjs");
const { default: sirv } = await import("sirv");

const port = Number(process.env.PORT ?? 8080);
createServer(sirv(join(root, "dist/site"), { dev: true }))
  .on("error", (error) => fail(`Could not serve on port ${port} (${error.code}). Set PORT to another.`))
  .listen(port, "127.0.0.1", () => console.log(`Texeltrace is at http://localhost:${port}/`));
