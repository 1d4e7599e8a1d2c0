/** Errors that the page and its worker both make or read. */

/** The name of the error with which a worker refuses calls once its wasm has trapped. */
export const STOPPED = "WorkerStopped";
/** The name of the error from the call that trapped. Its message is the file's path, if one is to blame. */
export const TRAPPED = "WorkerTrapped";

/** Only an error's name and message cross between the worker and the page. */
export const namedError = (name: string, message = ""): Error => Object.assign(new Error(message), { name });

export const isNamed = (thrown: unknown, name: string): thrown is Error =>
  thrown instanceof Error && thrown.name === name;

export const overLimit = (limit: number): RangeError =>
  new RangeError(`It holds more than ${limit / 2 ** 20} MiB, which is the limit.`);

export const messageOf = (thrown: unknown): string =>
  thrown instanceof Error ? thrown.message : String(thrown);
