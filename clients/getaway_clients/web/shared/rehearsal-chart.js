// Charts a rehearsal: how the scene ends, how long it lasts, and who gets hurt.

import { html } from "../ui/html.js";
import { stylesheet } from "../ui/stylesheet.js";
import { counted, percent, titled } from "../ui/words.js";

await stylesheet("/static/shared/rehearsal-chart.css");

const MOST_COLUMNS = 20;
const MOST_ROWS = 8;

/**
 * Formats a share with one decimal, because in whole numbers 73.5 and 26.5 would add up to 101.
 * @param {number} share
 */
const precisePercent = (share) =>
  Math.min(share, 1 - share) < 0.005 ? percent(share) : `${(share * 100).toFixed(1)}%`;

/** @param {[name: string, fill: number, text: unknown][]} rows */
const bars = (rows) =>
  html`<dl class="bars">
    ${rows.map(
      ([name, fill, text]) =>
        html`<div style=${{ "--fill": fill }}><dt>${name}</dt><dd>${text}</dd></div>`,
    )}
  </dl>`;

/**
 * @param {string} heading
 * @param {Record<string, number>} figures
 * @param {(figure: number) => string} format
 */
function harmChart(heading, figures, format) {
  const hurt = Object.entries(figures).filter(([, figure]) => figure > 0);
  const rows = hurt.sort(([, a], [, b]) => b - a).slice(0, MOST_ROWS);
  const full = Math.max(1, ...Object.values(figures));
  return html`<section class="harm">
    <h3 class="eyebrow">${heading}</h3>
    ${hurt.length ? bars(rows.map(([name, figure]) => [name, figure / full, format(figure)])) : html`<p class="muted">None.</p>`}
    ${hurt.length > rows.length && html`<p class="muted">And ${hurt.length - rows.length} more.</p>`}
  </section>`;
}

/** @param {Wire.Rehearsal} rehearsal */
function length({ rounds, runs }) {
  const lengths = Object.entries(rounds)
    .flatMap(([round, count]) => Array(count).fill(Number(round)))
    .sort((a, b) => a - b);
  const [least = 0, low, median = 0, high, most = 0] = [0, 0.1, 0.5, 0.9, 1].map(
    (share) => lengths[Math.round(share * (lengths.length - 1))],
  );
  const step = Math.ceil((most - least + 1) / MOST_COLUMNS);
  const columns = Array.from({ length: Math.floor((most - least) / step) + 1 }, (_, at) => {
    const from = least + at * step;
    return { from, count: lengths.filter((each) => each >= from && each < from + step).length };
  });
  const tallest = Math.max(...columns.map(({ count }) => count));
  return html`<section>
    <h3 class="eyebrow">How long it lasts</h3>
    <p>
      Typically <b>${counted(median, "round")}</b>${low < high && `, and ${low} to ${high} in most runs`}.
    </p>
    <ol class="columns" aria-hidden="true">
      ${columns.map(
        ({ from, count }) =>
          html`<li style=${{ "--fill": count / tallest }} title=${percent(count / runs)}>${from}</li>`,
      )}
    </ol>
  </section>`;
}

/** @param {{ rehearsal: Wire.Rehearsal }} props */
export function RehearsalChart({ rehearsal }) {
  const { runs, shares, wrecks, wounds } = rehearsal;
  const outcomes = Object.entries(shares).sort(([, a], [, b]) => b.share - a.share);
  return html`<div class="rehearsal">
    <section class="endings">
      <h3 class="eyebrow">How it ends</h3>
      ${bars(
        outcomes.map(([outcome, { share, margin }]) => [
          titled(outcome),
          share,
          html`${precisePercent(share)} <small>± ${(margin * 100).toFixed(1)}</small>`,
        ]),
      )}
      <p class="muted">From ${counted(runs, "run")}. The margins hold 19 times in 20.</p>
    </section>
    ${length(rehearsal)}
    ${Object.keys(wrecks).length > 0 && harmChart("Chance of a wreck", wrecks, percent)}
    ${harmChart("Wounds at the end, on average", wounds, (mean) => (mean < 0.05 ? "<0.1" : mean.toFixed(1)))}
  </div>`;
}
