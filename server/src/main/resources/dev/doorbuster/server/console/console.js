// Keeps pages fresh, and adds to forms what HTML cannot do. The server renders all text.

const $ = (selector, root = document) => root.querySelector(selector);
const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const sleep = (millis) => new Promise((wake) => setTimeout(wake, millis));

// Live regions

/** Changes a node in place, so that focus, selection and open menus survive a refresh. */
function morph(node, fresh) {
  if (node.nodeName !== fresh.nodeName) {
    node.replaceWith(fresh);
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  } else {
    for (const name of node.getAttributeNames()) {
      if (name !== "open" && !fresh.hasAttribute(name)) node.removeAttribute(name);
    }
    for (const { name, value } of fresh.attributes) {
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    }
    const [olds, news] = [[...node.childNodes], [...fresh.childNodes]];
    news.forEach((child, i) => (olds[i] ? morph(olds[i], child) : node.append(child)));
    olds.slice(news.length).forEach((child) => child.remove());
  }
}

async function refresh(address) {
  const response = await fetch(address, { signal: AbortSignal.timeout(15_000) });
  if (response.redirected) {
    // The session is over. A page with nothing live stays, since it may hold what someone typed.
    if (Number($("main").dataset.refreshMillis)) location.reload();
    return false;
  }
  const page = parse(await response.text());
  // An error page still carries the banner, which says why.
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const region = document.getElementById(fresh.id);
    if (region) morph(region, fresh);
  }
  if (response.ok) startCountdowns();
  return response.ok;
}

async function keepFresh(millis) {
  // A page with nothing live, such as a form, asks only for the banner.
  const address = millis ? location.href : "/console/status";
  for (;;) {
    await sleep(millis || 3_000);
    if (document.hidden || $("[aria-busy]")) continue;
    $("#offline").hidden = await refresh(address).catch(() => false);
  }
}

// Countdowns run on the server's figure, so a wrong clock on this device does not matter.

let countedFrom = 0;

function startCountdowns() {
  if (Number($("main").dataset.refreshMillis)) countedFrom = performance.now();
  tick();
}

function tick() {
  for (const time of document.querySelectorAll("[data-millis-left]")) {
    const left = time.dataset.millisLeft - (performance.now() - countedFrom);
    const seconds = Math.max(0, Math.ceil(left / 1000));
    const days = Math.floor(seconds / 86_400);
    const clock = new Date(seconds * 1000).toISOString().slice(11, 19);
    time.textContent = days ? `${days}${time.dataset.days} ${clock}` : clock;
  }
}

// Forms

function guardAgainstRepeats() {
  // The second click may land on the next page, where Resume has taken the place of Pause.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("a, button:not([type=button])")) {
      event.preventDefault();
    }
  });
  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method !== "post") return;
    if (form.hasAttribute("aria-busy")) event.preventDefault();
    form.setAttribute("aria-busy", "true");
    // If the person stops the loading, the page stays, and must work again.
    setTimeout(() => form.removeAttribute("aria-busy"), 10_000);
  });
  addEventListener("pageshow", () => $("form[aria-busy]")?.removeAttribute("aria-busy"));
}

function addRow(button) {
  const rows = $(".rows");
  const row = rows.lastElementChild.cloneNode(true);
  row.querySelectorAll(".error").forEach((error) => error.remove());
  for (const element of row.querySelectorAll("label, input, select")) {
    for (const name of ["id", "for", "name"]) {
      const value = element.getAttribute(name);
      if (value) element.setAttribute(name, value.replace(/\d+(?=\.)/, rows.children.length));
    }
    element.removeAttribute("aria-invalid");
    element.removeAttribute("aria-describedby");
    if (element.matches("input")) element.value = "";
  }
  rows.append(row);
  $("input", row).focus();
  button.hidden = rows.children.length >= rows.dataset.rowsMax;
}

/** Sends the same bytes twice, to preview and to import: an edit to the file cannot slip between. */
function offerImport(input) {
  const preview = $("#preview");
  let bytes;
  const complain = (text) => {
    const notice = Object.assign(document.createElement("p"), { textContent: text });
    notice.className = "notice bad problem";
    preview.replaceChildren(notice);
  };
  const send = async (query) => {
    const body = bytes;
    const headers = { "X-CSRF-Token": input.dataset.csrf };
    const response = await fetch(location.pathname + query, { method: "POST", headers, body });
    if (response.redirected) return location.assign(response.url);
    const page = parse(await response.text());
    if (body !== bytes) return;
    if ($("#preview", page)) preview.replaceChildren(...$("#preview", page).childNodes);
    else complain($("h1", page).textContent);
    $("#commit")?.focus();
  };
  const failed = () => complain(input.dataset.failed);
  input.addEventListener("change", () => {
    const [file] = input.files;
    if (!file) return;
    $(".drop span").textContent = file.name;
    // Emptied, so that choosing the same file after correcting it counts as a change.
    input.value = "";
    bytes = undefined;
    preview.replaceChildren();
    if (file.size > input.dataset.bytesMax) return complain(input.dataset.tooLarge);
    file.arrayBuffer().then((read) => { bytes = read; return send(""); }).catch(failed);
  });
  preview.addEventListener("click", ({ target }) => {
    if (target.id !== "commit") return;
    target.disabled = true;
    send("?commit").catch(failed);
  });
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except) || except.closest("a")) menu.open = false;
  }
}

// Start

const address = new URL(location);
if (address.searchParams.has("done")) {
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}
guardAgainstRepeats();
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  $(".menu[open] summary")?.focus();
  closeMenus(null);
});
$("#add-row")?.addEventListener("click", (event) => addRow(event.currentTarget));
if ($("#file")) offerImport($("#file"));
if ($("#field-timeZone")?.value === "") {
  $("#field-timeZone").value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}
($("[aria-invalid]") ?? $(".problem"))?.focus();
if ($("#banner")) {
  countedFrom = performance.now();
  setInterval(tick, 250);
  keepFresh(Number($("main").dataset.refreshMillis));
}
