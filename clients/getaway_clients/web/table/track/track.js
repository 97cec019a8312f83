// Draws the chase as a picture: the road, and a token for each party.

import { CardRow, describeCard, FOOT } from "../../shared/track/cards.js";
import { inLanes, STYLES } from "../../shared/track/layout.js";
import { Clock, HORIZON, Scenery, terrainOf } from "../../shared/track/scenery.js";
import { Token } from "../../shared/track/token.js";
import { classes, h, html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { lazy } from "../../ui/load.js";
import { useTable } from "../state/context.js";
import { toolEditing } from "../state/find-tool.js";
import { actorNamed, crewOf } from "../state/selectors.js";
import { outcomeText } from "./outcome.js";

const OfferDialog = lazy(async () => (await import("../offers/form.js")).OfferDialog);

const NARROW = 480;

/**
 * Measures the track's box in sixteenths of an em, so that the picture's text scales with the font.
 */
function useWidth() {
  const box = useRef(/** @type {HTMLElement | null} */ (null));
  const [{ width }, setSize] = useState({ width: 640 });
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (box.current);
    const measure = () => {
      const em = Number.parseFloat(getComputedStyle(element).fontSize);
      setSize({ width: Math.max(240, Math.round((element.clientWidth * 16) / em)) });
    };
    // Measure after the callback, because the new width changes the height, which would be a resize
    // loop.
    const observer = new ResizeObserver(() => setTimeout(measure));
    observer.observe(element);
    measure();
    document.fonts.ready.then(measure); // Names are fitted again once the font has loaded.
    return () => observer.disconnect();
  }, []);
  return { box, width };
}

/**
 * @param {import("../../shared/track/layout.js").Layout} layout
 * @param {number} width
 * @param {number} fewest lanes
 * @param {number} most lanes of large tokens
 */
function arrange({ spots, unit = 0.25 }, width, fewest, most) {
  const fit = (/** @type {boolean} */ small) => {
    const size = Math.max(56, Math.min(small ? 96 : 124, width * unit));
    const placed = inLanes(spots, size / width);
    return { small, size, placed, used: Math.max(0, ...placed.map(({ lane }) => lane + 1)) };
  };
  const roomy = fit(false);
  const { small, size, placed, used } = roomy.used > most ? fit(true) : roomy;
  const lanes = Math.max(used, fewest);
  const pitch = small ? 41 : 72;
  const top = HORIZON + 4 + ((lanes - used) * pitch) / 2;
  return {
    height: HORIZON + 6 + lanes * pitch,
    lines: Array.from({ length: used + 1 }, (_, lane) => top + lane * pitch).filter(
      (_, lane) => lanes > used || (lane > 0 && lane < used),
    ),
    tokens: placed.map((spot) => ({
      spot,
      small,
      width: size,
      x: Math.max(size / 2, Math.min(width - size / 2, spot.x * width)),
      y: top + spot.lane * pitch + (small ? 25 : 39),
    })),
  };
}

/** @param {Wire.ChasePanel} chase */
function describe({ leads, parties, track }) {
  const gaps = leads.map(({ quarry, pursuer, lead }) => `${pursuer} to ${quarry}: ${lead}.`);
  const others = parties.map(({ name, place, fate }) => {
    if (fate) return `${name}: ${fate}.`;
    if (track?.style === "race") return `${name}: ${place ?? 0} of ${track.length}.`;
    if (track?.style === "route") return `${name}: at ${track.labels?.[place ?? 0]}.`;
    if (track?.style === "cards") return `${name}: on ${describeCard(track, place ?? 1)}.`;
    return leads.length ? "" : `${name}.`;
  });
  return ["The track.", ...gaps, ...others].join(" ");
}

/**
 * Returns the scene with one party for a group's members on foot who are level, and their numbers.
 * @param {import("../state/context.js").Panels} panels
 */
function withGroupsAsOne({ chase, characters }) {
  /** @type {Map<string, string[]>} */
  const level = new Map();
  for (const { name, place, fate } of chase.parties) {
    const group = characters.find((who) => who.name === name)?.group;
    const key = JSON.stringify([group || name, place, fate]);
    level.set(key, [...(level.get(key) ?? []), name]);
  }
  const counts = new Map([...level.values()].map((names) => [names[0], names.length]));
  const parties = chase.parties.filter(({ name }) => counts.has(name));
  return { chase: { ...chase, parties }, counts };
}

