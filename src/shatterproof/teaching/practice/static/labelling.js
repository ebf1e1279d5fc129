// The verdict on the labelling that is on the board, and the picture of its concept.

import { labelsOf, nameOf } from "./coordinates.js";
import { byId, element } from "./dom.js";
import { Slot, aside, paragraph, signs, undecided, verdict } from "./verdicts.js";

function listed(names) {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names[0];
}

function inWords(points) {
  const named = (label) => points.flatMap((point, at) => (point.label === label ? [nameOf(at)] : []));
  const [inside, outside] = [named(1), named(0)];
  if (!outside.length) return "every point inside";
  return inside.length ? `${listed(inside)} inside, and ${listed(outside)} outside` : "every point outside";
}

const parameters = (concept) =>
  Object.entries(concept).flatMap(([name, value]) => [element("span", {}, `${name} = ${value}`), " "]);

export class Labelling {
  /** The verdict's first line again, for under the board where the screen is too narrow for both. */
  glance = element("p", { class: "glance", "aria-hidden": "true" });
  #slot = new Slot(byId("labelling"));
  #shown = null; // the request that a concept was found for, and where its parameters stand

  constructor(python) {
    this.python = python;
    const repeat = () => {
      const parts = [...this.#slot.node.querySelectorAll(".sign, strong, .waiting, .problem")];
      this.glance.textContent = parts.map((part) => part.textContent).join(" ");
      this.glance.classList.toggle("stale", this.#slot.node.classList.contains("stale"));
    };
    new MutationObserver(repeat).observe(this.#slot.node, { childList: true, attributeFilter: ["class"] });
  }

  clear(text = "") {
    this.#forget();
    this.python.cancel("labelling");
    this.#slot.show(text && aside(text));
  }

  /** Gives the points as Python has read them, if it has. */
  async judge(source, editor, settled) {
    const { points, board } = editor;
    const about = { source, points: points.map((point) => point.exact), labels: labelsOf(points) };
    const again = () => this.judge(source, editor, true);
    this.#forget();
    this.#slot.wait(this.python.state === "ready" ? undefined : "The verdict comes as soon as Python has loaded.");
    const reply = await this.python.ask("labelling", { ask: "labelling", ...about });
    const found = this.#slot.valueOf(reply, again);
    if (reply && !found?.occurs) board?.shade(null);
    if (!found) return null;
    const labels = signs(about.labels);
    if (found.occurs) {
      const values = element("p", { class: "parameters" }, parameters(found.concept));
      const text = paragraph(`This one has ${inWords(points)}:`);
      this.#slot.show(verdict("yes", `A concept gives ${labels}`, [text, values], found.evidence));
      this.#shown = { about, values };
      this.draw(board, settled);
    } else if (found.occurs === false) {
      const text = paragraph(`Nothing in this class has ${inWords(points)}.`);
      this.#slot.show(verdict("no", `No concept gives ${labels}`, [text], found.evidence));
    } else this.#slot.show(undecided(`The search found no concept for ${labels}, and no proof that there is none.`, again));
    return found.points;
  }

  async draw(board, settled) {
    if (!board || !this.#shown) return;
    const { about, values } = this.#shown;
    const reply = await this.python.ask("picture", { ask: "picture", ...about, window: board.window, settled });
    if (!reply) return;
    board.shade(reply.value?.region);
    if (reply.value?.concept) values.replaceChildren(...parameters(reply.value.concept));
  }

  #forget() {
    this.#shown = null;
    this.python.cancel("picture");
  }
}
