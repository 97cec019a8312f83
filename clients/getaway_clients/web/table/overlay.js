// The stream's view: the parts that the link names, in its order, on a transparent page.
import { h, html } from "../ui/html.js";
import { address } from "./address.js";
import { SceneBoosts } from "./cast/boosts.js";
import { Cast } from "./cast/cast.js";
import { useTable } from "./context.js";
import { Initiative } from "./initiative.js";
import { Journal } from "./journal/journal.js";
import { Latest } from "./journal/latest.js";
import { Status } from "./status.js";
import { Track } from "./track/track.js";

/** @type {Map<string, import("../vendor/preact.js").FunctionComponent>} */
export const PARTS = new Map(
  Object.entries({
    waiting: Status,
    track: () => h(Track, null, h(SceneBoosts, null)),
    initiative: Initiative,
    dice: Latest,
    vehicles: Cast,
    journal: Journal,
  }),
);
export const USUAL_PARTS = ["waiting", "track", "initiative", "dice"];

export function Overlay() {
  const { feed } = useTable();
  const asked = address.parts?.toLowerCase().match(/[^\s,]+/g) ?? USUAL_PARTS;
  return html`<main class="overlay">
    <h1 class="unseen">Getaway</h1>
    ${feed.status !== "live" && html`<p class="signal" data-state="Offline">Offline. ${feed.reason}</p>`}
    ${asked.map((name) => {
      const part = PARTS.get(name);
      if (part) return h(part, null);
      return html`<p class="panel">No part is called “${name}”. Try ${[...PARTS.keys()].join(", ")}.</p>`;
    })}
  </main>`;
}
