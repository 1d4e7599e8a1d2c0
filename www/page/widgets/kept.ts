/** The answer to the last question, for all who ask the same. One that fails is not kept. */
export class KeptAnswer<Answer> {
  #last: { key: string; answer: Promise<Answer> } | undefined;

  /** `inputs` are plain data that tell the question from others. */
  get(inputs: unknown[], ask: () => Promise<Answer>): Promise<Answer> {
    const key = JSON.stringify(inputs);
    if (this.#last?.key === key) return this.#last.answer;
    const answer = ask();
    this.#last = { key, answer };
    answer.catch(() => {
      if (this.#last?.answer === answer) this.#last = undefined;
    });
    return answer;
  }
}
