// Cuts the core down to the functions that a first look at a few Division files runs: about half.
// Every other function traps, and the page then swaps in the whole core, as it would after a crash.

import binaryen from "binaryen";

const FEATURES = [
  "SIMD128",
  "BulkMemory",
  "BulkMemoryOpt",
  "ReferenceTypes",
  "Multivalue",
  "MutableGlobals",
  "SignExt",
  "NontrappingFPToInt",
].reduce((all, name) => all | binaryen.Features[name], 0);

/** Asks what the page asks on its way to a first material. */
function rehearse(core, files) {
  const session = new core.Session({ read: (path) => files.get(path), decode() {} });
  const look = { shape: "cube", tiled: false };
  const thumbnail = (address) => {
    try {
      session.thumbnail(address, look, 40);
    } catch {
      // What has no picture says so, and that path is rehearsed too.
    }
  };
  const visit = ({ address }) => {
    const { body, chains } = session.view(address, look);
    session.list({ usedBy: address }, 0, 0);
    for (const tile of body.sections?.flatMap(({ tiles }) => tiles) ?? []) thumbnail(tile.address);
    for (const { target } of chains.flatMap(({ links }) => links))
      if (target && !target.path.endsWith(".BMF")) thumbnail(target);
    if (body.type !== "material") return;
    session.picture(address, look);
    session.trace(address, look, 1, 1);
    session.mesh(address, look);
    session.shading(address, look);
  };
  core.limits();
  // Libraries first, so that they are also seen while their images are missing.
  for (const [path, bytes] of [...files].sort(([a], [b]) => b.endsWith(".BMF") - a.endsWith(".BMF"))) {
    core.identify(path, bytes);
    session.mainFile([session.add(path, bytes, bytes.length)]);
    session.list({ toggled: [] }, 0, 100);
    for (const kind of ["library", "material", "reference"])
      session.list({ kind }, 0, 100).rows.forEach(visit);
  }
}

/** The module with each function's body passed through `change`. */
function rewritten(wasm, change) {
  const module = binaryen.readBinary(wasm, FEATURES);
  for (let at = 0; at < module.getNumFunctions(); at++) {
    const own = module.getFunctionByIndex(at);
    const body = binaryen.Function.getBody(own);
    if (body) binaryen.Function.setBody(own, change(module, body, `ran${at}`));
  }
  return module;
}

/** `bundle` holds the files to rehearse with. */
export async function starterModule(wasm, bundle) {
  const instrumented = rewritten(wasm, (module, body, flag) => {
    module.addGlobal(flag, binaryen.i32, true, module.i32.const(0));
    module.addGlobalExport(flag, flag);
    return module.block(null, [module.global.set(flag, module.i32.const(1)), body], binaryen.auto);
  });
  // The query gives this import an instance of its own.
  const core = await import(`${import.meta.resolve("#core")}?rehearsal`);
  const flags = core.initSync({ module: instrumented.emitBinary() });
  globalThis.ImageData ??= class {};
  rehearse(core, new Map(core.unpackBundle(bundle)[1]));
  const keepIfRun = (module, body, flag) => (flags[flag].value ? body : module.unreachable());
  const starter = rewritten(wasm, keepIfRun);
  starter.optimize();
  return starter.emitBinary();
}
