/** The names of exported files. Each holds every choice that makes it differ from the usual export. */

import type { Address, Look, Shaping, View } from "#core";
import { fileName } from "../../shared/paths";
import { ownName } from "../text";

/** What is left out of a name, or else a word of it. */
type Word = string | false | undefined;

const stemOf = (words: Word[]): string => words.filter(Boolean).join(".");

const withoutExtension = (path: string): string => fileName(path).replace(/\.[^.]*$/, "");

const numbered = (noun: string, number: number | undefined): Word =>
  number !== undefined && `${noun}-${number}`;

const listed = (noun: string, numbers: number[] = []): Word =>
  numbers.length > 0 && [noun, ...numbers.toSorted((a, b) => a - b)].join("-");

/** Two libraries may give one name to different ramps. */
const rampWord = (ramp: Address): string => `${withoutExtension(ramp.path)}-${ownName(ramp)}`;

function paletteOf({ body, chains }: View): string | undefined {
  if (body.type === "gauge") return body.palette.name;
  const links = chains.flatMap((chain) => chain.links);
  return links.find(({ role, colour, target }) => role === "colour" && colour && !target?.part)?.target?.path;
}

function shapingWords({ subdivision, morphs = [], frame, flipV, flipFronts }: Shaping = {}): Word[] {
  return [
    numbered("subdivision", subdivision),
    ...morphs.map(({ name, amount = 0 }) => `${name}-${Math.round(100 * amount)}`),
    numbered("frame", frame),
    flipV && "flip-v",
    flipFronts && "flip-fronts",
  ];
}

const levelWord = ({ level }: Look): Word => numbered("level", level || undefined);

const geometryWords = (look: Look): Word[] => [levelWord(look), ...shapingWords(look.shaping)];

function appearanceWords(look: Look): Word[] {
  return [
    numbered("camera", look.camera),
    look.channel,
    listed("without-layers", look.hiddenLayers),
    listed("without-surfaces", look.hiddenSurfaces),
    listed("without-textures", look.muted),
    numbered("solo", look.solo),
    look.pickedOut && `wearing-${ownName(look.pickedOut)}`,
    look.backFaces && "back-faces",
    look.marksMissing && "marked",
  ];
}

const fileOf = ({ row }: View): string => fileName(row.address.path);

export function gltfStem(view: View, look: Look): string {
  return stemOf([fileOf(view), ...geometryWords(look), numbered("size", look.size)]);
}

export function portraitStem(view: View, look: Look): string {
  return stemOf([
    fileOf(view),
    ...geometryWords(look),
    ...appearanceWords(look),
    numbered("size", look.size),
  ]);
}

/** For a flat picture or a gauge. */
export function pictureStem(view: View, look: Look): string {
  const { body, row } = view;
  const palette = paletteOf(view);
  return stemOf([
    fileOf(view),
    row.address.part && row.name,
    look.reading,
    body.type === "picture" && body.takesRamp && look.ramp && rampWord(look.ramp),
    levelWord(look),
    numbered("frame", look.shaping?.frame),
    palette && withoutExtension(palette),
    look.channel,
  ]);
}

/** For the 3D view as it is on screen. */
export function viewStem(view: View, look: Look): string {
  if (view.body.type === "object") return stemOf([portraitStem(view, look), "view"]);
  if (view.body.type === "material")
    return stemOf([pictureStem(view, look), look.shape, look.tiled && "wrap", "view"]);
  return stemOf([fileOf(view), look.model && fileName(look.model.path), "view"]);
}

/** For all the pictures or models together. */
export const archiveStem = (noun: string, look: Look): string =>
  stemOf([noun, ...shapingWords(look.shaping), numbered("size", look.size)]);
