/** Base64 in the alphabet that is safe in a URL, without padding. */

function dataUrlOf(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => resolve(String(reader.result));
    reader.readAsDataURL(blob);
  });
}

export async function toBase64(blob: Blob): Promise<string> {
  const url = await dataUrlOf(blob);
  const padded = url.slice(url.indexOf(",") + 1);
  return padded.replaceAll("=", "").replaceAll("+", "-").replaceAll("/", "_");
}

export function fromBase64(text: string): Blob {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Blob([bytes]);
}
