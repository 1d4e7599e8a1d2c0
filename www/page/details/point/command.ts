/** Writes the `texeltrace probe` command that prints the same trace as the page. */

import type { Look, Probe, Row, Screen, Shaping } from "#core";
import { belowTopFolder, givenPath } from "../../../shared/paths";
import { ask } from "../../engine";
import { sealedFolderOf } from "../../engine/journal";
import { choicesAmong, FILE_STEM, type Workspace } from "../../notes/workspace";
import { plain } from "../../text";

/** So that a shell takes it as text. */
const quoted = (text: string): string => `'${plain(text).replaceAll("'", "'\\''")}'`;

/** A path without the folders that only the page has put it in. */
const onDisk = (path: string): string => givenPath(sealedFolderOf(path) ? belowTopFolder(path) : path);

function vectorOption(name: string, vector: number[] | undefined): string {
  const parts = vector?.map((part) => Number(part.toPrecision(7)));
  return `--${name}=${parts?.join(",")}`;
}

/** The choices that have a say in how an object looks. */
export async function choicesFor(path: string): Promise<Workspace> {
  return choicesAmong(await ask("needs", { path }));
}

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

export function probeCommand({ probe, look, screen, surfaces }: Traced, choices: Workspace): string {
  const hasGuesses = choices.substitutes.length + choices.palettes.length > 0;
  const { item, polygon, at, camera } = probe;
  const words = [
    `texeltrace probe ${quoted(`./${onDisk((item ?? probe).address.path)}`)}`,
    // The command looks near a model for its images, but not for libraries of materials or for substitutes.
    ...(hasGuesses || surfaces.some(({ kind }) => kind === "reference") ? ["."] : []),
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
    ...choices.picks.flatMap(({ name, file }) => option("pick", `${name}=${onDisk(file.path)}`)),
    ...option("workspace", hasGuesses ? `${FILE_STEM}.json` : undefined),
  ];
  return words.join(" ");
}
