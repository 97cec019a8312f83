// Works out where each party stands, for each style of track. An x of 0 is the left and 1 the
// right.
import { titled } from "../../ui/words.js";
import { cards } from "./cards.js";

/**
 * @typedef {object} Spot
 * @property {Wire.PartyRow} party
 * @property {number} x
 * @property {number} [room] how much of the road it may spread over, to stand beside others
 * @property {string} [note] what stands under its name, in place of its crew
 * @property {boolean} [turned] it faces left
 * @property {number} [group] each group has lanes of its own
 */
/**
 * @typedef {object} Layout
 * @property {Array<{ label: string, from: number, to: number }>} zones
 * @property {Spot[]} spots
 * @property {number} [unit] the most of the road that one party may take
 * @property {string} [caption]
 * @property {number[]} [ticks]
 * @property {number} [finish]
 * @property {number} [stretch] how many times as wide as the view it is
 * @property {number} [scroll] the x at which the view should begin
 */
/** @typedef {(chase: Wire.ChasePanel, track: Wire.Track, own: string[], width: number) => Layout} Style */

/**
 * Lays the road out in equal zones, except that a crowded one takes room from the empty ones.
 * @param {string[]} labels
 * @param {Array<{ party: Wire.PartyRow, column: number, group?: number }>} standing
 * @returns {Layout}
 */
function columns(labels, standing) {
  const crowds = labels.map((_, at) => standing.filter(({ column }) => column === at).length);
  const empty = Math.max(...crowds) > 2 ? 0.65 : 1;
  const weights = crowds.map((crowd) => Math.min(3, Math.ceil(crowd / 2)) || empty);
  const sum = (/** @type {number[]} */ some) => some.reduce((all, each) => all + each, 0);
  const unit = 1 / sum(weights);
  const zones = labels.map((label, at) => ({
    label,
    from: unit * sum(weights.slice(0, at)),
    to: unit * sum(weights.slice(0, at + 1)),
  }));
  const spots = standing.map(({ column, ...spot }) => {
    const { from = 0, to = 0 } = zones[column] ?? {};
    return { ...spot, x: (from + to) / 2, room: to - from };
  });
  return { zones, spots, unit };
}

/**
 * Lays out range bands around one quarry, the viewer's own or else the hindmost, because the whole
 * road has no end and cannot be shown.
 * @type {Style}
 */
function bands({ parties }, { labels = [] }, own) {
  const placed = parties.filter(({ place }) => place != null);
  const quarries = placed
    .filter(({ side }) => side === "quarry")
    .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const running = quarries.filter(({ fate }) => !fate);
  const followed = running.find(({ name }) => own.includes(name)) ?? running[0] ?? quarries[0];
  const far = labels.length - 1;
  const gap = (/** @type {Wire.PartyRow} */ { place }) =>
    Math.max(-far, Math.min(far, (place ?? 0) - (followed?.place ?? 0)));
  const front = Math.max(0, ...placed.map(gap));
  const back = Math.min(front - far, ...placed.map(gap));
  const layout = columns(
    Array.from({ length: front - back + 1 }, (_, at) => titled(labels[Math.abs(back + at)] ?? "")),
    placed.map((party) => ({ party, column: gap(party) - back })),
  );
  return { ...layout, caption: followed && `Range from ${followed.name}` };
}

/** @type {Style} */
function leads(chase, { labels = [] }) {
  const quarries = chase.parties.filter(({ side }) => side === "quarry").map(({ name }) => name);
  const standing = chase.parties.map((party) => {
    if (party.side === "quarry") {
      return { party, column: labels.length, group: quarries.indexOf(party.name) };
    }
    const row = chase.leads.find(({ pursuer }) => pursuer === party.name);
    const column = row ? labels.length - 1 - labels.indexOf(row.lead) : 0;
    return { party, column, group: row ? quarries.indexOf(row.quarry) : 0 };
  });
  return columns([...labels.map(titled).reverse(), "Quarry"], standing);
}

/** @type {Style} */
function race({ parties }, { labels = [], length }) {
  const goal = length ?? 1;
  const [start, finish] = [0.1, 0.9];
  const along = (/** @type {number} */ share) => start + (finish - start) * Math.min(share, 1);
  return {
    zones: labels.map((label, at) => ({
      label: titled(label),
      from: along(at / labels.length),
      to: along((at + 1) / labels.length),
    })),
    spots: parties.map((party, group) => ({
      party,
      group: parties.length <= 6 ? group : 0,
      x: along((party.place ?? 0) / goal),
      note: `${party.place ?? 0} of ${goal}`,
    })),
    ticks: Array.from({ length: goal }, (_, token) => along(token / goal)),
    finish,
  };
}

/** @type {Style} */
function route({ parties }, { labels = [] }) {
  const standing = parties.map((party) => ({ party, column: party.place ?? 0 }));
  return { ...columns(labels, standing), finish: 0.985 };
}

/**
 * Returns a style in which the two sides face each other, with a gap between them.
 * @param {number} gap
 * @param {string[]} names of the pursuers and the quarry
 * @returns {Style}
 */
const facing =
  (gap, [left = "", right = ""]) =>
  ({ parties }) => {
    const room = (1 - gap) / 2;
    return {
      zones: [
        { label: left, from: 0, to: room },
        { label: right, from: 1 - room, to: 1 },
      ],
      spots: parties.map((party) => {
        const turned = party.side === "quarry";
        return { party, room, turned, x: turned ? 1 - room / 2 : room / 2 };
      }),
    };
  };

/** @type {Record<Wire.Track["style"], Style>} */
export const STYLES = {
  bands,
  fight: bands,
  leads,
  race,
  route,
  cards,
  clock: facing(0.34, ["Seeking", "Hiding"]),
  melee: facing(0, ["Pursuers", "Quarry"]),
};

/**
 * Gives each spot the first lane in which it overlaps nobody. Those that share a wide zone stand
 * side by side, so that a crowd does not need a lane each.
 * @param {Spot[]} spots
 * @param {number} size a token's width, as a share of the road
 */
export function inLanes(spots, size) {
  /** @type {Array<Spot & { lane: number }>} */
  const placed = [];
  for (const group of [...new Set(spots.map((spot) => spot.group))]) {
    const members = spots.filter((spot) => spot.group === group);
    const first = Math.max(-1, ...placed.map(({ lane }) => lane)) + 1;
    for (const spot of members) {
      const peers = members
        .filter(({ x }) => x === spot.x)
        .toSorted((a, b) => a.party.side.localeCompare(b.party.side)); // Pursuers sort first.
      const fit = Math.max(1, Math.floor((spot.room ?? 0) / size + 0.01));
      const abreast = Math.min(fit, Math.ceil(peers.length / 2));
      const bySide =
        abreast === 2 && peers.length <= 4 && peers[0]?.party.side !== peers.at(-1)?.party.side;
      const file = bySide
        ? Number(spot.party.side === "quarry")
        : Math.floor((peers.indexOf(spot) * abreast) / peers.length);
      const x = spot.x + (file - (abreast - 1) / 2) * size;
      let lane = first;
      const blocks = (/** @type {{ lane: number, x: number }} */ other) =>
        other.lane === lane && Math.abs(other.x - x) < size * 0.98;
      while (placed.some(blocks)) lane++;
      placed.push({ ...spot, x, lane });
    }
  }
  return placed;
}
