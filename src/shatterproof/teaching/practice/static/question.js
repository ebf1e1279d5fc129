// One question: its text, an input that fits it, the reading of the answer, and the verdict.

import { written } from "./coordinates.js";
import { button, element } from "./dom.js";
import { Editor } from "./editor.js";
import { feedback } from "./feedback.js";
import { sketch } from "./sketch.js";
import { typeset } from "./typeset.js";
import { Slot, aside, problem } from "./verdicts.js";

const PAUSE_MS = 250; // in typing, before the answer is read

export class Question {
  #variant = null;
  #editor = null;
  #timer;
  #text = element("div", { class: "typeset" });
  #board = element("div");
  #reading = new Slot(element("div", { class: "read", "aria-live": "polite" }));
  #verdict = new Slot(element("div", { class: "judged", "aria-live": "polite" }));

  /** `edited(answer)` follows each change. */
  constructor(python, site, at, edited) {
    Object.assign(this, { python, site, at, edited, about: site.sheet.questions[at] });
    const { heading, prose, choices, note } = this.about;
    const id = `answer-${at}`;
    const plain = { class: "code", autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
    this.field = element("textarea", { id, rows: prose ? 6 : 1, ...(prose ? {} : plain) });
    this.field.addEventListener("input", () => this.#changed(true));
    const checks = site.sheet.feedback && !prose;
    this.field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing || !checks) return;
      event.preventDefault();
      this.#check();
    });
    const choose = ([title, start]) => button(title, () => this.#start(start));
    this.form = element(
      "div",
      {},
      this.#board,
      element("label", { for: id }, "Your answer"),
      choices.length > 0 && element("p", { class: "row choices" }, choices.map(choose)),
      this.field,
      this.#reading.node,
      note && aside(note),
      checks && element("p", { class: "row" }, button("Check", () => this.#check(), { class: "primary" })),
      this.#verdict.node,
    );
    this.node = element("section", { class: "card question" }, element("h2", {}, heading), this.#text, this.form);
  }

  /** The number of the student's variant; or null while it is not known, with the reason. */
  showVariant(variant, why) {
    if (variant !== null && variant === this.#variant) return;
    this.#variant = variant;
    this.form.hidden = variant === null;
    this.#forget();
    if (variant === null) return this.#text.replaceChildren(aside(why));
    const { html, board, given } = this.about.variants[variant];
    this.#text.replaceChildren(...typeset(html));
    const changed = () => {
      this.field.value = this.#editor.points.map(written).join(", ");
      this.#changed(false);
    };
    const most = Math.max(this.site.limits.points, this.about.size ?? 0);
    this.#editor = board && new Editor({ domain: board, labelled: false, most, changed });
    this.#board.replaceChildren(this.#editor?.node ?? (given ? sketch({ title: "The points", points: given, numbered: true }) : ""));
    this.#read(true);
  }

  /** An answer from before a reload, or from another window. */
  restore(answer) {
    if (answer === this.field.value) return;
    this.field.value = answer;
    this.#forget();
    if (this.#variant !== null) this.#read(true);
  }

  /** A choice takes the place of an earlier one, and keeps what was typed after the same one. */
  #start(start) {
    if (!this.field.value.toLowerCase().startsWith(start.replace(/\W+$/, ""))) this.field.value = start;
    this.field.focus();
    this.#changed(true);
  }

  #ask(ask) {
    return this.python.ask(`${ask} ${this.at}`, { ask, at: this.at, variant: this.#variant, answer: this.field.value });
  }

  #forget() {
    clearTimeout(this.#timer);
    for (const ask of ["reading", "judge"]) this.python.cancel(`${ask} ${this.at}`);
    this.#verdict.show();
  }

  #changed(typed) {
    this.edited(this.field.value);
    this.#forget();
    this.#reading.node.classList.add("stale");
    if (typed) this.#holdBoard(true);
    this.#timer = setTimeout(() => this.#read(typed), PAUSE_MS);
  }

  /** Until the board shows what was typed, a tap on it would overwrite that. */
  #holdBoard(held) {
    if (this.#editor) this.#editor.node.inert = held;
  }

  /** The board follows what is `typed`. */
  async #read(typed) {
    const blank = !this.field.value.trim();
    if (typed) this.#holdBoard(!blank);
    if (typed && blank) this.#editor?.set([]);
    if (blank || this.about.prose) return this.#reading.show();
    this.#reading.wait(this.python.state === "ready" ? "Reading…" : "This is read as soon as Python has loaded.");
    const reply = await this.#ask("reading");
    if (!reply) return;
    if (!reply.value) return this.#reading.show(reply.error ? problem(`This cannot be read yet: ${reply.error}`) : aside(reply.stopped));
    this.#reading.show(element("p", { class: "reading" }, "Read as ", element("code", {}, reply.value.reading)));
    if (!typed || !reply.value.points) return;
    this.#editor.set(reply.value.points);
    this.#holdBoard(false);
  }

  async #check() {
    if (!this.field.value.trim()) return this.#verdict.show(aside("Give an answer first."));
    clearTimeout(this.#timer);
    this.#read(Boolean(this.#editor?.node.inert));
    this.#verdict.wait();
    const reply = await this.#ask("judge");
    if (reply?.error) return this.#verdict.show(aside("It cannot be checked until it can be read."));
    const found = this.#verdict.valueOf(reply, () => this.#check());
    if (found) this.#verdict.show(feedback(found));
  }
}
