/** Lets slow work that nobody waits for keep out of the way of the questions that somebody does. */

/** Questions come in bursts, with a frame or two between an answer and the next question. */
const LULL_MS = 50;

let unanswered = 0;
let lastAnswered = 0;

/** There is no lull until this answer has come. */
export async function awaited<Result>(answer: Promise<Result>): Promise<Result> {
  unanswered++;
  try {
    return await answer;
  } finally {
    unanswered--;
    lastAnswered = performance.now();
  }
}

/** Resolves once nothing has been waited for in a while. */
export async function lull(): Promise<void> {
  while (unanswered > 0 || performance.now() - lastAnswered < LULL_MS) {
    await new Promise((resolve) => setTimeout(resolve, LULL_MS));
  }
}
