import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { messageOf } from "../../shared/errors";
import { LatestOnly } from "../engine/latest";

export interface Answered<T> {
  value?: T | undefined;
  problem?: string | undefined;
  /** Whether it answers an earlier question, and a newer answer is on its way. */
  isStale: boolean;
}

const isSameList = (a: unknown[], b: unknown[]): boolean => a.every((item, at) => Object.is(item, b[at]));

/**
 * Asks whenever `inputs` change, and keeps the last answer meanwhile. One question is out at a time, and
 * those that were overtaken while it was are skipped, so a moving pointer never builds a queue.
 */
export function useAnswer<T>(question: () => Promise<T>, inputs: unknown[]): Answered<T> {
  const [answer, setAnswer] = useState<{ value?: T; problem?: string; inputs?: unknown[] }>({});
  const [queue] = useState(() => new LatestOnly());
  useLayoutEffect(() => {
    void queue.run(async () => {
      try {
        setAnswer({ value: await question(), inputs });
      } catch (thrown) {
        setAnswer({ problem: messageOf(thrown), inputs });
      }
    });
    return () => queue.dropWaiting();
  }, inputs);
  const isStale = !answer.inputs || !isSameList(inputs, answer.inputs);
  return { value: answer.value, problem: answer.problem, isStale };
}

export interface Size {
  width: number;
  height: number;
}

export function useSize(element: RefObject<HTMLElement | null>): Size {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setSize({ width: entry.contentRect.width, height: entry.contentRect.height });
    });
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Whether an element is on screen, or within `rootMargin` of it. */
export function useIsVisible(element: RefObject<HTMLElement | null>, rootMargin = "100px"): boolean {
  const [isVisible, setIsVisible] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setIsVisible(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isVisible;
}
