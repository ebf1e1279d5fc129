// Exact coordinates. A point has `exact` text for Python, and floats `at` that only place it.

const FAR = 1e15; // beyond it, floats cannot tell whole numbers apart

/** The grid's steps are powers of 2, so a snapped float is exactly the fraction that is written. */
export function snapped(at, steps) {
  const near = at.map((x, axis) => Math.round(x / steps[axis]) * steps[axis] + 0);
  return { at: near, exact: near.map(fraction) };
}

export function fraction(value) {
  let denominator = 1;
  while (!Number.isInteger(value * denominator)) denominator *= 2;
  return denominator === 1 ? String(value) : `${value * denominator}/${denominator}`;
}

/** A fraction is placed at once. Anything else is NaN until Python has read it. */
export function fromExact(exact) {
  const value = (text) => {
    const [, above, below = 1] = /^(-?\d+(?:\.\d+)?)(?:\/(\d+))?$/.exec(text) ?? [];
    return above / below;
  };
  return { exact, at: exact.map(value) };
}

export const isPlaced = (point) => point.at.every((x) => Math.abs(x) < FAR);
export const written = ({ exact }) => (exact.length === 1 ? exact[0] : `(${exact.join(", ")})`);
export const nameOf = (at) => (at < 26 ? String.fromCharCode(65 + at) : `P${at + 1}`);
export const labelsOf = (points) => points.map((point) => point.label).join("");
export const withLabels = (points, labels) =>
  points.map((point, at) => ({ ...point, label: labels?.[at] === "0" ? 0 : 1 }));
