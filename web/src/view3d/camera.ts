import { PerspectiveCamera, Raycaster, Vector2, Vector3 } from "three";
import type { TableGeometry } from "../api-types";
import type { Cue, Phase, Scene } from "../table/scene";
import { clamp, lerp, radiansPerDegree, type Vec2, type Vec3, wrapDegrees } from "../table/vec";
import { computeAxes } from "./axes";
import { wallDistance } from "./table-mesh";

/** The camera orbits the focal point (x, y), which is at the height of the balls' centres. */
interface CameraPose {
  x: number;
  y: number;
  /** The view direction, in degrees counter-clockwise from +x. */
  heading: number;
  /** Degrees below the horizontal. */
  pitch: number;
  /** The distance from the focal point, in metres. */
  range: number;
  /** The lens shift (off-axis projection) as tangents, which moves the focal point away from the viewport's centre. */
  shiftX: number;
  shiftY: number;
}

/** The tangent of half the diagonal field of view. */
const halfDiagonalTangent = 0.6;
const [minPitch, maxPitch] = [7, 89];
/** In degrees, by phase: [landscape, portrait]. */
const defaultPitches = { aim: [24, 36], place: [48, 62], watch: [37, 58], play: [37, 58] } as const;
/** The minimum angle in degrees between the line of sight and the cue's axis, along which the cue is almost invisible. */
const minCueSeparation = 15;
/** The camera moves above a cue that is up to this many degrees steeper than its pitch, and below a steeper one. */
const maxCueOvershoot = 6;
/** While aiming, as fractions of the viewport's height: the cue ball's offset below the centre, and the top margin. */
const [minAimShift, maxAimShift, aimTopMargin] = [0.14, 0.28, 0.04];
/** The minimum on-screen radius of the cue ball while aiming, in CSS pixels. */
const minBallRadiusPixels = 18;
const minZoomRange = 0.28;
const degreesPerPixel = 0.25;
/** An aim change of up to this many degrees in one frame is applied to the heading without smoothing. */
const maxInstantTurn = 8;
/** The time constants of the camera's exponential smoothing, in milliseconds. */
const smoothingTimeConstants: Record<Phase, number> = { aim: 130, place: 160, watch: 260, play: 380 };

export class OrbitCamera {
  readonly perspectiveCamera = new PerspectiveCamera();
  private width = 1;
  private height = 1;
  private pose: CameraPose | undefined;
  private targetPose: CameraPose | undefined;
  private phase: Phase | undefined;
  private table: TableGeometry | undefined;
  /** The pitches that the player has set by dragging, for the aim phase and for the other phases. */
  private readonly userPitches: { aim?: number; overview?: number } = {};
  private aimZoom = 1;
  private cueElevation = 0;
  /** Less than minCueSeparation if the player has chosen to look along the cue. */
  private cueSeparation = minCueSeparation;
  /** The player has zoomed during this phase, which disables automatic framing. */
  private hasUserZoomed = false;
  /** The player has changed the heading since the last aim phase, which disables automatic alignment with the table. */
  private hasUserTurned = false;

  setViewportSize(width: number, height: number): void {
    [this.width, this.height] = [Math.max(width, 1), Math.max(height, 1)];
  }

  /** The tangent of the angle that one CSS pixel spans. */
  get pixelAngle(): number {
    return (2 * halfDiagonalTangent) / Math.hypot(this.width, this.height);
  }

