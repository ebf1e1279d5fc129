// The playground: a class, points and labels, kept in step with the address and the verdicts.

import { readRows, readText, writeAddress } from "./address.js";
import { fromExact, isPlaced, labelsOf, withLabels, written } from "./coordinates.js";
import { byId, element } from "./dom.js";
import { Editor } from "./editor.js";
import { Labelling } from "./labelling.js";
import { Overview } from "./overview.js";
import { typeset } from "./typeset.js";
import { Slot } from "./verdicts.js";

const FIRST_CLASS = "boxes(2)";
// Neither is shattered by the usual classes, so there is something to find out.
const FIRST_POINTS = {
  1: withLabels([["-3"], ["0"], ["2"]].map(fromExact), "110"),
  2: withLabels([["-3", "1"], ["-1", "3"], ["3", "-2"], ["1", "-1"]].map(fromExact), "1101"),
};

class Playground {
  #source = null; // of a class that has been read
  #domain = null;
  #editor = null;
  #dragging = false;
  #surveyed = null; // the points that the overview is about
  #definition = new Slot(byId("definition"));
  #typed = new Slot(byId("points-error"));

  constructor(python, site) {
    Object.assign(this, { python, site });
    this.labelling = new Labelling(python);
    this.overview = new Overview(python, (labels) => this.#setPoints(withLabels(this.#editor.points, labels)));
  }

  fromAddress() {
    const rows = readRows("points")?.slice(0, this.site.limits.points);
    const points = rows && withLabels(rows.map(fromExact), readText("labels"));
    this.setClass(readText("class") || FIRST_CLASS, points);
  }

  /** With no `points`, those on the board stay if they suit the new class. */
  async setClass(source, points = null) {
    const listed = this.site.classes.find((one) => one.source === source);
    byId("catalog").value = listed ? source : "";
    byId("source").value = source;
    this.#source = null;
    for (const channel of ["describe", "points"]) this.python.cancel(channel);
    this.#editor?.board?.shade(null);
    const described = listed ?? (await this.#describe(source, points));
    if (!described) return;
    this.#definition.show(...typeset(described.html));
    const { board } = described;
    if (board?.entire && this.#domain?.entire && board.width === this.#domain.width) points ??= this.#editor.points;
    points ??= board?.entire ? FIRST_POINTS[board.width] : withLabels(described.start);
    this.#source = source;
    this.#openEditor(board);
    this.#surveyed = null;
    this.#setPoints(points.filter((point) => !board || point.exact.length === board.width));
  }

  async typePoints(text) {
    if (!this.#source) return;
    if (!text) return this.#setPoints([]);
    this.#typed.wait("Reading…");
    const reply = await this.python.ask("points", { ask: "points", source: this.#source, text });
    const found = this.#typed.valueOf(reply, () => this.typePoints(text));
    if (found) this.#setPoints(withLabels(found.points, found.labels ?? labelsOf(this.#editor.points)));
  }

  async #describe(source, points) {
    byId("details").open = true;
    this.#definition.wait("Reading the class…");
    for (const card of [this.labelling, this.overview]) card.clear("Waiting for a class.");
    const reply = await this.python.ask("describe", { ask: "describe", source });
    return this.#definition.valueOf(reply, () => this.setClass(source, points));
  }

  #openEditor(domain) {
    if (this.#editor && JSON.stringify(domain) === JSON.stringify(this.#domain)) return;
    const changed = (settled) => this.#changed(settled);
    const viewChanged = () => this.labelling.draw(this.#editor.board, false);
    this.#domain = domain;
    this.#editor = new Editor({ domain, labelled: true, most: this.site.limits.points, changed, viewChanged });
    byId("editor").replaceChildren(this.#editor.node);
    this.#editor.board?.node.after(this.labelling.glance);
    const label = domain ? "Or type the points" : "This domain has no picture, so type the points and press Enter";
    byId("points-form").querySelector("label").textContent = label;
  }

  #setPoints(points) {
    this.#editor.set(points);
    this.#changed(true);
  }

  async #changed(settled) {
    const [source, { points, board }] = [this.#source, this.#editor];
    const set = points.map(written).join(", ");
    this.python.cancel("points");
    if (settled) {
      this.#typed.show();
      byId("typed-points").value = set;
      byId("shared").textContent = "";
    }
    if (!source) return;
    if (settled) writeAddress({ class: source, points: points.map((one) => one.exact), labels: labelsOf(points) });
    // During a drag the concept stays until the next is known, as it would otherwise flicker.
    if (settled && !this.#dragging) board?.shade(null);
    if (!settled && !this.#dragging) this.overview.pause();
    this.#dragging = !settled;
    if (!points.length) {
      this.#surveyed = null;
      for (const card of [this.labelling, this.overview]) card.clear("Add a point to begin.");
      return;
    }
    const judged = this.labelling.judge(source, this.#editor, settled);
    if (settled) this.overview.select(labelsOf(points));
    if (settled && this.#surveyed !== set) this.overview.search(source, points, this.#domain?.width);
    this.#surveyed = settled ? set : null;
    const read = await judged;
    if (read?.every(isPlaced) && !points.every(isPlaced)) {
      this.#surveyed = null; // a point such as sqrt(2), from the address, can be drawn only now
      this.#setPoints(withLabels(read, labelsOf(points)));
    }
  }
}

async function share() {
  writeAddress({ tab: "playground" });
  try {
    await navigator.clipboard.writeText(location.href);
    byId("shared").textContent = "Copied.";
  } catch {
    byId("shared").textContent = "Copy the address from the browser's bar.";
  }
}

/** On Enter, and on leaving the field, so that it never differs from what is judged. */
function onTyped(id, action) {
  const field = byId(id);
  field.addEventListener("change", () => action(field.value.trim()));
  field.form.addEventListener("submit", (event) => event.preventDefault());
}

export function openPlayground(python, site) {
  const playground = new Playground(python, site);
  const groups = { "On the line": 1, "In the plane": 2, "With typed points": undefined };
  for (const [label, width] of Object.entries(groups)) {
    const classes = site.classes.filter((one) => one.board?.width === width);
    const options = classes.map((one) => element("option", { value: one.source }, one.title));
    byId("catalog").append(element("optgroup", { label }, options));
  }
  byId("catalog").append(element("option", { value: "", disabled: true }, "Your own class"));
  byId("catalog").addEventListener("change", () => playground.setClass(byId("catalog").value));
  onTyped("source", (text) => playground.setClass(text || FIRST_CLASS));
  onTyped("typed-points", (text) => playground.typePoints(text));
  byId("details").open = getComputedStyle(byId("details").firstElementChild).display === "none";
  byId("share").addEventListener("click", share);
  addEventListener("hashchange", () => playground.fromAddress());
  playground.fromAddress();
}
