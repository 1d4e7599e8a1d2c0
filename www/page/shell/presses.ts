import { dialog } from "../state/view";
import { hasModifier } from "../widgets/keyboard";

export const isPressedIn = ({ target }: KeyboardEvent, selector: string): boolean =>
  target instanceof Element && target.matches(selector);

/** Whether a key is for the page as a whole, and not for the browser, a dialog or a field. */
export function isForPage(event: KeyboardEvent): boolean {
  const isTyped = isPressedIn(event, "input:not([type=range], [type=checkbox]), select");
  return !isTyped && !hasModifier(event) && !dialog.value;
}