  /** Advances the camera by `elapsed` milliseconds towards the target pose for `scene`. Returns true until it arrives. */
  followScene(scene: Scene, elapsed: number): boolean {
    if (scene.phase !== this.phase) this.hasUserZoomed = false;
    if (scene.phase === "aim") this.hasUserTurned = false;
    this.phase = scene.phase;
    this.table = scene.table;
    this.cueElevation = scene.cue?.elevation ?? 0;
    const previousTarget = this.targetPose;
    const targetPose = this.computeTargetPose(scene);
    this.targetPose = targetPose;
    const headingChange =
      previousTarget && scene.phase === "aim" ? wrapDegrees(targetPose.heading - previousTarget.heading) : 0;
    if (this.pose && Math.abs(headingChange) <= maxInstantTurn) this.pose.heading += headingChange;

    const smoothedPose = this.pose
      ? interpolatePose(this.pose, targetPose, 1 - Math.exp(-elapsed / smoothingTimeConstants[scene.phase]))
      : targetPose;
    const isMoving = !this.isWithinOnePixel(smoothedPose, targetPose);
    this.pose = isMoving ? smoothedPose : { ...targetPose };
    this.applyPose(this.pose, scene.table);
    return isMoving;
  }

  orbitBy(delta: Vec2): void {
    const { pose, targetPose } = this;
    if (!pose || !targetPose) return;
    targetPose.heading -= delta.x * degreesPerPixel;
    pose.heading -= delta.x * degreesPerPixel;
    this.hasUserTurned ||= delta.x !== 0;
    if (delta.y === 0) return;
    pose.pitch = clamp(pose.pitch + delta.y * degreesPerPixel, minPitch, maxPitch);
    this.userPitches[this.phase === "aim" ? "aim" : "overview"] = pose.pitch;
    if (this.phase === "aim") this.cueSeparation = Math.min(Math.abs(pose.pitch - this.cueElevation), minCueSeparation);
  }

  zoomBy(factor: number): void {
    const { pose, targetPose, table } = this;
    if (!pose || !targetPose || !table) return;
    // The first zoom starts from the current pose, not from the target pose.
    const from = this.hasUserZoomed || this.phase === "aim" ? targetPose : pose;
    const maxRange = Math.max(1.5 * this.fitTableInView(targetPose, table).range, from.range);
    const range = clamp(from.range / factor, minZoomRange, maxRange);
    if (this.phase === "aim") this.aimZoom *= range / from.range;
    // Zooming in also reduces the lens shift, which recentres the focal point.
    const shiftScale = Math.min(range / from.range, 1);
    this.targetPose = { ...targetPose, range, shiftX: from.shiftX * shiftScale, shiftY: from.shiftY * shiftScale };
    this.hasUserZoomed = true;
  }

  /** Returns the world-space ray through a screen point. */
  castRay({ x, y }: Vec2) {
    const raycaster = new Raycaster();
    raycaster.setFromCamera(new Vector2((2 * x) / this.width - 1, 1 - (2 * y) / this.height), this.perspectiveCamera);
    return raycaster.ray;
  }

  projectPoint({ x, y, z }: Vec3): Vec2 & { isClipped: boolean } {
    const p = new Vector3(x, y, z).project(this.perspectiveCamera);
    return { x: ((1 + p.x) * this.width) / 2, y: ((1 - p.y) * this.height) / 2, isClipped: Math.abs(p.z) > 1 };
  }

  private computeTargetPose({ phase, cue, table }: Scene): CameraPose {
    const isPortrait = this.height > this.width;
    const defaultPitch = defaultPitches[phase][isPortrait ? 1 : 0];
    if (phase === "aim" && cue) return this.computeAimPose(cue, table, defaultPitch);
    const previousTarget = this.targetPose;
    const { x, y } = phase === "play" && previousTarget ? previousTarget : { x: table.length / 2, y: table.width / 2 };
    // The table appears largest with its long axis along the viewport's long axis.
    const alignedHeading = isPortrait ? 0 : 90;
    const lastHeading = previousTarget?.heading ?? alignedHeading;
    const nearestAlignedHeading =
      Math.abs(wrapDegrees(lastHeading - alignedHeading)) > 90 ? alignedHeading + 180 : alignedHeading;
    const heading = phase === "play" || this.hasUserTurned ? lastHeading : nearestAlignedHeading;
    const computePose = (pitch: number): CameraPose => {
      const orbit = { x, y, heading, pitch };
      const framing = this.hasUserZoomed && previousTarget ? previousTarget : this.fitTableInView(orbit, table);
      return { ...framing, ...orbit };
    };
    if (!cue || this.userPitches.overview !== undefined) return computePose(this.userPitches.overview ?? defaultPitch);
    // Use the pitch nearest to defaultPitch at which the other player's cue does not point at the eye.
    for (let offset = 0; offset <= 2 * minCueSeparation; offset++) {
      for (const pitch of [defaultPitch + offset, defaultPitch - offset]) {
        const pose = computePose(clamp(pitch, minPitch, maxPitch));
        if (computeCueSeparation(pose, cue) >= minCueSeparation) return pose;
      }
    }
    return computePose(defaultPitch);
  }

