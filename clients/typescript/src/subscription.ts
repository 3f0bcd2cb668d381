import { DoorbusterError, type Schemas } from "./results.js";
import { path, sleep, type CallOptions, type Transport } from "./transport.js";

type Filter = Pick<Schemas["NewSubscription"], "types" | "campaigns">;

export interface FollowOptions extends Filter {
  /** Ends the following, once the batch in hand is handled and acknowledged. */
  signal?: AbortSignal;
  /** Hears of a handler that threw and of servers that cannot be reached. The default is `console.error`. */
  onError?: (error: unknown) => void;
}

const WAIT_MS = 20_000;
const PAUSE_MS = 1_000;

/** A named place in the events of all campaigns. Its key needs the right `subscribe`. */
export class Subscription {
  readonly #transport: Transport;
  readonly #path: string;

  constructor(transport: Transport, name: string) {
    this.#transport = transport;
    this.#path = path`/v1/subscriptions/${name}`;
  }

  /**
   * Hands each batch to the handler, at least once and in order for each campaign, until the signal. A batch
   * whose handler throws comes again after 30 s. It rejects only for what waiting cannot mend, such as a wrong key.
   */
  async follow(
    handler: (events: Schemas["Event"][]) => void | Promise<void>,
    { signal, onError = console.error, ...filter }: FollowOptions = {},
  ): Promise<void> {
    let made = false;
    while (!signal?.aborted) {
      try {
        if (!made) await this.put(filter, { signal });
        made = true;
        const { events, receipt } = await this.pull(WAIT_MS, { signal });
        if (receipt === undefined) continue;
        try {
          await handler(events);
        } catch (error) {
          onError(error);
          continue;
        }
        await this.acknowledge(receipt);
      } catch (error) {
        if (!(error instanceof DoorbusterError && ["unavailable", "rate_limited", "stale"].includes(error.code))) {
          throw error;
        }
        if (!signal?.aborted) onError(error);
        await sleep(PAUSE_MS, signal);
      }
    }
  }

  /** Makes it, or replaces its filter and keeps its place. */
  async put(filter: Filter = {}, options?: CallOptions): Promise<void> {
    await this.#transport.read({ method: "PUT", path: this.#path, body: filter }, options);
  }

  /** Takes the next batch of any campaign, or no events once the wait is over. */
  pull(waitMs = 0, options?: CallOptions): Promise<Schemas["Batch"]> {
    return this.#transport.read(
      { method: "POST", path: `${this.#path}/pull`, body: { waitMs }, extraMs: waitMs },
      options,
    );
  }

  async acknowledge(receipt: string, options?: CallOptions): Promise<void> {
    await this.#transport.read({ method: "POST", path: `${this.#path}/ack`, body: { receipt } }, options);
  }
}
