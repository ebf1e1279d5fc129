// The outline of a concept, by marching squares through the depths that Python gives.

const FLAT = 1e-10;
const BAND = 0.16; // half the height of a concept on the line, as a share of the picture's

function depthsOf(region) {
  const bytes = Uint8Array.from(atob(region.depths), (letter) => letter.charCodeAt(0));
  return new Float32Array(bytes.buffer);
}

/** Closed loops of [column, row]. Beyond the grid is outside, so that each loop closes. */
function loops(depths, columns, rows) {
  const depth = ([i, j]) => (i < 0 || j < 0 || i >= columns || j >= rows ? -Infinity : depths[j * columns + i]);
  const crossing = (inner, outer) => {
    // A condition such as 0 >= 0 flattens the inside, and then only the outside slopes to the edge.
    const slope = depth(outer) - depth(outer.map((x, axis) => 2 * x - inner[axis]));
    const flat = depth(inner) < FLAT && slope > 0 && slope < Infinity;
    const share = flat ? Math.max(0, 1 + depth(outer) / slope) : depth(inner) / (depth(inner) - depth(outer));
    return { key: `${inner};${outer}`, at: inner.map((x, axis) => x + share * (outer[axis] - x)) };
  };
  const steps = new Map();
  for (let j = -1; j < rows; j++) {
    for (let i = -1; i < columns; i++) {
      const corners = [[i, j], [i + 1, j], [i + 1, j + 1], [i, j + 1]];
      const inside = corners.map((corner) => depth(corner) > 0);
      // Round the cell, each run of corners that are inside is cut off by one step of the outline.
      for (let first = 0; first < 4; first++) {
        if (!inside[first] || inside[(first + 3) % 4]) continue;
        let last = first;
        while (inside[(last + 1) % 4]) last = (last + 1) % 4;
        const from = crossing(corners[first], corners[(first + 3) % 4]);
        steps.set(from.key, crossing(corners[last], corners[(last + 1) % 4]));
      }
    }
  }
  const found = [];
  for (let key of steps.keys()) {
    const loop = [];
    for (let step; (step = steps.get(key)); key = step.key) {
      steps.delete(key);
      loop.push(step.at);
    }
    found.push(loop);
  }
  return found;
}

/** The data of an SVG path. */
export function outline(region, view) {
  const depths = depthsOf(region);
  const { columns, window } = region;
  const along = (index, axis) => window[axis][0] + (index / (columns - 1)) * (window[axis][1] - window[axis][0]);
  const onLine = window.length === 1;
  const pixels = ([i, j]) => {
    if (!onLine) return view.toPixels([along(i, 0), along(j, 1)]);
    return [view.toPixels([along(i, 0)])[0], view.size[1] * (0.5 + BAND * (2 * j - 1))];
  };
  const found = onLine ? loops([...depths, ...depths], columns, 2) : loops(depths, columns, columns);
  const written = (at) => pixels(at).map((x) => x.toFixed(1));
  return found.map((loop) => `M${loop.map(written).join("L")}Z`).join("");
}
