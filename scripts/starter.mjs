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
function rehearse(core, bundle) {
  const files = new Map(core.unpackBundle(bundle)[1]);
  const session = new core.Session({ read: (path) => files.get(path), decode() {} });
  core.limits();
  for (const [path, bytes] of files) {
    core.identify(path, bytes);
    session.add(path, bytes, bytes.length);
  }
  session.mainFile([...files.keys()]);
  session.list({ toggled: [] }, 0, 100);
  const rows = ["model", "library", "reference", "material", "texture", "ramp"].flatMap(
    (kind) => session.list({ kind }, 0, 100).rows,
  );
  for (const { address, kind } of rows) {
    const look = { shape: "cube", tiled: false };
    const { body } = session.view(address, look);
    session.list({ usedBy: address }, 0, 0);
    if (body.type !== "material" && kind !== "ramp") continue;
    session.thumbnail(address, look, 40);
    session.picture(address, look);
    session.trace(address, look, 1, 1);
    if (kind === "ramp") continue;
    session.mesh(address, look);
    session.shading(address, look);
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
  rehearse(core, bundle);
  const keepIfRun = (module, body, flag) => (flags[flag].value ? body : module.unreachable());
  const starter = rewritten(wasm, keepIfRun);
  starter.optimize();
  return starter.emitBinary();
}
