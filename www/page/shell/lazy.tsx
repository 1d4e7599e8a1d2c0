import { signal } from "@preact/signals";
import { type ComponentType, h, type JSX } from "preact";
import { attempt } from "../state/notices";

type Later = typeof import("./later");

const later = signal<Later | undefined>(undefined);

export async function loadLater(): Promise<void> {
  later.value = await import("./later");
}

/** A component of `later.ts`, which draws nothing until that has arrived. */
export function lazy<Name extends keyof Later>(name: Name): Later[Name] {
  function Lazy(props: object): JSX.Element | null {
    if (later.value) return h(later.value[name] as ComponentType, props);
    attempt("Part of the page could not be loaded.", loadLater);
    return null;
  }
  return Lazy as Later[Name];
}
