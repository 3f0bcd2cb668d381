import type { Refused, Schemas, Unknown } from "./results.js";
import { path, type CallOptions, type Transport } from "./transport.js";

/** A refusal has `retryAfterMs`. After `unknown`, it is for the caller to let the call through or not. */
export type Acquired = ({ outcome: "allowed" } & Schemas["Decision"]) | Refused | Unknown;

/** One rate-limit policy. */
export class Limiter {
  readonly #transport: Transport;
  readonly #path: string;

  constructor(transport: Transport, policy: string) {
    this.#transport = transport;
    this.#path = path`/v1/limits/${policy}`;
  }

  /** Spends from every rule, or from none. It never backs off; a lost try may have spent too. */
  async acquire(request: Schemas["Acquisition"], options?: CallOptions): Promise<Acquired> {
    const answer = await this.#transport.send<Schemas["Decision"]>(
      { method: "POST", path: `${this.#path}/acquire`, body: request, hurried: true },
      options,
    );
    return answer.outcome === "success" ? { ...answer.body, outcome: "allowed" } : answer;
  }

  async peek(key: string, options?: CallOptions): Promise<Schemas["Decision"]> {
    return this.#transport.read({ method: "GET", path: this.#path + path`/keys/${key}` }, options);
  }

  async reset(key: string, note: Schemas["Note"] = {}, options?: CallOptions): Promise<void> {
    await this.#transport.read({ method: "DELETE", path: this.#path + path`/keys/${key}`, body: note }, options);
  }

  policy(options?: CallOptions): Promise<Schemas["Policy"]> {
    return this.#transport.read({ method: "GET", path: this.#path }, options);
  }
}
