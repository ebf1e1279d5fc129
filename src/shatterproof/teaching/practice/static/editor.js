// A set of points: the board if the domain has one, a list of the points, and their buttons.

import { Board } from "./board.js";
import { fraction, nameOf, snapped, written } from "./coordinates.js";
import { button, element } from "./dom.js";
import { View } from "./view.js";

// Where "Add a point" tries, in grid lines from the centre.
const PLACES = {
  1: [0, 2, -2, 4, -4, 1, -1, 3, -3, 5, -5].map((x) => [x]),
  2: [[0, 0], [2, 1], [-1, 2], [-2, -1], [1, -2], [3, 3], [-3, 3], [-3, -3], [3, -3], [4, 0], [-4, 0]],
};

export class Editor {
  points = [];
  board = null;
  #list = element("ul", { class: "chips" });
  #note = element("span", { class: "aside", role: "status" });

  /** `changed(settled)` follows each edit, and is not settled during a drag. */
  constructor({ domain, labelled, most, changed, viewChanged = () => {} }) {
    Object.assign(this, { labelled, most, changed });
    this.node = element("div", { class: "editor" }, this.#list);
    if (!domain) return;
    this.viewChanged = () => {
      this.#noteStep();
      viewChanged();
    };
    this.board = new Board(domain, this);
    const zoom = (by) => () => this.board.look(View.atLevel(this.board.view.level + by, this.points, domain.width));
    this.adder = button("Add a point", () => this.#addAnywhere());
    const tools = [this.adder, button("Clear", () => this.#edit([])), button("Zoom in", zoom(-1)), button("Zoom out", zoom(1))];
    const flip = labelled ? " Tap a point to change its label." : "";
    const help = `Tap to add a point, and drag to move it.${flip}`;
    const keys = ` With the keyboard, the arrows move a point${labelled ? ", Space changes its label" : ""} and Delete removes it.`;
    const guide = element("p", { class: "aside guide" }, help, element("span", { class: "keys" }, keys));
    this.node.prepend(guide, this.board.node);
    this.node.append(element("p", { class: "row tools" }, tools, this.#note));
  }

  /** Points from elsewhere than the board, which then looks at them. */
  set(points) {
    const places = (all) => JSON.stringify(all.map((point) => point.at));
    const moved = places(points) !== places(this.points);
    this.#show(points);
    if (this.board && moved) this.board.look(View.holding(points, this.board.domain.width));
  }

  add(point) {
    if (this.points.length >= this.most) this.#note.textContent = `The board takes at most ${this.most} points.`;
    else if (this.board.isFree(point)) this.#edit([...this.points, { ...point, label: this.labelled ? 1 : null }]);
  }

  move(at, point, settled) {
    const points = this.points.with(at, { ...point, label: this.points[at].label });
    if (settled) return this.#edit(points);
    // As little as possible changes during a drag, since the verdict waits for the page to be drawn.
    this.points = points;
    this.board.show(points);
    this.#list.children[at].querySelector(".where").lastChild.data = ` = ${written(point)}`;
    this.changed(false);
  }

  flip(at) {
    if (this.labelled) this.#edit(this.points.with(at, { ...this.points[at], label: 1 - this.points[at].label }));
  }

  remove(at) {
    const focused = this.node.contains(document.activeElement);
    this.#edit(this.points.toSpliced(at, 1));
    if (focused && !this.node.contains(document.activeElement)) this.adder?.focus({ preventScroll: true });
  }

  #addAnywhere() {
    const { view, steps } = this.board;
    const near = (offsets) => view.centre.map((x, axis) => x + offsets[axis] * Math.max(2 ** view.level, steps[axis]));
    const free = PLACES[view.width].map((offsets) => snapped(near(offsets), steps)).find((one) => this.board.isFree(one));
    if (free) this.add(free);
    this.board.focus(this.points.length - 1);
  }

  #noteStep() {
    if (this.board) this.#note.textContent = `Points snap to multiples of ${[...new Set(this.board.steps)].map(fraction).join(" and ")}.`;
  }

  #edit(points) {
    this.#show(points);
    this.#noteStep();
    this.changed(true);
  }

  #show(points) {
    const focus = [...this.#list.querySelectorAll("button")].indexOf(document.activeElement);
    this.points = points;
    this.board?.show(points);
    this.#list.replaceChildren(...points.map((point, at) => this.#chip(point, at)));
    this.#list.querySelectorAll("button")[focus]?.focus({ preventScroll: true });
  }

  #chip(point, at) {
    const name = nameOf(at);
    const [kind, sign] = point.label ? ["plus", "+"] : ["minus", "−"];
    const about = { class: kind, "aria-label": `${name} is ${kind}. Change its label` };
    const label = this.labelled && button(element("span", { class: "mark" }, sign), () => this.flip(at), about);
    const remove = button("✕", () => this.remove(at), { class: "remove", "aria-label": `Remove ${name}` });
    return element("li", {}, label, element("span", { class: "where" }, element("b", {}, name), ` = ${written(point)}`), remove);
  }
}
