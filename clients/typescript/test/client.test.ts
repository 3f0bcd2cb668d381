// Runs against the server at DOORBUSTER_URL, on the package as installed from its tarball.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { test } from "node:test";
import { Doorbuster } from "@doorbuster/client";

const { DOORBUSTER_URL: url = "", DOORBUSTER_KEY: key = "", ADMIN_KEY = "" } = process.env;
const doorbuster = new Doorbuster({ urls: [url], key });

const sent: string[] = [];
const realFetch = fetch;
globalThis.fetch = (target, request) => {
  sent.push(`${request?.method ?? "GET"} ${new URL(new Request(target).url).pathname}`);
  return realFetch(target, request);
};

async function put(path: string, body: object): Promise<void> {
  const headers = { Authorization: `Bearer ${ADMIN_KEY}` };
  const response = await realFetch(`${url}/v1/${path}`, { method: "PUT", headers, body: JSON.stringify(body) });
  assert.equal(response.status, 201, await response.text());
}

async function open(id: string, settings: object, stock: number) {
  await put(`campaigns/${id}`, { items: [{ id: "A/B 10%", stock }], ...settings });
  return doorbuster.campaign(id);
}

async function all<T>(rows: AsyncIterable<T>): Promise<T[]> {
  const list = [];
  for await (const row of rows) list.push(row);
  return list;
}

const item = "A/B 10%";

await test("a join token earns a pass, which is checked with no call and buys", async () => {
  const sale = await open("ts-room", { room: { perMinute: 600, joinToken: true } }, 2);
  const roomKey = await new Doorbuster({ urls: [url], key: ADMIN_KEY }).campaign("ts-room").roomKey();
  const joinToken = await roomKey.joinToken("ts-room", "安", new Date(Date.now() + 600_000));
  const visit = { method: "POST", body: JSON.stringify({ joinToken }) };
  const answer = await realFetch(`${process.env.ROOM_URL ?? ""}/rooms/ts-room/visit`, visit);
  const { pass, passExpiresAt } = (await answer.json()) as { pass: string; passExpiresAt: string };

  assert.deepEqual((await roomKey.check("ts-room", pass))?.expiresAt, new Date(passExpiresAt));
  assert.equal(await roomKey.check("ts-room", pass, new Date(passExpiresAt)), undefined);
  assert.equal(await roomKey.check("other", pass), undefined);
  for (const wrong of [undefined, "", "a.b.c", joinToken, `x${pass}`]) {
    assert.equal(await roomKey.check("ts-room", wrong), undefined);
  }
  assert.equal((await sale.claim({ user: "bob", item, pass, key: "k" })).outcome, "refused");
  assert.equal((await sale.claim({ user: "安", item, pass, key: "k" })).outcome, "granted");
  assert.equal((await sale.roomStatus()).used, 1);
});

await test("a claim is granted, repeated, refused, confirmed and refunded", async () => {
  const sale = await open("ts-claims", { hold: "1h" }, 2);
  const request = { user: "安 +&?", item, quantity: 2, key: ' "order\\1" ' };
  const result = await sale.claim(request);
  // @ts-expect-error: a result has no basket or claim to ship until its outcome is known
  assert.ok(result.repeated === false);
  assert.ok(result.outcome === "granted");
  const { claim } = result;
  assert.equal(claim.key, request.key);
  assert.deepEqual(await sale.claim(request), { outcome: "granted", claim, repeated: true });
  assert.deepEqual(await all(sale.claims({ user: request.user, key: request.key })), [claim]);

  const late = await sale.claim({ user: 7, item, key: "2" });
  assert.ok(late.outcome === "refused");
  assert.deepEqual([late.code, late.held], ["sold_out", 2]);

  assert.equal((await sale.extend(claim.id, { hold: "2h" })).outcome, "granted");
  assert.equal((await sale.confirm(claim.id)).outcome, "granted");
  assert.equal((await sale.cancel(claim.id)).outcome, "refused");
  assert.equal((await sale.refund(claim.id, { quantity: 1, key: "r" })).outcome, "refunded");
  assert.equal((await sale.getClaim(claim.id)).refunded, 1);
  assert.equal((await sale.cancel(claim.id, { refund: true })).outcome, "cancelled");
  const repeat = await sale.claim(request);
  assert.ok(repeat.outcome === "refused");
  assert.deepEqual([repeat.code, repeat.claim?.id], ["claim_cancelled", claim.id]);
  assert.equal((await sale.availability({ items: [item, "none"] })).items[0]?.available, 2);
  assert.ok((await sale.audit()).balanced);
  const report = await sale.report();
  assert.equal(report.claims.cancelled, 1);
  const { timeline } = await sale.timeline({ from: claim.createdAt, to: report.at });
  assert.equal(timeline[0]?.grants, 1);
});

