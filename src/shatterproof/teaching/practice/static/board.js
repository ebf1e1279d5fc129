// The line or the plane, with points that can be added, moved, labelled and removed.

import { isPlaced, nameOf, snapped, written } from "./coordinates.js";
import { element, shape } from "./dom.js";
import { concept, grid } from "./drawing.js";
import { View } from "./view.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const SLIP = 5; // pixels that a finger may move in a tap
const MARGIN = 8; // pixels of a concept beyond the frame, so that the frame is not outlined

/** Changes go to `owner`: add(point), move(at, point, settled), flip(at), remove(at), viewChanged(). */
export class Board {
  #points = [];
  #region = null;
  #handles = [];
  #grid = shape("g");
  #concept = shape("g");

  constructor(domain, owner) {
    Object.assign(this, { domain, owner, view: View.holding([], domain.width) });
    const picture = shape("svg", { "aria-hidden": "true" }, this.#grid, this.#concept);
    const [kind, name] = domain.width === 1 ? ["line", "The line"] : ["plane", "The plane"];
    this.node = element("div", { class: `board ${kind}`, role: "group", "aria-label": name }, picture);
    picture.addEventListener("click", (event) => owner.add(this.#pointAt(event)));
    new ResizeObserver(() => this.node.clientWidth && this.look(this.view)).observe(this.node);
  }

  /** Of the grid that points snap to, for each axis. */
  get steps() {
    return this.domain.whole.map((whole) => Math.max(2 ** (this.view.level - 1), whole ? 1 : 0));
  }

  get window() {
    return this.view.window(MARGIN);
  }

  look(view) {
    this.view = view;
    if (this.node.clientWidth) view.size = [this.node.clientWidth, this.node.clientHeight];
    this.#grid.replaceChildren(...grid(view));
    this.shade(this.#region);
    this.show(this.#points);
    this.owner.viewChanged();
  }

  shade(region) {
    this.#region = region;
    this.#concept.replaceChildren(...(region ? [concept(region, this.view)] : []));
  }

  /** The buttons are kept, so that a point does not lose the focus or the finger. */
  show(points) {
    this.#points = points;
    for (const handle of this.#handles.splice(points.length)) handle.remove();
    points.forEach((point, at) => {
      const handle = (this.#handles[at] ??= this.node.appendChild(this.#handle(at)));
      const [left, top] = this.view.toPixels(point.at);
      const [kind, sign, words] = [["minus", "−", ", minus"], ["plus", "+", ", plus"]][point.label] ?? ["plain", "", ""];
      handle.hidden = !isPlaced(point);
      handle.className = `handle ${kind}`;
      if (handle.firstChild.textContent !== sign) handle.firstChild.textContent = sign;
      handle.setAttribute("aria-label", `Point ${nameOf(at)} at ${written(point)}${words}`);
      Object.assign(handle.style, { left: `${left}px`, top: `${top}px` });
    });
  }

  focus(at) {
    this.#handles[at]?.focus();
  }

  isFree(point, but = -1) {
    return this.#points.every((other, at) => at === but || String(other.at) !== String(point.at));
  }

  #pixels(event) {
    const frame = this.node.getBoundingClientRect();
    return [event.clientX - frame.left - this.node.clientLeft, event.clientY - frame.top - this.node.clientTop];
  }

  #pointAt(event) {
    const inside = this.#pixels(event).map((x, axis) => Math.max(16, Math.min(x, this.view.size[axis] - 16)));
    return snapped(this.view.fromPixels(inside), this.steps);
  }

  #isOff(event) {
    return this.#pixels(event).some((x, axis) => x < -24 || x > this.view.size[axis] + 24);
  }

  #handle(at) {
    const parts = [element("span", { class: "mark" }), element("span", { class: "name" }, nameOf(at))];
    const handle = element("button", { type: "button", keydown: (event) => this.#key(at, event) }, parts);
    let drag = null;
    handle.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      drag = { from: [event.clientX, event.clientY], moved: false, held: true };
      handle.setPointerCapture(event.pointerId);
    });
    handle.addEventListener("pointermove", (event) => {
      if (!drag?.held) return;
      drag.moved ||= Math.hypot(event.clientX - drag.from[0], event.clientY - drag.from[1]) > SLIP;
      if (!drag.moved) return;
      const point = this.#pointAt(event);
      if (this.isFree(point)) this.owner.move(at, point, false);
      handle.classList.toggle("leaving", this.#isOff(event));
    });
    handle.addEventListener("lostpointercapture", () => {
      if (!drag) return;
      drag.held = false;
      if (handle.classList.contains("leaving")) this.owner.remove(at);
      else if (drag.moved) this.owner.move(at, this.#points[at], true);
    });
    // A drag ends in a click too. One from the keyboard has no count.
    handle.addEventListener("click", (event) => (event.detail && drag?.moved) || this.owner.flip(at));
    return handle;
  }

  #key(at, event) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Delete" || event.key === "Backspace") return this.owner.remove(at);
    const direction = ARROWS[event.key]?.slice(0, this.domain.width);
    if (!direction?.some(Boolean)) return;
    event.preventDefault();
    let point = this.#points[at];
    // It jumps over other points, which on the line it could not otherwise pass.
    for (let tries = 0; tries <= this.#points.length && (!tries || !this.isFree(point, at)); tries++) {
      point = snapped(point.at.map((x, axis) => x + direction[axis] * this.steps[axis]), this.steps);
    }
    this.owner.move(at, point, true);
    const [left, top] = this.view.toPixels(point.at);
    const [width, height] = this.view.size;
    if (Math.min(left, top, width - left, height - top) < 8) this.look(View.holding(this.#points, this.domain.width));
  }
}
