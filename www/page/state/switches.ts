import { switches } from "./view";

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
