// Telling a player what has come: in a passing message, and by a mark on its tab until they have seen it.
import { all, byId, say, stored } from "./page.js";

const SEEN = `seen${location.pathname}`;
const dialog = byId("roll");
let toastTimer;
let seen = new Set((stored((storage) => storage.getItem(SEEN)) || "").split(" "));

export function toast(text, isRefusal) {
  say("toast", text);
  byId("toast").className = isRefusal ? "refused" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => say("toast", ""), isRefusal ? 7000 : 4000);
}

// A browser lets a page vibrate only once it has been tapped.
export function announce(added, mayVibrate) {
  const news = all("[data-news]").filter((one) => added.some((part) => part.contains(one)));
  if (!news.length) return;
  toast(news.slice(0, 3).map((one) => one.dataset.news).join("\n"));
  if (dialog.open) clearTimeout(toastTimer); // the dialog hides the thing itself
  if (navigator.vibrate && mayVibrate) navigator.vibrate(80);
  const isBusy = dialog.open || document.activeElement.matches("input, select");
  if (!isBusy && news[0].matches(".question")) news[0].scrollIntoView({ block: "nearest" });
}

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const [above, below] = [".top", "nav"].map((one) => document.querySelector(one).getBoundingClientRect());
  return !dialog.open && !document.hidden && bottom > above.bottom && top < below.top - below.height;
}

// All that is under a tab that has been `tapped` counts as seen.
export function markTabs(tapped) {
  const before = [...seen].join(" ");
  const keys = [];
  for (const tab of all("nav a")) {
    const news = all(`${tab.hash} [data-news]`);
    const known = news.filter((one) => tab === tapped || seen.has(one.dataset.key) || isInView(one));
    tab.classList.toggle("has-news", known.length < news.length);
    keys.push(...known.map((one) => one.dataset.key));
  }
  seen = new Set(keys);
  if (keys.join(" ") !== before) stored((storage) => storage.setItem(SEEN, keys.join(" ")));
}

window.addEventListener("scroll", () => markTabs(), { passive: true });
document.querySelector("nav").addEventListener("click", (event) => markTabs(event.target));
dialog.addEventListener("close", () => {
  toast(byId("toast").textContent, byId("toast").className); // one that was held now passes
  markTabs();
});
