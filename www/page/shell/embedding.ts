const FIELD = "embed";

const fieldsOf = ({ hash }: Location | URL): URLSearchParams => new URLSearchParams(hash.slice(1));

/** Whether the page shows the viewer alone, inside another site's page. */
export const isEmbedded = new URLSearchParams(location.search).has(FIELD) || fieldsOf(location).has(FIELD);

export function wholePageUrl(): string {
  const url = new URL(location.href);
  const fields = fieldsOf(url);
  url.searchParams.delete(FIELD);
  fields.delete(FIELD);
  url.hash = fields.toString();
  return url.href;
}