  /** Returns the pose behind `cue`. Unless the player has zoomed in, it shows the table from the cue ball to the far end. */
  private computeAimPose(cue: Cue, table: TableGeometry, defaultPitch: number): CameraPose {
    const pitch = separatePitchFromCue(this.userPitches.aim ?? defaultPitch, cue.elevation, this.cueSeparation);
    // A small viewport starts closer, so that the cue ball is large enough to press.
    const minRange = clamp(1 / (this.pixelAngle * minBallRadiusPixels), 24, 39) * table.ball_radius;
    // At a given range, the farthest corner is at the tangent cornerUp / (range + cornerForward) above the cue ball.
    const cornerDistance = computeFarCornerDistance(cue, table);
    const cornerUp = cornerDistance * Math.sin(pitch * radiansPerDegree);
    const cornerForward = cornerDistance * Math.cos(pitch * radiansPerDegree);
    const verticalSpan = this.height * this.pixelAngle;
    const centreToMargin = (0.5 - aimTopMargin) * verticalSpan;
    // Fit that corner by lens shift first, and by range once the shift is at its limit.
    const horizonShift = Math.tan((defaultPitch - 3) * radiansPerDegree) - verticalSpan / 2;
    const cornerShift = cornerUp / (minRange + cornerForward) - centreToMargin;
    const shiftY = clamp(Math.max(horizonShift, cornerShift), minAimShift * verticalSpan, maxAimShift * verticalSpan);
    const range = Math.max(minRange, cornerUp / (shiftY + centreToMargin) - cornerForward);
    const zoomedRange = Math.max(this.aimZoom * range, minZoomRange);
    return { ...cue.ballPosition, heading: cue.aim, pitch, range: zoomedRange, shiftX: 0, shiftY };
  }

  /** Finds by bisection the minimum range at which the whole table is in the viewport, and the lens shift that centres it. */
  private fitTableInView(orbit: Pick<CameraPose, "x" | "y" | "heading" | "pitch">, table: TableGeometry) {
    const { forward, right, up } = computeAxes(orbit.heading, orbit.pitch);
    const corners = [-table.rail_width, table.length + table.rail_width].flatMap((x) =>
      [-table.rail_width, table.width + table.rail_width].flatMap((y) =>
        [table.nose_height, -0.12].map((z) => new Vector3(x - orbit.x, y - orbit.y, z - table.ball_radius)),
      ),
    );
    const measureExtent = (axis: Vector3, range: number) => {
      const tangents = corners.map((corner) => corner.dot(axis) / (range + corner.dot(forward)));
      const [low, high] = [Math.min(...tangents), Math.max(...tangents)];
      return { pixels: (high - low) / this.pixelAngle, middle: (low + high) / 2 };
    };
    const maxFillFraction = 0.95;
    let near = -Math.min(...corners.map((corner) => corner.dot(forward)));
    let far = near + (4 * (table.length + table.width)) / (Math.min(this.width, this.height) * this.pixelAngle);
    for (let step = 0; step < 20; step++) {
      const range = (near + far) / 2;
      const fitsWidth = measureExtent(right, range).pixels < maxFillFraction * this.width;
      if (fitsWidth && measureExtent(up, range).pixels < maxFillFraction * this.height) far = range;
      else near = range;
    }
    return { range: far, shiftX: measureExtent(right, far).middle, shiftY: measureExtent(up, far).middle };
  }

