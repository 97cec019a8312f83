// Draws the journal, whose entries unfold to show their dice, and the chat box.
import { Button, icon } from "../../ui/button.js";
import { classes, h, html, useLayoutEffect, useRef, useState } from "../../ui/html.js";
import { counted } from "../../ui/words.js";
import { useTable, viewpointQuery } from "../state/context.js";
import { actorNamed } from "../state/selectors.js";
import { Chat, UnsentChat } from "./chat.js";
import { entriesOf, isDetail, JournalLine } from "./lines.js";
import { byThrow, captioned } from "./results.js";

/** @param {{ lines: [Wire.Line, ...Wire.Line[]], isLatest: boolean }} props */
function Entry({ lines, isLatest }) {
  const { panels, viewpoint, setViewpoint } = useTable();
  const [chosen, setUnfolded] = useState(/** @type {boolean | null} */ (null));
  const isSummedUp = lines.some(({ detail }) => detail);
  const unfolded = chosen ?? (isLatest && !isSummedUp && panels.you.role !== "spectator");
  const [head] = lines;
  const folded = lines.filter((line) => line !== head && isDetail(line));
  const groups = byThrow(lines);
  const rolls = groups.filter(([line]) => line.roll && folded.includes(line)).length;
  const isOutOfGame = head.kind === "chat" || head.kind === "table";
  const side = !isOutOfGame && actorNamed(panels, head.actor)?.side;
  return html`<li class=${classes("entry", `of-${head.kind}`, side)}>
    ${groups.map((group, at) => {
      const [line] = group;
      if (!unfolded && folded.includes(line)) return null;
      const opensCommit = !isOutOfGame && line.seq !== groups[at - 1]?.[0].seq && line.seq > 1;
      const showMomentBefore = () =>
        setViewpoint({ seq: line.seq - 1, eyes: viewpoint?.eyes ?? "" });
      // Several results share one caption, since a sentence for each would repeat every modifier.
      const isPlain = isOutOfGame || (group.length === 1 && line.roll?.dice.length !== 0);
      return h(
        JournalLine,
        { line: isPlain ? line : captioned(group), group },
        panels.you.role === "gm" &&
          opensCommit &&
          html`<button class="visit" title="Go to just before this" onClick=${showMomentBefore}>
            ${icon("history")}<span class="unseen">Go to just before this</span>
          </button>`,
      );
    })}
    ${
      folded.length > 0 &&
      html`<button class="unfold" aria-expanded=${unfolded} onClick=${() => setUnfolded(!unfolded)}>
        ${icon("dice")} ${unfolded ? "Hide" : "Show"} ${rolls ? counted(rolls, "roll") : "the details"}
      </button>`
    }
  </li>`;
}

/**
 * Returns the view's lines, after any older pages that were loaded since its first line changed.
 */
function usePages() {
  const { view, viewpoint, api } = useTable();
  const [pages, setPages] = useState(
    /** @type {(Wire.Page & { before?: Wire.Line }) | null} */ (null),
  );
  const older = pages && pages.before === view.journal[0] ? pages : null;
  const lines = [...(older?.journal ?? []), ...view.journal];
  async function loadEarlier() {
    const before = String(lines[0]?.seq ?? view.seq + 1);
    /** @type {Wire.Page} */
    const page = await api(`/journal${viewpointQuery(viewpoint, { before })}`);
    const journal = [...page.journal, ...(older?.journal ?? [])];
    setPages({ journal, earlier: page.earlier, before: view.journal[0] });
  }
  return { lines, earlier: (older ?? view).earlier, loadEarlier };
}

export function Journal() {
  const { liveView, viewpoint, toastErrors } = useTable();
  const { lines, earlier, loadEarlier } = usePages();
  const scroller = useRef(/** @type {HTMLElement | null} */ (null));
  // Scroll to the newest line when the replay moves. The list is reversed in CSS, so that is at 0.
  useLayoutEffect(() => scroller.current?.scrollTo({ top: 0 }), [viewpoint?.seq]);
  const entries = entriesOf(lines);
  const latest = entries.findLast((entry) =>
    entry.some(({ kind, undone }) => kind === "roll" && !undone),
  );
  /** @type {Map<number, number>} */
  const taken = new Map();
  return html`<section class="journal" aria-label="Journal">
    <h2 class="eyebrow">Journal</h2>
    <div class="scroller" ref=${scroller} tabindex="0" role="group" aria-label="Lines">
      <ol>
        ${earlier && html`<li>${h(Button, { label: "Earlier lines", tone: "quiet", onClick: () => toastErrors(loadEarlier()) })}</li>`}
        ${entries.map((entry) => {
          const { seq } = entry[0];
          taken.set(seq, (taken.get(seq) ?? 0) + 1);
          return h(Entry, {
            key: `${seq}.${taken.get(seq)}`,
            lines: entry,
            isLatest: entry === latest,
          });
        })}
        ${h(UnsentChat, null)}
      </ol>
    </div>
    ${liveView.panels.you?.role !== "spectator" && h(Chat, null)}
  </section>`;
}
