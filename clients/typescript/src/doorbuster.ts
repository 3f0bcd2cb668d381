import { Campaign, type Query } from "./campaign.js";
import { Limiter } from "./limiter.js";
import type { Schemas } from "./results.js";
import { Subscription } from "./subscription.js";
import { path, Transport, type CallOptions, type Options } from "./transport.js";

/** The way to a ledger's servers. Make one and share it: it remembers failed nodes and lost answers. */
export class Doorbuster {
  readonly #transport: Transport;

  constructor(options: Options) {
    this.#transport = new Transport(options);
  }

  /** Returns a handle on a sale or a draw, with no I/O. */
  campaign(id: string): Campaign {
    return new Campaign(this.#transport, id);
  }

  limiter(policy: string): Limiter {
    return new Limiter(this.#transport, policy);
  }

  subscription(name: string): Subscription {
    return new Subscription(this.#transport, name);
  }

  async *campaigns(query: Query<"listCampaigns"> = {}, options?: CallOptions): AsyncGenerator<Schemas["Campaign"]> {
    for await (const page of this.#transport.pages<Schemas["CampaignPage"]>(
      { method: "GET", path: "/v1/campaigns", query },
      options,
    )) {
      yield* page.campaigns;
    }
  }

  /** Reads a user's claims, draws and entries in all campaigns, a page at a time. */
  user(user: string, query: Query<"findUser"> = {}, options?: CallOptions): AsyncGenerator<Schemas["UserPage"]> {
    return this.#transport.pages({ method: "GET", path: path`/v1/users/${user}`, query }, options);
  }

  /** Tells whether the ledger sells, and what failovers it has been through. */
  status(options?: CallOptions): Promise<Schemas["Ledger"]> {
    return this.#transport.read({ method: "GET", path: "/v1/ledger" }, options);
  }

  async policies(options?: CallOptions): Promise<Schemas["Policy"][]> {
    return (await this.#transport.read<Schemas["Policies"]>({ method: "GET", path: "/v1/limits" }, options)).policies;
  }

  async subscriptions(options?: CallOptions): Promise<Schemas["Subscription"][]> {
    return (await this.#transport.read<Schemas["Subscriptions"]>({ method: "GET", path: "/v1/subscriptions" }, options))
      .subscriptions;
  }
}
