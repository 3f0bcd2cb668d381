import type { Campaign, Result } from "@doorbuster/client";

/** The shop's pages, from a request to a response, as Node and edge runtimes both have them. */
export async function shop(sale: Campaign, request: Request): Promise<Response> {
  if (request.method !== "POST") return shelf(sale);
  const form = new URLSearchParams(await request.text());
  const field = (name: string) => form.get(name) ?? "";

  if (new URL(request.url).pathname === "/pay") {
    // A real shop does this when its payment provider says that the money has come.
    const paid = await sale.confirm(field("claim"), { ifAvailable: true });
    return answer(paid, "/pay", form, () => "<p>Paid. It is yours.</p>");
  }
  // A real shop takes the user from its session.
  const held = await sale.claim({ user: field("user"), item: field("item"), key: field("order") });
  return answer(held, "/buy", form, ({ claim }) =>
    claim.state === "confirmed"
      ? "<p>It is yours.</p>"
      : `<p>Held for you until ${claim.expiresAt ?? ""}.</p>${button("Pay", "/pay", { claim: claim.id })}`,
  );
}

async function shelf(sale: Campaign): Promise<Response> {
  const { items } = await sale.availability();
  const name = '<label>Your name <input name="user" required></label>';
  // The order number is made before the first try, so a second click buys nothing more.
  const rows = items.map(
    (item) =>
      `<h2>${escape(item.name ?? item.id)}: ${item.available} left</h2>` +
      button("Buy", "/buy", { item: item.id, order: crypto.randomUUID() }, name),
  );
  return page(200, rows.join(""));
}

function answer<Value>(
  result: Result<"granted", Value>,
  action: string,
  form: URLSearchParams,
  granted: (value: Value) => string,
): Response {
  switch (result.outcome) {
    case "granted":
      return page(200, granted(result));
    case "refused":
      return result.code === "paused"
        ? page(409, `<p>The sale is paused.</p>${button("Try again", action, Object.fromEntries(form))}`)
        : page(409, `<p>Sorry: ${escape(result.detail)}.</p>`);
    case "unknown":
      return page(503, `<p>We cannot tell yet.</p>${button("Ask again", action, Object.fromEntries(form))}`);
  }
}

function button(label: string, action: string, fields: Record<string, string>, more = ""): string {
  const hidden = Object.entries(fields).map(
    ([name, value]) => `<input type="hidden" name="${escape(name)}" value="${escape(value)}">`,
  );
  return `<form method="post" action="${action}">${hidden.join("")}${more} <button>${label}</button></form>`;
}

export function page(status: number, body: string): Response {
  const html = `<!doctype html><html lang="en"><title>Storefront</title><h1><a href="/">Storefront</a></h1>${body}`;
  return new Response(html, { status, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

export function escape(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
