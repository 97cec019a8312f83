// Draws the start page's pictures from the track's scenery and tokens.
import { Scenery, terrainOf } from "../shared/track/scenery.js";
import { pictureOf, Token } from "../shared/track/token.js";
import { h, html } from "../ui/html.js";
import { ThemeButton } from "../ui/theme.js";

/** @typedef {Wire.PartyRow["side"]} Side */

const [WIDTH, HEIGHT] = [2400, 104];
const MOST_IN_LINE = 3; // This many parties are drawn for each side.
/** @type {[Side, string, number, number][]} */
const TRAFFIC = [
  ["pursuer", "truck", -385, 74],
  ["pursuer", "car", -85, 75],
  ["pursuer", "motorcycle", -265, 97],
  ["quarry", "car", 75, 96],
];

/** @param {{ children?: import("../ui/html.js").Children }} props */
export function PageHeader({ children }) {
  return html`<header class="hero">
    <div class="page">
      <div class="row top">
        <h1 class="wordmark">Getaway</h1>
        ${h(ThemeButton, { iconOnly: true })}
      </div>
      ${children}
    </div>
    <div class="track street moving" aria-hidden="true">
      <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="xMidYMax slice">
        ${h(Scenery, { layout: { zones: [] }, terrain: "street", moveKey: "", width: WIDTH, height: HEIGHT, lines: [79] })}
        <g class="traffic">
          ${TRAFFIC.map(([side, kind, x, y]) => {
            const spot = { party: { name: "", side, kind }, x };
            return h(Token, { spot, x: WIDTH / 2 + x, y, width: 70, small: false });
          })}
        </g>
      </svg>
    </div>
  </header>`;
}

/** @param {string} kind */
export const partyPicture = (kind) =>
  html`<svg class="piece" viewBox="0 0 64 32" aria-hidden="true"><use href=${pictureOf(kind)} /></svg>`;

/**
 * Draws a scenario's parties on a strip of road, with the pursuers behind.
 * @param {Record<string, any>} scenario
 */
export function castPicture({ vehicles = [], characters = [] }) {
  /** @type {Record<string, any>[]} */
  const aboard = vehicles
    .flatMap((/** @type {any} */ each) => [each.driver, each.passengers])
    .flat();
  /** @type {Wire.PartyRow[]} */
  const parties = [
    ...vehicles,
    ...characters
      .filter((/** @type {any} */ { name }) => !aboard.includes(name))
      .map((/** @type {any} */ { side }) => ({ side, kind: "foot" })),
  ].map((party) => ({ kind: "car", ...party }));
  const sidePictures = (/** @type {Side} */ side) =>
    html`<span class=${side}>
      ${parties
        .filter((party) => party.side === side)
        .slice(0, MOST_IN_LINE)
        .map(({ kind }) => partyPicture(kind))}
    </span>`;
  return html`<div class="line-up track ${terrainOf(parties)}">${sidePictures("pursuer")}${sidePictures("quarry")}</div>`;
}
