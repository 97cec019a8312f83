// Tells this browser's other tabs that the list of encounters has changed.
import { writeStored } from "../ui/storage.js";
import { uniqueId } from "./socket.js";

const KEY = "encounters-changed";

export const tellOtherTabs = () => writeStored(KEY, uniqueId());

/** @param {StorageEvent} event */
export const isNewsOfEncounters = ({ key }) => key?.endsWith(KEY);
