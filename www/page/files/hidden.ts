/** A folder's handle hides the names that Windows forbids, such as `CON.BGF`, `a:b.lwo` or `x.lnk`. */

import { entryOf } from "../../shared/collections";
import { nextTask } from "../../shared/tasks";
import type { Origin } from "./origins";

const PATHS_PER_TASK = 5000;
const PLAIN_NAME = /^\w[\w ~()-]*(\.\w+)$/;
const RESERVED_STEM = /^(aux|com\d|con|desktop|lpt\d|nul|prn|thumbs)\b/i;

/** The browser judges a plain name by its extension alone, so one question does for thousands. */
function kindOf(name: string): string {
  const [, extension] = PLAIN_NAME.exec(name) ?? [];
  return extension && !RESERVED_STEM.test(name) ? `*${extension}` : `/${name}`;
}

/** Asks the browser about names. To list a large folder through its handle would keep two cores busy for seconds. */
export class HiddenNames {
  readonly #origin: Origin;
  readonly #handle: FileSystemDirectoryHandle;
  readonly #byKind = new Map<string, Promise<boolean>>();

  constructor(origin: Origin, handle: FileSystemDirectoryHandle) {
    this.#origin = origin;
    this.#handle = handle;
  }

  /** Whether one of the origin's paths has such a name in it. */
  async areIn(path: string): Promise<boolean> {
    const top = this.#origin.path;
    const inside = top ? path.slice(top.length + 1) : path;
    for (const name of inside.split("/")) {
      if (await entryOf(this.#byKind, kindOf(name), () => this.#isRefused(name))) return true;
    }
    return false;
  }

  async #isRefused(name: string): Promise<boolean> {
    const outcome = await this.#handle.getFileHandle(name).catch((thrown: unknown) => thrown);
    return outcome instanceof TypeError;
  }
}

/** The paths of a dropped folder that its handle leads to. Throws if the folder cannot be listed at all. */
export async function reachableIn(origin: Origin, handle: FileSystemDirectoryHandle): Promise<Set<string>> {
  await handle.keys().next();
  const hidden = new HiddenNames(origin, handle);
  const reachable = new Set<string>();
  for (const [at, path] of [...origin.seen.keys()].entries()) {
    if (!(await hidden.areIn(path))) reachable.add(path);
    if ((at + 1) % PATHS_PER_TASK === 0) await nextTask();
  }
  return reachable;
}
