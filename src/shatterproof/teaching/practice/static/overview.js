// All labellings of the points at a glance, and whether the points are shattered.

import { isPlaced, withLabels } from "./coordinates.js";
import { button, byId, element, saveFile, shape } from "./dom.js";
import { concept, dots } from "./drawing.js";
import { Slot, aside, paragraph, signs, undecided, verdict } from "./verdicts.js";
import { View } from "./view.js";

const DRAWN = 5; // points, up to which each labelling has a picture
const LISTED = 8; // points, up to which each has a tile
const STATES = { realised: ["✓", "occurs"], missing: ["✕", "is missing"], open: ["?", "is undecided"], waiting: ["", "is not checked yet"] };

const allLabellings = (size) =>
  Array.from({ length: 2 ** size }, (_, at) => (2 ** size - 1 - at).toString(2).padStart(size, "0"));

function conclusion({ shattered, realised, missing, evidence }, size, again) {
  const total = 2 ** size;
  if (shattered === null) {
    const why = `At least ${realised.length} of the ${total} labellings occur. The search could not settle the others.`;
    return undecided(why, again);
  }
  if (shattered) {
    const text = `All ${total} labellings occur, so the VC dimension is at least ${size}.`;
    return verdict("yes", "Shattered", [paragraph(text)], evidence);
  }
  const complete = realised.length + missing.length === total;
  const count = complete ? `${realised.length} of the ${total} labellings occur.` : `No concept gives ${signs(missing[0])}.`;
  const text = `${count} That rules out this set only, not every set of its size.`;
  return verdict("no", "Not shattered", [paragraph(text)], evidence);
}

export class Overview {
  #slot = new Slot(byId("shattering"));
  #tiles = new Map();
  #certificate = null;
  #labels = "";

  constructor(python, choose) {
    Object.assign(this, { python, choose });
    byId("save-certificate").addEventListener("click", () => saveFile("certificate.json", this.#certificate, "application/json"));
  }

  clear(text = "") {
    this.#forget();
    this.#slot.show(text && aside(text));
    this.#lay([], [], null);
  }

  /** For a drag. The tiles lose their verdicts, and are not drawn again until it ends. */
  pause() {
    this.#forget();
    this.#slot.show(aside("Let go of the point to check every labelling."));
    for (const labels of this.#tiles.keys()) this.#mark(labels, "waiting");
  }

  async search(source, points, width) {
    this.clear();
    this.#slot.wait();
    this.#lay(points.length <= LISTED ? allLabellings(points.length) : [], points, width);
    const again = () => this.search(source, points, width);
    const request = { ask: "survey", source, points: points.map((point) => point.exact) };
    let found;
    do {
      const reply = await this.python.ask("survey", { ...request, fresh: !found });
      if (reply?.error) return this.clear("These points cannot be checked.");
      if (!(found = this.#slot.valueOf(reply, again))) return;
      if ("tried" in found) this.#slot.wait(`Checking… ${found.tried} of ${2 ** points.length} labellings`);
    } while ("tried" in found);
    if (points.length > LISTED) this.#lay(found.missing, points, width);
    for (const labels of this.#tiles.keys()) {
      this.#mark(labels, ["missing", "realised"].find((state) => found[state].includes(labels)) ?? "open");
    }
    this.#slot.show(conclusion(found, points.length, again));
    this.#certificate = found.certificate;
    byId("save-certificate").disabled = false;
    await this.#shade(found.realised);
  }

  select(labels) {
    this.#labels = labels;
    for (const [own, { node }] of this.#tiles) node.setAttribute("aria-pressed", own === labels);
  }

  #forget() {
    this.python.cancel("survey");
    this.#certificate = null;
    byId("save-certificate").disabled = true;
  }

  #lay(labellings, points, width) {
    const drawn = width && points.length <= DRAWN && points.every(isPlaced);
    const view = drawn && Object.assign(View.framing(points, width), { size: [84, width === 2 ? 76 : 36] });
    const tile = (labels) => {
      const picture = view && shape("svg", { viewBox: `0 0 ${view.size.join(" ")}` }, dots(withLabels(points, labels), view, 3.6));
      const state = element("span", { class: "state" });
      const caption = element("span", { class: "caption" }, signs(labels).replace(/\s/g, ""), state);
      return [labels, { node: button([picture, caption], () => this.choose(labels)), picture, state, view }];
    };
    this.#tiles = new Map(labellings.map(tile));
    byId("tiles").className = drawn ? "drawn" : "";
    byId("tiles").replaceChildren(...[...this.#tiles.values()].map(({ node }) => node));
    for (const labels of labellings) this.#mark(labels, "waiting");
    this.select(this.#labels);
  }

  #mark(labels, state) {
    const tile = this.#tiles.get(labels);
    tile.node.className = `tile ${state}`;
    tile.node.dataset.labels = labels;
    tile.node.setAttribute("aria-label", `${signs(labels)} ${STATES[state][1]}`);
    tile.state.textContent = STATES[state][0];
  }

  async #shade(realised) {
    for (const [labels, { picture, view }] of this.#tiles) {
      if (!picture || !realised.includes(labels)) continue;
      const reply = await this.python.ask("survey", { ask: "thumbnail", labels, window: view.window(4) });
      if (!reply?.value?.region) return;
      picture.prepend(concept(reply.value.region, view));
    }
  }
}
