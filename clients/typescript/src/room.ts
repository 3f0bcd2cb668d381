import { invalid } from "./results.js";

/** What a valid pass says. */
export interface Pass {
  id: string;
  expiresAt: Date;
}

const HMAC = { name: "HMAC", hash: "SHA-256" };
const TOKEN_CHARS_MAX = 2048;
const utf8 = new TextEncoder();

/** The key of a waiting room. It needs only Web Crypto, so it also runs in an edge worker. */
export class RoomKey {
  readonly #key: Promise<CryptoKey>;

  /** Takes the key in base64url, as `roomKey()` or the API gives it. */
  constructor(key: string) {
    if (!/^[\w-]{43}$/.test(key)) throw invalid("key", "is not a room's key, which is 43 characters of base64url");
    this.#key = crypto.subtle.importKey("raw", decode(key), HMAC, false, ["sign", "verify"]);
  }

  /** Gives what a pass says, if it is for this campaign and has not run out. It makes no call. */
  async check(campaign: string, pass: string | null | undefined, now = new Date()): Promise<Pass | undefined> {
    if (!pass || pass.length > TOKEN_CHARS_MAX) return undefined;
    const [, signed, claims, signature] = /^([\w-]+\.([\w-]+))\.([\w-]{43})$/.exec(pass) ?? [];
    if (!signed || !claims || !signature) return undefined;
    if (!(await crypto.subtle.verify(HMAC, await this.#key, decode(signature), utf8.encode(signed)))) return undefined;
    const { aud, jti, exp } = JSON.parse(new TextDecoder().decode(decode(claims))) as Record<string, unknown>;
    return aud === campaign && typeof jti === "string" && typeof exp === "number" && exp * 1000 > now.getTime()
      ? { id: jti, expiresAt: new Date(exp * 1000) }
      : undefined;
  }

  /** Gives a token with which one user can join the campaign's room until then. */
  async joinToken(campaign: string, user: string, expiresAt: Date): Promise<string> {
    const claims = { aud: `${campaign}/join`, sub: user, exp: Math.floor(expiresAt.getTime() / 1000) };
    const signed = [{ alg: "HS256", typ: "JWT" }, claims]
      .map((part) => encode(utf8.encode(JSON.stringify(part))))
      .join(".");
    const signature = await crypto.subtle.sign(HMAC, await this.#key, utf8.encode(signed));
    return `${signed}.${encode(new Uint8Array(signature))}`;
  }
}

function encode(bytes: Uint8Array): string {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
}

function decode(text: string) {
  return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
}
