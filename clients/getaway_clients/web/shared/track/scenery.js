// Draws the road, its signs and the skyline behind it.
import { html } from "../../ui/html.js";
import { label, widthOf } from "./label.js";

export const HORIZON = 52;

const CITY =
  "M0 52V34h14V22h12v16h9V28h17V14h4V7h2v7h8v24h11V30h15V19h13v21h12V25h10l8-7v22h13V31h16V11h14v25h10V27h15v14h12V20h13v12h22v20z";
const WINDOWS =
  "M18 27h3M56 20h3M61 27h3M96 25h3M121 31h3M168 17h3M171 24h3M168 31h3M193 32h3M219 26h3M41 34h3";
const HILLS = "M0 52V38q30-22 62-6t58-4 62 2 68 8v14z";

/**
 * Returns the terrain to draw, judged by the kinds of vehicle in the chase.
 * @param {Wire.PartyRow[]} parties
 */
export function terrainOf(parties) {
  const has = (/** @type {string[]} */ ...kinds) =>
    parties.some(({ kind }) => kinds.includes(kind));
  if (has("boat")) return "water";
  if (has("car", "truck", "motorcycle")) return "street";
  if (has("plane")) return "air";
  return has("mount", "wagon") ? "trail" : "street";
}

/**
 * @param {{
 *   layout: Omit<import("./layout.js").Layout, "spots">, terrain: string, moveKey: string,
 *   width: number, height: number, lines: number[],
 * }} props `moveKey` changes when anybody moves, which restarts the road's animation
 */
export function Scenery({ layout, terrain, moveKey, width, height, lines }) {
  const { zones, ticks = [], finish } = layout;
  const road = height - HORIZON;
  const edges = new Set(
    zones.flatMap(({ from, to }) => [from, to].map((x) => Math.round(x * width))),
  );
  return html`<g>
    <defs>
      <linearGradient id="sky" x2="0" y2="1">
        <stop class="zenith" /><stop class="glow" offset="1" />
      </linearGradient>
      <linearGradient id="beam">
        <stop stop-color="#fff3c4" stop-opacity=".42" />
        <stop stop-color="#fff3c4" stop-opacity="0" offset="1" />
      </linearGradient>
      <pattern id="skyline" width="250" height=${HORIZON} patternUnits="userSpaceOnUse">
        <path class="skyline" d=${terrain === "street" ? CITY : HILLS} />
        ${terrain === "street" && html`<path class="windows" d=${WINDOWS} />`}
      </pattern>
      <pattern id="chequers" width="12" height="12" patternUnits="userSpaceOnUse">
        <path fill="#e9e6dc" d="M0 0h12v12H0z" /><path fill="#15171c" d="M0 0h6v12h6V6H0z" />
      </pattern>
    </defs>
    <rect fill="url(#sky)" width=${width} height=${HORIZON} />
    <rect class="road" y=${HORIZON} width=${width} height=${road} />
    <g key=${moveKey}>
      <rect class="far" fill="url(#skyline)" width=${width + 250} height=${HORIZON} />
      ${lines.map((y) => html`<path class="lane" d="M0 ${y}H${width}" />`)}
    </g>
    <path class="kerb" d="M0 ${HORIZON + 1}H${width}" />
    ${[...edges].map((x) => x > 0 && x < width && html`<path class="edge" d="M${x} ${HORIZON}V${height}" />`)}
    <path class="ticks" d=${ticks.map((x) => `M${x * width} ${HORIZON}v7`).join("")} />
    ${finish && html`<rect fill="url(#chequers)" x=${finish * width - 6} y=${HORIZON} width="12" height=${road} />`}
    ${zones.map(({ label: name, from, to }) => {
      const text = name.toUpperCase();
      const board = Math.min((to - from) * width - 3, widthOf(text, 13.5) + 16);
      return html`<g class="sign" transform="translate(${((from + to) / 2) * width} 24)">
        <title>${name}</title>
        <path d="M0 18V${HORIZON - 24}" />
        <rect x=${-board / 2} width=${board} height="19" rx="3" />
        ${label(text, { size: board < 36 ? 10 : 13.5, room: board - 5, y: 14 })}
      </g>`;
    })}
  </g>`;
}

/**
 * Draws spans of time as rings, each scaled to the longest.
 * @param {{ facts: Wire.FactRow[], x: number, y: number }} props
 */
export function Clock({ facts, x, y }) {
  const spans = facts.flatMap(({ value }) => value ?? []);
  const longest = Math.max(...spans, 1);
  const hand = (360 * (spans.at(-1) ?? 0)) / longest;
  return html`<g class="clock" transform="translate(${x} ${y})">
    <circle class="face" r="52" />
    <circle class="hours" r="47" pathLength="120" />
    ${spans.slice(0, 4).map(
      (span, ring) =>
        html`<circle
          class="span span-${ring}"
          r=${38 - ring * 8}
          pathLength="100"
          stroke-dasharray="${(100 * span) / longest} 100"
        />`,
    )}
    <path class="hand" d="M0 6V-42" style=${{ rotate: `${hand}deg` }} />
    <circle class="hub" r="3.5" />
  </g>`;
}
