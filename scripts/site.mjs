// Writes the static site and the one-file inspector from the same bundles.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { build } from "esbuild";
import { buildSample } from "./sample.mjs";
import { root } from "./shell.mjs";

const read = (path) => readFileSync(join(root, path));
const sha256 = (content, encoding) => createHash("sha256").update(content).digest(encoding);

async function bundle(entry, options) {
  const { outputFiles } = await build({
    entryPoints: [join(root, "www", entry)],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    // The manual and the page name these as the oldest browsers.
    target: ["chrome114", "firefox125", "safari17"],
    legalComments: "none",
    ...options,
  });
  return outputFiles[0].text;
}

/** Nothing loads but our own code. Other hosts can be fetched from, which a link does only after a click. */
function policy({ script, style, worker }) {
  const directives = [
    "default-src 'none'",
    `script-src ${script} 'wasm-unsafe-eval'`,
    `style-src ${style}`,
    `worker-src ${worker}`,
    "img-src 'self' data:",
    "manifest-src 'self'",
    "connect-src 'self' https: http://localhost:* http://127.0.0.1:*",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return `<meta http-equiv="Content-Security-Policy" content="${directives.join("; ")}">`;
}

function page(head, body) {
  return read("www/index.html")
    .toString()
    .replace("<!-- head -->", () => head.join("\n    "))
    .replace("<!-- body -->", () => body.join("\n    "));
}

function oneFile(assets) {
  const script = assets["page.js"];
  const style = assets["page.css"];
  const data = (id, text) => `<script type="application/octet-stream" id="${id}">${text}</script>`;
  const packed = (name) => data(name, deflateSync(assets[name], { level: 9 }).toString("base64url"));
  const allowed = (content) => `'sha256-${sha256(content, "base64")}'`;
  return page(
    [
      policy({ script: allowed(script), style: allowed(style), worker: "blob:" }),
      `<link rel="icon" href="data:image/svg+xml;base64,${read("www/public/icon.svg").toString("base64")}">`,
      `<style>${style}</style>`,
    ],
    [
      data("saved.bin", ""),
      data("sample.bin", assets["sample.bin"].toString("base64url")),
      data("worker.js", assets["worker.js"]),
      data("painter.js", assets["painter.js"]),
      packed("core.wasm"),
      packed("codecs.wasm"),
      `<script type="module">${script}</script>`,
    ],
  );
}

function sitePage(folder) {
  return page(
    [
      policy({ script: "'self'", style: "'self'", worker: "'self'" }),
      '<link rel="icon" href="icon.svg">',
      '<link rel="manifest" href="manifest.json">',
      `<link rel="stylesheet" href="${folder}/page.css">`,
      `<link rel="preload" href="${folder}/core.wasm" as="fetch" crossorigin>`,
    ],
    [`<script type="module" src="${folder}/page.js"></script>`],
  );
}

function write(path, content) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), content);
}

export async function buildSite() {
  // Classic scripts, since a page on disk can start no other kind of worker.
  const classic = { format: "iife", define: { "import.meta.url": '""' } };
  const assets = {
    "page.js": await bundle("page/main.tsx"),
    "page.css": await bundle("page/styles/index.css"),
    "worker.js": await bundle("worker/main.ts", classic),
    "painter.js": await bundle("painter/main.ts", classic),
    "core.wasm": read("dist/wasm/core_bg.wasm"),
    "codecs.wasm": read("dist/wasm/codecs_bg.wasm"),
    "sample.bin": await buildSample(),
  };
  const oneFilePage = oneFile(assets);
  write("dist/texeltrace.html", oneFilePage);

  // The one-file page holds everything, so its hash names the version. Each version has a folder of its own.
  const folder = `v-${sha256(oneFilePage, "hex").slice(0, 10)}`;
  rmSync(join(root, "dist/site"), { recursive: true, force: true });
  cpSync(join(root, "www/public"), join(root, "dist/site"), { recursive: true });
  for (const [name, content] of Object.entries(assets)) write(`dist/site/${folder}/${name}`, content);
  write(`dist/site/${folder}/texeltrace.html`, oneFilePage);
  write("dist/site/index.html", sitePage(folder));
  const keptOffline = [
    "./",
    ...readdirSync(join(root, "www/public")),
    ...Object.keys(assets).map((name) => `${folder}/${name}`),
  ];
  const define = { VERSION: JSON.stringify(folder), FILES: JSON.stringify(keptOffline) };
  write("dist/site/offline.js", await bundle("worker/offline.ts", { format: "iife", define }));
}
