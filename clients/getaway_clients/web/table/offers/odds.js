// Draws an offer's chances, and the roll and modifiers behind them.
import { html } from "../../ui/html.js";
import { percent } from "../../ui/words.js";
import { modifierChips } from "../journal/dice.js";

/**
 * Returns the chances other than that of success, as one line of text.
 * @param {Wire.Odds} odds
 */
export const otherOdds = ({ raise, critical_failure, wipe_out }) =>
  [
    raise != null && `raise ${percent(raise)}`,
    critical_failure != null && `critical failure ${percent(critical_failure)}`,
    wipe_out != null && `wipe out ${percent(wipe_out)}`,
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Wire.Odds} odds */
export const chance = ({ success }) =>
  html`<span class="chance" style=${{ "--chance": success }}>
    ${percent(success)}<span class="unseen"> to succeed</span>
  </span>`;

/**
 * @param {Wire.Preview} preview
 * @param {boolean} inFull
 */
export const rollSummary = ({ roll, modifiers = [], odds, caveat }, inFull) =>
  html`<span class="roll-summary">
    <span class="roll">${roll}</span>
    ${modifierChips(modifiers)}
    ${inFull && odds && html`<span class="fine">${otherOdds(odds)}</span>`}
    ${caveat && html`<i class="fine">${caveat}</i>`}
  </span>`;
