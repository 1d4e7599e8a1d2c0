/** For components whose own settings are part of where the user is. */

import { useMemo } from "preact/hooks";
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

/** As `useState`, for the numbers of a tree's rows that are closed. */
export function useFoldedRows(noun: string): [Set<number>, (rows: Set<number>) => void] {
  const prefix = `${noun} `;
  const isOwn = (name: string): boolean => name.startsWith(prefix);
  const rowOf = (name: string): number => Number(name.slice(prefix.length));
  const names = folds.value;
  const closed = useMemo(() => new Set(names?.filter(isOwn).map(rowOf)), [names]);
  const setClosed = (rows: Set<number>): void => {
    const others = folds.value?.filter((name) => !isOwn(name)) ?? [];
    folds.value = [...others, ...[...rows].map((row) => prefix + row)];
  };
  return [closed, setClosed];
}