await test("a basket is changed whole, and an entry waits", async () => {
  const sale = await open("ts-baskets", { hold: "1h", waitlist: true }, 1);
  const result = await sale.claimBasket({ user: "ann", lines: [{ item }], key: "1" });
  assert.ok(result.outcome === "granted");
  const entered = await sale.enter({ user: "bob", item, key: "1" });
  assert.ok(entered.outcome === "entered");
  assert.equal((await sale.getEntry(entered.entry.id)).position, 1);
  assert.equal((await sale.withdraw(entered.entry.id)).outcome, "withdrawn");
  assert.equal((await all(sale.entries({ state: "withdrawn" }))).length, 1);

  const { id } = result.basket;
  const more = await sale.changeBasket(id, { lines: [{ item, quantity: 2 }], key: "more" });
  assert.equal(more.outcome === "refused" && more.code, "sold_out");
  assert.equal((await sale.changeBasket(id, { lines: [{ item }], key: "same" })).outcome, "granted");
  assert.equal((await sale.extendBasket(id, { hold: "2h" })).outcome, "granted");
  assert.equal((await sale.confirmBasket(id)).outcome, "granted");
  assert.equal((await sale.cancelBasket(id, { refund: true })).outcome, "cancelled");
  assert.equal((await sale.getBasket(id)).state, "cancelled");
});

await test("chances are given and spent, and lists are read a page at a time", async () => {
  const wheel = await open("ts-wheel", { kind: "draw", chances: { total: 1 }, fallback: item }, 9);
  assert.equal((await wheel.giveChances({ user: "a/b", count: 4, key: "g" })).outcome, "given");
  assert.equal((await wheel.draw({ user: "a/b", key: "1" })).outcome, "drawn");
  const batch = await wheel.drawBatch({ user: "a/b", count: 4, key: "2" });
  assert.equal(batch.outcome === "drawn" && batch.draws.length, 4);
  assert.equal((await wheel.chances("a/b")).left, 0);

  const before = sent.length;
  const draws = wheel.draws({ limit: 2 });
  await draws.next();
  assert.equal(sent.length - before, 1);
  assert.equal((await all(draws)).length, 4);
  assert.equal((await all(wheel.events({ limit: 5 }))).length, 12);
  assert.equal((await all(doorbuster.user("a/b"))).flatMap((page) => page.draws).length, 5);
  assert.ok((await all(doorbuster.campaigns({ limit: 1 }))).some(({ id }) => id === wheel.id));
  assert.equal((await wheel.get()).kind, "draw");
  assert.ok(Array.isArray(await doorbuster.subscriptions()));
  assert.equal((await doorbuster.status()).state, "selling");
});

await test("a cut of stock goes as far as it can", async () => {
  await (await open("ts-stock", {}, 5)).claim({ user: "ann", item, key: "1" });
  const warehouse = new Doorbuster({ urls: [url], key: ADMIN_KEY }).campaign("ts-stock");
  assert.deepEqual(await warehouse.adjust({ items: [{ item, delta: -7 }], clamp: true, key: "1" }), {
    outcome: "adjusted",
    items: [{ item, stock: 1, shortfall: 3 }],
    repeated: false,
  });
});

await test("a limiter allows, refuses and is reset", async () => {
  await put("limits/ts", { rules: [{ limit: 1, window: "1h" }] });
  const limiter = doorbuster.limiter("ts");
  assert.equal((await limiter.acquire({ key: "a/b" })).outcome, "allowed");
  const refused = await limiter.acquire({ key: "a/b" });
  assert.ok(refused.outcome === "refused" && (refused.retryAfterMs ?? 0) > 0);
  await limiter.reset("a/b");
  assert.equal((await limiter.peek("a/b")).remaining, 1);
  assert.deepEqual(await doorbuster.policies(), [await limiter.policy()]);
});

