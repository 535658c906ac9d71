import type { FrameScheduler } from "./frame-scheduler";
import type { Playback } from "./playback";
import type { Scene } from "./scene";
import type { StrokeEditor } from "./stroke-editor";
import type { View } from "./view";

/** The subset of TableController that its input handlers and controls use. */
export interface TableContext {
  readonly scene: Scene;
  readonly strokeEditor: StrokeEditor;
  readonly playback: Playback;
  readonly scheduler: FrameScheduler;
  readonly surface: HTMLElement;
  readonly view: View;
  replayShot(): void;
  toggleView(): void;
  requestRedraw(): void;
}
