/** Paths in the catalog, whose folders are always divided by `/`. */

export const fileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** Empty for a file that is in no folder. */
export const topFolder = (path: string): string => path.slice(0, Math.max(0, path.indexOf("/")));

export const belowTopFolder = (path: string): string => path.slice(path.indexOf("/") + 1);

export const inFolder = (folder: string, path: string): string => (folder ? `${folder}/${path}` : path);

/** The path that a file came with, before the catalog moved it aside for another. */
export const givenPath = (path: string): string => path.replace(/^copy \d+\//, "");
