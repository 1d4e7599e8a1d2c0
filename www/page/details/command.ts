/** Writes the `texeltrace probe` command that prints the same trace as the page. */

import type { Look, Probe } from "#core";
import { belowTopFolder, givenPath } from "../../shared/paths";
import { ask } from "../engine";
import { type Pick, picksAmong, sealedFolderOf } from "../engine/journal";
import { plain } from "../text";

/** So that a shell takes it as text. */
const quoted = (text: string): string => `'${plain(text).replaceAll("'", "'\\''")}'`;

/** A path without the folders that only the page has put it in. */
const onDisk = (path: string): string => givenPath(sealedFolderOf(path) ? belowTopFolder(path) : path);

function vectorOption(name: string, vector: number[] | undefined): string {
  const parts = vector?.map((part) => Number(part.toPrecision(7)));
  return `--${name}=${parts?.join(",")}`;
}

/** The picks that have a say in how an object looks. */
export const picksFor = async (path: string): Promise<Pick[]> => picksAmong(await ask("needs", { path }));

export function probeCommand({ address, polygon, at, camera }: Probe, look: Look, picks: Pick[]): string {
  const hidden = look.muted ?? [];
  const words = [
    `texeltrace probe ${quoted(`./${onDisk(address.path)}`)}`,
    `--polygon ${polygon}`,
    vectorOption("at", at),
    vectorOption("eye", camera.eye),
    vectorOption("target", camera.target),
    vectorOption("light", camera.light),
    `--aspect ${camera.aspect?.toFixed(4)}`,
    ...hidden.map((id) => `--hide ${id}`),
    ...picks.map(([choice, path]) => `--pick=${quoted(`${choice}=${onDisk(path)}`)}`),
  ];
  if (look.solo !== undefined) words.push(`--solo ${look.solo}`);
  return words.join(" ");
}
