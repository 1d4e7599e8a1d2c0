// Long work that overlaps.

import { button, expect, give, test, title } from "./kit.mjs";
import { pcx } from "./writers.mjs";

test("a download can still be cancelled after other work has ended", async ({ page, site }) => {
  site.routes.set("/stalled.zip", (response) => response.write("PK"));
  await page.goto(`${site.url}#url=/stalled.zip`);
  const fetching = page.getByRole("progressbar", { name: "Fetching" });
  await expect(fetching).toBeVisible();
  await give(page, { "HUD.PCC": pcx([200, 0, 0]) });
  await expect(title(page)).toHaveText("HUD.PCC");
  await expect(fetching).toBeVisible();
  await button(page, "Cancel").click();
  await expect(page.getByText("The download was cancelled.")).toBeVisible();
});
