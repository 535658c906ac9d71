import { effect } from "@preact/signals-core";
import type { StudyBall } from "../../api-types";
import { createDiv, setText } from "../../shell/dom";
import { runAction } from "../../shell/reactive";
import { formatText } from "../../shell/text";
import { createButton, createGroup, setLabel } from "../../shell/widgets";
import type { DragHandler } from "../../table/delegate";
import { accentColour } from "../../table/palette";
import { clamp, findNearest, type Vec2 } from "../../table/vec";
import { addBall, moveBall, replaceBalls, roundLength } from "./scenario";
import type { PracticeStore } from "./store";
import type { PracticeTableDriver, TableTool } from "./table-driver";
import { formatBallLabel, formatNumberedBallName } from "./text";
import {
  createBallButton,
  createColumns,
  createNote,
  createNumberField,
  createSection,
  editLayout,
  rebuildOnChange,
} from "./widgets";

/** Adds, moves, freezes and removes balls. */
export class BallEditor implements TableTool {
  readonly element: HTMLElement;

  constructor(
    private readonly store: PracticeStore,
    private readonly driver: PracticeTableDriver,
  ) {
    this.element = createDiv("stack", this.createBallTray(), this.createBallInspector(), this.createRackSection());
    driver.tools.push(this);
    driver.bindLayer("selection", () => {
      const ball = this.isActive && driver.isEditable && this.selectedBall;
      const radius = 1.6 * store.layout.table.ball_radius;
      return ball ? [{ kind: "ring", position: ball, radius, colour: accentColour }] : [];
    });
    effect(() => {
      if (this.isActive) driver.lockAim();
    });
    document.addEventListener("keydown", ({ key, target }) => {
      const isTyping = target instanceof Element && target.closest("input, textarea, dialog");
      if (this.isActive && !isTyping && (key === "Delete" || key === "Backspace"))
        this.removeBall(store.selectedBallId);
    });
  }

  private get isActive(): boolean {
    return this.store.activeTab === "balls";
  }

  private get selectedBall(): StudyBall | undefined {
    return this.store.balls.find(({ id }) => id === this.store.selectedBallId);
  }

  /** Starts dragging a ball. Outside the Balls tab only the cue ball is draggable, in 2D; a press on another ball aims. */
  startDrag(point: Vec2, tolerance: number): DragHandler | null {
    const { store, driver } = this;
    const { length, width, ball_radius: radius, rail_width: railWidth } = store.layout.table;
    const draggable = this.isActive ? store.balls : driver.controller.view.kind === "2d" ? store.balls.slice(0, 1) : [];
    const ball = findNearest(draggable, point, radius + tolerance);
    if (!ball) return null;
    let isOutside = false;
    this.selectBall(ball.id);
    return driver.createDragHandler(
      (to) => {
        const [x, y] = [ball.x + to.x - point.x, ball.y + to.y - point.y];
        isOutside = ball.id !== store.balls[0]?.id && Math.max(-x, -y, x - length, y - width) > railWidth;
        const position = isOutside
          ? { x, y }
          : { x: clamp(roundLength(x), radius, length - radius), y: clamp(roundLength(y), radius, width - radius) };
        return (scenario) => moveBall(scenario, ball.id, position);
      },
      (transform, previewId) => {
        if (!isOutside) return editLayout(store, { settle: ball.id }, transform, previewId);
        runAction(() => {
          store.setPreview(previewId);
          this.removeBall(ball.id);
        });
      },
    );
  }

  /** Moves the selected ball to the tapped point, which is easier than dragging on a touch screen. */
  handleTap({ x, y }: Vec2): boolean {
    const { length, width } = this.store.layout.table;
    if (!this.isActive || !this.selectedBall) return false;
    if (x > 0 && y > 0 && x < length && y < width)
      this.placeBall(this.selectedBall.id, { x: roundLength(x), y: roundLength(y) });
    else this.selectBall(undefined);
    return true;
  }

  private selectBall(id: string | undefined): void {
    this.store.selectedBallId = id;
  }

