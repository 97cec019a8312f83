// Asks the GM for a seat whose token this device lacks, and remembers that it has asked.
import { uniqueId } from "../../shared/socket.js";
import { request } from "../../ui/http.js";
import { readStored, writeStored } from "../../ui/storage.js";
import { address } from "./address.js";

/** @typedef {{ name: string, body: Wire.SeatRequest }} Asking `name` is the seat's */

export const SEAT = `seat:${address.id}`; // The name under which the seat's token is stored.
const STORED = `asking:${address.id}`;
const TIMEOUT_MS = 5_000;

/** @returns {Asking | null} the request that was still open when the page was last closed */
export const storedRequest = () => JSON.parse(readStored(STORED) ?? "null");

export const forgetRequest = () => writeStored(STORED, null);

/**
 * Makes up a request. It is stored before it is sent, so that a reload cannot lose its key.
 * @param {Wire.SeatRow} seat
 * @param {string | null} leaving the token of the seat that this device has now
 * @returns {Asking}
 */
export function newRequest({ id, name }, leaving) {
  const asking = { name, body: { seat: id, key: uniqueId(), leaving } };
  writeStored(STORED, JSON.stringify(asking));
  return asking;
}

/**
 * Sends a request, for the first time or again, and returns how it stands.
 * @param {Wire.SeatRequest} body
 * @returns {Promise<Wire.SeatRequestState>}
 */
export const sendRequest = (body) =>
  request(`/api/encounters/${address.id}/seat-request`, {
    token: address.token,
    body,
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
