// Draws one party on the track.
import { classes, html } from "../../ui/html.js";
import { titled } from "../../ui/words.js";
import { label } from "./label.js";

const KINDS = [
  "car",
  "truck",
  "motorcycle",
  "bicycle",
  "mount",
  "wagon",
  "boat",
  "plane",
  "foot",
  "down",
];
const LIT = ["car", "truck", "motorcycle"];

/** @param {string} kind a party's; one that has no picture is drawn as a car */
export const pictureOf = (kind) => `/static/pieces.svg#${KINDS.includes(kind) ? kind : "car"}`;

/**
 * @typedef {object} TokenProps
 * @property {import("./layout.js").Spot} spot
 * @property {number} x
 * @property {number} y where its wheels touch the road
 * @property {number} width
 * @property {boolean} small
 * @property {string[]} [crew]
 * @property {number} [wounds]
 * @property {boolean} [up] somebody in it is being waited for
 * @property {boolean} [won] it is out of the scene as its winner, and so is not dimmed
 */

/** @param {TokenProps} props */
export function Token({ spot, x, y, width, small, crew = [], wounds = 0, up, won }) {
  const { name, side, kind, fate, down } = spot.party;
  const state = fate ? titled(fate) : down && "Down";
  const note = state || spot.note || (kind === "foot" ? "" : crew.join(", "));
  const scale = Math.min(small ? 0.72 : 1.1, width / 70);
  // A small token has one line, so its name is shortened to make room for its fate or note.
  const brief = small && (state || spot.note) ? ` · ${note}` : "";
  const room = width - 6;
  return html`<g
    class=${classes("token", side, state && !won && "out", up && "up")}
    style=${{ transform: `translate(${x}px, ${y}px)` }}
  >
    <g class="body" transform="scale(${spot.turned ? -scale : scale} ${scale})">
      <ellipse class="shadow" rx=${kind === "foot" ? 16 : 36} ry="4" />
      ${LIT.includes(kind) && !state && html`<path class="beam" d="M27-13 78-21V1L27-9z" />`}
      <use href=${pictureOf(down ? "down" : kind)} x="-32" y="-32" width="64" height="32" />
      ${
        wounds > 0 &&
        LIT.includes(kind) &&
        html`<path class="smoke" d="M20-20h.1M14-27h.1M6-32h.1M3-33h.1" />`
      }
      ${up && width > 90 && html`<path class="pointer" d="M-46-21l8 7-8 7z" />`}
    </g>
    ${label(name + brief, { kind: "name", size: small || width < 90 ? 12.5 : 15, room, y: small ? 12 : 16, keep: brief.length || 3 })}
    ${!small && label(note, { kind: "note", size: 11.5, room, y: 28 })}
    <title>${[name, ...crew.filter((each) => each !== name)].join(", ")}</title>
  </g>`;
}
