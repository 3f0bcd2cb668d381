import type { operations } from "./openapi.js";
import type { Refused, Result, Schemas, Unknown } from "./results.js";
import { RoomKey } from "./room.js";
import { path, type Call, type CallOptions, type Transport } from "./transport.js";

type Claim = Schemas["Claim"];
type Basket = Schemas["Basket"];

/** A request and its idempotency key. Make the key before the first try, and keep it for every repeat. */
type Keyed<Name extends keyof Schemas> = Schemas[Name] & { key: string };

export type Query<Operation extends keyof operations> = NonNullable<operations[Operation]["parameters"]["query"]>;

/** Whether an earlier try with this key had done it. */
interface Repeatable {
  repeated: boolean;
}

const AUDIT_MS = 600_000;

/** A sale or a draw. A change answers with a `Result`; a read gives its record or throws. */
export class Campaign {
  readonly id: string;
  readonly #transport: Transport;
  readonly #path: string;

  constructor(transport: Transport, id: string) {
    this.id = id;
    this.#transport = transport;
    this.#path = path`/v1/campaigns/${id}`;
  }

  async claim(
    request: Keyed<"NewClaim">,
    options?: CallOptions,
  ): Promise<Result<"granted", { claim: Claim } & Repeatable>> {
    const result = await this.#once<"granted", "claim", Claim>("granted", "claim", "/claims", request, options);
    return result.outcome === "granted" ? (lapsed(result.claim, { claim: result.claim }) ?? result) : result;
  }

  /** Claims several items, all or none. */
  async claimBasket(
    request: Keyed<"NewBasket">,
    options?: CallOptions,
  ): Promise<Result<"granted", { basket: Basket } & Repeatable>> {
    const result = await this.#once<"granted", "basket", Basket>("granted", "basket", "/baskets", request, options);
    return result.outcome === "granted" ? (lapsed(result.basket, { basket: result.basket }) ?? result) : result;
  }

  /** Makes a held basket into this cart, all or none. Each change has a key of its own. */
  async changeBasket(
    basket: string,
    { key, ...body }: Keyed<"BasketChange">,
    options?: CallOptions,
  ): Promise<Result<"granted", { basket: Basket }>> {
    return this.#change("granted", "basket", { method: "PATCH", path: path`/baskets/${basket}`, body, key }, options);
  }

  async confirm(
    claim: string,
    body: Schemas["Confirmation"] = {},
    options?: CallOptions,
  ): Promise<Result<"granted", { claim: Claim }>> {
    return this.#change("granted", "claim", { path: path`/claims/${claim}/confirm`, body }, options);
  }

  async confirmBasket(
    basket: string,
    body: Schemas["Confirmation"] = {},
    options?: CallOptions,
  ): Promise<Result<"granted", { basket: Basket }>> {
    return this.#change("granted", "basket", { path: path`/baskets/${basket}/confirm`, body }, options);
  }

  async extend(
    claim: string,
    body: Schemas["Extension"],
    options?: CallOptions,
  ): Promise<Result<"granted", { claim: Claim }>> {
    return this.#change("granted", "claim", { path: path`/claims/${claim}/extend`, body }, options);
  }

  async extendBasket(
    basket: string,
    body: Schemas["Extension"],
    options?: CallOptions,
  ): Promise<Result<"granted", { basket: Basket }>> {
    return this.#change("granted", "basket", { path: path`/baskets/${basket}/extend`, body }, options);
  }

  async cancel(
    claim: string,
    body: Schemas["Cancellation"] = {},
    options?: CallOptions,
  ): Promise<Result<"cancelled", { claim: Claim }>> {
    return this.#change("cancelled", "claim", { path: path`/claims/${claim}/cancel`, body }, options);
  }

  async cancelBasket(
    basket: string,
    body: Schemas["Cancellation"] = {},
    options?: CallOptions,
  ): Promise<Result<"cancelled", { basket: Basket }>> {
    return this.#change("cancelled", "basket", { path: path`/baskets/${basket}/cancel`, body }, options);
  }