/** @param {{ children?: import("../../ui/html.js").Children }} props what goes under the picture */
export function Track({ children }) {
  const { panels, open } = useTable();
  const { waiting, you } = panels;
  const { chase, counts } = withGroupsAsOne(panels);
  const { box, width: visible } = useWidth();
  const track = chase.track ?? { style: "melee" };
  const own = chase.parties
    .map(({ name }) => name)
    .filter((name) => crewOf(panels, name).some((each) => you.characters.includes(each)));
  const layout = STYLES[track.style](chase, track, own, visible);
  const { stretch = 1, scroll = 0 } = layout;
  const width = visible * stretch;
  const isRow = track.style === "cards";
  const isClock = track.style === "clock";
  // A spare lane keeps the page from jumping as parties draw level and apart.
  const spare = isClock || isRow || visible >= NARROW || chase.parties.length > 2;
  const most = visible >= NARROW ? 3 : isRow ? 0 : 2;
  const { height: road, lines, tokens } = arrange(layout, width, spare ? 2 : 1, most);
  const height = road + (isRow ? FOOT : 0);
  const terrain = terrainOf(chase.parties);
  const moving = !isClock && track.style !== "melee";
  const moveKey = moving ? chase.parties.map(({ place }) => place) + describe(chase) : "";
  const spans = chase.facts.filter(({ value }) => isClock && value != null);
  const view = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    view.current?.scrollTo({ left: scroll * view.current.scrollWidth });
  }, [scroll, width]);
  const cardTool = toolEditing(panels, "chase-card")?.offer;
  const onPick =
    cardTool &&
    ((/** @type {number} */ place) => {
      const start = { card: track.labels?.[place - 1] || undefined };
      open(h(OfferDialog, { id: cardTool.id, fixed: { place }, start, note: `Card ${place}` }));
    });
  const scrolls = stretch > 1 && { tabindex: 0, role: "group", "aria-label": "The row of cards" };
  return html`<figure class=${classes("track", terrain, moving && "moving")} ref=${box}>
    <div class="picture">
      <div class="view" ref=${view} ...${scrolls || {}}><svg viewBox="0 0 ${width} ${height}" style=${{ width: `${100 * stretch}%`, maxWidth: "none" }} role="img" aria-label=${describe(chase)}>
        ${h(Scenery, { layout: isRow ? { zones: [] } : layout, terrain, moveKey, width, height, lines: moving && !isRow ? lines : [] })}
        ${isRow && h(CardRow, { layout, track, width, height, onPick })}
        ${isClock && h(Clock, { facts: spans, x: width / 2, y: (height + HORIZON) / 2 })}
        ${layout.caption && html`<text class="caption" x="8" y="15">${layout.caption}</text>`}
        ${tokens.map((token) => {
          const { name } = token.spot.party;
          const actor = actorNamed(panels, name);
          const crew = crewOf(panels, name);
          const up = waiting.some((row) => row.actor === name || crew.includes(row.actor ?? ""));
          const count = counts.get(name) ?? 1;
          const label = count > 1 && actor && "group" in actor ? `${actor.group} ×${count}` : name;
          return h(Token, {
            ...token,
            spot: { ...token.spot, party: { ...token.spot.party, name: label } },
            key: name,
            crew,
            up,
            won: name === chase.winner,
            wounds: actor?.wounds,
          });
        })}
      </svg></div>
      ${chase.outcome && html`<p class="verdict">${outcomeText(chase)}</p>`}
    </div>
    ${
      chase.facts.length > 0 &&
      html`<dl class="facts">
        ${chase.facts.map(
          (fact) =>
            html`<div class=${spans.includes(fact) ? `span-${spans.indexOf(fact)}` : undefined}>
              <dt>${fact.label}</dt><dd>${fact.text}</dd>
            </div>`,
        )}
        ${isRow && html`<div><dt>Under each card</dt><dd>its Complication</dd></div>`}
      </dl>`
    }
    ${children}
  </figure>`;
}
