// Keeps the websocket open, and the latest view of the table that came through it.
import { socketUrl, uniqueId } from "../../shared/socket.js";
import { network, serverHealth } from "../../ui/health.js";
import { Refusal } from "../../ui/http.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { Outbox } from "./outbox.js";

/** @import { Command } from "../../shared/socket.js" */

const IDLE_MS = 10_000; // A ping is sent after this much silence.
// A ping or a command must be answered within this time, and a hello within a multiple.
const TIMEOUT_MS = 5_000;
const SLOW_MS = 500; // A command that takes longer than this is shown as being sent.
const LONGEST_RETRY_MS = 4_000;
/** @type {Record<number, ConnectionState["status"]>} These close codes stop the reconnecting. */
const FINAL = { 4400: "refused", 4401: "revoked", 4403: "refused", 4409: "damaged" };
const LOST = "The connection was lost.";
const JOURNAL_LIMIT = 1_000; // Older lines are dropped, since an overlay stays open for days.

/**
 * @typedef {object} ConnectionState
 * @property {"connecting" | "live" | "offline" | "refused" | "revoked" | "damaged"} status
 * @property {string} reason why it is offline or refused
 * @property {boolean} storeAway
 * @property {number} losses how often the store has lost commits
 * @property {boolean} busy a move has been sent and not yet answered
 * @property {import("./outbox.js").Sent[]} unsent the commands whose answers are overdue
 * @property {Wire.View | null} view the table as last received
 * @property {Wire.Presence | null} presence
 * @property {Wire.Sharing | null} sharing for a GM, once the server has been shared
 */

/** @param {{ type: string }} command */
const isMove = ({ type }) =>
  ["act", "undo", "redo", "rewind", "amend", "grant-take-back"].includes(type);

/**
 * Returns the name under which a link's recovery key is stored. It does not give the token away.
 * @param {string} token
 */
const keyName = (token) => `recovery:${token.slice(0, 6)}`;

/** @param {Awaited<ReturnType<typeof serverHealth>>} health */
function whyOffline(health) {
  if (health === "well")
    return "The server answers, but a proxy or firewall seems to block websockets.";
  if (health === "no-storage") return "The server cannot use its storage.";
  return navigator.onLine ? "The server is not answering." : "This device has no network.";
}

/**
 * @param {Wire.View} view
 * @param {Wire.Update} update
 * @returns {Wire.View}
 */
function updated(view, { seq, panels, journal, rows }) {
  /** @type {Record<string, any>} */
  const next = { ...view.panels, ...panels };
  // A pair of indexes stands for rows that have not changed.
  for (const [name, items] of Object.entries(rows ?? {}))
    next[name] = items.flatMap((/** @type {object} */ item) =>
      Array.isArray(item) ? next[name].slice(...item) : item,
    );
  // After an undo, the lines from the first that it changed come again.
  const kept = view.journal.filter((line) => line.seq < (journal[0]?.seq ?? Infinity));
  const lines = [...kept, ...journal];
  const oldest = lines.length > JOURNAL_LIMIT ? (lines[JOURNAL_LIMIT / 2]?.seq ?? 0) : 0;
  return {
    seq,
    panels: next,
    journal: lines.filter((line) => line.seq >= oldest),
    earlier: view.earlier || oldest > 0,
  };
}

