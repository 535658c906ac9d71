// The controls, text and marks of the three studies: scatter cloud, aim window and position map.
import { computed, effect } from "@preact/signals-core";
import type { AimWindow, BallScatter, PositionMap, PracticeLayoutResponse, TableGeometry } from "../../api-types";
import { formatStroke } from "../../coach/format";
import { createBoundSelect } from "../../shell/components";
import { type Child, createDiv, createElement, createParagraph, renderText } from "../../shell/dom";
import {
  formatList,
  formatNumber,
  formatPercent,
  formatSentence,
  formatTerm,
  formatText,
  joinSentences,
} from "../../shell/text";
import { createButton, createCheckbox, createField } from "../../shell/widgets";
import { lightenColour } from "../../table/aid-marks";
import type { Prediction } from "../../table/delegate";
import { accentColour, getBallStyle } from "../../table/palette";
import type { Mark } from "../../table/scene";
import { clamp, findNearest, getDistance, offsetPoint, toVec3, type Vec2, wrapDegrees } from "../../table/vec";
import type { PracticePage } from "./page";
import { isSameStroke } from "./scenario";
import { type PracticeStore, preferences } from "./store";
import { StudyModel } from "./study-model";
import { formatNumberedBallName } from "./text";
import { createSection } from "./widgets";

const getCentreAim = ({ from, to }: AimWindow) => wrapDegrees((from + to) / 2);

export function createStudies({ store, driver, catalog }: PracticePage): HTMLElement {
  const { strokeEditor } = driver.controller;
  const isVisible = computed(() => !store.lesson && strokeEditor.isEnabled);
  const model = new StudyModel(store, () => isVisible.value);
  const cloud = computed(() => (preferences.value.cloud ? model.result?.study.cloud : undefined));
  const aimWindow = computed(() => (preferences.value.window ? model.result?.study.window : undefined));
  const positionMap = computed(() => model.map?.positionMap);

  // The layers are listed in drawing order.
  const layers = {
    map: () => positionMap.value && buildMapMarks(positionMap.value, store.layout.table),
    ends: () => preferences.value.paths && buildEndMarks(strokeEditor.prediction, store.layout.table),
    window: () => aimWindow.value && buildWindowMarks(aimWindow.value, store.layout, strokeEditor.prediction),
    cloud: () => cloud.value && buildCloudMarks(cloud.value, store.layout.table),
  };
  for (const [name, buildMarks] of Object.entries(layers))
    driver.bindLayer(name, () => (isVisible.value && buildMarks()) || []);

  // A tap on the position map sets the stroke that stops the cue ball in the nearest cell.
  const handleTap = (point: Vec2, tolerance: number) => {
    if (!positionMap.value || !isVisible.value) return false;
    const nearest = findNearest(positionMap.value.cells, point, positionMap.value.cell + tolerance);
    if (nearest) store.changeStroke(nearest.shot);
    return nearest !== undefined;
  };
  driver.tools.push({ handleTap });

  const needle = createElement("i");
  const centreAim = () => aimWindow.value && store.changeStroke({ aim: getCentreAim(aimWindow.value) });
  const scale = createElement("div", { class: "gauge", "aria-hidden": "true" }, needle);
  const centreButton = createButton(formatText("page.practice.study.centre_aim"), centreAim);
  const gauge = createDiv("row gauge-row", scale, centreButton);
  effect(() => {
    const { value } = aimWindow;
    gauge.hidden = !preferences.value.window;
    gauge.style.visibility = value ? "" : "hidden";
    if (!value) return;
    // The aim window spans the middle half of the gauge, and aiming further left moves the needle left.
    const offset = wrapDegrees(strokeEditor.aim - getCentreAim(value)) / Math.max(value.to - value.from, 1e-3);
    needle.style.left = `${clamp(50 - 50 * offset, 0, 100)}%`;
  });

  const getWindowText = () => {
    if (aimWindow.value) return describeWindow(aimWindow.value, strokeEditor.aim);
    const hasResult =
      preferences.value.window && model.result && !model.result.errorMessage && !model.isRequestInFlight;
    return hasResult && formatText("page.practice.study.no_window");
  };
  // Errors are hidden during a drag, because an overlap between balls is resolved on drop.
  const getErrorText = () =>
    store.previews.size === 0 && model.result?.errorMessage && formatSentence(model.result.errorMessage);
  const createFinding = (getText: () => string | false | undefined, control?: Child) =>
    createDiv(
      "finding",
      renderText(createElement("p"), () => getText() || ""),
      control,
    );
  const list = createDiv(
    "studies",
    createToggle("paths"),
    createToggle("cloud"),
    createFinding(() => cloud.value && describeCloud(cloud.value, store.layout)),
    createToggle("window"),
    createFinding(getWindowText, gauge),
    createCheckbox(formatText("page.practice.study.map"), false, (isChecked) => {
      model.isMapEnabled = isChecked;
      driver.lockAim();
    }),
    createFinding(() => model.isMapEnabled && describeMap(model, store)),
    createToggle("repeat"),
    renderText(createParagraph("", "error"), () => getErrorText() || ""),
  );
  const skills = catalog.skills.map(({ id, title }) => [id, title] as const);
  const setSkill = (skill: string) => preferences.updateFields({ skill });
  const skillSelect = createBoundSelect("skill", skills, () => preferences.value.skill, setSkill);
  const skillField = createField(formatText("page.practice.study.skill"), skillSelect);
  return createSection(formatText("page.practice.study.title"), list, skillField);
}

