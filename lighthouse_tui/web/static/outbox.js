// The taps that the GM's computer has not answered yet. Each gets its id once, and is sent under that
// id, in order, until it is answered. They are stored, so that a reload or another tab carries on.
import { RETRY_MS, post, run, sleep, stored } from "./page.js";

const OVERDUE_MS = 1500;
const PREFIX = `tap${location.pathname}/`;

export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export class Outbox {
  // `onChange` is called when `taps` or `isOverdue` change, and `onReceipt` once for each tap.
  constructor(onChange, onReceipt) {
    Object.assign(this, { onChange, onReceipt, taps: [], isOverdue: false, isSending: false });
  }

  // `more` is for this page alone, and is not stored.
  add(asked, label, more) {
    const tap = { id: newId(), at: Date.now(), run, asked, label };
    stored((storage) => storage.setItem(PREFIX + tap.id, JSON.stringify(tap)));
    this.taps.push({ ...tap, ...more });
    this.sendAll();
  }

  // Takes on what an earlier page or another tab has left unanswered.
  adopt() {
    const isLeft = ([key]) => key.startsWith(PREFIX) && !this.taps.some((tap) => PREFIX + tap.id === key);
    const left = stored((storage) => Object.entries(storage).filter(isLeft).map(([, text]) => JSON.parse(text)));
    if (!left || !left.length) return;
    this.taps.push(...left.sort((one, other) => one.at - other.at));
    this.isOverdue = true;
    this.sendAll();
  }

  settle(id, receipt) {
    const tap = this.taps.find((one) => one.id === id);
    if (!tap) return;
    stored((storage) => storage.removeItem(PREFIX + id));
    this.taps = this.taps.filter((one) => one !== tap);
    this.isOverdue = false;
    if (tap.abort) tap.abort.abort();
    this.onChange();
    this.onReceipt(tap, receipt);
  }

  async sendAll() {
    this.onChange();
    if (this.isSending) return;
    this.isSending = true;
    while (this.taps.length) await this.send(this.taps[0]);
    this.isSending = false;
  }

  async send(tap) {
    const markOverdue = () => {
      if (!this.taps.includes(tap)) return;
      this.isOverdue = true;
      this.onChange();
    };
    const timer = setTimeout(markOverdue, OVERDUE_MS);
    const age = Math.max(0, Math.round((Date.now() - tap.at) / 1000));
    tap.abort = new AbortController();
    const reply = await post("/act", { ...tap.asked, id: tap.id, run: tap.run, age }, undefined, tap.abort);
    clearTimeout(timer);
    if (reply && reply.status < 429) this.settle(tap.id, reply);
    else if (this.taps.includes(tap)) {
      markOverdue();
      await sleep(RETRY_MS);
    }
  }
}
