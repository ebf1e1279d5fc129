// A small picture that does not move, for a question or a hint.

import { withLabels } from "./coordinates.js";
import { element, shape } from "./dom.js";
import { concept, dots, grid } from "./drawing.js";
import { View } from "./view.js";

/** `numbered` points are called p1, p2, ..., as a question calls them. */
export function sketch({ title, points, labels, region, numbered }) {
  const width = points[0].at.length;
  const middles = region?.window.map(([low, high]) => (low + high) / 2);
  const view = region ? new View(middles, 0.97 * (region.window[0][1] - middles[0])) : View.framing(points, width);
  view.size = [240, width === 2 ? 240 : 110];
  const name = (point, at) => {
    const [x, y] = view.toPixels(point.at);
    return shape("text", { class: "named", x: x + 6, y: y - 11 }, `p${at + 1}`);
  };
  const marks = dots(labels ? withLabels(points, labels) : points, view, labels ? 8 : 6);
  const layers = [grid(view), region && concept(region, view), marks, numbered && points.map(name)];
  const picture = shape("svg", { viewBox: `0 0 ${view.size.join(" ")}`, role: "img", "aria-label": title }, ...layers);
  return element("figure", { class: "sketch" }, picture, !numbered && element("figcaption", {}, title));
}
