// Keeps a page fresh. The server draws everything, and knows every rule.
const SILENCE_MS = 16000; // the server answers at least every ten seconds
const REPLY_MS = 5000;
export const RETRY_MS = 1000;

export const byId = (id) => document.getElementById(id);
export const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// A browser may forbid storage. The page then remembers only until it is reloaded.
export function stored(use) {
  try {
    return use(localStorage);
  } catch (error) {
    return null;
  }
}

// The game's reply, with its status; or null if none came, or something on the way answered instead.
export async function post(path, body, milliseconds = REPLY_MS, abort = new AbortController()) {
  const patience = setTimeout(() => abort.abort(), milliseconds);
  try {
    const reply = await fetch(location.pathname + path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
      referrerPolicy: "strict-origin", // with none at all, some browsers send no Origin either
      signal: abort.signal,
    });
    const said = await reply.json();
    return "ok" in said || "parts" in said ? { ...said, status: reply.status } : null;
  } catch (error) {
    return null;
  } finally {
    clearTimeout(patience);
  }
}

// ---- Changing the page in place, so that what is typed, focused or open stays so ----

const keyOf = (node) => (node.dataset && node.dataset.key) || "";

function morphChildren(old, fresh, added) {
  const spare = Array.from(old.childNodes);
  const pairs = Array.from(fresh.childNodes, (wanted) => {
    const at = spare.findIndex((one) => one.nodeName === wanted.nodeName && keyOf(one) === keyOf(wanted));
    return [at < 0 ? null : spare.splice(at, 1)[0], wanted];
  });
  spare.forEach((one) => one.remove());
  let next = old.firstChild;
  for (const [kept, wanted] of pairs) {
    const node = kept || wanted;
    if (kept) morph(kept, wanted, added);
    else if (wanted.nodeType === Node.ELEMENT_NODE) added.push(wanted);
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
  }
}

function morph(old, fresh, added) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
  morphChildren(old, fresh, added);
}

// Gives the elements that are new.
export function draw(holder, html) {
  const template = document.createElement("template");
  const added = [];
  template.innerHTML = html;
  // Moving an element takes its focus away, so the gaps between elements must not push it about.
  for (const parent of [holder, template.content]) dropGaps(parent);
  morphChildren(holder, template.content, added);
  return added;
}

function dropGaps(parent) {
  const walker = document.createTreeWalker(parent, NodeFilter.SHOW_TEXT);
  const gaps = [];
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const isProse = node.parentElement && node.parentElement.closest(".prose p");
    if (/^\n\s*$/.test(node.nodeValue) && !isProse) gaps.push(node);
  }
  gaps.forEach((one) => one.remove());
}

// ---- Following the game ----

export let run = document.body.dataset.run;
let following = new AbortController();

function sayOfLink(text) {
  say("link", text);
  byId("link").hidden = !text;
  document.body.classList.toggle("is-down", Boolean(text));
}

function drawParts(parts) {
  const added = [];
  for (const [name, html] of Object.entries(parts)) {
    const holder = document.querySelector(`[data-part="${name}"]`);
    if (holder) added.push(...draw(holder, html));
  }
  return added;
}

async function keepAsking(onUpdate, onShut) {
  let had = null;
  following.abort();
  for (;;) {
    const mine = (following = new AbortController());
    const reply = await post("/changes", had || {}, had ? SILENCE_MS : REPLY_MS, mine);
    if (following !== mine) return;
    if (reply && reply.parts) {
      run = reply.run;
      had = { run, version: reply.version };
      sayOfLink("");
      onUpdate(reply, drawParts(reply.parts));
      continue;
    }
    const status = reply && reply.status;
    const isTold = status === 404 || status === 409;
    // One broken request is no news: it is tried again at once.
    if (isTold || !had) sayOfLink(isTold ? reply.text : "The link to the GM is down. Trying again…");
    if (status === 409) return; // crowded out by newer pages
    if (status === 404) {
      all("[data-part]:not(header)").forEach((one) => (one.textContent = ""));
      onShut();
    }
    // Even a shut link is tried again, since the GM may have removed a character by a slip.
    await sleep(status === 404 ? 6 * RETRY_MS : had ? 0 : RETRY_MS);
    if (following !== mine) return;
    had = null;
  }
}

// `onUpdate` is given each reply once it is drawn, and the elements that it added.
export function follow(onUpdate, onShut = () => {}) {
  const connect = () => keepAsking(onUpdate, onShut);
  const hangUp = () => {
    following.abort();
    following = new AbortController();
  };
  // A phone that has slept cannot tell whether its request is still alive. And a browser allows only
  // six connections to one host, which pages that are out of sight must not use up.
  document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
  window.addEventListener("online", connect);
  window.addEventListener("pageshow", (event) => event.persisted && connect());
  window.addEventListener("pagehide", hangUp);
  connect();
}
