import { Plane, Sphere, Vector3, WebGLRenderer } from "three";
import { createDiv, createElement, prefersReducedMotion } from "../shell/dom";
import { formatText } from "../shell/text";
import type { Mark, Scene } from "../table/scene";
import type { Vec2, Vec3 } from "../table/vec";
import type { View } from "../table/view";
import { computeAxes } from "./axes";
import { OrbitCamera } from "./camera";
import { FrameBudget } from "./frame-budget";
import { LabelOverlay } from "./labels";
import { backgroundColour } from "./lighting";
import { SceneGraph } from "./scene-graph";
import "./style.css";

/** The time constant, in milliseconds, of the rotation that brings a hidden number into view. */
const numberRotationTimeConstant = 130;

/** Throws an Error, worded for the player, if the browser has no WebGL 2. */
export function createView(): View {
  const canvas = createElement("canvas");
  const context = canvas.getContext("webgl2", { alpha: false, antialias: true });
  if (!context) throw new Error(formatText("page.table.no_webgl"));
  return new View3D(new WebGLRenderer({ canvas, context }));
}

class View3D implements View {
  readonly kind = "3d";
  readonly element: HTMLElement;
  private readonly camera = new OrbitCamera();
  private readonly labels = new LabelOverlay();
  private readonly frameBudget = new FrameBudget((resolutionScale) => this.renderFrame(resolutionScale));
  private size = { width: 1, height: 1, pixelRatio: 1 };
  /** The time of the last frame, if it requested another. */
  private lastFrameTime: number | undefined;
  private sceneGraph: SceneGraph | undefined;
  private scene: Scene | undefined;
  private layers: (readonly Mark[])[] = [];

  constructor(private readonly renderer: WebGLRenderer) {
    this.element = createDiv("view3d", renderer.domElement, this.labels.element);
    // A phone may drop a background page's WebGL context. Restoring it changes no signal, so render explicitly.
    renderer.domElement.addEventListener("webglcontextrestored", () => this.renderFrame(1));
  }

  setSize(width: number, height: number, pixelRatio: number): void {
    this.size = { width, height, pixelRatio };
    this.camera.setViewportSize(width, height);
  }

  drawScene(scene: Scene, now: number): boolean {
    this.scene = scene;
    const sceneGraph = this.ensureSceneGraph(scene);
    // With reduced motion, an infinite elapsed time completes every animation in one frame.
    const elapsed = prefersReducedMotion() ? Infinity : Math.max(now - (this.lastFrameTime ?? now - 16), 0);
    const isCameraMoving = this.camera.followScene(scene, elapsed);
    const eye = this.camera.perspectiveCamera.position;
    const rotationFraction = 1 - Math.exp(-elapsed / numberRotationTimeConstant);
    const areNumbersRotating = sceneGraph.balls.rotateNumbersToCamera(scene, eye, rotationFraction);
    this.lastFrameTime = isCameraMoving || areNumbersRotating ? now : undefined;
    sceneGraph.updateFromScene(scene, eye);
    const layers = [...scene.layers.values()];
    if (layers.length !== this.layers.length || layers.some((layer, i) => layer !== this.layers[i])) {
      this.layers = layers;
      sceneGraph.marks.setMarks(layers.flat());
      this.labels.setMarks(layers.flat());
    }
    this.labels.updatePositions(this.camera);
    this.frameBudget.drawFrame();
    return isCameraMoving || areNumbersRotating;
  }

  pickTablePoint(screenPoint: Vec2): Vec2 | null {
    if (!this.scene) return null;
    const centrePlane = new Plane(new Vector3(0, 0, 1), -this.scene.table.ball_radius);
    const hit = this.camera.castRay(screenPoint).intersectPlane(centrePlane, new Vector3());
    return hit && { x: hit.x, y: hit.y };
  }

  pickTipOffset(screenPoint: Vec2): { side: number; top: number } | null {
    if (!this.scene?.cue) return null;
    const { cue, table } = this.scene;
    const ball = new Sphere(new Vector3(cue.ballPosition.x, cue.ballPosition.y, table.ball_radius), table.ball_radius);
    const contact = this.camera.castRay(screenPoint).intersectSphere(ball, new Vector3())?.sub(ball.center).normalize();
    const { right, up } = computeAxes(cue.aim, cue.elevation);
    return contact ? { side: contact.dot(right), top: contact.dot(up) } : null;
  }

  projectPoint(point: Vec3): Vec2 {
    return this.camera.projectPoint(point);
  }

  dragCamera(delta: Vec2): void {
    this.camera.orbitBy(delta);
  }

  zoomCamera(factor: number): void {
    this.camera.zoomBy(factor);
  }

  private ensureSceneGraph({ table }: Scene): SceneGraph {
    if (!this.sceneGraph || this.sceneGraph.table !== table) {
      this.sceneGraph?.dispose();
      this.sceneGraph = new SceneGraph(table);
      this.layers = [];
      this.labels.setMarks([]);
    }
    return this.sceneGraph;
  }

  private renderFrame(resolutionScale: number): void {
    const { renderer, sceneGraph, camera } = this;
    if (!sceneGraph) return;
    const { width, height, pixelRatio } = this.size;
    const scale = resolutionScale * pixelRatio;
    const pixels = sceneGraph.lighting.screenSize.set(width, height).multiplyScalar(scale).ceil();
    const canvas = renderer.domElement;
    if (canvas.width !== pixels.x || canvas.height !== pixels.y) renderer.setSize(pixels.x, pixels.y, false);
    sceneGraph.lighting.pixelAngle.value = camera.pixelAngle;
    renderer.setClearColor(backgroundColour);
    renderer.render(sceneGraph.root, camera.perspectiveCamera);
  }
}
