import { batch } from "@preact/signals-core";
import { getErrorMessage } from "../shell/api";
import { makeReactive } from "../shell/reactive";
import { settings } from "../shell/settings";
import { showToast } from "../shell/shell";
import { formatText } from "../shell/text";
import { View2D } from "../view2d";
import type { View } from "./view";

/** Mounts the selected view in `surface` and keeps it at the surface's size. The 3D view is loaded on first use. */
export class ViewSwitcher {
  private readonly view2d = new View2D();
  private view3dPromise: Promise<View> | null = null;
  currentView: View = this.view2d;
  /** In CSS pixels. */
  width = 1;
  height = 1;

  constructor(
    private readonly surface: HTMLElement,
    private readonly onResize: () => void,
  ) {
    makeReactive(this, "view2d", "view3dPromise", "surface", "onResize");
    surface.append(this.view2d.element);
    new ResizeObserver(() => this.resizeView()).observe(surface);
    this.watchPixelRatio();
  }

  async showView(kind: View["kind"]): Promise<void> {
    const view = kind === "3d" ? await this.loadView3D() : this.view2d;
    if (!view || view === this.currentView || view.kind !== settings.value.view) return;
    this.currentView.element.replaceWith(view.element);
    batch(() => {
      this.currentView = view;
      this.resizeView();
    });
  }

  private async loadView3D(): Promise<View | null> {
    try {
      this.view3dPromise ??= import("../view3d").then(({ createView }) => createView());
      return await this.view3dPromise;
    } catch (error) {
      this.view3dPromise = null;
      settings.updateFields({ view: "2d" });
      showToast(error instanceof TypeError ? formatText("page.table.view3d_load_failed") : getErrorMessage(error));
      return null;
    }
  }

  private resizeView(): void {
    const { width, height } = this.surface.getBoundingClientRect();
    if (width === 0 || height === 0) return;
    this.currentView.setSize(width, height, devicePixelRatio);
    // A view's projection is updated only when it draws, and effects that track the size may call projectPoint.
    this.onResize();
    batch(() => Object.assign(this, { width, height }));
  }

  /** devicePixelRatio changes without a resize when the window moves to another screen. */
  private watchPixelRatio(): void {
    const onRatioChange = () => {
      this.resizeView();
      this.watchPixelRatio();
    };
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener("change", onRatioChange, { once: true });
  }
}
