// Holds the commands that the server has not answered yet. They outlast a reload of the tab, and
// sending one again is safe, because the server stores each id once.
import { readInTab, writeInTab } from "../../ui/storage.js";

/** @import { Refusal } from "../../ui/http.js" */
/** @typedef {Wire.GameCommand | Wire.TableCommand} Sent */

export class Outbox {
  /** @type {Map<string, { command: Sent, settle: (refusal?: Refusal) => void }>} */
  #waiting = new Map();
  #key;

  /** @param {string} key its name in the tab's storage, which is another for each sender */
  constructor(key) {
    this.#key = key;
    /** @type {Sent[]} */
    const kept = readInTab(key) ?? [];
    /** These were waiting when the page was reloaded. */
    this.resumed = kept.map((command) => ({ command, answer: this.add(command) }));
  }

  /** Returns the waiting commands, the oldest first. */
  get commands() {
    return [...this.#waiting.values()].map(({ command }) => command);
  }

  /**
   * Returns a promise of the command's answer.
   * @param {Sent} command
   * @returns {Promise<void>}
   */
  add(command) {
    return new Promise((resolve, reject) => {
      const settle = (/** @type {Refusal | undefined} */ refusal) =>
        refusal ? reject(refusal) : resolve();
      this.#waiting.set(command.id, { command, settle });
      this.#store();
    });
  }

  /**
   * @param {string} id
   * @param {Refusal} [refusal] left out, the command was accepted
   */
  settle(id, refusal) {
    this.#waiting.get(id)?.settle(refusal);
    this.#waiting.delete(id);
    this.#store();
  }

  /** @param {string} key the sender's new one, after their token has changed */
  moveTo(key) {
    writeInTab(this.#key, null);
    this.#key = key;
    this.#store();
  }

  #store() {
    writeInTab(this.#key, this.#waiting.size > 0 ? this.commands : null);
  }
}
