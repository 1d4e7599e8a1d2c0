const asksToEmbed = (fields: string): boolean => new URLSearchParams(fields.slice(1)).has("embed");

/** Whether the page shows the viewer alone, inside another site's page. */
export const isEmbedded = asksToEmbed(location.search) || asksToEmbed(location.hash);

export const wholePageUrl = (): string => location.href.replace(/[?&]embed\b[^#&]*/g, "");
