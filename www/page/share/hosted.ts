/** The address at which a link's files are hosted. */

const LOCAL_HOSTS = ["localhost", "127.0.0.1"];

/** A path counts from this page, as it does in a link. */
export function webAddress(text: string): URL | undefined {
  try {
    const url = new URL(text, location.href);
    return ["http:", "https:"].includes(url.protocol) ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Why a link could never fetch what the user typed, if it could not. */
export function faultOfAddress(text: string): string | undefined {
  // Any words at all are a path, so one has to start as paths do.
  const url = /^(https?:\/\/[^\s/]+(\/|$)|\.{0,2}\/)/i.test(text) ? webAddress(text) : undefined;
  if (!url)
    return "That is not a web address. Start with https://, or with ./ or ../ for a path from this page.";
  if (url.username || url.password) return "A link must not hold a user name or a password.";
  const isNear = url.origin === location.origin || LOCAL_HOSTS.includes(url.hostname);
  if (url.protocol === "http:" && !isNear) return "Files on another host can be fetched only over https://.";
  return undefined;
}
