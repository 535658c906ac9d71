import { StoredRecord } from "./storage";

const defaults = {
  view: "2d" as "2d" | "3d",
  muted: false,
  /** The pointer's distance from the cue ball sets the power, and one click shoots. */
  quickShot: false,
  /** The cue's elevation increases automatically to clear balls and rails. */
  autoLift: true,
  /** The aim snaps to the ball or cushion under the pointer. */
  snap: true,
  /** Resting balls rotate so that their numbers are visible. */
  numbersUp: true,
  /** Snooker and carom balls show a digit or letter, so that they can be distinguished without colour. */
  marked: true,
};

/** The player's preferences. Open tabs are not synchronised, so one can show 2D while another shows 3D. */
export const settings = new StoredRecord("settings", defaults, { followOtherTabs: false });

/** Saves the view that the URL's "view" parameter selects, if it is "2d" or "3d". */
export function applyViewParameter(): void {
  const view = new URLSearchParams(location.search).get("view")?.toLowerCase();
  if (view === "2d" || view === "3d") settings.updateFields({ view });
}
