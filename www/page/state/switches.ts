/** For components whose own settings are part of where the user is. */

import { toggled } from "../../shared/collections";
import { folds, switches } from "./view";

/** As `useState`, for the setting of a control that Back, links and saved pages restore. Links store its name. */
export function useSwitch(name: string, usual: boolean): [boolean, (value: boolean) => void];
export function useSwitch(name: string, usual: number): [number, (value: number) => void];
export function useSwitch(name: string, usual: string): [string, (value: string) => void];
export function useSwitch(name: string, usual: string | number | boolean): [unknown, (value: never) => void] {
  const stored = switches.value[name];
  const set = (value: typeof usual): void => {
    switches.value = { ...switches.value, [name]: value === usual ? undefined : value };
  };
  return [typeof stored === typeof usual ? stored : usual, set];
}

interface Folding {
  open: boolean;
  onToggle(event: { currentTarget: HTMLDetailsElement }): void;
}

/** The attributes of a `<details>`. Its name tells it from the others of the view. */
export function folding(name: string, startsOpen = false): Folding {
  const isOpen = (): boolean => startsOpen !== (folds.value ?? []).includes(name);
  return {
    open: isOpen(),
    onToggle({ currentTarget }) {
      // The event also comes when the page itself has opened it.
      if (currentTarget.open !== isOpen()) folds.value = toggled(folds.value, name);
    },
  };
}