  /** Reports whether every point of the table projects to within about one pixel in poses `a` and `b`. */
  private isWithinOnePixel(a: CameraPose, b: CameraPose): boolean {
    const rotationAngle = Math.hypot(wrapDegrees(a.heading - b.heading), a.pitch - b.pitch) * radiansPerDegree;
    const translationAngle = Math.hypot(a.x - b.x, a.y - b.y, 0.5 * (a.range - b.range)) / b.range;
    return rotationAngle + translationAngle + Math.hypot(a.shiftX - b.shiftX, a.shiftY - b.shiftY) < this.pixelAngle;
  }

  private applyPose(pose: CameraPose, table: TableGeometry): void {
    const camera = this.perspectiveCamera;
    const focus = new Vector3(pose.x, pose.y, table.ball_radius);
    camera.up.set(0, 0, 1);
    camera.position.copy(focus).addScaledVector(computeAxes(pose.heading, pose.pitch).forward, -pose.range);
    camera.lookAt(focus);
    camera.updateMatrixWorld();
    const [near, far] = [0.06 * pose.range, pose.range + 2 * (table.length + wallDistance)];
    const [x, y] = [(this.width * this.pixelAngle) / 2, (this.height * this.pixelAngle) / 2];
    const { shiftX, shiftY } = pose;
    const [left, right] = [near * (shiftX - x), near * (shiftX + x)];
    camera.projectionMatrix.makePerspective(left, right, near * (shiftY + y), near * (shiftY - y), near, far);
    camera.projectionMatrixInverse.copy(camera.projectionMatrix).invert();
  }
}

/** Returns `pitch`, moved if necessary to be `separation` degrees from the cue's `elevation`. */
function separatePitchFromCue(pitch: number, elevation: number, separation: number): number {
  if (Math.abs(pitch - elevation) >= separation) return pitch;
  const [above, below] = [elevation + separation, elevation - separation];
  return below < minPitch || (elevation <= pitch + maxCueOvershoot && above <= maxPitch) ? above : below;
}

/** Returns the distance in metres, along the aim, from the cue ball to the farthest outer corner of the rails. */
function computeFarCornerDistance({ ballPosition, aim }: Cue, table: TableGeometry): number {
  const { length, width, rail_width: railWidth } = table;
  const { x, y } = computeAxes(aim, 0).forward;
  const corner = { x: x > 0 ? length + railWidth : -railWidth, y: y > 0 ? width + railWidth : -railWidth };
  return (corner.x - ballPosition.x) * x + (corner.y - ballPosition.y) * y;
}

/** Returns the angle in degrees between the axis of `cue` and the line of sight from `pose` to the cue ball. */
function computeCueSeparation(pose: CameraPose, cue: Cue): number {
  const eyeToFocus = computeAxes(pose.heading, pose.pitch).forward.multiplyScalar(pose.range);
  const eyeToBall = new Vector3(cue.ballPosition.x - pose.x, cue.ballPosition.y - pose.y, 0).add(eyeToFocus);
  return eyeToBall.angleTo(computeAxes(cue.aim, cue.elevation).forward) / radiansPerDegree;
}

function interpolatePose(from: CameraPose, to: CameraPose, t: number): CameraPose {
  const interpolateField = (name: keyof CameraPose) => lerp(from[name], to[name], t);
  return {
    x: interpolateField("x"),
    y: interpolateField("y"),
    heading: from.heading + t * wrapDegrees(to.heading - from.heading),
    pitch: interpolateField("pitch"),
    range: interpolateField("range"),
    shiftX: interpolateField("shiftX"),
    shiftY: interpolateField("shiftY"),
  };
}
