// The verdict on an answer, with hints that come one at a time.

import { button, element } from "./dom.js";
import { sketch } from "./sketch.js";
import { paragraph, verdict } from "./verdicts.js";

const VERDICTS = {
  correct: ["yes", "Correct"],
  incorrect: ["no", "Not correct"],
  incomplete: ["partly", "Incomplete"],
  undecided: ["open", "Undecided"],
};

const said = (hint) => [paragraph(hint.text), hint.sketch && sketch(hint.sketch)].filter(Boolean);

/** `last`, if given, fetches hints that take a search, once the others are used up. */
export function feedback(found, last = null) {
  const [kind, title] = VERDICTS[found.verdict] ?? VERDICTS.undecided;
  const atOnce = (hint) => hint.level === 1 || found.verdict === "correct";
  const later = [2, 3].map((level) => found.hints.filter((hint) => hint.level === level && !atOnce(hint)));
  const waiting = later.filter((hints) => hints.length).map((hints) => async () => hints);
  if (last && found.verdict === "incorrect") waiting.push(last);
  const hints = element("div", { class: "hints" }, found.hints.filter(atOnce).flatMap(said));
  const more = button("Give me a hint", async () => {
    more.disabled = true;
    const next = element("div", { class: "hint", tabindex: -1 }, (await waiting.shift()()).flatMap(said));
    hints.append(next);
    Object.assign(more, { disabled: false, textContent: "Another hint" });
    more.parentNode.hidden = !waiting.length;
    (waiting.length ? more : next).focus({ preventScroll: true });
  });
  return verdict(kind, title, [hints, element("p", { hidden: !waiting.length }, more)], found.evidence);
}
