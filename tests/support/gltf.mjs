// Reading and checking the glTF files that we write.

import { validateBytes } from "gltf-validator";

/** The validator's severities count up from 0, which is an error. */
const WARNING = 1;
const JSON_LENGTH_AT = 12;
const JSON_START = 20;

/** The first few errors and warnings of Khronos's validator. */
export async function complaints(glb) {
  const { issues } = await validateBytes(new Uint8Array(glb), { maxIssues: 0 });
  const grave = issues.messages.filter(({ severity }) => severity <= WARNING);
  return grave.slice(0, 5).map(({ code, pointer }) => `${code} at ${pointer}`);
}

export function jsonOf(glb) {
  const bytes = Buffer.from(glb);
  return JSON.parse(bytes.subarray(JSON_START, JSON_START + bytes.readUInt32LE(JSON_LENGTH_AT)));
}
