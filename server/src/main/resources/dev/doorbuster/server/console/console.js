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

// A session ends when it is idle, and a page's own refreshes do not count.
let touched = false;
for (const type of ["pointermove", "pointerdown", "keydown", "wheel"]) {
  addEventListener(type, () => (touched = true), { passive: true });
}

/** Fetches for the script's own use: the answer does not use up a report of what was done. */
function fetchQuietly(address, { headers, ...options } = {}) {
  const background = touched ? "attended" : "1";
  touched = false;
  return fetch(address, { ...options, headers: { ...headers, "X-Background": background } });
}

/** Returns how the page stands: "fresh", "outdated", or "offline" if no node answered. */
async function refresh(live) {
  // A page with nothing live, such as a form, asks only for the banner.
  const address = live ? location.href : "/console/status";
  const response = await fetchQuietly(address, { signal: AbortSignal.timeout(15_000) });
  if (response.redirected) {
    // The session is over. A form stays, and leads through the sign-in when it is sent.
    if (live) location.reload();
    return "fresh";
  }
  const page = parse(await response.text());
  // Without the banner, the answer is a proxy's.
  if (!$("#banner", page)) return "offline";
  // Either the failure on show has passed, or what is on show has gone.
  if (live && response.status < 500 && (!response.ok || $("#failure"))) location.reload();
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const region = document.getElementById(fresh.id);
    if (region) morph(region, fresh);
  }
  if (response.ok) startCountdowns();
  return response.ok || $("#failure") ? "fresh" : "outdated";
}

async function keepFresh(millis) {
  for (;;) {
    await sleep(millis || 3_000);
    if (document.hidden || $("[aria-busy]")) continue;
    const standing = await refresh(millis > 0).catch(() => "offline");
    $("#offline").hidden = standing !== "offline";
    $("#outdated").hidden = standing !== "outdated";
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
  // The second click may land on the next page, on whatever has taken the place of the button.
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

function blank(row) {
  row.querySelectorAll(".error").forEach((error) => error.remove());
  for (const control of row.querySelectorAll("input, select")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
    if (control.matches("input, :has([value=''])")) control.value = "";
  }
}

/** Brings back the last row if it was removed, or else makes another. */
function addRow(button) {
  const rows = button.previousElementSibling;
  let row = rows.lastElementChild;
  if (!row.hidden) {
    row = row.cloneNode(true);
    blank(row);
    for (const element of row.querySelectorAll("[id], [for], [name]")) {
      for (const name of ["id", "for", "name"]) {
        const value = element.getAttribute(name);
        if (value) element.setAttribute(name, value.replace(/\d+(?=\.)/, rows.children.length));
      }
    }
    rows.append(row);
  }
  row.hidden = false;
  $("input", row).focus();
  button.hidden = rows.children.length >= rows.dataset.rowsMax;
}

/** The row is still sent, blank, since the server reads rows by their numbers. */
function removeRow(row) {
  blank(row);
  row.hidden = true;
  const adder = row.parentElement.nextElementSibling;
  adder.hidden = false;
  adder.focus();
}

/** Until the secret has been copied, the browser asks before it leaves the page. */
function guardSecret(secret) {
  const guard = new AbortController();
  addEventListener("beforeunload", (event) => event.preventDefault(), { signal: guard.signal });
  $("#copied").addEventListener("click", () => guard.abort());
  const button = $("#copy-secret");
  document.addEventListener("copy", () => {
    if (!getSelection().toString().includes(secret.textContent)) return;
    guard.abort();
    $("span", button).textContent = button.dataset.copied;
  });
  button.addEventListener("click", () => {
    getSelection().selectAllChildren(secret);
    // The newer clipboard API is missing on a console that is served without TLS.
    document.execCommand("copy");
  });
}

/** The calendar only writes into the text field beside it, which is what is sent. */
function offerCalendars() {
  const textOf = (picker) => $("input", picker.closest(".control"));
  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".picker input")) return;
    target.value = textOf(target).value.trim().replace(" ", "T").slice(0, 16);
    target.showPicker();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches(".picker input") && target.value) textOf(target).value = target.value.replace("T", " ");
  });
}

// Drafts carry what was typed across a sign-in, an error page, or a change of language or theme.
// They include the hidden fields, so a restored form is the same request, and as stale as it was.

