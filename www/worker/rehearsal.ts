/**
 * A browser compiles each wasm function when it is first called, and optimises it once it has been busy.
 * Going through the sample while the user looks for their files spares them the wait for both.
 */

import { type Address, Session, unpackBundle } from "#core";
import { inflate } from "../shared/streams";
import { needCodecs } from "./modules";
import { host } from "./store";

const SIDE = 400;
const ROWS = 100;

function draw(session: Session, address: Address): void {
  const { body } = session.view(address, {});
  if (body.type !== "object") return;
  const { camera } = session.playback(address, {});
  session.items(address, {});
  session.mesh(address, {});
  session.shading(address, {});
  if (camera) session.draft(address, {}, camera.camera, SIDE);
}

export async function rehearse(deflated: Blob): Promise<void> {
  await needCodecs();
  const inflated = await inflate(deflated);
  const [, entries] = unpackBundle(new Uint8Array(await inflated.arrayBuffer()));
  const files = new Map(entries);
  const session = new Session({ ...host, read: (path) => files.get(path) as Uint8Array });
  for (const [path, bytes] of files) session.add(path, bytes, bytes.length);
  session.overview();
  session.list({}, 0, ROWS);
  for (const path of files.keys()) draw(session, { path });
  session.free();
}
