// Shows the latest action, and what happened while a player was away.
import { Button } from "../../ui/button.js";
import { h, html, useLayoutEffect, useState } from "../../ui/html.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { address } from "../state/address.js";
import { useTable } from "../state/context.js";
import { isConsequence, isDetail, isGameLine, JournalLine, lineList } from "./lines.js";
import { byThrow, captioned } from "./results.js";

const MOST_OUTCOMES = 2;
const MOST_MISSED = 12;

/**
 * Returns the success or failure lines of the last roll that had any, one for each of its results.
 * @param {Wire.Line[]} lines
 */
function lastVerdicts(lines) {
  const end = lines.findLastIndex(({ success }) => success != null) + 1;
  const before = lines
    .slice(0, end)
    .findLastIndex(({ success, seq }) => success == null || seq !== lines[end - 1]?.seq);
  return lines.slice(before + 1, end);
}

/**
 * Returns a short line for a reroll that does not count.
 * @param {[Wire.Line, ...Wire.Line[]]} group
 */
const inVain = (group) => ({
  ...group[0],
  text: `The reroll came to ${group.map(({ roll }) => roll?.total).join(", ")}, so this roll stands.`,
});

/**
 * Shows the last action with the roll that stands, so that a player sees the dice when offered a
 * reroll.
 */
export function LatestAction() {
  const gameLines = useTable().view.journal.filter((line) => isGameLine(line) && !line.undone);
  const start = gameLines.findLastIndex((line, at) => {
    const next = gameLines[at + 1];
    return line.kind === "action" && next !== undefined && isConsequence(next);
  });
  const [head, ...rest] = start < 0 ? [] : gameLines.slice(start);
  if (!head) return null;
  const end = rest.findIndex((line) => !isConsequence(line));
  const lines = end < 0 ? rest : rest.slice(0, end);
  const groups = byThrow([head, ...lines]);
  const rolled = groups.findLast(([{ roll, discarded }]) => roll && !discarded)?.[0];
  const lastThrow = groups.findLast(([{ roll }]) => roll);
  const verdicts = lastVerdicts(lines);
  // Several verdicts fill the card, so earlier outcomes, such as the shots used, are left out.
  const since = verdicts.length > 1 ? lines.findIndex((line) => verdicts.includes(line)) : 0;
  const outcomes = lines.slice(since).filter((line) => !line.roll && !verdicts.includes(line));
  const shown = [head, rolled, ...verdicts, ...outcomes.slice(-MOST_OUTCOMES)];
  return html`<section class="latest lines" tabindex="0" aria-label="The latest action">
    ${groups.map((group, at) => {
      const key = `${group[0].seq} ${at}`;
      if (shown.includes(group[0])) return h(JournalLine, { key, line: captioned(group), group });
      return group === lastThrow && h(JournalLine, { key, line: inVain(group), dice: false });
    })}
  </section>`;
}

export function MissedLines() {
  const { liveView, connectionState } = useTable();
  const key = `seen:${address.id}`;
  const [visible, setVisible] = useState(!document.hidden);
  const [gap, setGap] = useState({ from: 0, to: 0 });
  const watching = visible && connectionState.status === "live";
  useLayoutEffect(() => {
    const update = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  // This comes first, so that a move which is sent again after a reload dismisses nothing.
  const dismiss = () => setGap({ from: 0, to: 0 });
  useLayoutEffect(() => {
    if (connectionState.busy) dismiss();
  }, [connectionState.busy]);
  useLayoutEffect(() => {
    if (watching) setGap({ from: Number(readStored(key) ?? liveView.seq), to: liveView.seq });
  }, [watching]);
  useLayoutEffect(() => {
    if (watching) writeStored(key, String(liveView.seq));
  }, [watching, liveView.seq]);

  const lines = liveView.journal.filter(
    (line) =>
      line.seq > gap.from &&
      line.seq <= gap.to &&
      line.kind !== "table" &&
      !line.undone &&
      !isDetail(line),
  );
  if (!lines.length) return null;
  return html`<section class="missed panel stack" tabindex="0" aria-label="While you were away">
    <h2>While you were away</h2>
    ${lines.length > MOST_MISSED && html`<p class="muted">The journal has what came before this.</p>`}
    ${lineList(lines.slice(-MOST_MISSED))}
    ${h(Button, { label: "Got it", onClick: dismiss })}
  </section>`;
}
