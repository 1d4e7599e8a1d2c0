// Scenes for the benchmark, each in a folder with just the files that it needs.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { corpus } from "../support/inputs.mjs";
import { crowd, landscape } from "./recipes.mjs";
import { cached, cli, shared } from "./subjects.mjs";
import { execute } from "./timing.mjs";

export const SCENE = "scene.lws";
export const ITEMS = 1000;

/** Copies a scene and its objects. At a `depth` of 2 their images go too. */
function copyNeeds(links, scene, depth, folder) {
  const copy = (path, name) => copyFileSync(shared(`corpus/scenes/${path}`), join(folder, name));
  copy(scene, SCENE);
  let users = [scene];
  for (let step = 0; step < depth; step++) {
    users = links.filter(({ file, target }) => target && users.includes(file)).map(({ target }) => target);
    for (const path of users) copy(path, basename(path));
  }
}

function linksOfCorpus() {
  const { stdout } = execute([cli, "check", shared("corpus/scenes"), "--json"], { mayFind: true });
  return JSON.parse(stdout).links;
}

/** Every distinct scene of the corpus, apart from its images. */
export function bareScenes() {
  const paths = corpus("scenes").map(({ path }) => path);
  const folder = cached("bare-scenes", (draft) => {
    const links = linksOfCorpus();
    for (const [at, path] of paths.entries()) {
      mkdirSync(join(draft, String(at)));
      copyNeeds(links, path, 1, join(draft, String(at)));
    }
  });
  return paths.map((_, at) => join(folder, String(at)));
}

/** One of the corpus, with its images. */
export const wholeScene = (path) =>
  cached(`whole-${basename(path)}`, (draft) => copyNeeds(linksOfCorpus(), path, 2, draft));

/** A thousand moving items, which share so many objects of `side` × `side` polygons. */
export const crowdOf = (objects, side, seconds) =>
  cached(`crowd-${objects}-${side}-${seconds}`, (draft) => {
    const files = Array.from({ length: objects }, (_, at) => `piece${at}.lwo`);
    for (const file of files) writeFileSync(join(draft, file), landscape(side));
    writeFileSync(join(draft, SCENE), crowd(files, ITEMS, seconds));
  });
