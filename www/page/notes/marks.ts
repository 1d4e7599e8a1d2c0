/** How marks are written, and the list of what has one. */

import type { Mark } from "#core";
import { narrow } from "../state/view";

export const MARKS: Mark[] = ["checked", "accepted", "ask", "noted"];

export const MARK_LABELS: Record<Mark, string> = {
  checked: "Checked",
  accepted: "Accepted",
  ask: "To ask about",
  noted: "Note only",
};

export const MARK_SIGNS: Record<Mark, string> = { checked: "✓", accepted: "=", ask: "?", noted: "¶" };

export const listMarked = (mark: Mark): void => narrow(MARK_LABELS[mark], { mark });
