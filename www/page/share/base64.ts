/** Base64 in the alphabet that is safe in a URL, without padding. */

export function toBase64(blob: Blob): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(blob);
  return new Promise((resolve, reject) => {
    reader.onerror = () => reject(reader.error);
    reader.onload = () =>
      resolve(
        String(reader.result)
          .replace(/^.*?,|=+$/g, "")
          .replaceAll("+", "-")
          .replaceAll("/", "_"),
      );
  });
}

export function fromBase64(text: string): Blob {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return new Blob([bytes]);
}
