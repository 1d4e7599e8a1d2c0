import type { WorkerNews } from "../shared/protocol";

export const tellPage = (news: WorkerNews): void => self.postMessage(news);

const HEARTBEAT_MS = 1000;
let lastBeat = 0;

/** Called throughout long work, so that the page does not take this worker for stuck. */
export function showLife(): void {
  if (performance.now() - lastBeat < HEARTBEAT_MS) return;
  lastBeat = performance.now();
  tellPage({ news: "working" });
}
