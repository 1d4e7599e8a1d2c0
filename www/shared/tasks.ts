/** Lets other tasks run, and the page draw. A timer would do, but those crawl in a background tab. */
export async function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  await new Promise((resume) => {
    port1.onmessage = resume;
  });
  port1.close();
}
