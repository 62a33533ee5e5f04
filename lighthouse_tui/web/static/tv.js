// The table's page, which nobody can scroll. What does not fit flows into further columns out of
// sight, and each of those is shown in turn as a page.
import { follow } from "./page.js";

const PAGE_MS = 8000;
const LETTER_MS = 50; // at the pace of a slow reader
const panes = Array.from(document.querySelectorAll(".pane"), (pane) => ({
  flow: pane.querySelector(".flow"),
  folio: pane.querySelector(".folio"),
  isLog: pane.id === "log", // its first page is the newest, and so is only left by hand
  isProse: "prose" in pane.dataset,
  words: "",
  page: 0,
  pages: 1,
  since: Date.now(),
}));

function folioOf(pane) {
  return pane.isLog && !pane.page ? "→ shows earlier lines" : `Page ${pane.page + 1} of ${pane.pages}`;
}

function show(pane) {
  const gap = parseFloat(getComputedStyle(pane.flow).columnGap);
  const width = pane.flow.getBoundingClientRect().width + gap;
  pane.pages = Math.round((pane.flow.scrollWidth + gap) / width);
  if (pane.page >= pane.pages) pane.page = 0;
  pane.flow.scrollLeft = pane.page * width;
  pane.folio.textContent = pane.pages < 2 ? "" : folioOf(pane);
}

function turn(pane, by) {
  pane.page = (pane.page + pane.pages + by) % pane.pages;
  pane.since = Date.now();
  show(pane);
}

function turnIfDue(pane) {
  const reading = pane.isProse || pane.isLog ? (pane.flow.textContent.length / pane.pages) * LETTER_MS : 0;
  if (pane.pages < 2) pane.since = Date.now();
  else if (Date.now() - pane.since >= Math.max(PAGE_MS, reading)) turn(pane, pane.isLog ? -pane.page : 1);
}

// A page that connects is sent every part, changed or not, so the log is compared with what it was.
function showAll(_, added = []) {
  document.body.classList.toggle("has-handout", Boolean(document.querySelector(".shown")));
  for (const pane of panes) {
    const hasNewHandout = added.some((one) => one.matches(".shown") && pane.flow.contains(one));
    const words = pane.isLog ? pane.flow.textContent.replace(/\s/g, "") : "";
    if (hasNewHandout || words !== pane.words) turn(pane, -pane.page);
    pane.words = words;
    show(pane);
  }
}

document.addEventListener("keydown", (event) => {
  const by = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (by) panes.forEach((pane) => turn(pane, by));
});
document.addEventListener("toggle", showAll, true);
document.documentElement.classList.add("tv-size");
const sizes = new ResizeObserver(() => panes.forEach(show));
for (const pane of panes) {
  pane.folio.addEventListener("click", () => turn(pane, 1));
  sizes.observe(pane.flow);
}
setInterval(() => panes.forEach(turnIfDue), 1000);
showAll();
follow(showAll);