function createToggle(name: "paths" | "cloud" | "window" | "repeat"): HTMLElement {
  const label = formatText(`page.practice.study.${name}`);
  const element = createCheckbox(label, false, (isChecked) => preferences.updateFields({ [name]: isChecked }));
  effect(() => {
    const input = element.querySelector("input");
    if (input) input.checked = preferences.value[name];
  });
  return element;
}

function describeCloud(cloud: readonly BallScatter[], { sheet }: PracticeLayoutResponse): string {
  if (cloud.length === 0) return "";
  const strikerId = sheet.balls[0]?.id;
  const pots = cloud
    .filter(({ ball, potted }) => ball !== strikerId && potted >= 0.005)
    .sort((a, b) => b.potted - a.potted);
  const cue = cloud.find(({ ball }) => ball === strikerId);
  const scratchRate = (cue?.potted ?? 0) + (cue?.off ?? 0);
  const clauses = pots.slice(0, 3).map(({ ball: id, potted }) => {
    const [ball, odds] = [formatNumberedBallName(id), formatPercent(potted)];
    return formatText("page.practice.study.pot_clause", { ball, odds });
  });
  if (scratchRate >= 0.005)
    clauses.push(formatText("page.practice.study.scratch_clause", { odds: formatPercent(scratchRate) }));
  return clauses.length > 0
    ? formatSentence(formatList(clauses, { type: "unit" }))
    : formatText("page.practice.study.no_pot");
}

function describeWindow(aimWindow: AimWindow, aim: number): string {
  const [ball, pocket] = [formatNumberedBallName(aimWindow.ball), formatTerm("pocket.", aimWindow.pocket)];
  const [width, offset] = [aimWindow.to - aimWindow.from, wrapDegrees(aim - getCentreAim(aimWindow))];
  const degrees = formatNumber(Math.abs(offset), 2);
  return joinSentences(
    formatText("page.practice.study.window_width", { degrees: formatNumber(width, 2), ball, pocket }),
    Math.abs(offset) > width / 2 &&
      formatText(`page.practice.study.turn.${offset > 0 ? "right" : "left"}`, { degrees }),
  );
}

function describeMap({ map, isRequestInFlight }: StudyModel, { stroke }: PracticeStore): string {
  if (!map) return formatText(`page.practice.study.${isRequestInFlight ? "map_pending" : "map_needs_pot"}`);
  const { cells } = map.positionMap;
  if (cells.length === 0) return formatText("page.practice.study.map_empty");
  const cell = cells.find(({ shot }) => isSameStroke(shot, stroke));
  if (!cell) return formatText("page.practice.study.map_help", { ball: formatNumberedBallName(map.pot.ball) });
  const odds = formatPercent(cell.odds);
  return formatText("page.practice.study.map_cell", { stroke: formatStroke(cell.shot, cell.ball_speed), odds });
}

/** Marks each ball's predicted final position. A path that ends beyond the cushions has left play and gets no mark. */
function buildEndMarks({ paths = [] }: Prediction, table: TableGeometry): Mark[] {
  const { kind, length, width, ball_radius: radius } = table;
  return paths.flatMap(({ ball, points }): Mark[] => {
    const end = points.at(-1);
    if (!end || Math.min(end.x, end.y, length - end.x, width - end.y) < 0.98 * radius) return [];
    const colour = lightenColour(getBallStyle(ball, kind).colour);
    return [{ kind: "ring", position: end, radius, colour, dashed: true }];
  });
}

function buildCloudMarks(cloud: readonly BallScatter[], { kind, ball_radius: ballRadius }: TableGeometry): Mark[] {
  return cloud.map(({ ball, rests }) => {
    const colour = `${lightenColour(getBallStyle(ball, kind).colour)}b0`;
    return { kind: "dots", points: rests.map(toVec3), radius: 0.17 * ballRadius, colour };
  });
}

function buildWindowMarks(
  aimWindow: AimWindow,
  { sheet, table }: PracticeLayoutResponse,
  prediction: Prediction,
): Mark[] {
  const [cue, target] = [sheet.balls[0], sheet.balls.find(({ id }) => id === aimWindow.ball)];
  const pocket = table.pockets.find(({ id }) => id === aimWindow.pocket);
  if (!cue || !target || !pocket) return [];
  const length = getDistance(cue, prediction.cushionContact ?? prediction.ghost ?? target);
  const [a, b] = [offsetPoint(cue, aimWindow.from, length), offsetPoint(cue, aimWindow.to, length)];
  const edges = [a, cue, b].map(({ x, y }) => ({ x, y, z: 0 }));
  return [
    { kind: "area", outline: [cue, a, b], colour: `${accentColour}70` },
    { kind: "path", points: edges, colour: `${accentColour}90` },
    { kind: "ring", position: toVec3(pocket.hole), radius: pocket.radius, colour: accentColour },
  ];
}

function buildMapMarks({ cells, cell }: PositionMap, { length, width }: TableGeometry): Mark[] {
  const halfSize = 0.46 * cell;
  return cells.map(({ x, y }) => {
    // Each cell's odds come from few samples, so a 3×3 box filter reduces their noise.
    const neighbours = cells.filter((other) => Math.max(Math.abs(other.x - x), Math.abs(other.y - y)) < 1.5 * cell);
    const odds = neighbours.reduce((sum, other) => sum + other.odds, 0) / neighbours.length;
    const outline = [-1, 1, 1, -1].map((side, i) => ({
      x: Math.min(x + side * halfSize, length),
      y: Math.min(y + (i < 2 ? -halfSize : halfSize), width),
    }));
    return { kind: "area", outline, colour: `#c8ecff${Math.round(18 + 170 * odds).toString(16)}` };
  });
}
