/** Writes the `texeltrace probe` command that prints the same trace as the page. */

import type { Look, Probe, Row, Screen, Shaping } from "#core";
import { belowTopFolder, givenPath } from "../../../shared/paths";
import { ask } from "../../engine";
import { type Pick, picksAmong, sealedFolderOf } from "../../engine/journal";
import { plain } from "../../text";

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

export interface Traced {
  probe: Probe;
  look: Look;
  screen: Screen;
  /** The model's, in order. */
  surfaces: Row[];
}

/** An option with a value, unless there is none. */
const option = (name: string, value: string | number | undefined): string[] =>
  value === undefined ? [] : [`--${name}=${typeof value === "string" ? quoted(value) : value}`];

const flag = (name: string, isOn: boolean | undefined): string[] => (isOn ? [`--${name}`] : []);

function shapingOptions({ subdivision, morphs = [], frame, flipV, flipFronts }: Shaping): string[] {
  return [
    ...option("subdivision", subdivision),
    ...morphs.flatMap(({ name, amount }) => option("morph", `${name}=${amount}`)),
    ...option("frame", frame),
    ...flag("flip-v", flipV),
    ...flag("flip-fronts", flipFronts),
  ];
}

function lookOptions(look: Look, surfaces: Row[]): string[] {
  const { muted = [], hiddenLayers = [], hiddenSurfaces = [] } = look;
  return [
    ...option("level", look.level || undefined),
    ...shapingOptions(look.shaping ?? {}),
    ...hiddenLayers.flatMap((position) => option("hide-part", position)),
    ...hiddenSurfaces.flatMap((position) => option("hide-surface", surfaces[position]?.name)),
    ...muted.flatMap((id) => option("hide", id)),
    ...option("solo", look.solo),
    ...option("channel", look.channel || undefined),
    ...flag("back-faces", look.backFaces),
  ];
}

export function probeCommand({ probe, look, screen, surfaces }: Traced, picks: Pick[]): string {
  const { item, polygon, at, camera } = probe;
  const words = [
    `texeltrace probe ${quoted(`./${onDisk((item ?? probe).address.path)}`)}`,
    // The command looks near a model for its images, but not for libraries of materials.
    ...(surfaces.some(({ kind }) => kind === "reference") ? ["."] : []),
    ...option("item", item?.position),
    ...option("polygon", polygon),
    vectorOption("at", at),
    vectorOption("eye", camera.eye),
    vectorOption("target", camera.target),
    vectorOption("light", camera.light),
    ...(camera.up ? [vectorOption("up", camera.up)] : []),
    ...(camera.lens ? [vectorOption("lens", camera.lens)] : []),
    `--aspect=${camera.aspect?.toFixed(4)}`,
    ...(screen.size ? [vectorOption("screen", screen.size), vectorOption("backdrop", screen.backdrop)] : []),
    ...lookOptions(look, surfaces),
    ...picks.flatMap(([choice, path]) => option("pick", `${choice}=${onDisk(path)}`)),
  ];
  return words.join(" ");
}
