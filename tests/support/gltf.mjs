// Reading and checking the glTF files that we write.

import { validateBytes } from "gltf-validator";

const HIGHEST_COMPLAINT = 1;

/** The errors and warnings of Khronos's validator. */
export async function complaints(glb) {
  const { issues } = await validateBytes(new Uint8Array(glb), { maxIssues: 0 });
  const grave = issues.messages.filter(({ severity }) => severity <= HIGHEST_COMPLAINT);
  return grave.slice(0, 5).map(({ code, pointer }) => `${code} at ${pointer}`);
}

export function jsonOf(glb) {
  const bytes = Buffer.from(glb);
  return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
}
