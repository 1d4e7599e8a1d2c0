import type { ComponentChildren } from "preact";
import { useSwitch } from "../state/switches";
import { grouped } from "../text";

const MORE_AT_ONCE = 200;

interface First<Item> {
  first: Item[];
  /** The button that shows more, while any are left. */
  more: ComponentChildren;
}

/** The first few items, and more on request. The view keeps how many under `name`. */
export function useFirst<Item>(name: string, items: Item[], few: number): First<Item> {
  const [count, setCount] = useSwitch(name, few);
  const left = items.length - count;
  const more = left > 0 && (
    <button type="button" class="bare more" onClick={() => setCount(count + MORE_AT_ONCE)}>
      Show more ({grouped(left)} left)
    </button>
  );
  return { first: items.slice(0, count), more };
}
