import { invalid } from "./results.js";

const PROBE_EVERY_MS = 1_000;

/** Takes the nodes in turn. One that has failed is left until it says that it is ready. */
export class Nodes {
  readonly #urls: string[];
  /** For each node that is left, when to ask it again. */
  readonly #probeAt = new Map<string, number>();
  readonly #probeMs: number;
  #turn: number;

  constructor(urls: readonly string[], probeMs: number) {
    if (urls.length === 0) throw invalid("urls", "is empty: give the address of at least one node");
    this.#urls = urls.map(base);
    this.#probeMs = probeMs;
    // A process that lives for one request must not always begin with the same node.
    this.#turn = Math.floor(Math.random() * urls.length);
  }

  get count(): number {
    return this.#urls.length;
  }

  pick(): string {
    const now = performance.now();
    for (const [url, due] of this.#probeAt) {
      if (due <= now) void this.#probe(url);
    }
    const ready = this.#urls.filter((url) => !this.#probeAt.has(url));
    const choice = ready.length > 0 ? ready : this.#urls;
    return choice[this.#turn++ % choice.length] ?? "";
  }

  leave(url: string): void {
    if (!this.#probeAt.has(url)) this.#probeAt.set(url, performance.now() + PROBE_EVERY_MS);
  }

  /** Goes by time and keeps no flag, since an edge runtime may drop it halfway. */
  async #probe(url: string): Promise<void> {
    this.#probeAt.set(url, performance.now() + this.#probeMs);
    const status = await fetch(`${url}/readyz`, { redirect: "manual", signal: AbortSignal.timeout(this.#probeMs) })
      .then(async (response) => (await response.body?.cancel(), response.status))
      .catch(() => 503);
    this.#probeAt.delete(url);
    // A proxy that hides the route answers 404, and then only a call can tell.
    if (status >= 500) this.leave(url);
  }
}

function base(url: string): string {
  // Not quoted, since it may hold a password.
  if (!/^https?:\/\/[^\s/?#@]+(\/[^\s?#]*)?$/.test(url)) {
    throw invalid("urls", "must each look like http://host:8080, with no login or query");
  }
  return new URL(url).href.replace(/\/+$/, "");
}
