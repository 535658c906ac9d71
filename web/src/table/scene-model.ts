import { computed } from "@preact/signals-core";
import type { TableGeometry } from "../api-types";
import { deriveFields } from "../shell/reactive";
import { settings } from "../shell/settings";
import { buildAidMarks } from "./aid-marks";
import type { CueAnimator } from "./cue-animator";
import type { Playback } from "./playback";
import type { Cue, Ghost, Mark, Phase, Scene, SceneBall } from "./scene";
import type { StrokeEditor } from "./stroke-editor";
import { getDistance, identityQuat, type Vec2, withHeight } from "./vec";
import type { View } from "./view";

export interface RestingBall extends Vec2 {
  id: string;
}

/** Tip-to-ball distances in metres: the gap at address, and the extra gap at full power. */
export const tipGaps = { address: 0.008, fullBackswing: 0.24 };

const noMarks: readonly Mark[] = [];

/** The parts of the scene that the page sets. */
export interface SceneContents {
  table: TableGeometry;
  restingBalls: readonly RestingBall[];
  layers: ReadonlyMap<string, readonly Mark[]>;
}

interface SceneSources {
  readonly strokeEditor: StrokeEditor;
  readonly playback: Playback;
  /** The cue that local input does not control. */
  readonly cueAnimator: CueAnimator;
  readonly view: View;
}

/** Derives the Scene from the page's `contents`, the stroke editor, the cue animator and the playback. */
export function createScene(contents: SceneContents, sources: SceneSources): Scene {
  const restingBalls = computed(() => deriveRestingBalls(contents, sources));
  const aidMarks = computed(() => deriveAidMarks(scene, sources.strokeEditor));
  const ballInHandMarks = computed(() => deriveBallInHandMarks(scene, sources.strokeEditor));
  const scene: Scene = deriveFields<Scene>({
    table: () => contents.table,
    phase: () => derivePhase(sources),
    balls: () => (sources.playback.isShowing ? sources.playback.balls : restingBalls.value),
    cue: () => deriveCue(scene, sources),
    ghost: () => deriveGhost(scene, sources.strokeEditor),
    layers: () => new Map([...contents.layers, ["aids", aidMarks.value], ["hand", ballInHandMarks.value]]),
  });
  return scene;
}

function derivePhase({ strokeEditor: editor, playback, cueAnimator }: SceneSources): Phase {
  if (playback.isShowing) return "play";
  if (editor.turn) return editor.isPlacing ? "place" : "aim";
  return cueAnimator.isLocalStrike ? "aim" : "watch";
}

function deriveRestingBalls({ table, restingBalls }: SceneContents, sources: SceneSources): SceneBall[] {
  const { strokeEditor: editor, playback, cueAnimator } = sources;
  const createBall = (id: string, position: Vec2, isMisplaced = false): SceneBall => {
    const orientation = playback.orientations.get(id) ?? identityQuat;
    return { id, position: withHeight(position, table.ball_radius), orientation, isMisplaced };
  };
  const balls = restingBalls.map((ball) => createBall(ball.id, ball));
  const pose = editor.turn ? { striker: editor.turn.striker, place: editor.place } : cueAnimator.pose;
  if (!pose?.place) return balls;
  const isMisplaced = editor.isPlacing && Boolean(editor.prediction.placementError);
  return [...balls.filter(({ id }) => id !== pose.striker), createBall(pose.striker, pose.place, isMisplaced)];
}

function deriveCue(scene: Scene, { strokeEditor: editor, playback, cueAnimator, view }: SceneSources): Cue | null {
  if (playback.isShowing || (editor.turn && editor.isPlacing)) return null;
  if (editor.turn) {
    const showsBackswing = editor.isDrawnBack || (settings.value.quickShot && view.kind === "2d");
    return {
      ...editor.stroke,
      ballPosition: editor.cueBall,
      elevation: editor.effectiveElevation,
      tipGap: tipGaps.address + (showsBackswing ? tipGaps.fullBackswing * editor.power : 0),
      isBlocked: Boolean(editor.prediction.isBlocked),
    };
  }
  const ball = scene.balls.find(({ id }) => id === cueAnimator.pose?.striker);
  const stroke = cueAnimator.pose?.stroke;
  return ball && stroke
    ? { ...stroke, ballPosition: ball.position, tipGap: cueAnimator.tipGap ?? tipGaps.address, isBlocked: false }
    : null;
}

function deriveGhost(scene: Scene, editor: StrokeEditor): Ghost | null {
  const { ghost, warning } = editor.prediction;
  if (!editor.turn || scene.phase !== "aim" || !ghost) return null;
  // A ghost ball within one diameter of the cue ball would overlap it, so only the paths are drawn.
  return getDistance(ghost, editor.cueBall) >= 2 * scene.table.ball_radius
    ? { position: ghost, isFoul: Boolean(warning) }
    : null;
}

function deriveAidMarks(scene: Scene, { turn, prediction }: StrokeEditor): readonly Mark[] {
  return turn && scene.phase === "aim" ? buildAidMarks(prediction, turn.striker, scene.table) : noMarks;
}

function deriveBallInHandMarks(scene: Scene, editor: StrokeEditor): readonly Mark[] {
  if (scene.phase !== "place") return noMarks;
  const radius = 2.2 * scene.table.ball_radius;
  return [{ kind: "ring", position: editor.cueBall, radius, colour: "#ffffffb0", dashed: true }];
}
