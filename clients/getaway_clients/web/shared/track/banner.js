import { h, html } from "../../ui/html.js";
import { Scenery } from "./scenery.js";
import { Token } from "./token.js";

/** Draws a decorative track with two unnamed vehicles, for the pages that have no table to show. */
export function TrackBanner() {
  const [width, height] = [340, 112];
  /** @type {(side: Wire.PartyRow["side"], kind: string, x: number) => unknown} */
  const token = (side, kind, x) =>
    h(Token, { spot: { party: { name: "", side, kind }, x }, x, y: 94, width: 90, small: false });
  return html`<div class="track street moving" aria-hidden="true">
    <svg viewBox="0 0 ${width} ${height}">
      ${h(Scenery, { layout: { zones: [] }, terrain: "street", moveKey: "", width, height, lines: [74] })}
      ${token("pursuer", "truck", 70)}${token("quarry", "car", 240)}
    </svg>
  </div>`;
}
