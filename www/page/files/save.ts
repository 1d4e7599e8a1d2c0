import { call } from "../engine";

/** Offers a blob as a download, under a name that is safe whatever file it came from. */
export async function save(stem: string, extension: string, content: Blob | string): Promise<void> {
  const href = URL.createObjectURL(typeof content === "string" ? new Blob([content]) : content);
  const download = `${await call((api) => api.safeName(stem))}.${extension}`;
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
