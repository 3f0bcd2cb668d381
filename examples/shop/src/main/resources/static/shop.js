const PICTURES = {
  headphones: "M8 30v-6a16 16 0 0 1 32 0v6M8 28h7v13h-4a3 3 0 0 1-3-3zM40 28h-7v13h4a3 3 0 0 0 3-3z",
  camera: "M5 15h9l3-5h14l3 5h9v24H5zM17 26a7 7 0 1 0 14 0a7 7 0 1 0-14 0",
  mug: "M9 17h24v18a6 6 0 0 1-6 6H15a6 6 0 0 1-6-6zM33 21h3a6 6 0 0 1 0 12h-3M17 6v6M25 6v6",
};
const STATES = {
  PAID: "Paid, being confirmed",
  COMPLETE: "Paid. It is yours.",
  EXPIRED: "Not paid in time: back on the shelf",
  CANCELLED: "Cancelled",
  REFUNDED: "Refunded: it was paid too late, or returned",
};
const buyer = document.querySelector("#buyer");
const message = document.querySelector("#message");
const cart = new Map();
// A cart keeps its number until the shop has answered, so trying again never buys twice.
const unanswered = new Map();
const products = new Map();
let refreshes = 0;

const ordersPath = () => `api/buyers/${encodeURIComponent(buyer.value)}/orders`;

const money = (cents) => `$${(cents / 100).toFixed(2)}`;
const describe = (lines) =>
  lines.map(({ item, quantity }) => `${quantity} × ${products.get(item)?.name ?? item}`).join(", ");
const cartLines = () => [...cart].map(([item, quantity]) => ({ item, quantity }));

function explain(problem) {
  const names = (problem.items ?? []).map((item) => products.get(item)?.name ?? item).join(", ");
  switch (problem.code) {
    case "sold_out":
      return `Not enough left: ${names}.${problem.held > 0 ? " Some may come back soon." : ""}`;
    case "user_limit":
      return `That is more than one buyer may have: ${names}.`;
    case "pass_required":
      return problem.room ? "Your turn is over. Reload the page to wait for another." : "Your turn was used by another buyer.";
    case "rate_limited":
      return `Not so fast. Try again in ${Math.ceil(problem.retryAfterMs / 1000)} s.`;
    default:
      return problem.detail;
  }
}

/** Returns the answer's status, or 503 if there was none. */
async function send(button, method, path, body) {
  button.disabled = true;
  try {
    const response = await fetch(path, { method, body, headers: { "Content-Type": "application/json" } });
    message.textContent = response.ok ? "" : explain(await response.json());
    return response.status;
  } catch {
    message.textContent = "The shop did not answer. It is safe to try again.";
    return 503;
  } finally {
    button.disabled = false;
    refresh();
  }
}

async function checkOut(button) {
  const body = JSON.stringify({ lines: cartLines() });
  const attempt = `${buyer.value}/${body}`;
  const number = unanswered.get(attempt) ?? crypto.randomUUID();
  unanswered.set(attempt, number);
  const status = await send(button, "PUT", `${ordersPath()}/${number}`, body);
  if (status < 500 && status !== 429) unanswered.delete(attempt);
  if (status === 200) emptyCart();
}

function emptyCart() {
  cart.clear();
  showCart();
}

function showCart() {
  const cents = cartLines().reduce((sum, line) => sum + line.quantity * products.get(line.item).cents, 0);
  document.querySelector("#cart").hidden = cart.size === 0;
  document.querySelector("#cart span").textContent = `${describe(cartLines())} · ${money(cents)}`;
}

/** Rows are made once and then updated, so that a refresh never steals the focus or a click. */
function row(list, template, id) {
  const parent = document.getElementById(list);
  let element = [...parent.children].find((child) => child.dataset.id === id);
  if (!element) {
    element = document.getElementById(template).content.firstElementChild.cloneNode(true);
    element.dataset.id = id;
    parent.append(element);
  }
  return element;
}

function showProduct({ id, name, cents, stock, available, held, sold }) {
  products.set(id, { name, cents });
  const card = row("shelf", "product", id);
  card.querySelector("path").setAttribute("d", PICTURES[id] ?? "M8 8h32v32H8z");
  card.querySelector("h3").textContent = name;
  card.querySelector("p").textContent = `${available} left · ${held} reserved · ${sold} sold`;
  card.querySelector(".available").style.width = `${(100 * available) / stock}%`;
  card.querySelector(".held").style.width = `${(100 * held) / stock}%`;
  card.querySelector("button").textContent = `Add to cart · ${money(cents)}`;
  card.querySelector("button").onclick = () => {
    cart.set(id, (cart.get(id) ?? 0) + 1);
    showCart();
  };
}

function showOrder({ number, lines, cents, refundedCents, state, payBy }, shelf) {
  const line = row("orders", "order", number);
  const seconds = Math.max(0, Math.ceil((Date.parse(payBy) - Date.parse(shelf.now)) / 1000));
  const path = `${ordersPath()}/${encodeURIComponent(number)}`;
  const [pay, cancel] = line.querySelectorAll("button");
  line.dataset.state = state;
  line.querySelector("strong").textContent =
    `${describe(lines)} · ${money(cents)}` + (refundedCents ? ` (${money(refundedCents)} back)` : "");
  line.querySelector(".state").textContent = STATES[state] ?? `Reserved for ${seconds} s more`;
  pay.hidden = state !== "HELD" && state !== "EXPIRED";
  pay.textContent = state === "EXPIRED" ? "Pay late" : "Pay";
  pay.onclick = () => send(pay, "POST", `${path}/payment`);
  cancel.hidden = state !== "HELD";
  cancel.onclick = () => send(cancel, "DELETE", path);
}

async function refresh() {
  const turn = ++refreshes;
  const answers = await Promise.all([fetch("api/shelf"), fetch(ordersPath())]).catch(() => null);
  if (!answers?.every((answer) => answer.ok)) return;
  const [shelf, orders] = await Promise.all(answers.map((answer) => answer.json()));
  if (turn !== refreshes) return;
  shelf.products.forEach(showProduct);
  orders.forEach((order) => showOrder(order, shelf));
}

buyer.onchange = () => {
  document.querySelector("#orders").replaceChildren();
  message.textContent = "";
  emptyCart();
  refresh();
};
document.querySelector("#cart .reserve").onclick = (event) => checkOut(event.target);
document.querySelector("#cart .empty").onclick = emptyCart;

for (;;) {
  await refresh();
  await new Promise((resolve) => setTimeout(resolve, 1000));
}
