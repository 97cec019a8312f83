// Words how a scene ended.
import { titled } from "../../ui/words.js";

/** @param {Wire.ChasePanel} chase */
export const outcomeText = ({ outcome, winner }) =>
  winner ? `${winner} wins` : titled(outcome ?? "");
