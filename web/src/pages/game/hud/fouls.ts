// Shows the rack's last foul and the frame in which it occurred. This is the game page's only use of paused playback.

import { batch } from "@preact/signals-core";
import { createIcon, icons } from "../../../shell/icons";
import { watchValue } from "../../../shell/reactive";
import { formatText, joinSentences } from "../../../shell/text";
import { createButton, setPressed } from "../../../shell/widgets";
import { dangerColour } from "../../../table/palette";
import type { Mark } from "../../../table/scene";
import type { GamePage } from "../page";
import { describeLastFoul, describeRuling } from "../text";

/** Creates the button that shows the last foul. Returns undefined if the rack has had none. */
export function createFoulButton(page: GamePage, textLength: "full" | "brief"): HTMLButtonElement | undefined {
  const { store, controller } = page;
  const foul = store.timeline.lastFoul;
  const ruling = foul?.state.ruling;
  if (!ruling) return undefined;
  const fullText = describeRuling(store, ruling);
  const text = textLength === "brief" ? describeLastFoul(store, ruling) : fullText;
  const element = createButton([text, foul.shot && createIcon(icons.eye)], () => toggleFoulMoment(page), "foul");
  element.title = foul.shot ? joinSentences(fullText, formatText("page.game.foul_tooltip")) : fullText;
  setPressed(element, controller.playback.isPaused);
  return element;
}

function toggleFoulMoment({ store, controller: { playback } }: GamePage): void {
  const { shot, state } = store.timeline.lastFoul ?? {};
  if (playback.isPaused) playback.skipToEnd();
  else if (shot && !store.animatingMove) {
    batch(() => {
      playback.loadTrack(shot.track);
      playback.seekTo(state?.ruling?.contact?.t ?? shot.track.duration);
    });
  }
}

/** While playback is paused at a foul, highlights the balls of the illegal contact and draws their paths up to that time. */
export function markFoulContact({ store, controller }: GamePage): void {
  watchValue(
    () => controller.playback.isPaused,
    (isPaused) => {
      const ids = (isPaused && store.timeline.lastFoul?.state.ruling?.contact?.balls) || [];
      const radius = 1.5 * store.game.table.ball_radius;
      const balls = controller.scene.balls.filter(({ id }) => ids.includes(id));
      const rings = balls.map(({ position }): Mark => ({ kind: "ring", position, radius, colour: dangerColour }));
      controller.setLayer("foul", [...controller.playback.buildTrailMarks(ids), ...rings]);
    },
  );
}
