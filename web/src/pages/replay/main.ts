import "../../shell/shell";
import "./style.css";
import type { ReplayResponse } from "../../api-types";
import { createExportLink, createReviewLink } from "../../live/links";
import { formatText } from "../../shell/text";
import { createCaption } from "./caption";
import { createReplayControls } from "./controls";
import { fetchReplay, mountReplay, showReplayError } from "./mount";
import { createMoveStrip } from "./move-strip";
import { ReplayController } from "./replay-controller";

function mountPage(recordedGame: ReplayResponse): void {
  const replay = new ReplayController(recordedGame);
  const table = replay.tableController.element;
  const content = [createCaption(replay), table, createReplayControls(replay), createMoveStrip(replay)];
  mountReplay(replay, "replay", content, [
    createExportLink(replay.game.id),
    createReviewLink(replay.moves.at(-1)?.state),
  ]);
}

fetchReplay().then(mountPage, (error) => showReplayError(formatText("page.replay.load_failed"), error));