const typedForms = () => [...document.querySelectorAll("main form:is(.form, .filters, .search)")];
const draftName = (form) => `draft ${form.method} ${form.getAttribute("action")}`;

function saveDraft(form) {
  const fields = [...form.elements].filter(
    ({ name, type }) => name && name !== "csrf" && type !== "password" && type !== "checkbox");
  sessionStorage.setItem(draftName(form), JSON.stringify(fields.map(({ name, value }) => [name, value])));
}

function restoreDraft(form) {
  for (const [name, value] of JSON.parse(sessionStorage.getItem(draftName(form)) ?? "[]")) {
    const [, rows] = name.match(/^(\D+)\d+\./) ?? [];
    const adder = rows && $(`.rows:has([name^="${rows}0."]) + .add-row`, form);
    if (adder && !form.elements.namedItem(name)) addRow(adder);
    const field = form.elements.namedItem(name);
    if (!field || field.value === value) continue;
    field.value = value;
    field.closest("details")?.setAttribute("open", "");
  }
  sessionStorage.removeItem(draftName(form));
}

function keepDrafts() {
  if (!$("main[data-posted], #done")) typedForms().forEach(restoreDraft);
  // Any other page means that the form arrived, or that the person has gone elsewhere.
  if (!$(".door, #failure")) sessionStorage.clear();
  document.addEventListener("submit", ({ target }) => {
    if (target.matches(".who")) sessionStorage.clear();
    else if (target.matches("main:not(.door) .form")) saveDraft(target);
  });
  $(".preferences")?.addEventListener("click", ({ target }) => {
    if (target.closest("a")) typedForms().forEach(saveDraft);
  });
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
  let latest;
  const send = async (commit) => {
    const query = new URLSearchParams($("#choices") ? new FormData($("#choices")) : "");
    if (commit) query.set("commit", "");
    // What is on show can no longer be imported, since it is not what was just chosen.
    $("#commit")?.setAttribute("disabled", "");
    const headers = { "X-CSRF-Token": input.dataset.csrf };
    const request = fetchQuietly(`${location.pathname}?${query}`, { method: "POST", headers, body: bytes });
    latest = request;
    const response = await request;
    if (response.redirected) return location.assign(response.url);
    const page = parse(await response.text());
    if (latest !== request) return;
    const focused = $("#choices :focus")?.id;
    if ($("#preview", page)) preview.replaceChildren(...$("#preview", page).childNodes);
    else complain($("h1", page).textContent);
    document.getElementById(focused ?? "commit")?.focus({ preventScroll: true });
  };
  const failed = () => complain(input.dataset.failed);
  input.addEventListener("change", () => {
    const [file] = input.files;
    if (!file) return;
    $(".drop span").textContent = file.name;
    // Emptied, so that choosing the same file after correcting it counts as a change.
    input.value = "";
    latest = undefined;
    preview.replaceChildren();
    if (file.size > input.dataset.bytesMax) return complain(input.dataset.tooLarge);
    file.arrayBuffer().then((read) => { bytes = read; return send(false); }).catch(failed);
  });
  preview.addEventListener("change", ({ target }) => {
    if (!target.matches("select, #field-codeColumn, #field-encoding")) return;
    // Titles and words read otherwise now, so what was said about them no longer holds.
    if (target.name === "encoding") {
      for (const other of preview.querySelectorAll("select")) other.disabled = other !== target;
    }
    send(false).catch(failed);
  });
  preview.addEventListener("submit", (event) => event.preventDefault());
  preview.addEventListener("click", ({ target }) => {
    if (target.id === "commit") send(true).catch(failed);
  });
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except) || except.closest("a")) menu.open = false;
  }
}

// Start

guardAgainstRepeats();
offerCalendars();
keepDrafts();
document.addEventListener("click", (event) => closeMenus(event.target));
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  $(".menu[open] summary")?.focus();
  closeMenus(null);
});
for (const button of document.querySelectorAll(".add-row")) button.addEventListener("click", () => addRow(button));
document.addEventListener("click", ({ target }) => {
  if (target.closest(".remove-row")) removeRow(target.closest(".row"));
});
if ($("#secret")) guardSecret($("#secret"));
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
