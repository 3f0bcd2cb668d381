import { Nodes } from "./nodes.js";
import { DoorbusterError, invalid, type Problem, type Refused, type Unknown } from "./results.js";

export interface Options {
  /** The nodes' addresses, or their load balancer's. */
  urls: readonly string[];
  /** An access key's secret, or a token. */
  key: string;
  /** How long a call may go on trying. The default, 20 s, outlasts the doubt after a lost answer. */
  deadlineMs?: number;
  /** How long one node may take before the next is asked. The default is 6 s; a node's own limit is 5 s. */
  attemptMs?: number;
}

export interface CallOptions {
  deadlineMs?: number;
  /** Ends the call early, as its deadline would. */
  signal?: AbortSignal;
}

export interface Call {
  method: "GET" | "PUT" | "POST" | "PATCH" | "DELETE";
  path: string;
  query?: Record<string, string | number | boolean | readonly string[] | null | undefined>;
  body?: object;
  key?: string;
  /** Whether a try that is still on its way could belie a refusal. */
  commits?: boolean;
  /** Tries each node once and never waits. */
  hurried?: boolean;
  /** How much longer than usual the node, and so the call, may take. */
  extraMs?: number;
}

export interface Success<Body> {
  outcome: "success";
  body: Body;
  repeated: boolean;
}

/** What a node said. A `problem` with no `status` stands for an answer that never came. */
type Reply<Body> = Success<Body> | { outcome: "problem"; status?: number; problem: Problem };

/** After this long, a try can no longer reach a commit. */
const SETTLE_MS = 15_000;
const BACKOFF_FIRST_MS = 50;
const BACKOFF_MAX_MS = 2_000;

/** Node's codes for a request that was never sent. Other runtimes do not tell. */
const NOT_SENT = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/** Sends a call, and repeats it until it is decided or its time is up. */
export class Transport {
  readonly #nodes: Nodes;
  readonly #authorization: string;
  readonly #deadlineMs: number;
  readonly #attemptMs: number;
  /** For each change with a lost try, when that is settled. It outlives the call, for the caller's repeat. */
  readonly #doubts = new Map<string, number>();

  constructor(options: Options) {
    this.#deadlineMs = millis("deadlineMs", options.deadlineMs ?? 20_000);
    this.#attemptMs = millis("attemptMs", options.attemptMs ?? 6_000);
    this.#nodes = new Nodes(options.urls, this.#attemptMs);
    this.#authorization = `Bearer ${printable("key", (options.key as string | undefined)?.trim())}`;
  }

  /** Returns the body of a success, and throws anything else. */
  async read<Body>(call: Call, options?: CallOptions): Promise<Body> {
    const answer = await this.send<Body>(call, options);
    if (answer.outcome !== "success") throw new DoorbusterError(answer);
    return answer.body;
  }

  /** Follows `next`, and asks for a page only when the one before it is used up. */
  async *pages<Page extends { next: string | null }>(call: Call, options?: CallOptions): AsyncGenerator<Page> {
    let after = call.query?.after;
    do {
      const page = await this.read<Page>({ ...call, query: { ...call.query, after } }, options);
      yield page;
      after = page.next;
    } while (after !== null);
  }

