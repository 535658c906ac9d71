import "../../shell/shell";
import "../replay/components.css";
import "./panel.css";
import "./style.css";
import type { PracticeCatalogResponse, ReplayResponse, ReviewRequest } from "../../api-types";
import { fetchJSON, sendRequest } from "../../shell/api";
import { createDiv } from "../../shell/dom";
import { formatText } from "../../shell/text";
import { createReplayControls } from "../replay/controls";
import { fetchReplay, getGameId, mountReplay, readMoveIndexFromURL, showReplayError } from "../replay/mount";
import { createReviewCard } from "./card";
import { createOverview } from "./overview";
import { drawPaths } from "./paths";
import { ReviewController } from "./review-controller";
import { createWinGraph } from "./win-graph";

function mountPage(recordedGame: ReplayResponse, { skills }: PracticeCatalogResponse): void {
  const replay = new ReviewController(recordedGame, readMoveIndexFromURL());
  const panel = createDiv("card stack panel", createReviewCard(replay, skills), createOverview(replay));
  const table = replay.tableController.element;
  mountReplay(replay, "review", [table, createReplayControls(replay), createWinGraph(replay), panel]);
  drawPaths(replay);
}

// A request with no shots checks whether the game may be reviewed.
const body: ReviewRequest = { shots: [] };
const permissionCheck = sendRequest(`/api/games/${getGameId()}/review`, { body, isSearch: true });
Promise.all([fetchReplay(), fetchJSON<PracticeCatalogResponse>("/api/practice"), permissionCheck]).then(
  ([recordedGame, catalog]) => mountPage(recordedGame, catalog),
  (error) => showReplayError(formatText("page.review.load_failed"), error),
);
