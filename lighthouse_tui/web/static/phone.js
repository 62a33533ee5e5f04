// A player's page: its taps, and its dialog for a roll.
import { announce, markTabs, toast } from "./news.js";
import { Outbox, newId } from "./outbox.js";
import { RETRY_MS, all, byId, draw, follow, post, say, sleep } from "./page.js";

const DOUBLE_TAP_MS = 400;
const TYPING_MS = 300;
const dialog = byId("roll");
const rollForm = dialog.querySelector("form");
const labelOf = (button) => button.getAttribute("aria-label") || button.textContent;

// ---- Sending ----

const outbox = new Outbox(showSending, showReceipt);
const isSending = (form) => outbox.taps.some((tap) => tap.form === form);

function showSending() {
  for (const form of all("form")) {
    if (isSending(form)) form.setAttribute("aria-busy", "true");
    else form.removeAttribute("aria-busy");
  }
  const labels = outbox.taps.map((tap) => tap.label).join(", ");
  say("sending", outbox.isOverdue ? `Still sending: ${labels}. There is no need to tap again.` : "");
}

function showReceipt(tap, receipt) {
  const isInDialog = dialog.open && tap.opened === opened;
  if (isInDialog && !receipt.ok) {
    say("roll-problem", receipt.text);
    showOdds(receipt.text);
    return;
  }
  if (isInDialog) dialog.close();
  else if (receipt.ok && tap.form && !tap.opened) tap.form.reset();
  const isRoll = isInDialog || (tap.form && !tap.opened && tap.asked.command === "roll");
  if (receipt.ok && isRoll && receipt.text) window.scrollTo(0, 0); // where its result is
  else if (receipt.ok) toast(receipt.text || "Done.");
  else toast(`${tap.label}: ${receipt.text}`, true);
}

function fieldsOf(form) {
  const data = new FormData(form);
  const fields = {};
  for (const name of data.keys()) fields[name] = data.getAll(name);
  return fields;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  const { command, on } = form.dataset;
  event.preventDefault();
  outbox.adopt();
  // While the link is stuck, a tap is as likely to be impatience as a new wish.
  if (outbox.isOverdue) toast("That tap was not taken. An earlier one is still on its way.", true);
  else if (isSending(form) && !("counts" in form.dataset)) return;
  else if (form === rollForm) outbox.add(rollAsked(), rollLabel(), { form, opened });
  else outbox.add({ command, on, fields: fieldsOf(form) }, labelOf(form.querySelector("button")), { form });
});

// ---- The dialog for a roll ----

let opened = null;
let oddsAsked = 0;

function rollAsked() {
  return { command: opened.command, on: opened.on, fields: { ...opened.fields, ...fieldsOf(rollForm) } };
}

function rollLabel() {
  return `${opened.command === "attack" ? "" : "Roll "}${byId("roll-title").textContent}`;
}

async function showOdds(problem = "") {
  const turn = ++oddsAsked;
  const reply = await post("/odds", rollAsked());
  if (turn !== oddsAsked) return;
  say("roll-problem", problem || (!reply ? "The link to the GM is down." : reply.ok ? "" : reply.text));
  if (!reply || !reply.ok) return;
  say("roll-title", reply.title);
  draw(byId("roll-options"), reply.html);
  if (!reply.is_working) return;
  await sleep(TYPING_MS); // slow odds are still being worked out
  if (turn === oddsAsked && dialog.open) showOdds(problem);
}

function openRoll(button) {
  const { opens, on, ...fields } = button.dataset;
  opened = { command: opens, on, fields };
  rollForm.reset();
  say("roll-title", labelOf(button));
  byId("roll-options").textContent = byId("roll-problem").textContent = "";
  say("toast", "");
  dialog.prepend(byId("notices")); // nothing outside a modal dialog shows above it
  dialog.showModal();
  matchHistory();
  showOdds();
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  document.body.append(byId("notices"));
  matchHistory();
});

// The open dialog has an entry in the history, so that Back closes it and does not leave the game.
let isGoingBack = false;
history.scrollRestoration = "manual";
history.replaceState(null, "");

function matchHistory() {
  if (isGoingBack || dialog.open === Boolean(history.state)) return;
  isGoingBack = !dialog.open;
  if (dialog.open) history.pushState("roll", "");
  else history.back();
}

window.addEventListener("popstate", () => {
  if (!isGoingBack) dialog.close();
  isGoingBack = false;
  matchHistory();
});

// ---- Asking for a pause ----

const PAUSE_MS = 30000;
let isAskingToPause = false;

// It is not stored, and waits behind no other tap. Once it is through, this phone looks like the rest.
async function askToPause() {
  const [id, began] = [newId(), Date.now()];
  const timer = setTimeout(() => say("pausing", "Still asking for a pause…"), RETRY_MS / 2);
  let reply;
  isAskingToPause = true;
  while (!((reply = await post("/pause", { id })) && reply.ok) && Date.now() - began < PAUSE_MS) await sleep(RETRY_MS);
  isAskingToPause = false;
  clearTimeout(timer);
  say("pausing", "");
  if (!(reply && reply.ok)) toast("The GM's computer did not take the pause. Tap again, or say so.", true);
}

// ---- Taps ----

let lastTap = null;

// The second tap of a double one must not act again, or land on what has taken the first one's place.
function isStrayTap(event, button) {
  const last = lastTap;
  if (!event.detail) return false; // a key, or a screen reader
  lastTap = { button, at: event.timeStamp, x: event.clientX, y: event.clientY };
  if (!last || last.button.dataset.opens || (last.button === button && button.closest("[data-counts]"))) return false;
  return Math.hypot(last.x - lastTap.x, last.y - lastTap.y) < 12 && lastTap.at - last.at < DOUBLE_TAP_MS;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (event.target === dialog && event.clientY < dialog.getBoundingClientRect().top) dialog.close();
  else if (!button) return;
  else if (isStrayTap(event, button)) event.preventDefault();
  else if (button.id === "roll-close") dialog.close();
  else if (button.id === "pause" && !isAskingToPause) askToPause();
  else if (button.dataset.opens) openRoll(button);
});

// A tap after typing is a new one, however soon it comes.
document.addEventListener("input", () => (lastTap = lastTap && { ...lastTap, at: -Infinity }));

// What is tried switches on what bears on it, once the typing pauses.
let typing = 0;
rollForm.elements.attempt.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => dialog.open && showOdds(), TYPING_MS);
});

document.addEventListener("change", (event) => {
  if (event.target.closest(".switch")) showOdds();
});

// ---- Following the game ----

function showUpdate(update, added) {
  for (const [id, receipt] of Object.entries(update.receipts)) outbox.settle(id, receipt);
  byId("pause").hidden = false;
  showSending();
  announce(added, Boolean(lastTap));
  markTabs();
  if (dialog.open && !isSending(rollForm) && Object.keys(update.parts).length) showOdds();
}

document.addEventListener("visibilitychange", () => document.hidden || outbox.adopt());
outbox.adopt();
follow(showUpdate, () => {
  dialog.close();
  byId("pause").hidden = true;
});
