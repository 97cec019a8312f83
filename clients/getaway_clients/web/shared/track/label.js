// Measures SVG text and shortens it to fit before it is drawn, because it neither wraps nor clips.
import { html } from "../../ui/html.js";

const TIGHTEST = 0.75; // Letters are squeezed to this share of their width before any is dropped.

const measurer = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);
measurer.font = `600 100px ${getComputedStyle(document.documentElement).getPropertyValue("--display")}`;

/**
 * @param {string} text
 * @param {number} size
 */
export const widthOf = (text, size) => (measurer.measureText(text).width * size) / 100;

/**
 * @typedef {object} Fitting
 * @property {number} size
 * @property {number} room
 * @property {number} y
 * @property {string} [kind] its class
 * @property {number} [keep] letters at the end, where "Cruiser One" and "Cruiser Two" differ
 */

/**
 * @param {string} text
 * @param {Fitting} fitting
 */
export function label(text, { size, room, y, kind, keep = 0 }) {
  const letters = [...text];
  const end = keep ? letters.slice(-keep).join("").trimStart() : "";
  let shown = text;
  for (let count = letters.length - keep - 1; count > 0; count--) {
    if (widthOf(shown, size) * TIGHTEST <= room) break;
    shown = `${letters.slice(0, count).join("").trimEnd()}…${end}`;
  }
  const squeezed = widthOf(shown, size) > room ? room : undefined;
  return html`<text class=${kind} y=${y} font-size=${size} textLength=${squeezed} lengthAdjust="spacingAndGlyphs">${shown}</text>`;
}
