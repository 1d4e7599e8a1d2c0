import copy from "copy-to-clipboard";

/** Through a library, since a page served over plain HTTP has no `navigator.clipboard`. */
export async function copyText(text: string): Promise<void> {
  const isCopied = await copy(text);
  if (!isCopied) throw new Error("The browser would not let this page use the clipboard.");
}
