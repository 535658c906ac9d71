import type { PhysicsPocketID, PracticeCheckResponse, PracticeLink, PracticeShotResponse } from "../../api-types";
import { createDiv, createElement, renderText } from "../../shell/dom";
import { Query, type QueryState } from "../../shell/query";
import { runAction } from "../../shell/reactive";
import { showErrorToast } from "../../shell/shell";
import { formatPercent, formatSentence, formatText } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import type { DragHandler, Stroke } from "../../table/delegate";
import { clamp, getDistance, type Vec2 } from "../../table/vec";
import { blankDrill, createDrillForm } from "./drill-form";
import type { PracticePage } from "./page";
import { isSameStroke, roundLength, updateSheet } from "./scenario";
import { createCaptionFields, openPracticeShareDialog } from "./share";
import type { PracticeStore } from "./store";
import { createColumns, createNote } from "./widgets";

export function createDrillBuilder(page: PracticePage): HTMLElement {
  const { store, driver, router } = page;
  const checkQuery = new Query<PracticeCheckResponse>(() => store.layoutKey + JSON.stringify(store.drill));
  const queryDrill = <T>(route: string) => store.sendQuery<T>(route, { sheet: { ...store.sheet, drill: store.drill } });
  const runCheck = () =>
    checkQuery.runRequest(
      () => queryDrill("check"),
      ({ shot }) => shot && !store.isBusy && store.changeStroke(shot),
    );
  const discardDrill = () => store.applyChange(({ layout }) => ({ layout }));
  const openAsLesson = () => router.openLesson(queryDrill<PracticeLink>("link").then(({ link }) => link));

  driver.tools.push({ startDrag: (point, tolerance) => startZoneDrag(page, point, tolerance) });
  const report = createElement("p", { class: "report", role: "status" });
  return createDiv(
    "stack builder",
    createButton(formatText("page.practice.builder.discard"), discardDrill, "back"),
    ...createCaptionFields(store).fields,
    createDrillForm(store),
    createColumns(
      createButton(formatText("page.practice.builder.check"), () => void runCheck()),
      createButton(formatText("page.practice.builder.try"), () => void openAsLesson().catch(showErrorToast)),
    ),
    renderText(report, () => describeCheck(checkQuery.state, store.stroke)),
    createButton(formatText("page.practice.builder.share"), () => openPracticeShareDialog(store), "primary"),
    createNote(formatText("page.practice.builder.share_note")),
  );
}

/** Starts a drill whose goal is the current stroke's outcome: its pot, and a zone around the cue ball's final position. */
export function startDrill(store: PracticeStore): Promise<void> {
  return store.enqueueTask(async () => {
    const { stroke, balls } = store;
    const played = await store.sendQuery<PracticeShotResponse>("shot").catch(() => undefined);
    const strikerId = balls[0]?.id;
    const potted = played?.track.paths.find(({ ball, pocket }) => pocket && ball !== strikerId);
    const pocket = potted?.pocket as PhysicsPocketID | undefined;
    const finalPosition = played?.balls.find(({ id }) => id === strikerId);
    const goal = {
      pots: potted && [{ ball: potted.ball, pocket }],
      zone: finalPosition && { x: roundLength(finalPosition.x), y: roundLength(finalPosition.y), radius: 0.25 },
    };
    // Setting the stroke locks the aim, so that moving the pointer to the zone does not rotate the cue.
    return () =>
      store.commitScenario({ ...updateSheet(store.scenario, { shot: stroke }), drill: { ...blankDrill, goal } }, true);
  });
}

/** A drag inside the zone moves it, and a drag on its edge resizes it. */
function startZoneDrag({ store, driver }: PracticePage, point: Vec2, tolerance: number): DragHandler | null {
  const zone = store.drill?.goal.zone;
  if (!zone || store.activeTab !== "drills") return null;
  const { length, width, ball_radius: ballRadius } = store.layout.table;
  const edgeDistance = getDistance(point, zone) - zone.radius;
  if (edgeDistance > ballRadius / 2 + tolerance) return null;
  const isResizing = edgeDistance > -Math.min(ballRadius / 2 + tolerance, zone.radius / 3);
  const computeZone = (to: Vec2) => {
    if (isResizing) return { ...zone, radius: roundLength(clamp(getDistance(to, zone), ballRadius, length)) };
    const [x, y] = [clamp(zone.x + to.x - point.x, 0, length), clamp(zone.y + to.y - point.y, 0, width)];
    return { ...zone, x: roundLength(x), y: roundLength(y) };
  };
  return driver.createDragHandler(
    (to) =>
      ({ layout, drill }) => ({ layout, drill: drill && { ...drill, goal: { ...drill.goal, zone: computeZone(to) } } }),
    (transform, previewId) =>
      runAction(() => {
        store.setPreview(previewId);
        store.applyChange(transform);
      }),
  );
}

function describeCheck(state: QueryState<PracticeCheckResponse>, stroke: Stroke): string {
  if (state.status === "failed") return formatSentence(state.message);
  if (state.status !== "done") return state.status === "pending" ? formatText("page.practice.builder.searching") : "";
  const { shot, odds = {} } = state.value;
  if (!shot) return formatText("page.practice.builder.no_stroke");
  if (!isSameStroke(shot, stroke)) return "";
  const entries = ["beginner", "club", "pro"].map((skill) => [skill, formatPercent(odds[skill] ?? 0)]);
  return formatText("page.practice.builder.stroke_passes", Object.fromEntries(entries));
}
