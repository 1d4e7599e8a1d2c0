// From a folder to its overview, beside a page that only reads its files.

import { drop, serve } from "../support/site.mjs";
import { archive } from "./archive.mjs";
import { inNewBrowser } from "./contest.mjs";
import { within } from "./rows.mjs";
import { OVERVIEW, settled, started, timed } from "./visits.mjs";

const ROUNDS = 3;
const FOLDER_INPUT = "input[webkitdirectory]";

/** The least that a page can do with a folder: read every file, with many reads in flight. */
function onlyRead() {
  const ask = (request) => new Promise(request);
  const walk = async (entry, files) => {
    if (entry.isFile) return files.push(await ask((done) => entry.file(done)));
    const reader = entry.createReader();
    const visits = [];
    for (let batch; batch?.length !== 0; visits.push(...batch.map((inner) => walk(inner, files))))
      batch = await ask((done) => reader.readEntries(done));
    await Promise.all(visits);
  };
  const readAll = async (files) => {
    const read = async () => {
      while (files.length > 0) await files.pop().arrayBuffer();
    };
    await Promise.all(Array.from({ length: 32 }, read));
    document.body.append(document.createElement("output"));
  };
  addEventListener("change", ({ target }) => readAll([...target.files]));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const files = [];
    await walk(event.dataTransfer.items[0].webkitGetAsEntry(), files);
    await readAll(files);
  });
}

const WAYS = [
  { way: "dropped", event: "drop", give: drop },
  {
    way: "picked",
    event: "change",
    give: (page, tree) => page.locator(FOLDER_INPUT).first().setInputFiles(tree),
  },
];

async function toOverview(browser, site, { way, event, give }) {
  const time = async (page, goal) => {
    const seconds = await timed(page, event, () => give(page, archive()), goal);
    await page.context().close();
    return seconds;
  };
  let ours = Infinity;
  let theirs = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    theirs = Math.min(
      theirs,
      await time(await started(browser, `${site.origin}/floor`), { selector: "output" }),
    );
    ours = Math.min(ours, await time(await settled(browser, site), OVERVIEW));
  }
  const work = `A folder of 4,572 files to its overview, ${way}`;
  return within(1.1, { work, ours, peer: "the browser only reading them", theirs });
}

export default async function measure() {
  const site = await serve();
  const floor = `<body><input type="file" webkitdirectory><script>(${onlyRead})()</script>`;
  site.routes.set("/floor", (response) => response.setHeader("Content-Type", "text/html").end(floor));
  const rows = [];
  for (const way of WAYS) rows.push(await inNewBrowser((browser) => toOverview(browser, site, way)));
  site.stop();
  return rows;
}