  private placeBall(id: string, to: Partial<Vec2>): void {
    editLayout(this.store, { settle: id }, (scenario) => moveBall(scenario, id, to));
  }

  private insertBall(id: string): void {
    this.selectBall(id);
    editLayout(this.store, { settle: id }, (scenario) => addBall(scenario, id));
  }

  private changeBalls(transform: (balls: StudyBall[]) => StudyBall[]): void {
    this.store.applyChange((scenario) => replaceBalls(scenario, transform(scenario.layout.sheet.balls)));
  }

  /** Does nothing for the cue ball, which is at index 0. */
  private removeBall(id: string | undefined): void {
    if (this.store.balls.findIndex((ball) => ball.id === id) > 0)
      this.changeBalls((balls) => balls.filter((ball, index) => index === 0 || ball.id !== id));
  }

  private createBallTray(): HTMLElement {
    const { store } = this;
    const listPresentIds = () => store.balls.map(({ id }) => id);
    const createTrayButton = (id: string) => {
      const { kind } = store.layout.table;
      const isSelected = id === store.selectedBallId;
      if (listPresentIds().includes(id))
        return createBallButton(id, kind, isSelected, () => this.selectBall(isSelected ? undefined : id));
      const button = createBallButton(id, kind, false, () => this.insertBall(id));
      button.classList.add("absent");
      return setLabel(button, formatText("page.practice.balls.add", { ball: formatNumberedBallName(id) }));
    };
    const title = formatText("page.practice.balls.title");
    const tray = rebuildOnChange(
      createGroup("balls tray", title),
      () => [store.layout.set, listPresentIds(), store.selectedBallId],
      () => [...new Set([...store.layout.set, ...listPresentIds()])].map(createTrayButton),
    );
    return createSection(title, tray, createNote(formatText("page.practice.balls.note")));
  }

  private createBallInspector(): HTMLElement {
    const { store } = this;
    const createCoordinateField = (axis: "x" | "y") => {
      const { element, showValue } = createNumberField({
        name: axis,
        label: formatText(`page.practice.balls.${axis}`),
        step: 0.1,
        getRange: () => [0, 100 * store.layout.table[axis === "x" ? "length" : "width"]],
        onChange: (cm) =>
          store.selectedBallId && this.placeBall(store.selectedBallId, { [axis]: roundLength(cm / 100) }),
      });
      effect(() => this.selectedBall && showValue(100 * this.selectedBall[axis]));
      return element;
    };
    const freezeButton = createButton(formatText("page.practice.balls.freeze"), () =>
      editLayout(store, { freeze: store.selectedBallId }),
    );
    freezeButton.title = formatText("page.practice.balls.freeze_help");
    const strikeButton = createButton(formatText("page.practice.balls.strike"), () => {
      const id = store.selectedBallId;
      this.changeBalls((balls) => balls.toSorted((a, b) => Number(b.id === id) - Number(a.id === id)));
    });
    const removeButton = createButton(formatText("page.practice.balls.remove"), () =>
      this.removeBall(store.selectedBallId),
    );
    const coordinates = createColumns(createCoordinateField("x"), createCoordinateField("y"));
    const element = createSection("", coordinates, createColumns(freezeButton, strikeButton, removeButton));
    effect(() => {
      const { selectedBall: ball } = this;
      element.hidden = !ball;
      if (ball) setText(element.firstElementChild ?? element, formatBallLabel(ball.id));
      strikeButton.disabled = removeButton.disabled = ball === store.balls[0];
    });
    return element;
  }

  private createRackSection(): HTMLElement {
    const { store } = this;
    const createButtons = () => [
      ...store.layout.racks.map(({ id, label }) => createButton(label, () => editLayout(store, { rack: id }))),
      createButton(formatText("page.practice.balls.clear"), () => this.changeBalls((balls) => balls.slice(0, 1))),
    ];
    const row = rebuildOnChange(createDiv("row"), () => store.layout.racks, createButtons);
    return createSection(formatText("page.practice.balls.whole_table"), row);
  }
}