  async refund(
    claim: string,
    request: Keyed<"NewRefund">,
    options?: CallOptions,
  ): Promise<Result<"refunded", { claim: Claim } & Repeatable>> {
    return this.#once("refunded", "claim", path`/claims/${claim}/refunds`, request, options);
  }

  /** Joins a waiting list or a raffle. A repeat gets the entry as it now stands. */
  enter(
    request: Keyed<"NewEntry">,
    options?: CallOptions,
  ): Promise<Result<"entered", { entry: Schemas["Entry"] } & Repeatable>> {
    return this.#once("entered", "entry", "/entries", request, options);
  }

  async withdraw(
    entry: string,
    body: Schemas["Note"] = {},
    options?: CallOptions,
  ): Promise<Result<"withdrawn", object>> {
    const call: Call = { method: "DELETE", path: this.#path + path`/entries/${entry}`, body, commits: true };
    const answer = await this.#transport.send(call, options);
    return answer.outcome === "success" ? { outcome: "withdrawn" } : answer;
  }

  /** Spends a chance. A win's claim is as it now stands, so a repeat may find it expired. */
  draw(
    request: Keyed<"NewDraw">,
    options?: CallOptions,
  ): Promise<Result<"drawn", { draw: Schemas["Draw"] } & Repeatable>> {
    return this.#once("drawn", "draw", "/draws", request, options);
  }

  async drawBatch(
    request: Keyed<"NewDraws">,
    options?: CallOptions,
  ): Promise<Result<"drawn", Schemas["Draws"] & Repeatable>> {
    const result = await this.#once<"drawn", "batch", Schemas["Draws"]>(
      "drawn",
      "batch",
      "/draws/batch",
      request,
      options,
    );
    return result.outcome === "drawn"
      ? { outcome: "drawn", draws: result.batch.draws, repeated: result.repeated }
      : result;
  }

  giveChances(
    request: Keyed<"NewGift">,
    options?: CallOptions,
  ): Promise<Result<"given", { gift: Schemas["Gift"] } & Repeatable>> {
    return this.#once("given", "gift", "/chances", request, options);
  }

