import type { components } from "./openapi.js";

/** The API's records by name, such as `Schemas["Claim"]`. */
export type Schemas = components["schemas"];

export type Problem = Omit<Schemas["Problem"], "title" | "status">;

/** The answer to a change. Only after a look at `outcome` does the compiler allow the rest. */
export type Result<Outcome extends string, Value> = ({ outcome: Outcome } & Value) | Refused | Unknown;

/** Final: neither this call nor an earlier try of it took anything that the user still has. */
export interface Refused extends Problem {
  outcome: "refused";
  /** With `hold_expired` or `claim_cancelled`, the basket that a repeat found. */
  basket?: Schemas["Basket"];
}

/** Nothing is decided. Neither ship nor refund: make the same call again, with the same key. */
export interface Unknown {
  outcome: "unknown";
  /** After `outcome_unknown` it may have been committed. The others say nothing of earlier calls. */
  code: "outcome_unknown" | "unavailable" | "rate_limited";
  detail: string;
  /** When to ask again. Another process must not believe a refusal that it gets before then. */
  retryAfterMs: number;
}

/** A mistake in the call, such as bad input or a wrong key, or a read that no node answered. */
export class DoorbusterError extends Error {
  override readonly name = "DoorbusterError";
  readonly code: string;
  readonly field: string | undefined;

  constructor(problem: Problem) {
    super(problem.detail);
    this.code = problem.code;
    this.field = problem.field;
  }
}

export function invalid(field: string, problem: string): DoorbusterError {
  return new DoorbusterError({ code: "invalid", field, detail: `${field} ${problem}` });
}