/** Holds one encounter's websocket. It reconnects for ever, and resends what was not answered. */
export class Connection {
  /** @type {ConnectionState} */
  state = {
    status: "connecting",
    reason: "",
    storeAway: false,
    losses: 0,
    busy: false,
    unsent: [],
    view: null,
    presence: null,
    sharing: null,
  };
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Set<string>} */
  #overdue = new Set();
  #failures = 0;
  #timer = 0;
  #expectsFrame = false;
  #encounter;
  #outbox;
  #hello;
  #onChange;

  /**
   * @param {string} encounter
   * @param {Omit<Wire.Hello, "type" | "id" | "recovery_key">} hello
   * @param {() => void} onChange
   */
  constructor(encounter, hello, onChange) {
    this.#encounter = encounter;
    const recovery_key = readStored(keyName(hello.token)) ?? uniqueId();
    this.#hello = { ...hello, type: "hello", id: uniqueId(), recovery_key };
    this.#onChange = onChange;
    this.#outbox = new Outbox(this.#outboxKey);
    for (const { id } of this.#outbox.commands) this.#overdue.add(id);
    this.#open();
  }

  /** Returns the token in use: a seat's own once it has one, or the new one of a replaced link. */
  get token() {
    return this.#hello.token;
  }

  /** Returns the commands that were unanswered when the page was reloaded, with their answers. */
  get resumed() {
    return this.#outbox.resumed;
  }

  get #outboxKey() {
    return `outbox:${this.#encounter}:${this.token.slice(-6)}`;
  }

  /**
   * Sends a command, and resolves once it is stored, however many reconnections that takes.
   * @param {Command} command
   * @returns {Promise<void>}
   */
  send(command) {
    const id = uniqueId();
    // The key is stored until the new token has come, so that even a reload cannot lose the link.
    if (command.type === "replace-link" && command.link.endsWith("gm"))
      writeStored(keyName(this.token), this.#hello.recovery_key);
    const seen = isMove(command) ? this.state.view?.seq : undefined;
    const answer = this.#outbox.add(/** @type {any} */ ({ ...command, id, seen }));
    this.#transmit(id);
    if (this.state.status === "live") this.#expectFrame();
    const timer = setTimeout(() => {
      this.#overdue.add(id);
      this.#change({});
    }, SLOW_MS);
    this.#change({});
    return answer.finally(() => clearTimeout(timer));
  }

  /**
   * Pings or reconnects at once, since the socket may have died in a sleep or a change of network.
   */
  check() {
    if (this.state.status === "live") this.#ping();
    else if (this.state.status === "offline" && !this.#socket) this.#retry();
  }

  /** @param {string} [ifItFails] the likely reason, should this socket fail and give none */
  #open(ifItFails) {
    const socket = new WebSocket(socketUrl(this.#encounter));
    this.#socket = socket;
    socket.onopen = () => socket.send(JSON.stringify(this.#hello));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code, reason }) => {
      const status = FINAL[code];
      if (!status) return this.#drop(reason || ifItFails);
      clearTimeout(this.#timer);
      this.#change({ status, reason });
    };
    // A large encounter takes a while to open, so each try waits longer than the last.
    this.#after(TIMEOUT_MS * Math.min(2 + this.#failures, 6), () => this.#drop(ifItFails));
  }

  /** @param {string} [why] left out, the last known reason stays */
  #drop(why) {
    // A dead socket can take minutes to close, so it is abandoned and not waited for.
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    const wait = Math.min(250 * 2 ** this.#failures++, LONGEST_RETRY_MS);
    this.#after(wait * (0.5 + Math.random() / 2), () => this.#retry());
    this.#change({ status: "offline", reason: why || this.state.reason || LOST });
  }

  /**
   * Opens a new socket once the server answers over HTTP. Firefox holds back each socket for longer
   * after each one that failed, up to a minute, so none is tried that is sure to fail.
   */
  async #retry() {
    if (this.#failures === 1) return this.#open();
    const attempt = this.#timer;
    const health = await serverHealth();
    if (attempt !== this.#timer) return; // Another try has ended meanwhile.
    if (health === "away") this.#drop(whyOffline(health));
    else this.#open(whyOffline(health));
  }

  #ping() {
    this.#socket?.send('{"type":"ping"}');
    this.#expectFrame();
  }

  /** Gives the socket up unless a frame comes soon. Asking again does not put that off. */
  #expectFrame() {
    if (!this.#expectsFrame) this.#after(TIMEOUT_MS, () => this.#drop());
    this.#expectsFrame = true;
  }

  /** @param {Wire.ServerMessage} message */
  #receive(message) {
    this.#expectsFrame = false;
    this.#after(IDLE_MS, () => this.#ping());
    switch (message.type) {
      case "snapshot":
        return this.#restart(message);
      case "update":
        return this.#change({ view: this.state.view && updated(this.state.view, message) });
      case "accepted":
        this.#adopt(message.token);
        return this.#settle(message.id);
      case "rejected":
        return this.#reject(message);
      case "status":
        return this.#change({
          storeAway: message.store === "away",
          losses: this.state.losses + (message.lost ? 1 : 0),
          sharing: message.sharing ?? this.state.sharing,
        });
      case "presence":
        return this.#change({ presence: message });
    }
  }

  /** @param {string | null | undefined} token the one to use from now on, if there is a new one */
  #adopt(token) {
    if (!token || token === this.token) return;
    writeStored(keyName(this.token), null);
    this.#hello.token = token;
    this.#outbox.moveTo(this.#outboxKey);
  }

  /** @param {Wire.Snapshot} snapshot */
  #restart(snapshot) {
    const reconnected = this.state.status !== "live";
    this.#failures = 0;
    this.#adopt(snapshot.seat_token);
    const storeAway = this.state.storeAway && !reconnected;
    const sharing = reconnected ? null : this.state.sharing;
    this.#change({ status: "live", reason: "", storeAway, sharing, view: snapshot });
    if (reconnected) for (const { id } of this.#outbox.commands) this.#transmit(id);
  }

  /** @param {Wire.Rejected} rejected */
  #reject(rejected) {
    const id = rejected.id ?? "";
    if (rejected.code === "unavailable") setTimeout(() => this.#transmit(id), 1_000);
    else this.#settle(id, new Refusal(rejected));
  }

  /**
   * @param {string} id
   * @param {Refusal} [refusal]
   */
  #settle(id, refusal) {
    this.#outbox.settle(id, refusal);
    this.#overdue.delete(id);
    this.#change({});
  }

  /** @param {string} id */
  #transmit(id) {
    const command = this.#outbox.commands.find((each) => each.id === id);
    if (command && this.state.status === "live") this.#socket?.send(JSON.stringify(command));
  }

  /**
   * Replaces the connection's one timer, which waits to ping, to give up or to retry.
   * @param {number} delay
   * @param {() => unknown} then
   */
  #after(delay, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, delay);
  }

  /** @param {Partial<ConnectionState>} changes */
  #change(changes) {
    const { commands } = this.#outbox;
    const unsent = commands.filter(({ id }) => this.#overdue.has(id));
    this.state = { ...this.state, ...changes, busy: commands.some(isMove), unsent };
    network.isDoubtful = this.state.status === "offline";
    this.#onChange();
  }
}
