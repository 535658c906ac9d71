import "./view2d.css";
import type { TableGeometry } from "../api-types";
import { createDiv } from "../shell/dom";
import { settings } from "../shell/settings";
import { createCanvasContext } from "../table/canvas";
import type { Phase, Scene } from "../table/scene";
import type { Vec2, Vec3 } from "../table/vec";
import type { View } from "../table/view";
import { BallPainter } from "./balls";
import { CueSprite } from "./cue";
import { drawGhost, drawMark } from "./marks";
import { buildNumberLabels } from "./number-labels";
import { paintTable } from "./table";
import { ViewTransform } from "./view-transform";

/** The top-down view. The static table is painted once on one canvas; the marks and balls are drawn on another above it. */
export class View2D implements View {
  readonly kind = "2d";
  private readonly transform = new ViewTransform();
  private readonly tableContext = createCanvasContext();
  private readonly ballContext = createCanvasContext();
  private readonly cue = new CueSprite();
  private readonly floorShadow = createDiv("floor-shadow");
  readonly element = createDiv(
    "flat-view",
    this.floorShadow,
    this.tableContext.canvas,
    this.ballContext.canvas,
    this.cue.element,
  );

  private screenSize: Vec2 = { x: 1, y: 1 };
  private pixelRatio = 1;
  private phase: Phase = "watch";
  /** The inputs with which the table canvas and the BallPainter were built. Null after the transform changes. */
  private paintCache: { table: TableGeometry; marked: boolean; ballPainter: BallPainter } | null = null;

  setSize(width: number, height: number, pixelRatio: number): void {
    this.screenSize = { x: width, y: height };
    this.pixelRatio = pixelRatio;
    this.paintCache = null;
  }

  drawScene(scene: Scene): boolean {
    const { ballContext: context, transform } = this;
    // Reset the zoom when playback starts, so that the whole shot is visible.
    if (scene.phase === "play" && this.phase !== "play" && transform.isZoomedIn) this.zoomCamera(0, this.screenSize);
    this.phase = scene.phase;
    const painter = this.repaintIfStale(scene.table);
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    transform.applyToContext(context, this.pixelRatio);
    for (const layer of scene.layers.values()) {
      for (const mark of layer) drawMark(context, transform, mark);
    }
    for (const label of buildNumberLabels(scene, transform)) drawMark(context, transform, label);
    if (scene.ghost) drawGhost(context, transform, scene.ghost, scene.table.ball_radius);
    for (const ball of scene.balls) painter.drawShadow(context, ball);
    const lowestFirst = scene.balls.toSorted(
      (a, b) => a.position.z - b.position.z || Number(a.isMisplaced) - Number(b.isMisplaced),
    );
    for (const ball of lowestFirst) painter.drawBall(context, ball);
    this.cue.updatePose(scene.cue, transform, scene.table);
    return false;
  }

  pickTablePoint(screenPoint: Vec2): Vec2 {
    return this.transform.toTable(screenPoint);
  }

  /** The tip's contact point is not visible from above. */
  pickTipOffset(): null {
    return null;
  }

  projectPoint(point: Vec3): Vec2 {
    return this.transform.toScreen(point);
  }

  dragCamera(delta: Vec2): void {
    if (!this.transform.isZoomedIn) return;
    this.transform.panBy(delta);
    this.paintCache = null;
  }

  zoomCamera(factor: number, anchor: Vec2): void {
    this.transform.zoomAbout(factor, anchor);
    this.paintCache = null;
  }

  private repaintIfStale(table: TableGeometry): BallPainter {
    const { marked } = settings.value;
    if (this.paintCache?.table === table && this.paintCache.marked === marked) return this.paintCache.ballPainter;
    const { transform, pixelRatio, screenSize } = this;
    transform.fitTable(screenSize, { x: table.length, y: table.width }, table.rail_width, innerHeight > innerWidth);
    for (const { canvas } of [this.tableContext, this.ballContext]) {
      canvas.width = Math.round(screenSize.x * pixelRatio);
      canvas.height = Math.round(screenSize.y * pixelRatio);
    }
    transform.applyToContext(this.tableContext, pixelRatio);
    paintTable(this.tableContext, table, 1 / (transform.scale * pixelRatio));
    this.positionFloorShadow(table);
    const ballPainter = new BallPainter(transform, pixelRatio, table.ball_radius, table.kind, marked);
    this.paintCache = { table, marked, ballPainter };
    return ballPainter;
  }

  private positionFloorShadow({ length, width, rail_width: railWidth }: TableGeometry): void {
    const a = this.transform.toScreen({ x: -railWidth, y: -railWidth });
    const b = this.transform.toScreen({ x: length + railWidth, y: width + railWidth });
    this.floorShadow.hidden = this.transform.isZoomedIn;
    Object.assign(this.floorShadow.style, {
      left: `${Math.min(a.x, b.x)}px`,
      top: `${Math.min(a.y, b.y)}px`,
      width: `${Math.abs(a.x - b.x)}px`,
      height: `${Math.abs(a.y - b.y)}px`,
      fontSize: `${railWidth * this.transform.scale}px`,
    });
  }
}
