// Draws the chase as a picture: the road, and a token for each party.

import { inLanes, STYLES } from "../../shared/track/layout.js";
import { Clock, HORIZON, Scenery, terrainOf } from "../../shared/track/scenery.js";
import { Token } from "../../shared/track/token.js";
import { classes, h, html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { useTable } from "../state/context.js";
import { actorNamed, crewOf } from "../state/selectors.js";
import { outcomeText } from "./outcome.js";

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
 */
function arrange({ spots, unit = 0.25 }, width, fewest) {
  const fit = (/** @type {boolean} */ small) => {
    const size = Math.max(56, Math.min(small ? 96 : 124, width * unit));
    const placed = inLanes(spots, size / width);
    return { small, size, placed, used: Math.max(0, ...placed.map(({ lane }) => lane + 1)) };
  };
  const roomy = fit(false);
  const { small, size, placed, used } = roomy.used > (width < NARROW ? 2 : 3) ? fit(true) : roomy;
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
    return leads.length ? "" : `${name}.`;
  });
  return ["The track.", ...gaps, ...others].join(" ");
}

/** @param {{ children?: import("../../ui/html.js").Children }} props what goes under the picture */
export function Track({ children }) {
  const { panels } = useTable();
  const { chase, waiting, you } = panels;
  const { box, width } = useWidth();
  const track = chase.track ?? { style: "melee" };
  const own = chase.parties
    .map(({ name }) => name)
    .filter((name) => crewOf(panels, name).some((each) => you.characters.includes(each)));
  const layout = STYLES[track.style](chase, track, own);
  const isClock = track.style === "clock";
  // A spare lane keeps the page from jumping as parties draw level and apart.
  const spare = isClock || width >= NARROW || chase.parties.length > 2;
  const { height, lines, tokens } = arrange(layout, width, spare ? 2 : 1);
  const terrain = terrainOf(chase.parties);
  const moving = !isClock && track.style !== "melee";
  const moveKey = moving ? chase.parties.map(({ place }) => place) + describe(chase) : "";
  const spans = chase.facts.filter(({ value }) => isClock && value != null);
  return html`<figure class=${classes("track", terrain, moving && "moving")} ref=${box}>
    <div class="picture">
      <svg viewBox="0 0 ${width} ${height}" role="img" aria-label=${describe(chase)}>
        ${h(Scenery, { layout, terrain, moveKey, width, height, lines: moving ? lines : [] })}
        ${isClock && h(Clock, { facts: spans, x: width / 2, y: (height + HORIZON) / 2 })}
        ${layout.caption && html`<text class="caption" x="8" y="15">${layout.caption}</text>`}
        ${tokens.map((token) => {
          const { name } = token.spot.party;
          const actor = actorNamed(panels, name);
          const crew = crewOf(panels, name);
          const up = waiting.some((row) => row.actor === name || crew.includes(row.actor ?? ""));

          return h(Token, {
            ...token,
            key: name,
            crew,
            up,
            won: name === chase.winner,
            wounds: actor?.wounds,
          });
        })}
      </svg>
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
      </dl>`
    }
    ${children}
  </figure>`;
}
