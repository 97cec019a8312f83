// Lays out and draws a row of playing cards as a track. The road runs through the cards' middles.
import { classes, html } from "../../ui/html.js";
import { signed } from "../../ui/words.js";
import { label } from "./label.js";
import { HORIZON } from "./scenery.js";

/** @import { Layout } from "./layout.js" */

export const FOOT = 40; // The height of the strip that shows each card's Complication.
const TOP = 19;
const [WIDEST, OCCUPIED, LEGIBLE, FANNED] = [112, 70, 38, 5]; // These are widths of a card.
const IN_VIEW = 9; // This many cards are shown where there is room.
const AHEAD = 2; // The leader's next move stays in view.

/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
/** @type {Record<string, string>} */
const RANKS = { A: "Ace", K: "King", Q: "Queen", J: "Jack" };

/**
 * Returns a card's rank as it is printed, the id of its picture, and its name.
 * @param {string} card "QS", "10H" or "Joker"
 */
export function faceOf(card) {
  const suit = SUITS[card.slice(-1)];
  if (!suit) return { rank: "", suit: "joker", name: card };
  const rank = card.slice(0, -1);
  return { rank, suit, name: `${RANKS[rank] ?? rank} of ${suit}` };
}

/** @type {(track: Wire.Track, card: string) => Wire.Hazard | undefined} */
const hazardOf = ({ hazards = [] }, card) => hazards.find(({ suit }) => card.endsWith(suit));

/**
 * Returns one card and its Complication in words.
 * @param {Wire.Track} track
 * @param {number} place
 */
export function describeCard(track, place) {
  const card = track.labels?.[place - 1] ?? "";
  const hazard = hazardOf(track, card);
  if (!hazard) return `card ${place}, face down`;
  const cost = `a Complication is at ${signed(hazard.modifier)}, or else: ${hazard.price}`;
  return `card ${place}, the ${faceOf(card).name}, where ${cost}`;
}

/** @type {(numbers: number[]) => number} */
const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);
/** @type {(low: number, value: number, high: number) => number} */
const clamp = (low, value, high) => Math.max(low, Math.min(value, high));

/**
 * Lays out the whole row, which may be wider than the view. Empty cards give up their room until
 * every party that is still running fits in view, since nobody can scroll a TV or an overlay.
 * @param {Wire.ChasePanel} chase
 * @param {Wire.Track} track
 * @param {string[]} _own
 * @param {number} width of the view
 * @returns {Layout}
 */
export function cards({ parties, outcome }, { labels = [], length }, _own, width) {
  const running = parties.filter(({ fate }) => !fate);
  const followed = (running.length && !outcome ? running : parties).map(
    ({ place }) => (place ?? 1) - 1,
  );
  const [rear, front] = followed.length ? [Math.min(...followed), Math.max(...followed)] : [0, 0];
  const full = clamp(OCCUPIED, width / IN_VIEW, WIDEST);
  const crowds = labels.map((_, at) => parties.filter(({ place }) => place === at + 1).length);
  const between = crowds.slice(rear, front + 1);
  const spare = (/** @type {number} */ most) =>
    width - sum(between.map((crowd) => Math.min(most, Math.ceil(crowd / 2)) * full));
  const empty = between.filter((crowd) => !crowd).length;
  const abreast = [3, 2].find((most) => spare(most) >= empty * LEGIBLE) ?? 1;
  const usual = clamp(LEGIBLE, spare(abreast) / (empty + AHEAD), full);
  const squeezed = clamp(FANNED, spare(abreast) / Math.max(empty, 1), usual);
  const widths = crowds.map((crowd, at) => {
    if (crowd) return Math.min(abreast, Math.ceil(crowd / 2)) * full;
    return at > rear && at < front ? squeezed : usual;
  });
  const whole = sum(widths);
  const edge = (/** @type {number} */ at) => sum(widths.slice(0, at)) / whole;
  const zones = labels.map((card, at) => ({ label: card, from: edge(at), to: edge(at + 1) }));
  const stretch = Math.max(1, whole / width);
  const slack = 1 / stretch - (edge(front + 1) - edge(rear));
  return {
    zones,
    spots: parties.map((party) => {
      const { from = 0, to = 0 } = zones[(party.place ?? 1) - 1] ?? {};
      return { party, x: (from + to) / 2, room: to - from };
    }),
    unit: full / whole,
    finish: length && length <= labels.length ? edge(length - 1) : undefined,
    stretch,
    // The room to spare goes first to the cards ahead, and the rest is shared out.
    scroll: edge(rear) - Math.max(0, slack - (AHEAD * usual) / whole) / 2,
  };
}

/** @param {number} room for a card's face, which may be squeezed a little before it loses its text */
const isLegible = (room) => room >= 0.75 * LEGIBLE;

/**
 * @param {Wire.Hazard} hazard
 * @param {number} room
 * @param {number} top
 */
function foot({ modifier, price }, room, top) {
  const isWide = room > 62;
  const lines = isWide ? [price] : price.split(" ");
  return html`${label(modifier ? signed(modifier) : "0", { size: isWide ? 16 : 13, room, y: top + (isWide ? 16 : 13) })}
    ${lines.map((line, at) => label(line, { size: isWide ? 13 : 11, room, y: top + (isWide ? 32 : 24 + 10 * at) }))}`;
}

/**
 * @param {string} card
 * @param {number} room
 */
function head(card, room) {
  const face = faceOf(card);
  const rank = isLegible(room) ? face.rank : "";
  const size = Math.min(room - 2, room < 46 ? 14 : 20);
  return html`<g transform="translate(${rank.length > 1 ? 1 : 0} ${(TOP + HORIZON) / 2})">
    <text class="rank" font-size=${size * 1.3} y=${size * 0.46}>${rank}</text>
    <use href="/static/pieces.svg#${face.suit}" x=${rank ? 1 : -size / 2} y=${-size / 2} width=${size} height=${size} />
  </g>`;
}

/**
 * @param {{
 *   layout: Layout, track: Wire.Track, width: number, height: number,
 *   onPick?: (place: number) => void,
 * }} props `height` includes the foot
 */
export function CardRow({ layout: { zones, finish }, track, width, height, onPick }) {
  const road = { y: HORIZON, height: height - FOOT - HORIZON - 2 };
  return html`<g class=${classes("card-row", onPick && "editable")}>
    ${zones.map(({ label: card, from, to }, at) => {
      const wide = Math.max(3, (to - from) * width - 4);
      const hazard = hazardOf(track, card);
      return html`<g
        key=${`${at} ${card}`}
        class=${classes("chase-card", card ? faceOf(card).suit : "face-down")}
        transform="translate(${((from + to) / 2) * width} 0)"
        onClick=${() => onPick?.(at + 1)}
      >
        <title>${describeCard(track, at + 1)}</title>
        <rect class="face" x=${-wide / 2} y=${TOP} width=${wide} height=${height - TOP - 3} rx="5" />
        ${wide > 8 && html`<rect class="road" x=${2 - wide / 2} width=${wide - 4} ...${road} rx="2" />`}
        ${wide > 12 && label(`${at + 1}`, { kind: "number", size: 14, room: wide, y: 14 })}
        ${card && wide > 8 && head(card, wide)}
        ${hazard && isLegible(wide) && foot(hazard, wide - 3, height - FOOT - 2)}
      </g>`;
    })}
    ${finish && html`<rect fill="url(#chequers)" x=${finish * width - 6} width="12" ...${road} />`}
  </g>`;
}
