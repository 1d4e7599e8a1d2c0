/** Loads the two wasm modules: the core at once, and the codecs when first needed. */

import loadCodecs, * as codecs from "#codecs";
import loadCore from "#core";
import type { WasmSource } from "../shared/protocol";
import { inflate } from "../shared/streams";

let codecsSource: WasmSource = "";

async function wasmOf(source: WasmSource): Promise<Response | ArrayBuffer> {
  if (typeof source === "string") return fetch(source);
  const inflated = await inflate(source);
  return inflated.arrayBuffer();
}

export async function startModules(sources: { core: ArrayBuffer; codecs: WasmSource }): Promise<void> {
  codecsSource = sources.codecs;
  await loadCore({ module_or_path: sources.core });
}

let loading: Promise<typeof codecs> | undefined;

export function needCodecs(): Promise<typeof codecs> {
  loading ??= loadCodecs({ module_or_path: wasmOf(codecsSource) }).then(
    () => codecs,
    () => {
      loading = undefined;
      throw new Error("The part of Texeltrace that handles zips, PNGs and JPEGs could not be loaded.");
    },
  );
  return loading;
}
