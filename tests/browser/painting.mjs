// Watching and holding up the worker that draws.

import { painterOf } from "./kit.mjs";

/** Runs in the painter. A call on `null` does nothing, so it is not counted. */
function countCalls(pattern) {
  const { prototype } = WebGL2RenderingContext;
  const counts = {};
  for (const name of Object.keys(prototype).filter((name) => pattern.test(name))) {
    const method = prototype[name];
    prototype[name] = function (...args) {
      if (args[0] !== null) counts[name] = (counts[name] ?? 0) + 1;
      return method.apply(this, args);
    };
  }
  return counts;
}

/** Returns a function that tells how often each WebGL method whose name fits has been called since now. */
export async function glCalls(page, pattern = /^(create|delete|draw[AE]|link)/) {
  const counts = await painterOf(page).evaluateHandle(countCalls, pattern);
  return () => counts.jsonValue();
}

/** Runs in the painter. A synchronous request blocks it, as a slow compiler does. */
function waitInNextLink(url) {
  const { prototype } = WebGL2RenderingContext;
  const { linkProgram } = prototype;
  prototype.linkProgram = function (program) {
    prototype.linkProgram = linkProgram;
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    linkProgram.call(this, program);
  };
}

/** Keeps the painter's next shader from linking, until the function that it returns is called. */
export async function holdNextLink(page, site) {
  const held = new Promise((resolve) => site.routes.set("/link", resolve));
  await painterOf(page).evaluate(waitInNextLink, `${site.origin}/link`);
  return async () => {
    const response = await held;
    response.end();
  };
}
