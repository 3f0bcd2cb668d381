"use strict";
// The server words every state. This only asks when it is told to, and keeps the countdown going.
const byId = (id) => document.getElementById(id);
const main = byId("room");
let dueAt, timer, asking, clockAhead, spokenAt, failures = 0;

function remembered(name, value) {
  try {
    const key = location.pathname + name, old = Number(sessionStorage.getItem(key));
    sessionStorage.setItem(key, Math.max(old, value));
    return old;
  } catch {
    return 0;
  }
}

function askIn(millis) {
  clearTimeout(timer);
  dueAt = Date.now() + millis;
  timer = setTimeout(ask, millis);
}

function settle(changed) {
  const { state, retry, now, position, next } = main.dataset;
  clockAhead = now - Date.now();
  dueAt = undefined;
  if (retry) askIn(Number(retry));
  if (position) {
    const first = Math.max(position, remembered("first", position));
    byId("arc").style.setProperty("--done", Math.max(0.04, 1 - position / first));
  }
  if (changed || Date.now() - spokenAt > 60000) {
    spokenAt = Date.now();
    byId("spoken").textContent = ["title", "figure", "facts"].map((id) => byId(id).innerText).filter(Boolean).join(". ");
  }
  // If the shop sends the visitor straight back, the button stays, so that they do not go in circles.
  if (changed && next && (state === "admitted" || state === "none") && Date.now() - remembered("left", Date.now()) > 5000) {
    location.replace(next);
  }
  countDown();
}

function countDown() {
  const clock = byId("clock");
  if (!clock) return;
  const left = Math.max(0, Math.ceil((clock.dataset.until - Date.now() - clockAhead) / 1000));
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  clock.textContent = (left < 3600 ? "" : Math.floor(left / 3600) + ":") + two((left / 60) % 60) + ":" + two(left % 60);
  clock.className = left < 3600 ? "" : "long";
  if (left === 0) byId("title").textContent = clock.dataset.then;
}

// Only the parts that differ are replaced, so a screen reader keeps its place.
function show(fresh) {
  const was = main.dataset, is = fresh.dataset, changed = was.state !== is.state;
  // The place is an estimate, and a small step back would only alarm.
  const slipped = !changed && is.position - was.position > 0 && is.position < was.position * 1.2 + 5;
  if (slipped) is.position = was.position;
  for (const part of [...fresh.children]) {
    const old = byId(part.id);
    if (part.id !== "ring" && !(slipped && part.id === "figure") && !part.isEqualNode(old)) old.replaceWith(part);
  }
  for (const { name, value } of fresh.attributes) if (name !== "data-next") main.setAttribute(name, value);
  byId("action").firstChild?.setAttribute("href", is.state === "admitted" || is.state === "none" ? was.next || "/" : "");
  settle(changed);
}

async function visit() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 10000);
  const answer = await fetch(location.pathname + "/visit", { method: "POST", headers: { Accept: "text/html" }, signal: patience.signal });
  return new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("room");
}

async function ask() {
  if (asking) return;
  asking = true;
  try {
    // Tabs take turns, so that the second finds the ticket of the first.
    show(await (navigator.locks ? navigator.locks.request(location.pathname, visit) : visit()));
    failures = 0;
  } catch {
    askIn(Math.min(15000, 1000 * 2 ** ++failures) * (0.5 + Math.random() / 2));
  }
  asking = false;
  byId("offline").hidden = failures === 0;
  if (failures === 1) byId("spoken").textContent = byId("offline").textContent;
}

// A sleeping phone runs no timers, and they do not catch up when it wakes.
setInterval(() => {
  countDown();
  if (Date.now() > dueAt + 1000) ask();
}, 250);
addEventListener("online", () => dueAt && ask());
addEventListener("pageshow", (event) => event.persisted && ask());
spokenAt = Date.now();
settle(false);
if (main.dataset.state === "joining") ask();
