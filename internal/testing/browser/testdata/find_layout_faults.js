// Returns a description of each text or control on the page that is clipped, covered or outside the viewport.
// While a modal dialog or a popover is open, it checks only that.
() => {
  const controlSelector = "button, a[href], select, input, textarea, summary, [role=slider], .chip";
  /** These bodies may scroll vertically. */
  const verticalScrollerSelector = ".dialog-body, .menu, .panel, .chat .lines, .page-blocks :is(.help, .data, .rows), .page-stepper .card";
  /** The replay's timeline has up to 5,000 moves, each of which its step buttons also reach. */
  const horizontalScrollerSelector = ".strip";
  /** Names that users chose may end in an ellipsis. */
  const nameSelector = ".player .name > :first-child, .strip .mover, .graph .side, .panel h2 bdi";
  /** These must be displayed whenever they have text. */
  const requiredSelector = ".ruling, .status:not(:has(.warning:not(:empty))) .prompt, .warning, .notes button, #toast";
  const [tolerance, minFontSize] = [1, 8];

  const root = [...document.querySelectorAll(":modal, :popover-open")].at(-1) ?? document.body;
  const tableController = root.querySelector(".surface")?.tableController;
  const faults = new Set();
  const isVisible = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const describeElement = (element) => element.localName + [...element.classList].map((name) => `.${name}`).join("");
  const intersectBoxes = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });
  const hasArea = (box) => box.right - box.left > tolerance && box.bottom - box.top > tolerance;
  const exceedsX = (box, limit) => box.left < limit.left - tolerance || box.right > limit.right + tolerance;
  const exceedsY = (box, limit) => box.top < limit.top - tolerance || box.bottom > limit.bottom + tolerance;
  const isRelated = (a, b) => a.contains(b) || b.contains(a);

  /** Lists each visible control and each line of text, with its box. */
  function listItems() {
    const items = [];
    const isChecked = (element) => isVisible(element) && !element.closest(".visually-hidden, select, textarea");
    for (const element of root.querySelectorAll(controlSelector)) {
      if (!isVisible(element) || element.closest(".visually-hidden")) continue;
      const name = `${describeElement(element)} "${(element.ariaLabel ?? element.textContent).slice(0, 30)}"`;
      for (const box of element.getClientRects()) if (hasArea(box)) items.push({ element, name, box, isControl: true });
    }
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const { data, parentElement: element } = walker.currentNode;
      if (!data.trim() || !isChecked(element)) continue;
      const name = `text "${data.trim().slice(0, 30)}" in ${describeElement(element)}`;
      const fontSize = Number.parseFloat(getComputedStyle(element).fontSize);
      if (fontSize > 0 && fontSize < minFontSize) faults.add(`${name} is smaller than ${minFontSize} px`);
      const range = new Range();
      range.setStart(walker.currentNode, data.length - data.trimStart().length);
      range.setEnd(walker.currentNode, data.trimEnd().length);
      for (const { left, right, top, bottom, height } of range.getClientRects()) {
        // A line's box is taller than its glyphs.
        const box = { left, right, top: top + 0.15 * height, bottom: bottom - 0.15 * height };
        if (hasArea(box)) items.push({ element, name, box });
      }
    }
    return items;
  }

  /** Reports the ancestor or viewport edge that clips an item, and reduces its box to the visible part. */
  function checkClipping(item) {
    let [isScrolledX, isScrolledY] = [false, false];
    const clipTo = (limit, problem) => {
      if ((!isScrolledX && exceedsX(item.box, limit)) || (!isScrolledY && exceedsY(item.box, limit)))
        faults.add(`${item.name} ${problem}`);
      item.box = intersectBoxes(item.box, limit);
    };
    const first = item.isControl ? item.element.parentElement : item.element;
    for (let ancestor = first; ancestor && ancestor !== root.parentElement; ancestor = ancestor.parentElement) {
      const { overflowX, overflowY, display } = getComputedStyle(ancestor);
      if (display === "contents" || display === "inline" || ancestor === document.body) continue;
      const outer = ancestor.getBoundingClientRect();
      const isFrame = ancestor.matches("button, .button, .player, .clock, .tray, .card, .banner, #toast");
      const [clipsX, clipsY] = [overflowX, overflowY].map((overflow) => isFrame || overflow !== "visible");
      if (!clipsX && !clipsY) continue;
      // Scrolling cannot reach what lies before the start of the content.
      const isReachableY = item.box.top >= outer.top - ancestor.scrollTop - tolerance;
      isScrolledY ||= /auto|scroll/.test(overflowY) && ancestor.matches(verticalScrollerSelector) && isReachableY;
      isScrolledX ||= ancestor.matches(horizontalScrollerSelector);
      const limit = {
        left: clipsX ? outer.left : -Infinity,
        right: clipsX ? outer.right : Infinity,
        top: clipsY ? outer.top : -Infinity,
        bottom: clipsY ? outer.bottom : Infinity,
      };
      if (ancestor.matches(nameSelector) && outer.width > 16) item.box = intersectBoxes(item.box, limit);
      clipTo(limit, `is clipped by ${describeElement(ancestor)}`);
    }
    const isPageScrollable = root === document.body && getComputedStyle(root).overflowY === "visible";
    const { clientWidth, clientHeight } = document.documentElement;
    const [top, bottom] = isPageScrollable ? [-scrollY, Infinity] : [0, clientHeight];
    clipTo({ left: 0, right: clientWidth, top, bottom }, "is outside the viewport");
  }

  function checkSelectText(select) {
    const style = getComputedStyle(select);
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const text = select.selectedOptions[0]?.text ?? "";
    const arrowWidth = style.appearance === "none" ? 0 : 16;
    const padding = Number.parseFloat(style.paddingLeft) + Number.parseFloat(style.paddingRight);
    if (context.measureText(text).width > select.clientWidth - padding - arrowWidth + tolerance)
      faults.add(`text "${text}" is clipped by its select`);
  }

  function isOpaque(element) {
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const hasBackground = backgroundColor !== "rgba(0, 0, 0, 0)" || backgroundImage !== "none";
    return opacity !== "0" && (hasBackground || element.matches("canvas, img, svg"));
  }

  /** Hit-tests points of an item for a painted element in front of it. */
  function checkCovering({ element, name, box }) {
    const [middleX, middleY] = [(box.left + box.right) / 2, (box.top + box.bottom) / 2];
    const points = [box.left + 2, middleX, box.right - 2].map((x) => [x, middleY]);
    for (const [x, y] of [...points, [middleX, box.top + 2], [middleX, box.bottom - 2]]) {
      const stack = document.elementsFromPoint(x, y);
      const depth = stack.findIndex((other) => isRelated(other, element));
      const cover = stack.slice(0, Math.max(depth, 0)).find(isOpaque);
      if (cover) faults.add(`${name} is covered by ${describeElement(cover)}`);
    }
  }

  function checkOverlaps(items) {
    for (const [index, item] of items.entries()) {
      for (const other of items.slice(index + 1)) {
        if (!isRelated(item.element, other.element) && hasArea(intersectBoxes(item.box, other.box)))
          faults.add(`${item.name} overlaps ${other.name}`);
      }
    }
  }

  /** Only the winner's banner, which takes no input and expires, may lie over the table. */
  function checkTable(items) {
    const { scene, view, surface } = tableController;
    const origin = surface.getBoundingClientRect();
    const circles = [
      ...scene.balls.map(({ id, position }) => [`ball ${id}`, position, scene.table.ball_radius]),
      ...scene.table.pockets.map(({ id, hole: [x, y], radius }) => [`pocket ${id}`, { x, y, z: 0 }, radius]),
    ];
    for (const [label, centre, radius] of circles) {
      const [at, edge] = [centre, { ...centre, x: centre.x + radius }].map((point) => view.projectPoint(point));
      const [x, y, size] = [origin.x + at.x, origin.y + at.y, Math.hypot(edge.x - at.x, edge.y - at.y)];
      const circleBox = intersectBoxes({ left: x - size, right: x + size, top: y - size, bottom: y + size }, origin);
      for (const { element, name, box } of items) {
        if (!element.closest(".banner, .surface") && hasArea(intersectBoxes(box, circleBox)))
          faults.add(`${name} is over ${label}`);
      }
    }
    const hasMessage = [...root.querySelectorAll("#toast, .bubble, .advice .warning")].some(
      (element) => element.textContent && isVisible(element),
    );
    const hasHint = tableController.hintElement.textContent && isVisible(tableController.hintElement);
    if (tableController.strokeEditor.isEnabled && !hasHint && !hasMessage) faults.add("the hint line is missing");
  }

  const items = listItems();
  for (const item of items) checkClipping(item);
  const visibleItems = items.filter(({ box }) => hasArea(box));
  for (const select of root.querySelectorAll("select")) if (isVisible(select)) checkSelectText(select);
  for (const element of root.querySelectorAll(requiredSelector)) {
    // On the smallest screens the open chat replaces all of main.
    const isExpected = element.textContent && isVisible(element.closest("main") ?? root);
    if (isExpected && !isVisible(element)) faults.add(`${describeElement(element)} is not displayed`);
  }
  checkOverlaps(visibleItems);
  if (tableController && isVisible(tableController.surface)) checkTable(visibleItems);

  // Hit testing skips what ignores the pointer, such as a toast.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(sheet);
  for (const item of visibleItems) checkCovering(item);
  document.adoptedStyleSheets.pop();

  if (Math.abs(visualViewport.scale - 1) > 0.001 || document.documentElement.scrollWidth > innerWidth)
    faults.add("the page is wider than the viewport");
  return [...faults];
}
