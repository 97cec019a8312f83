// What has just happened, and what happened while a player was away.
import { Button } from "../../ui/button.js";
import { h, html, useLayoutEffect, useState } from "../../ui/html.js";
import { recall, remember } from "../../ui/storage.js";
import { address } from "../address.js";
import { useTable } from "../context.js";
import { isDetail, isKnockOn, isStory, Sentence, sentences } from "./lines.js";

const MOST_OUTCOMES = 2;
const MOST_MISSED = 12;

/**
 * Beside its dice, a roll needs only a caption.
 * @param {Wire.Line} line
 */
const captioned = (line) =>
  line.roll ? { ...line, text: `${line.actor ?? "The GM"} rolls ${line.roll.what}` } : line;

/** The last roll of the last action, where the choice to spend a point on it is made. */
export function Latest() {
  const story = useTable().view.journal.filter((line) => isStory(line) && !line.undone);
  const start = story.findLastIndex((line, at) => {
    const next = story[at + 1];
    return line.kind === "action" && next !== undefined && isKnockOn(next);
  });
  const [head, ...rest] = start < 0 ? [] : story.slice(start);
  if (!head) return null;
  const end = rest.findIndex((line) => !isKnockOn(line));
  const lines = end < 0 ? rest : rest.slice(0, end);
  const rolled = lines.findLast(({ roll }) => roll);
  const verdict = lines.findLast(({ success }) => success != null);
  const outcomes = lines.filter((line) => !line.roll && line !== verdict).slice(-MOST_OUTCOMES);
  return html`<section class="latest lines" tabindex="0" aria-label="The latest action">
    ${[head, ...lines]
      .filter((line) => [head, rolled, verdict, ...outcomes].includes(line))
      .map((line) => h(Sentence, { key: `${line.seq} ${line.text}`, line: captioned(line) }))}
  </section>`;
}

export function Missed() {
  const { present, feed } = useTable();
  const key = `seen:${address.id}`;
  const [visible, setVisible] = useState(!document.hidden);
  const [gap, setGap] = useState({ from: 0, to: 0 });
  const watching = visible && feed.status === "live";
  useLayoutEffect(() => {
    const update = () => setVisible(!document.hidden);
    document.addEventListener("visibilitychange", update);
    return () => document.removeEventListener("visibilitychange", update);
  }, []);
  useLayoutEffect(() => {
    if (watching) setGap({ from: Number(recall(key) ?? present.seq), to: present.seq });
  }, [watching]);
  useLayoutEffect(() => {
    if (watching) remember(key, String(present.seq));
  }, [watching, present.seq]);
  const dismiss = () => setGap({ from: 0, to: 0 });
  useLayoutEffect(() => {
    if (feed.busy) dismiss();
  }, [feed.busy]);

  const lines = present.journal.filter(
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
    ${sentences(lines.slice(-MOST_MISSED))}
    ${h(Button, { label: "Got it", onClick: dismiss })}
  </section>`;
}