await test("a mistake is thrown, and names its cause", async () => {
  const sale = doorbuster.campaign("ts-claims");
  // @ts-expect-error: the key is required
  await assert.rejects(sale.claim({ user: "ann", item }), { code: "invalid", field: "key" });
  await assert.rejects(sale.claim({ user: "ann", item, key: "订单" }), { code: "invalid", field: "key" });
  await assert.rejects(sale.claim({ user: "", item, key: "1" }), { code: "invalid", field: "user" });
  await assert.rejects(doorbuster.limiter("ts").reset(".."), { code: "invalid" });
  await assert.rejects(doorbuster.campaign("none").get(), { code: "not_found" });
  await assert.rejects(new Doorbuster({ urls: [url], key: "wrong" }).policies(), { code: "unauthorized" });
  assert.throws(() => new Doorbuster({ urls: ["localhost:8080"], key }), { field: "urls" });
  const aborted = await sale.claim({ user: "ann", item, key: "1" }, { signal: AbortSignal.abort() });
  assert.equal(aborted.outcome === "unknown" && aborted.code, "unavailable");
});

await test("the tests above have called every route that an app's key opens", async () => {
  type Paths = Record<string, Record<string, { "x-role"?: string }>>;
  const { paths } = (await (await realFetch(`${url}/openapi.json`)).json()) as { paths: Paths };
  const missed = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods)
      .filter(([, operation]) => path.startsWith("/v1/") && /viewer|support|app/.test(operation["x-role"] ?? ""))
      .map(([method]) => `${method.toUpperCase()} ${path}`)
      .filter((route) => !sent.some((call) => new RegExp(`^${route.replace(/{\w+}/g, "[^/]+")}$`).test(call))),
  );
  assert.deepEqual(missed, []);
});

await test("the example storefront sells its one unit once", async (context) => {
  await open("ts-shop", { hold: "1h" }, 1);
  const server = spawn(process.execPath, [fileURLToPath(new URL("../src/server.js", import.meta.url))], {
    env: { ...process.env, CAMPAIGN: "ts-shop", PORT: "0" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  context.after(() => server.kill());
  const shop = String(await once(server.stdout, "data")).trim();
  const submit = async (html: string, user: string) => {
    const body = new URLSearchParams({ user });
    for (const [, name = "", value = ""] of html.matchAll(/name="(\w+)" value="(.*?)"/g)) body.set(name, value);
    return (await realFetch(shop + (/action="(.*?)"/.exec(html)?.[1] ?? ""), { method: "POST", body })).text();
  };

  const shelf = await (await realFetch(shop)).text();
  assert.match(shelf, /1 left/);
  const held = await submit(shelf, "ann");
  assert.equal(await submit(shelf, "ann"), held);
  assert.match(await submit(shelf, "bob"), /sold out/);
  assert.match(await submit(held, "ann"), /Paid/);
});

await test("a subscription is followed past a handler that throws, and keeps its place", async () => {
  const [good, bad] = [await open("ts-good", {}, 9), await open("ts-bad", {}, 9)];
  const subscription = new Doorbuster({ urls: [url], key: ADMIN_KEY }).subscription("ts");
  const errors: unknown[] = [];
  const followUntil = async (user: string) => {
    const heard: unknown[] = [];
    const stop = new AbortController();
    await subscription.follow(
      (events) => {
        if (events[0]?.campaign === bad.id) throw new Error("as intended");
        heard.push(...events.map((event) => (event.data as { user: string }).user));
        if (heard.includes(user)) stop.abort();
      },
      { types: ["claim.*"], campaigns: [good.id, bad.id], signal: stop.signal, onError: (error) => errors.push(error) },
    );
    return heard;
  };
  await bad.claim({ user: "ann", item, key: "1" });
  const first = followUntil("bo");
  while (errors.length === 0) await new Promise((resolve) => setTimeout(resolve, 10));
  await good.claim({ user: "bo", item, key: "1" });
  assert.deepEqual(await first, ["bo"]);
  await good.claim({ user: "cy", item, key: "1" });
  assert.deepEqual(await followUntil("cy"), ["cy"]);

  await assert.rejects(
    doorbuster.subscription("ts").follow(() => undefined),
    { code: "forbidden" },
  );
});
