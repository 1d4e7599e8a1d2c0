// `texeltrace check` on an archive, beside merely reading it.

import assert from "node:assert/strict";
import { archive, filesBelow, truth } from "./archive.mjs";
import { count, within } from "./rows.mjs";
import { cli } from "./subjects.mjs";
import { command, execute, race } from "./timing.mjs";

function assertRight(folder, expected) {
  const report = JSON.parse(execute([cli, "check", folder, "--json"], { mayFind: true }).stdout);
  assert.equal(report.files, expected.files);
  assert.equal(report.chains.length, Object.keys(expected.chains).length);
  for (const { reference, status } of report.chains) assert.equal(status, expected.chains[reference].status);
}

export default async function measure() {
  const folder = archive(1);
  const files = filesBelow(folder);
  assertRight(folder, truth(1));
  // `cat` is handed the names, whereas we have to list the folders too.
  const [ours, theirs] = race(
    [command([cli, "check", folder], { mayFind: true }), command(["cat", ...files], { cwd: folder })],
    25,
  );
  return [
    within(2, {
      work: `\`check\`, ${count(files.length)} files`,
      ours,
      peer: "`cat`",
      theirs,
    }),
  ];
}
