const MOST_KEPT = 100;

/** The answers most lately asked for. Those who ask at once share the work, and a failure is not kept. */
export class Cache {
  private readonly answers = new Map<string, Promise<unknown>>();

  get<T>(key: string, work: () => Promise<T>): Promise<T> {
    const answer = this.answers.get(key) ?? work();
    this.answers.delete(key);
    this.answers.set(key, answer);
    answer.catch(() => this.answers.delete(key));
    const [oldest] = this.answers.keys();
    if (this.answers.size > MOST_KEPT) this.answers.delete(oldest);
    return answer as Promise<T>;
  }
}
