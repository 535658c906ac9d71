import type { BlocksConfigResponse } from "../../api-types";
import { clamp, lerp, type Vec2 } from "../../table/vec";
import type { FieldView } from "./field-view";

// Keyed by KeyboardEvent.code, so W A S D are the same physical keys on every keyboard layout.
const directionsByKey: Record<string, Vec2> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
  KeyA: { x: -1, y: 0 },
  KeyD: { x: 1, y: 0 },
  KeyW: { x: 0, y: 1 },
  KeyS: { x: 0, y: -1 },
};

/** A held key accelerates from minSpeed, for small corrections, to maxSpeed, for hitting blocks. Speeds are in field units/s. */
const keyMotion = { minSpeed: 300, maxSpeed: 1000, rampSeconds: 0.25 };
/** The shield is offset this many field units above a touch, so that the finger does not hide it. */
const touchOffsetY = 100;

/** The shield's target position, set by the latest mouse, touch or keyboard input. */
export class ShieldInput {
  position: Vec2;
  /** Direction keys are captured only while this is true. */
  isActive = false;
  private readonly heldKeys = new Set<string>();
  private heldSeconds = 0;

  constructor(
    private readonly field: FieldView,
    private readonly config: BlocksConfigResponse,
  ) {
    this.position = { x: config.width / 2, y: config.height / 3 };
    const handlePointer = (event: PointerEvent) => {
      const isTouch = event.pointerType === "touch";
      if (!event.isPrimary || (isTouch && !event.composedPath().includes(field.element))) return;
      const { x, y } = field.toFieldCoordinates(event.clientX, event.clientY);
      this.moveTo(x, y + (isTouch ? touchOffsetY : 0));
    };
    // The listeners are on the window, so that the pointer may leave the field.
    addEventListener("pointermove", handlePointer);
    addEventListener("pointerdown", handlePointer);
    addEventListener("keydown", (event) => {
      if (!this.isActive || !(event.code in directionsByKey) || !isGameKeyEvent(event)) return;
      event.preventDefault();
      this.heldKeys.add(event.code);
    });
    addEventListener("keyup", (event) => this.heldKeys.delete(event.code));
    addEventListener("blur", () => this.heldKeys.clear());
  }

  /** Moves the position in the direction of the held keys, for a time step of `seconds`. */
  applyHeldKeys(seconds: number): void {
    this.heldSeconds = this.heldKeys.size > 0 ? this.heldSeconds + seconds : 0;
    const { minSpeed, maxSpeed, rampSeconds } = keyMotion;
    const distance = seconds * lerp(minSpeed, maxSpeed, Math.min(this.heldSeconds / rampSeconds, 1));
    for (const code of this.heldKeys) {
      const { x = 0, y = 0 } = directionsByKey[code] ?? {};
      this.moveTo(this.position.x + x * distance, this.position.y + y * distance);
    }
  }

  private moveTo(x: number, y: number): void {
    const { width, height, shield_radius: radius } = this.config;
    this.position = { x: clamp(x, 0, width), y: clamp(y, radius, height - radius) };
    this.field.showPointer(this.position);
  }
}

/** False for the browser's shortcuts, and for keys that a form control or the menu is using. */
export function isGameKeyEvent({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return !ctrlKey && !metaKey && !altKey && !(target instanceof Element && target.closest("select, dialog, [popover]"));
}
