import { call } from "../engine";

/** How long the browser is given to start a download. */
const DOWNLOAD_MS = 60_000;

/** Offers a download, under a name that is safe whatever file it came from. */
export async function save(stem: string, extension: string, content: Blob | string): Promise<void> {
  const safeStem = await call((api) => api.safeName(stem));
  const blob = typeof content === "string" ? new Blob([content]) : content;
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(blob);
  anchor.download = `${safeStem}.${extension}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), DOWNLOAD_MS);
}
