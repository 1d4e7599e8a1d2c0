// The limit on the records of all open files together.

import { expect, give, row, test, title } from "./kit.mjs";

const MATERIAL = 0x20;

/** A library of materials that have no fields, which are the most records for the fewest bytes. */
function library(materials, padding) {
  const blocks = Buffer.alloc(3 * materials, Buffer.from([MATERIAL, 0, 0]));
  const unknownBlock = Buffer.alloc(6 + padding);
  unknownBlock.writeUInt16LE(0x8f00);
  unknownBlock.writeUInt32LE(padding, 2);
  return Buffer.concat([Buffer.from("DIV-BIZ2"), unknownBlock, blocks]);
}

test("of two files that do not both fit, the later is refused, however long each takes to read", async ({
  page,
}) => {
  // A path this long makes each record count four times.
  const long = "x".repeat(800);
  await give(page, {
    [`slow${long}.bmf`]: library(260_000, 20 << 20),
    [`quick${long}.bmf`]: library(260_000, 0),
  });
  await expect(title(page)).toContainText("1 of 2 files could not be read");
  await row(page, "quick").click();
  await expect(page.locator("main")).toContainText("more than 2,000,000 records");
});
