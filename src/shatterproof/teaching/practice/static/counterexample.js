// The tab that takes a statement and a counterexample.

import { readText, writeAddress } from "./address.js";
import { button, byId, element } from "./dom.js";
import { feedback } from "./feedback.js";
import { Slot } from "./verdicts.js";

const FIELDS = ["goal", "given", "values"];
const EXAMPLES = {
  "A lemma on logarithms": ["x >= a*log(x)", "a > 0, x > 0, x >= a*log(a)", "a = 1, x = 2"],
  "An exponential bound": ["1 - x >= exp(-2*x)", "0 <= x <= 1", "x = 1/2"],
  "Pooling two classes": ["vc(either(H, G)) <= vc(H) + vc(G)", "H, G in Classes", "H = {{}}, G = {{}}"],
};

export function openCounterexample(python) {
  const slot = new Slot(byId("counterexample-result"));
  const typed = () => Object.fromEntries(FIELDS.map((name) => [name, byId(name).value]));

  async function check() {
    const request = { ask: "counterexample", ...typed() };
    writeAddress(typed());
    slot.wait();
    const found = slot.valueOf(await python.ask("counterexample", { ...request, hint: 2 }), check);
    if (!found) return;
    // What would work takes a search, so it is looked for only when it is asked for.
    const whatWorks = async () => {
      const reply = await python.ask("counterexample", { ...request, hint: 3 });
      const hints = reply?.value?.hints.filter((hint) => hint.level === 3) ?? [];
      return hints.length ? hints : [{ text: reply?.stopped ?? "The search found nothing more to say." }];
    };
    const read = (what, text) => element("p", { class: "reading" }, `${what} `, element("code", {}, text));
    slot.show(read("The statement is read as", found.statement), read("Your values are read as", found.reading), feedback(found, whatWorks));
  }

  function forget() {
    python.cancel("counterexample");
    slot.show();
  }

  function fill(texts) {
    FIELDS.forEach((name, at) => (byId(name).value = texts[at] ?? ""));
    forget();
    if (byId("goal").value && byId("values").value) check();
  }

  byId("counterexample-form").addEventListener("input", forget);
  byId("counterexample-form").addEventListener("change", () => writeAddress(typed()));
  byId("counterexample-form").addEventListener("submit", (event) => {
    event.preventDefault();
    check();
  });
  byId("examples").append(...Object.entries(EXAMPLES).map(([title, texts]) => button(title, () => fill(texts))));
  addEventListener("hashchange", () => fill(FIELDS.map(readText)));
  fill(FIELDS.map(readText));
}
