// What a tab holds: the core's memory, each thread's heap, the page's nodes and the objects on the GPU.

import { painterOf } from "./kit.mjs";

const GPU_OBJECTS = ["Buffer", "Texture", "Program", "Shader", "VertexArray", "Framebuffer", "Renderbuffer"];

/** Runs in the core's worker. Every string that leaves the core is decoded from a view of its memory. */
function watchCoreMemory() {
  const { decode } = TextDecoder.prototype;
  const seen = { bytes: 0 };
  TextDecoder.prototype.decode = function (view, ...rest) {
    seen.bytes = Math.max(seen.bytes, view?.buffer?.byteLength ?? 0);
    return decode.call(this, view, ...rest);
  };
  return seen;
}

/** Runs in the painter. Returns the objects that are made from now on, for as long as they are not deleted. */
function watchGpuObjects(kinds) {
  const { prototype } = WebGL2RenderingContext;
  const alive = new Set();
  for (const kind of kinds) {
    const create = prototype[`create${kind}`];
    const remove = prototype[`delete${kind}`];
    prototype[`create${kind}`] = function (...args) {
      const object = create.apply(this, args);
      alive.add(object);
      return object;
    };
    prototype[`delete${kind}`] = function (object) {
      alive.delete(object);
      remove.call(this, object);
    };
  }
  return alive;
}

/** A function for each worker that sends it a command of the DevTools protocol, which Playwright cannot. */
async function workersOf(session) {
  const ids = [];
  session.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
    if (targetInfo.type === "worker") ids.push(sessionId);
  });
  await session.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false });
  return ids.map((sessionId) => async (method) => {
    const answer = new Promise((answered) => session.once("Target.receivedMessageFromTarget", answered));
    await session.send("Target.sendMessageToTarget", {
      sessionId,
      message: JSON.stringify({ id: 1, method }),
    });
    return JSON.parse((await answer).message).result;
  });
}

/** With the bytes of its typed arrays. */
async function heapOf(send) {
  await send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await send("Runtime.getHeapUsage");
  return usedSize + backingStorageSize;
}

/** Call it once a model has been drawn. It returns a function that measures. */
export async function watchHoldings(page) {
  const painter = painterOf(page);
  const core = page.workers().find((worker) => worker !== painter);
  const coreMemory = await core.evaluateHandle(watchCoreMemory);
  const gpuObjects = await painter.evaluateHandle(watchGpuObjects, GPU_OBJECTS);
  const session = await page.context().newCDPSession(page);
  const threads = [(method) => session.send(method), ...(await workersOf(session))];

  return async () => {
    const heaps = [];
    for (const send of threads) heaps.push(await heapOf(send));
    const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
    return {
      core: await coreMemory.evaluate(({ bytes }) => bytes),
      gpuObjects: await gpuObjects.evaluate(({ size }) => size),
      heaps,
      nodes,
      listeners: jsEventListeners,
    };
  };
}
