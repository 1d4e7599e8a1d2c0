/** Reaches the parts of the page that a key or a button elsewhere acts on. */

const find = (selector: string): HTMLElement | null => document.querySelector(selector);

export const chooseFiles = (): void => find("#open-files")?.click();
export const chooseFolder = (): void => find("#open-folder")?.click();
export const focusSearch = (): void => find("#search")?.focus();
export const focusList = (): void => find(".sidebar .entries")?.focus();
export const focusTitle = (): void => find("main h1")?.focus();
export const focusViewer = (): void => find("main .pane, main .tile")?.focus();

/** Empties the input, so that the same files can be picked again. */
export function takeFiles(input: HTMLInputElement): File[] {
  const files = [...(input.files ?? [])];
  input.value = "";
  return files;
}
