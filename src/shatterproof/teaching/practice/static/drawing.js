// The layers of a picture: the grid, a concept, and points that do not move.

import { fraction, isPlaced } from "./coordinates.js";
import { shape } from "./dom.js";
import { outline } from "./outline.js";

const clamped = (x, low, high) => Math.max(low, Math.min(x, high));

export function grid(view) {
  const [width, height] = view.size;
  const unit = 2 ** view.level;
  const origin = view.toPixels([0, 0]);
  const roomy = unit * view.scale > 44;
  return view.window().flatMap(([low, high], axis) => {
    const marks = [];
    const first = Math.ceil(low / unit);
    for (let count = 0; count <= Math.min((high - low) / unit, 100); count++) {
      const step = first + count;
      const [x, y] = view.toPixels([step * unit, step * unit]);
      const tick = `M${x} ${y - 5}v10`;
      const line = view.width === 1 ? tick : axis ? `M0 ${y}H${width}` : `M${x} 0V${height}`;
      marks.push(shape("path", { d: line, class: step && view.width === 2 ? "rule" : "axis" }));
      const text = fraction(step * unit + 0).replace("-", "−");
      const every = (roomy ? 1 : 2) * (text.length > 5 ? 2 : 1);
      const [along, end] = axis ? [y, height] : [x, width];
      if (step % every || along < 14 || along > end - 14 || (!step && view.width === 2)) continue;
      const place = axis
        ? { x: clamped(origin[0], 0, width - 50) + 5, y: y + 4 }
        : { x, y: clamped(origin[1], 0, height - 20) + (view.width === 1 ? 42 : 15), "text-anchor": "middle" };
      marks.push(shape("text", place, text));
    }
    return view.width === 1 ? [...marks, shape("path", { d: `M0 ${height / 2}H${width}`, class: "axis" })] : marks;
  });
}

export const concept = (region, view) => shape("path", { class: "concept", d: outline(region, view) });

/** Filled for + and hollow for −, with the sign inside where there is room. */
export function dots(points, view, radius) {
  return points.filter(isPlaced).map(({ at, label }) => {
    const [cx, cy] = view.toPixels(at);
    const arm = radius / 2;
    const sign = `M${cx - arm} ${cy}h${radius}` + (label ? `M${cx} ${cy - arm}v${radius}` : "");
    const kind = label == null ? "plain" : label ? "plus" : "minus";
    const inside = radius > 6 && label != null && shape("path", { d: sign });
    return shape("g", { class: `dot ${kind}` }, shape("circle", { cx, cy, r: radius }), inside);
  });
}
