import { mainElement, setTitle, toolbarElement } from "../../shell/shell";
import "./style.css";
import { effect } from "@preact/signals-core";
import type { PracticeCatalogResponse } from "../../api-types";
import { describeError, fetchJSON } from "../../shell/api";
import { showLoadError } from "../../shell/components";
import { openDialog } from "../../shell/dialog";
import { createDiv, createParagraph } from "../../shell/dom";
import { icons } from "../../shell/icons";
import { watchValue } from "../../shell/reactive";
import { applyViewParameter } from "../../shell/settings";
import { formatText } from "../../shell/text";
import { createButton, createIconButton, createLabelledButton } from "../../shell/widgets";
import { createControlsHelp } from "../../table/help";
import { BallEditor } from "./ball-editor";
import { createDrillsTab } from "./drills-tab";
import type { PracticePage } from "./page";
import { createPanel } from "./panel";
import { PracticeRouter } from "./router";
import { createScenario } from "./scenario";
import { openPracticeShareDialog } from "./share";
import { createStatusLine } from "./status";
import { PracticeStore } from "./store";
import { createShotFinder, createStrokeFields } from "./stroke-controls";
import { createStudies } from "./studies";
import { PracticeTableDriver } from "./table-driver";
import { createTableTab } from "./table-tab";
import { formatDrillTitle } from "./text";

const iconPaths = {
  undo: "M9 14L4 9l5-5M4 9h10a5.5 5.5 0 010 11h-3",
  redo: "M15 14l5-5-5-5M20 9H10a5.5 5.5 0 000 11h3",
  share: "M12 15V3.5M8 7l4-4 4 4M8 10.5H5v10h14v-10h-3",
};

applyViewParameter();

try {
  mountPage(await loadPage());
} catch (error) {
  const retryButton = createButton(formatText("page.shell.try_again"), () => location.reload());
  showLoadError(formatText("page.practice.load_failed"), error, retryButton);
}

async function loadPage(): Promise<PracticePage> {
  const catalog = await fetchJSON<PracticeCatalogResponse>("/api/practice");
  const initialScenario = createScenario(catalog.start);
  const store: PracticeStore = new PracticeStore(initialScenario, () => driver.controller.strokeEditor.stroke);
  const driver = new PracticeTableDriver(store);
  const router = new PracticeRouter(store, initialScenario, (error) =>
    openDialog(formatText("page.practice.link_failed"), [createParagraph(describeError(error))]),
  );
  await router.openCurrentEntry();
  driver.startEffects();
  return { catalog, store, driver, router };
}

function mountPage(page: PracticePage): void {
  const { store } = page;
  const { controller } = page.driver;
  // Creation order sets the tools' priority: a ball, then the drill's zone, then the position map.
  const panel = createPanel(store, {
    balls: new BallEditor(store, page.driver).element,
    drills: createDrillsTab(page),
    shot: createDiv("stack", createStrokeFields(page), createStudies(page), createShotFinder(store)),
    table: createTableTab(page),
  });
  const shareLabel = formatText("page.practice.share.title");
  const openShareDialog = () => openPracticeShareDialog(store);
  const shareButton = createLabelledButton(iconPaths.share, shareLabel, openShareDialog, "share-button");
  const helpButton = createIconButton(icons.help, formatText("page.practice.help.button"), openHelpDialog);
  toolbarElement.append(...controller.toolButtons, helpButton, shareButton);
  const advice = createDiv("advice", controller.warningElement, controller.hintElement);
  const footer = createDiv("under", createHistoryButtons(store), advice, controller.playbackControls);
  mainElement.replaceChildren(createStatusLine(page), controller.element, footer, panel.bar, panel.body);
  watchValue(
    () => store.lesson,
    (lesson) => {
      setTitle(lesson ? formatDrillTitle(lesson.layout.sheet.title) : formatText("page.title.practice"));
      controller.surface.focus();
    },
  );
}

function createHistoryButtons(store: PracticeStore): HTMLElement {
  const undoButton = createIconButton(iconPaths.undo, formatText("page.practice.undo"), () => store.undoChange());
  const redoButton = createIconButton(iconPaths.redo, formatText("page.practice.redo"), () => store.redoChange());
  effect(() => {
    undoButton.disabled = !store.canUndo;
    redoButton.disabled = !store.canRedo;
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const isTyping =
      event.target instanceof Element && event.target.closest("input[inputmode], input[maxlength], textarea, dialog");
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y") || isTyping) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redoChange();
    else store.undoChange();
  });
  return createDiv("transport", undoButton, redoButton);
}

function openHelpDialog(): void {
  const topics = ["balls", "shot", "drills", "keys"] as const;
  const paragraphs = topics.map((topic) => createParagraph(formatText(`page.practice.help.${topic}`)));
  openDialog(formatText("page.practice.help.title"), [...paragraphs, ...createControlsHelp()]);
}
