/** Long work, which the page shows and the user can cancel. Of several tasks, the last to start is shown. */

import { computed, signal } from "@preact/signals";

export interface Progress {
  label: string;
  done: number;
  /** 0 while that is not known. */
  total: number;
  cancel(): void;
}

export interface Task {
  readonly cancelled: AbortSignal;
  /** The task is not seen until this is first called. */
  show(label: string, done?: number, total?: number): void;
}

const tasks = signal(new Map<AbortController, Progress | undefined>());

export const progress = computed(() => [...tasks.value.values()].findLast(Boolean));

const cancel = (control: AbortController): void => control.abort(new Error("You stopped it."));

export function cancelTasks(): void {
  for (const control of tasks.peek().keys()) cancel(control);
}

export async function asTask<Result>(work: (task: Task) => Promise<Result>): Promise<Result> {
  const control = new AbortController();
  const show: Task["show"] = (label, done = 0, total = 0) => {
    // A worker's last report may come after the end.
    if (!tasks.peek().has(control)) return;
    tasks.value = new Map(tasks.peek()).set(control, { label, done, total, cancel: () => cancel(control) });
  };
  const end = (): void => {
    tasks.value = new Map([...tasks.peek()].filter(([other]) => other !== control));
  };
  tasks.value = new Map(tasks.peek()).set(control, undefined);
  control.signal.addEventListener("abort", end);
  try {
    return await work({ cancelled: control.signal, show });
  } finally {
    end();
  }
}
