// The part of the line or the plane that a picture shows, and its pixels.

import { isPlaced } from "./coordinates.js";

const UNITS = { 1: 6, 2: 4.6 }; // from the centre to the nearest edge
const LEVELS = [-16, 30];

function extent(points, width) {
  return Array.from({ length: width }, (_, axis) => {
    const values = points.filter(isPlaced).map((point) => point.at[axis]);
    return values.length ? [Math.min(...values), Math.max(...values)] : [0, 0];
  });
}

export class View {
  size = [1, 1]; // in pixels

  /** `radius` reaches from the `centre` to the nearest edge. */
  constructor(centre, radius) {
    Object.assign(this, { centre, radius, width: centre.length });
  }

  /** With grid lines 2^level apart, round the middle of the points. */
  static atLevel(level, points, width) {
    const unit = 2 ** Math.max(LEVELS[0], Math.min(level, LEVELS[1]));
    const centre = extent(points, width).map(([low, high]) => Math.round((low + high) / 2 / unit) * unit);
    return new View(centre, UNITS[width] * unit);
  }

  /** The usual view if the points show well in it, or else the closest that holds them all. */
  static holding(points, width) {
    const usual = View.atLevel(0, [], width);
    if (usual.suits(points)) return usual;
    const span = Math.max(...extent(points, width).map(([low, high]) => high - low));
    return View.atLevel(span ? Math.ceil(Math.log2(span / (2 * UNITS[width] - 2))) : 0, points, width);
  }

  /** Close round the points, for a small picture. */
  static framing(points, width) {
    const ends = extent(points, width);
    const span = Math.max(...ends.map(([low, high]) => high - low));
    return new View(ends.map(([low, high]) => (low + high) / 2), 0.8 * span || 1);
  }

  get level() {
    return Math.round(Math.log2(this.radius / UNITS[this.width]));
  }

  get scale() {
    return Math.min(...this.size.slice(0, this.width)) / 2 / this.radius;
  }

  /** The two ends of each axis. */
  window(margin = 0) {
    return this.centre.map((middle, axis) => {
      const half = (this.size[axis] / 2 + margin) / this.scale;
      return [middle - half, middle + half];
    });
  }

  suits(points) {
    const placed = points.filter(isPlaced);
    const inside = (point) => point.at.every((x, axis) => Math.abs(x - this.centre[axis]) < 0.97 * this.radius);
    const span = Math.max(...extent(placed, this.width).map(([low, high]) => high - low));
    return placed.every(inside) && (placed.length < 2 || span >= this.radius / 5);
  }

  toPixels([x, y]) {
    const up = this.width === 2 ? (y - this.centre[1]) * this.scale : 0;
    return [this.size[0] / 2 + (x - this.centre[0]) * this.scale, this.size[1] / 2 - up];
  }

  fromPixels([left, top]) {
    const offsets = [left - this.size[0] / 2, this.size[1] / 2 - top];
    return this.centre.map((middle, axis) => middle + offsets[axis] / this.scale);
  }
}
