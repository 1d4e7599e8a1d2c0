/** Runs one job at a time. Of those that come meanwhile, only the latest is kept. */
export class LatestOnly {
  #isBusy = false;
  #next: (() => Promise<void>) | undefined;

  async run(job: () => Promise<void>): Promise<void> {
    this.#next = job;
    if (this.#isBusy) return;
    this.#isBusy = true;
    while (this.#next) {
      const current = this.#next;
      this.#next = undefined;
      // One that fails must not hold up the rest.
      await current().catch(reportError);
    }
    this.#isBusy = false;
  }

  dropWaiting(): void {
    this.#next = undefined;
  }
}
