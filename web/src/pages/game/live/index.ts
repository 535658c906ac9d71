import "./live.css";
import type { GamePage } from "../page";
import { mountChat } from "./chat";
import { mountClock } from "./clock";
import { mountInvitation } from "./invite";
import { mountNotifications } from "./notifications";
import { mountPresence } from "./presence";
import { mountSeat } from "./seat";

/** Mounts the features of an online game. */
export function mountFeature(page: GamePage): void {
  for (const mountPart of [mountSeat, mountInvitation, mountPresence, mountChat, mountClock, mountNotifications])
    mountPart(page);
}
