import { effect, signal } from "@preact/signals";

const KEY = "texeltrace theme";
const system = matchMedia("(prefers-color-scheme: dark)");
const systemTheme = (): string => (system.matches ? "dark" : "light");

/** Storage is refused in some frames and private windows, where the choice simply does not last. */
function withStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const theme = signal(withStorage((storage) => storage.getItem(KEY)) ?? systemTheme());

export function toggleTheme(): void {
  theme.value = theme.value === "dark" ? "light" : "dark";
  const followsSystem = theme.value === systemTheme();
  if (followsSystem) withStorage((storage) => storage.removeItem(KEY));
  else withStorage((storage) => storage.setItem(KEY, theme.value));
}

export function followTheme(): void {
  system.addEventListener("change", () => (theme.value = systemTheme()));
  effect(() => document.documentElement.setAttribute("data-theme", theme.value));
}
