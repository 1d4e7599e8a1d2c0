/** Walks a file's tree of fields, which comes as a list with parents first. A field is known by its position. */

import type { Field, Span } from "#core";
import { lengthOf } from "./spans";

/** The smallest field that holds all of a span, or -1. Of equals, the deepest. */
export function fieldAt(fields: Field[], { start, end }: Span): number {
  let best = -1;
  let leastLength = Number.POSITIVE_INFINITY;
  for (const [at, { span }] of fields.entries()) {
    const holdsAll = span.start <= start && Math.max(end, start + 1) <= span.end;
    if (!holdsAll || lengthOf(span) > leastLength) continue;
    best = at;
    leastLength = lengthOf(span);
  }
  return best;
}

const depthOf = (fields: Field[], at: number): number => fields[at]?.depth ?? 0;

export const isGroup = (fields: Field[], at: number): boolean =>
  depthOf(fields, at + 1) > depthOf(fields, at);

/** Whether the field `at` has groups within it, whose headers lie among its values. */
export function holdsGroups(fields: Field[], at: number): boolean {
  for (let inner = at + 1; depthOf(fields, inner) > depthOf(fields, at); inner++)
    if (isGroup(fields, inner)) return true;
  return false;
}

/** A selection without the header and the padding of its block, if it is the whole of the field `at`. */
export function withoutFraming(fields: Field[], at: number, selection: Span): Span {
  const block = fields[at];
  if (!block || lengthOf(block.span) !== lengthOf(selection)) return selection;
  let { start, end } = selection;
  for (let inner = at + 1; depthOf(fields, inner) > block.depth; inner++) {
    const { span, depth, isFraming } = fields[inner] as Field;
    if (!isFraming || depth > block.depth + 1) continue;
    if (span.start === start) start = span.end;
    else if (span.end === end) end = span.start;
  }
  return { start, end };
}

/** Nearest first. */
export function ancestorsOf(fields: Field[], at: number): number[] {
  const ancestors: number[] = [];
  let depth = depthOf(fields, at);
  for (let earlier = at; depth > 0 && earlier >= 0; earlier--) {
    if (depthOf(fields, earlier) !== depth - 1) continue;
    ancestors.push(earlier);
    depth--;
  }
  return ancestors;
}

/** The fields that are in no closed group. */
export function visibleFields(fields: Field[], opened: Set<number>): number[] {
  const visible: number[] = [];
  let deepestVisible = 0;
  for (const [at, { depth }] of fields.entries()) {
    if (depth > deepestVisible) continue;
    visible.push(at);
    deepestVisible = opened.has(at) ? depth + 1 : depth;
  }
  return visible;
}
