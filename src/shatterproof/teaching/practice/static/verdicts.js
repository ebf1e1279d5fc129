// How a verdict looks: a sign and words, and never only a colour.

import { button, element } from "./dom.js";

const SIGNS = { yes: "✓", no: "✕", partly: "½", open: "?" };
const EVIDENCE = {
  certified: "Certified: its proof was checked exactly.",
  solver: "Found by an exact search, with no certificate.",
  steps: "Each step was checked, but not that they add up.",
  instances: "Checked on small sizes only.",
};
// So that a drag does not flicker, an old verdict is first greyed out, and only then taken away.
const [FADED_MS, GONE_MS] = [80, 350];

export const paragraph = (text) => element("p", {}, text);
export const aside = (text) => element("p", { class: "aside" }, text);
export const problem = (text) => element("pre", { class: "problem" }, text);
export const signs = (labels) => [...labels].map((bit) => (bit === "1" ? "+" : "−")).join("\u00a0");

export function verdict(kind, title, details = [], evidence = null) {
  const sign = element("span", { class: "sign", "aria-hidden": "true" }, SIGNS[kind]);
  const words = [element("strong", {}, title), ...details, evidence && aside(EVIDENCE[evidence])];
  return element("div", { class: `verdict ${kind}` }, sign, element("div", {}, words));
}

export function undecided(why, again) {
  return verdict("open", "Undecided", [paragraph(why), element("p", {}, button("Try again", again))]);
}

/** The place for one reply. */
export class Slot {
  #timers = [];

  constructor(node) {
    this.node = node;
  }

  wait(text = "Checking…") {
    const show = () => this.node.replaceChildren(element("p", { class: "waiting" }, text));
    const fade = () => this.node.classList.add("stale");
    this.node.setAttribute("aria-busy", "true");
    if (!this.node.querySelector(".verdict")) show();
    else if (!this.#timers.length) this.#timers = [setTimeout(fade, FADED_MS), setTimeout(show, GONE_MS)];
  }

  show(...nodes) {
    this.#timers.splice(0).forEach((timer) => clearTimeout(timer));
    this.node.classList.remove("stale");
    this.node.setAttribute("aria-busy", "false");
    this.node.replaceChildren(...nodes.filter(Boolean));
  }

  /** The reply's value. If it has none, this says why, unless a later request has taken over. */
  valueOf(reply, again) {
    if (reply?.error) this.show(problem(reply.error));
    if (reply?.stopped) this.show(undecided(reply.stopped, again));
    return reply?.value;
  }
}
