import type { Body } from "#core";
import type { Shown } from "../state/selection";

/** What the component for each type of body is given. */
export interface BodyProps<Type extends Body["type"]> extends Shown {
  body: Extract<Body, { type: Type }>;
}
