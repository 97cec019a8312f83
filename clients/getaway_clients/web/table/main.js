// Finds the token, opens the connection, and draws the page again whenever that changes.
import { h, render } from "../ui/html.js";
import { readStored, writeInTab, writeStored } from "../ui/storage.js";
import { Damaged } from "./layout/damaged.js";
import { BadLink, Connecting, Join } from "./layout/entry-pages.js";
import { Session } from "./session.js";
import { address } from "./state/address.js";
import { Connection } from "./state/connection.js";

const SEAT = `seat:${address.id}`;
const isPlayer = address.page === "play";

/** @type {Connection | null} */
let connection = null;
let joinError = "";

/**
 * @param {string} token
 * @param {string} [name]
 */
function connect(token, name) {
  connection = new Connection(
    address.id,
    { token, name, presence: address.page === "gm" },
    onConnectionChange,
  );
  draw();
}

function onConnectionChange() {
  if (!connection) return;
  const { token, state: connectionState } = connection;
  if (isPlayer && connectionState.status === "revoked" && token !== address.token) {
    joinError = "Your seat is no longer at this table.";
    writeStored(SEAT, null);
    connection = null;
  } else if (isPlayer && connectionState.status === "refused" && token === address.token) {
    joinError = connectionState.reason; // The form comes back, since the GM may open the table.
    connection = null;
  } else if (token !== address.token) {
    // A seat's token stays out of the address bar, where it would be passed on with the link.
    if (isPlayer) writeStored(SEAT, token);
    else history.replaceState(null, "", `#${token}`);
    if (!isPlayer) address.token = token;
  }
  draw();
}

function leave() {
  writeInTab(`chat:play:${address.id}`, null); // It may be a whisper, and the device changes hands.
  connection = null; // Firefox reports the socket's closing, which would store the seat again.
  writeStored(SEAT, null);
  location.reload();
}

function page() {
  if (!connection && !address.token) {
    return h(BadLink, { reason: "The end of the link, after the #, is missing." });
  }
  if (!connection) return h(Join, { joinError, onJoin: (name) => connect(address.token, name) });
  const { state: connectionState } = connection;
  if (connectionState.status === "refused" || connectionState.status === "revoked")
    return h(BadLink, { reason: connectionState.reason });
  if (connectionState.status === "damaged")
    return h(Damaged, { reason: connectionState.reason, token: connection.token });
  if (!connectionState.view) return h(Connecting, { reason: connectionState.reason });
  return h(Session, { connection, connectionState, view: connectionState.view, leave });
}

// Draws once for a burst of frames, by a message, because timers stall in a hidden tab.
const nextTask = new MessageChannel();
let drawn = true;
nextTask.port1.onmessage = () => {
  drawn = true;
  render(page(), document.body);
};

function draw() {
  if (drawn) nextTask.port2.postMessage(null);
  drawn = false;
}

document.documentElement.dataset.page = address.page;
document.body.replaceChildren();
document.addEventListener("visibilitychange", () => connection?.check());
addEventListener("online", () => connection?.check());
addEventListener("offline", () => connection?.check());
addEventListener("hashchange", () => location.reload());

const token = isPlayer ? readStored(SEAT) : address.token;
if (token) connect(token);
else draw();
