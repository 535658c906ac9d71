import { watchValue } from "./reactive";

/**
 * Lets `element` grow with its content, but not shrink until the value of `getKey`, its width or the window size changes. The table fills
 * the remaining height, so it does not move when text and buttons are hidden during a shot.
 */
export function preventHeightShrink(element: HTMLElement, getKey: () => unknown): HTMLElement {
  let observedWidth: number | undefined;
  const observer = new ResizeObserver(() => {
    const { width, height } = element.getBoundingClientRect();
    observedWidth ??= width;
    if (width === observedWidth) element.style.minHeight = `${height}px`;
    // A synchronous reset would resize the element inside its own ResizeObserver callback.
    else requestAnimationFrame(resetMinHeight);
  });
  const resetMinHeight = () => {
    element.style.minHeight = "";
    observedWidth = undefined;
    // A new observation reports the size even if it is unchanged.
    observer.disconnect();
    observer.observe(element);
  };
  watchValue(getKey, resetMinHeight);
  addEventListener("resize", resetMinHeight);
  return element;
}
