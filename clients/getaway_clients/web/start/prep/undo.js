// Keeps a draft's undo history. A run of typing in one box is one step.
import { useRef } from "../../ui/html.js";

/** @import { Draft } from "./draft.js" */
/**
 * @typedef {object} Step
 * @property {string} label what was done, as a sentence
 * @property {boolean} [announced] the page says so, and offers to undo it
 */
/** @typedef {Step & { draft: Draft }} Entry a step, and the draft on its other side */

const MOST_STEPS = 200;

/** @type {Map<string, { undo: Entry[], redo: Entry[] }>} by draft, so they outlast leaving prep */
const histories = new Map();

/** Returns the text box that is being typed in, if the current event is typing. */
function boxTypedIn() {
  const box = document.activeElement;
  return box?.matches("textarea, input:not([type])") && window.event?.type === "input" ? box : null;
}

/**
 * @param {Draft} draft
 * @param {(draft: Draft) => void} onChange
 */
export function useUndo(draft, onChange) {
  const history = histories.get(draft.id) ?? { undo: [], redo: [] };
  histories.set(draft.id, history);
  const lastBox = useRef(/** @type {Element | null} */ (null));
  return {
    history,
    /** @type {(changed: Draft, step: Step) => void} */
    change(changed, step) {
      const box = boxTypedIn();
      if (!box || box !== lastBox.current)
        history.undo = [...history.undo, { ...step, draft }].slice(-MOST_STEPS);
      lastBox.current = box;
      history.redo = [];
      onChange({ ...changed, unsaved: true });
    },
    /**
     * Takes one step back or forward, and returns it if there was one.
     * @param {"undo" | "redo"} direction
     */
    travel(direction) {
      const entry = history[direction].pop();
      if (!entry) return;
      history[direction === "undo" ? "redo" : "undo"].push({ ...entry, draft });
      lastBox.current = null;
      onChange({ ...entry.draft, unsaved: true });
      return entry;
    },
  };
}
