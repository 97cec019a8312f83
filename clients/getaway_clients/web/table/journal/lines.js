// Classifies, groups and draws journal lines.
import { icon } from "../../ui/button.js";
import { classes, h, html } from "../../ui/html.js";
import { Dice } from "./dice.js";

/** @param {Wire.Line} line */
export const isConsequence = ({ kind }) => kind === "roll" || kind === "outcome";

/** @param {Wire.Line} line */
export const isGameLine = ({ kind }) => kind !== "chat" && kind !== "table" && kind !== "rewind";

/**
 * Returns whether a line is a roll, a change of initiative or summed up later, and so can fold away.
 * @param {Wire.Line} line
 */
export const isDetail = ({ kind, about, detail }) =>
  detail || kind === "roll" || about?.[0]?.startsWith("initiative:");

/**
 * Gathers each action with the rolls and outcomes that follow it, and the results of one message.
 * @param {Wire.Line[]} lines
 */
export function entriesOf(lines) {
  /** @type {Array<[Wire.Line, ...Wire.Line[]]>} */
  const entries = [];
  for (const line of lines) {
    const last = entries.at(-1);
    const follows = last && isConsequence(line) && isGameLine(last[0]);
    const sameMessage = last && line.kind === "chat" && line.seq === last[0].seq;
    if (follows || sameMessage) last.push(line);
    else entries.push([line]);
  }
  return entries;
}

/**
 * Draws one journal line. Chat is styled apart, so that nothing typed can pass for a roll or a
 * ruling. With a `group`, it draws the dice of all those lines, which are the results of one throw.
 * @param {{
 *   line: Wire.Line,
 *   group?: Wire.Line[],
 *   dice?: boolean,
 *   children?: import("../../ui/html.js").Children,
 * }} props
 */
export function JournalLine({ line, group = [line], dice = true, children }) {
  const { kind, text, actor, words, roll, success, secret, undone } = line;
  const result = success != null && (success ? "success" : "failure");
  const whisper = line.to ? `whisper to ${line.to}` : "whisper";
  return html`<div class=${classes("line", kind, result, secret && "secret", line.discarded && "discarded", undone && "undone")}>
    <p>
      ${kind === "chat" && html`<b class="speaker">${actor ?? "GM"}</b>`}
      ${result && icon(success ? "check" : "close")}
      ${kind === "rewind" && icon("undo")}
      ${undone ? html`<span class="unseen">Undone: </span><s>${text}</s>` : text}
      ${secret && html` <span class="chip">${kind === "chat" ? whisper : "secret"}</span>`}
    </p>
    ${words && html`<p class="words"><q>${words}</q></p>`}
    ${dice && roll && h(Dice, { rolls: group.flatMap((each) => each.roll ?? []), text })}
    ${children}
  </div>`;
}

/**
 * @param {Wire.Line[]} lines
 * @param {boolean} [dice]
 */
export const lineList = (lines, dice = false) =>
  html`<div class="lines">${lines.map((line) => h(JournalLine, { line, dice }))}</div>`;
