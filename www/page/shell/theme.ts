import { computed, effect, signal } from "@preact/signals";
import { matching } from "./screen";

const KEY = "texeltrace theme";
const prefersDark = matching("(prefers-color-scheme: dark)");
const systemTheme = computed(() => (prefersDark.value ? "dark" : "light"));

/** Storage is refused in some frames and private windows, where the choice simply does not last. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Nothing, while the page follows the system. */
const chosen = signal(withStorage((storage) => storage.getItem(KEY)));

export const theme = computed(() => chosen.value ?? systemTheme.value);

export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  const followsSystem = next === systemTheme.value;
  chosen.value = followsSystem ? undefined : next;
  withStorage((storage) => (followsSystem ? storage.removeItem(KEY) : storage.setItem(KEY, next)));
}

export function followTheme(): void {
  effect(() => document.documentElement.setAttribute("data-theme", theme.value));
}