  /** Changes the stock of up to 1,000 items, all or none. */
  async adjust(
    request: Keyed<"NewAdjustments">,
    options?: CallOptions,
  ): Promise<Result<"adjusted", Schemas["StockLevels"] & Repeatable>> {
    const result = await this.#once<"adjusted", "levels", Schemas["StockLevels"]>(
      "adjusted",
      "levels",
      "/adjustments",
      request,
      options,
    );
    return result.outcome === "adjusted"
      ? { outcome: "adjusted", items: result.levels.items, repeated: result.repeated }
      : result;
  }

  /** Reads the campaign, fresh from the ledger. */
  get(options?: CallOptions): Promise<Schemas["Campaign"]> {
    return this.#transport.read(this.#get(""), options);
  }

  /** Reads state and counts for a storefront: at most a second old, and at no cost to the database. */
  availability(query: Query<"getAvailability"> = {}, options?: CallOptions): Promise<Schemas["Availability"]> {
    return this.#transport.read(this.#get("/availability", query), options);
  }

  async getClaim(claim: string, options?: CallOptions): Promise<Claim> {
    return this.#transport.read(this.#get(path`/claims/${claim}`), options);
  }

  async getBasket(basket: string, options?: CallOptions): Promise<Basket> {
    return this.#transport.read(this.#get(path`/baskets/${basket}`), options);
  }

  async getEntry(entry: string, options?: CallOptions): Promise<Schemas["Entry"]> {
    return this.#transport.read(this.#get(path`/entries/${entry}`), options);
  }

  chances(user: string, options?: CallOptions): Promise<Schemas["Chances"]> {
    return this.#transport.read(this.#get("/chances", { user }), options);
  }

  /** Reads how the campaign has gone, with one page of its items. */
  report(query: Query<"getReport"> = {}, options?: CallOptions): Promise<Schemas["Report"]> {
    return this.#transport.read(this.#get("/report", query), options);
  }

  /** Reads grants, refusals and stock between two times: by the second, for up to ten minutes. */
  timeline(query: Query<"getTimeline">, options?: CallOptions): Promise<Schemas["Timeline"]> {
    return this.#transport.read(this.#get("/timeline", query), options);
  }

  /** Recounts the ledger, which may take up to ten minutes. */
  roomStatus(options?: CallOptions): Promise<Schemas["RoomStatus"]> {
    return this.#transport.read(this.#get("/room"), options);
  }

  /** Needs an admin's key, and is logged. Read it once, and keep it. */
  async roomKey(options?: CallOptions): Promise<RoomKey> {
    const { key } = await this.#transport.read<Schemas["RoomKey"]>(this.#get("/room/key"), options);
    return new RoomKey(key);
  }

  audit(options?: CallOptions): Promise<Schemas["Audit"]> {
    return this.#transport.read({ ...this.#get("/audit"), extraMs: AUDIT_MS }, options);
  }

  async *claims(query: Query<"listClaims"> = {}, options?: CallOptions): AsyncGenerator<Claim> {
    for await (const page of this.#transport.pages<Schemas["ClaimPage"]>(this.#get("/claims", query), options)) {
      yield* page.claims;
    }
  }

  async *entries(query: Query<"listEntries"> = {}, options?: CallOptions): AsyncGenerator<Schemas["Entry"]> {
    for await (const page of this.#transport.pages<Schemas["EntryPage"]>(this.#get("/entries", query), options)) {
      yield* page.entries;
    }
  }

  async *draws(query: Query<"listDraws"> = {}, options?: CallOptions): AsyncGenerator<Schemas["Draw"]> {
    for await (const page of this.#transport.pages<Schemas["DrawPage"]>(this.#get("/draws", query), options)) {
      yield* page.draws;
    }
  }

  /** Reads the feed, up to its present end. */
  async *events(query: Query<"listEvents"> = {}, options?: CallOptions): AsyncGenerator<Schemas["Event"]> {
    for (let after: number | undefined = query.after ?? 0; after !== undefined;) {
      const page: Schemas["Events"] = await this.#transport.read(this.#get("/events", { ...query, after }), options);
      yield* page.events;
      after = page.events.at(-1)?.seq;
    }
  }

  #get(rest: string, query?: Call["query"]): Call {
    return { method: "GET", path: this.#path + rest, query };
  }

  #once<Outcome extends string, Field extends string, Value>(
    outcome: Outcome,
    field: Field,
    rest: string,
    { key, ...body }: { key: string },
    options?: CallOptions,
  ) {
    return this.#change<Outcome, Field, Value>(outcome, field, { path: rest, body, key }, options);
  }

  /** Sends a change, and gives the record of a success under the field's name. */
  async #change<Outcome extends string, Field extends string, Value>(
    outcome: Outcome,
    field: Field,
    call: Pick<Call, "path" | "body" | "key"> & { method?: "PATCH" },
    options?: CallOptions,
  ): Promise<Result<Outcome, Record<Field, Value> & Repeatable>> {
    const answer = await this.#transport.send<Value>(
      { method: "POST", ...call, path: this.#path + call.path, commits: true },
      options,
    );
    if (answer.outcome !== "success") return answer;
    return { outcome, repeated: answer.repeated, ...({ [field]: answer.body } as Record<Field, Value>) };
  }
}

/** A repeat gets 200 whatever has become of its claim, and only two states mean that the user has the units. */
function lapsed(record: { state: string }, found: Pick<Refused, "claim" | "basket">): Refused | Unknown | undefined {
  switch (record.state) {
    case "held":
    case "confirmed":
      return undefined;
    case "expired":
      return { outcome: "refused", code: "hold_expired", detail: "the hold ran out", ...found };
    case "cancelled":
      return { outcome: "refused", code: "claim_cancelled", detail: "the claim was cancelled", ...found };
    default:
      return {
        outcome: "unknown",
        code: "outcome_unknown",
        detail: `the state ${record.state} is not known here`,
        retryAfterMs: 0,
      };
  }
}
