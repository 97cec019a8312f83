// Finds the token, opens the connection, and draws the page again whenever that changes.
import { h, render } from "../ui/html.js";
import { lazy } from "../ui/load.js";
import { readStored, writeInTab, writeStored } from "../ui/storage.js";
import { Damaged } from "./layout/damaged.js";
import { BadLink, Connecting, Join } from "./layout/entry-pages.js";
import { Session } from "./session.js";
import { address } from "./state/address.js";
import { Connection } from "./state/connection.js";
import { forgetRequest, newRequest, SEAT, storedRequest } from "./state/seat-request.js";

const Asking = lazy(async () => (await import("./layout/asking.js")).Asking);

const isPlayer = address.page === "play";
// A personal link holds a seat's token, the only kind with a dot, in place of the players' token.
const personal = isPlayer && address.token.includes(".") ? address.token : null;
if (personal) address.token = "";

/** @type {Connection | null} */
let connection = null;
let joinError = "";
let asking = isPlayer && address.token ? storedRequest() : null;

/**
 * @param {string} token
 * @param {string} [name]
 */
function connect(token, name) {
  connection = new Connection(
    address.id,
    { token, name, presence: address.page === "gm", brief: true },
    onConnectionChange,
  );
  draw();
}

function onConnectionChange() {
  if (!connection) return;
  const { token, state: connectionState } = connection;
  if (isPlayer && connectionState.status === "revoked" && token !== address.token) {
    loseSeat(token);
  } else if (isPlayer && connectionState.status === "refused" && token === address.token) {
    joinError = connectionState.reason; // The form comes back, since the GM may open the table.
    connection = null;
  } else if (token !== address.token && connectionState.status === "live") {
    if (isPlayer) writeStored(SEAT, token);
    else address.token = token;
    // A seat's token stays out of the address bar, where it would be passed on with the link.
    if (location.hash.slice(1) !== address.token)
      history.replaceState(
        null,
        "",
        location.href.replace(/#.*/, address.token && `#${address.token}`),
      );
  }
  draw();
}

/** @param {string} token a seat's, which no longer works */
function loseSeat(token) {
  connection = null;
  joinError =
    token === personal
      ? "This personal link has been replaced, or its seat removed."
      : "Your seat is no longer at this table, or has moved to another device.";
  if (readStored(SEAT) === token) writeStored(SEAT, null);
  else if (token === personal) sitDown(); // An old bookmark must not hide the seat that is kept.
}

/** @param {string | null} [token] a seat's. Left out, it is the one that this device keeps */
function sitDown(token) {
  const seat = token ?? readStored(SEAT);
  if (seat) connect(seat);
  else draw();
}

/** @param {Wire.SeatRow} seat */
function askFor(seat) {
  asking = newRequest(seat, null);
  joinError = "";
  draw();
}

/** @param {string | null} [token] the seat's, if the GM has granted it */
function stopAsking(token) {
  if (token) writeStored(SEAT, token);
  forgetRequest();
  asking = null;
  sitDown(token);
}

function leave() {
  writeInTab(`chat:play:${address.id}`, null); // It may be a whisper, and the device changes hands.
  connection = null; // Firefox reports the socket's closing, which would store the seat again.
  writeStored(SEAT, null);
  location.reload();
}

function page() {
  if (asking) return h(Asking, { asking, onEnd: stopAsking });
  if (!connection && !address.token) {
    return h(BadLink, { reason: joinError || "The end of the link, after the #, is missing." });
  }
  if (!connection)
    return h(Join, { joinError, onJoin: (name) => connect(address.token, name), onAsk: askFor });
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

if (isPlayer && !asking) sitDown(personal);
else if (!isPlayer && address.token) connect(address.token);
else draw();
