import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../../shared/streams";

export interface Answered<T> {
  value?: T | undefined;
  problem?: string | undefined;
  /** Whether it answers an earlier question, and a newer answer is on its way. */
  isStale: boolean;
}

const isSame = (a: unknown[], b: unknown[] | undefined): boolean =>
  a.every((input, at) => Object.is(input, b?.[at])) && b !== undefined;

/**
 * Asks whenever `inputs` change, and keeps the last answer meanwhile. One question is out at a time, and
 * those that were overtaken while it was are skipped, so a moving pointer never builds a queue.
 */
export function useAnswer<T>(question: () => Promise<T>, inputs: unknown[]): Answered<T> {
  const [answer, setAnswer] = useState<{ value?: T; problem?: string; inputs?: unknown[] }>({});
  const line = useRef({ isBusy: false, next: undefined as (() => Promise<void>) | undefined }).current;
  useLayoutEffect(() => {
    line.next = () =>
      question().then(
        (value) => setAnswer({ value, inputs }),
        (thrown: unknown) => setAnswer({ problem: messageOf(thrown), inputs }),
      );
    const drain = async (): Promise<void> => {
      line.isBusy = true;
      for (let work = line.next; work; work = line.next) {
        line.next = undefined;
        await work();
      }
      line.isBusy = false;
    };
    if (!line.isBusy) void drain();
    return () => {
      line.next = undefined;
    };
  }, inputs);
  return { value: answer.value, problem: answer.problem, isStale: !isSame(inputs, answer.inputs) };
}

export function useSize(element: RefObject<HTMLElement | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(
      ([entry]) => entry && setSize({ width: entry.contentRect.width, height: entry.contentRect.height }),
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return size;
}

/** Whether an element is on screen or nearly so. */
export function useIsVisible(element: RefObject<HTMLElement | null>): boolean {
  const [isVisible, setIsVisible] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => setIsVisible(entries.at(-1)?.isIntersecting ?? false),
      { rootMargin: "100px" },
    );
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return isVisible;
}