  async send<Body>(call: Call, options: CallOptions = {}): Promise<Success<Body> | Refused | Unknown> {
    const extraMs = call.extraMs ?? 0;
    const deadline = performance.now() + millis("deadlineMs", options.deadlineMs ?? this.#deadlineMs + extraMs);
    const request = this.#request(call);
    const change = JSON.stringify([call.path, call.key, (call.body as { user?: unknown } | undefined)?.user], asText);
    let lost = false;
    for (let attempt = 1; ; attempt++) {
      const node = this.#nodes.pick();
      const sentAt = performance.now();
      const limitMs = Math.min(this.#attemptMs + extraMs, deadline - sentAt);
      const reply = await ask<Body>(node + target(call), request, limitMs, options.signal);
      if (reply.outcome === "success") return reply;

      const { status, problem } = reply;
      const failed = status === undefined || status >= 500 || status === 408;
      if (failed && !options.signal?.aborted) this.#nodes.leave(node);
      if (failed && call.commits && problem.code !== "unavailable") this.#doubt(change, sentAt + SETTLE_MS);
      const settledAt = this.#doubts.get(change) ?? 0;
      const unsettled = sentAt < settledAt;
      lost ||= unsettled;

      // Without a good key nothing can be learnt of a lost try, however long ago it was.
      const barred = lost && (status === 401 || status === 403);
      if (!failed && status !== 429 && !unsettled && !barred) {
        if (status === 409 || status === 422) return { ...problem, outcome: "refused" };
        throw new DoorbusterError(problem);
      }
      // A user's own rate limit is waited out only to learn what became of a lost try.
      const limited = status === 429 && problem.code === "rate_limited" && !lost;
      if (limited && call.hurried) return { ...problem, outcome: "refused" };

      const now = performance.now();
      const backoffMs = Math.random() * Math.min(BACKOFF_MAX_MS, BACKOFF_FIRST_MS * 2 ** attempt);
      const dueMs = failed || status === 429 ? (problem.retryAfterMs ?? 0) : settledAt - now;
      const waitMs = call.hurried ? 0 : Math.max(0, dueMs) + backoffMs;
      const spent = limited || barred || (call.hurried === true && attempt > this.#nodes.count);
      if (spent || now + waitMs >= deadline || !(await sleep(waitMs, options.signal))) {
        return {
          outcome: "unknown",
          code: lost ? "outcome_unknown" : limited ? "rate_limited" : "unavailable",
          detail: failed || !unsettled ? problem.detail : `a lost try may yet commit, though now ${problem.detail}`,
          retryAfterMs: Math.ceil(Math.max(0, dueMs, settledAt - performance.now())),
        };
      }
    }
  }

  #request(call: Call): RequestInit {
    const headers: Record<string, string> = { Authorization: this.#authorization, "Content-Type": "application/json" };
    if ("key" in call) {
      // In quotes, so that spaces and quotes at its ends arrive.
      headers["Idempotency-Key"] = JSON.stringify(printable("key", call.key));
    }
    return { method: call.method, headers, body: call.body ? JSON.stringify(call.body) : null, redirect: "manual" };
  }

  #doubt(change: string, settledAt: number): void {
    const known = this.#doubts.get(change) ?? 0;
    // Put last, so that the oldest come first. One is kept while a try sent before its end can be out.
    this.#doubts.delete(change);
    this.#doubts.set(change, Math.max(known, settledAt));
    for (const [old, at] of this.#doubts) {
      if (at + this.#attemptMs > performance.now()) break;
      this.#doubts.delete(old);
    }
  }
}

/** Joins a path's parts, each escaped. */
export function path(fixed: TemplateStringsArray, ...parts: (string | number)[]): string {
  const escaped = parts.map((part) => {
    // A URL loses these, however they are escaped, and the call would go to another route.
    if (/^\.{0,2}$/.test(String(part))) throw invalid("id", `"${part}" cannot be part of a path`);
    return encodeURIComponent(part);
  });
  return String.raw(fixed, ...escaped);
}

function target(call: Call): string {
  const pairs = Object.entries(call.query ?? {}).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => `${name}=${encodeURIComponent(value)}`),
  );
  return pairs.length === 0 ? call.path : `${call.path}?${pairs.join("&")}`;
}

async function ask<Body>(
  url: string,
  request: RequestInit,
  limitMs: number,
  signal?: AbortSignal,
): Promise<Reply<Body>> {
  const node = new URL(url).host;
  const attempt = new AbortController();
  const abort = () => {
    attempt.abort();
  };
  const timer = setTimeout(abort, limitMs);
  signal?.addEventListener("abort", abort);
  try {
    if (signal?.aborted) return noAnswer("unavailable", "the caller gave up");
    const response = await fetch(url, { ...request, signal: attempt.signal });
    const { status, headers } = response;
    const text = await response.text();
    const type = headers.get("Content-Type")?.split(";")[0];
    if (status === 204 || (response.ok && type === "application/json")) {
      const repeated = headers.has("Doorbuster-Repeated");
      return { outcome: "success", body: JSON.parse(text || "{}") as Body, repeated };
    }
    const problem = type === "application/problem+json" ? (JSON.parse(text) as Partial<Problem>) : {};
    return problem.code === undefined
      ? noAnswer("outcome_unknown", `${node} answered ${status}, but not as Doorbuster does`)
      : { outcome: "problem", status, problem: problem as Problem };
  } catch (error) {
    const code = (error as { cause?: { code?: string } }).cause?.code ?? "";
    const why = attempt.signal.aborted ? " in time" : `: ${code || String(error)}`;
    return noAnswer(NOT_SENT.includes(code) ? "unavailable" : "outcome_unknown", `${node} did not answer${why}`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

function noAnswer(code: string, detail: string): Reply<never> {
  return { outcome: "problem", problem: { code, detail } };
}

/** Tells whether the time has passed without the signal. */
export function sleep(ms: number, signal?: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", end);
      resolve(!signal?.aborted);
    };
    const timer = setTimeout(end, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", end);
  });
}

/** A user's number stands for its digits. */
function asText(_name: string, value: unknown): unknown {
  return typeof value === "number" ? String(value) : value;
}

function printable(field: string, text: unknown): string {
  if (typeof text !== "string" || !/^[ -~]+$/.test(text)) throw invalid(field, "is required, in printable ASCII");
  return text;
}

function millis(field: string, value: number): number {
  if (!(value >= 1 && value <= 86_400_000)) throw invalid(field, `${value} is not from 1 to 86400000`);
  return value;
}
