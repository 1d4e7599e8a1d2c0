// Serving the built site, and acting on the page as a user does.

import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";
import { root } from "../../scripts/shell.mjs";

const SUB_PATH = "/some/archive";

/** Serves the site under a sub-path. `routes` answers further paths, and `requests` lists all that came. */
export async function serve(folder = join(root, "dist/site")) {
  const files = sirv(folder, { dev: true });
  const routes = new Map();
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const route = routes.get(request.url);
    if (route) return route(response);
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const stop = () => server.close().closeAllConnections();
  return { origin, url: `${origin}${SUB_PATH}/`, routes, requests, stop };
}

/** A real drop of files or folders from disk, through the browser's own drag machinery. */
export async function drop(page, ...files) {
  const session = await page.context().newCDPSession(page);
  const event = { x: 600, y: 400, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, ...event });
  await session.detach();
}

/** A headless browser cannot show its question. A drop on another page of the site gives the same permission. */
export async function allowReading(page, site, folder) {
  const script = `ondragover = (event) => event.preventDefault();
    ondrop = (event) => { event.preventDefault(); window.given = event.dataTransfer.items[0].getAsFileSystemHandle(); }`;
  site.routes.set("/permit", (response) => response.end(`<!doctype html><script>${script}</script>`));
  const tab = await page.context().newPage();
  await tab.goto(`${site.origin}/permit`);
  await drop(tab, folder);
  await tab.waitForFunction(async () => await window.given);
  await page.bringToFront();
}
