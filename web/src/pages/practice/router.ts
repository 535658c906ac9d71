// Maps browser history entries to the store's modes, and persists each mode's scenario.

import type { PracticeLayoutResponse } from "../../api-types";
import { ApiError, getErrorMessage } from "../../shell/api";
import { runAction, watchChanges } from "../../shell/reactive";
import { addLanguage } from "../../shell/text";
import { isLink, updateProgress } from "./progress";
import { fetchLesson, postPractice } from "./requests";
import { isSameExceptStroke, restoreScenario, type SavedScenario, SavedTable, serializeScenario } from "./saved-table";
import { createScenario, createWorkspace, type Scenario, updateSheet, type Workspace } from "./scenario";
import type { LessonMode, PracticeMode, PracticeStore } from "./store";

interface HistoryEntryState {
  /** The edited scratch scenario, so that a reload or Forward restores it. */
  scratch?: SavedScenario;
  /** The previous entry is the table from which this drill was opened. */
  followsTable?: boolean;
}

interface Destination {
  mode: PracticeMode;
  workspace: Workspace;
  /** Called just before the store enters the destination. */
  onEnter?(): void;
}

const ownPath = "/practice";
const scratchPath = "/practice?copy";

const getEntryState = (): HistoryEntryState => history.state ?? {};

export class PracticeRouter {
  private readonly savedTable = new SavedTable();
  /** The last workspace of each mode, kept so that its undo history is restored on return. */
  private readonly suspendedWorkspaces: { own?: Workspace; scratch?: Workspace } = {};
  /** Incremented by each navigation, which supersedes any that is still loading. */
  private requestCount = 0;
  /** True while the current history entry differs from the one that the store shows. */
  private isTraversing = false;

  /** `initialScenario` is used when none is saved. `onLinkError` reports a URL that cannot be opened. */
  constructor(
    private readonly store: PracticeStore,
    private readonly initialScenario: Scenario,
    private readonly onLinkError: (error: unknown) => void,
  ) {
    watchChanges(
      () => store.changeCount,
      () => this.saveScenario(),
    );
    watchChanges(
      () => this.savedTable.value,
      () => void this.syncWithOtherTab(),
    );
    addEventListener("popstate", () => void this.openCurrentEntry());
    addEventListener("pagehide", () => store.captureStroke());
  }

  /** Opens the current history entry. If its link or drill fails to load, opens the player's own table. */
  async openCurrentEntry(): Promise<void> {
    this.isTraversing = true;
    const { hash, search } = location;
    const { scratch } = getEntryState();
    const lessonId = new URLSearchParams(search).get("drill");
    const loadDestination = () => {
      if (scratch) return this.loadScratch(scratch);
      if (hash) return this.loadLink(hash);
      return lessonId ? this.loadLesson(lessonId) : this.loadOwnTable();
    };
    try {
      await this.navigateTo(loadDestination());
    } catch (error) {
      this.onLinkError(error);
      // After a transient failure the entry stays in the history, so that Back retries it.
      if (error instanceof ApiError && [400, 404, 422].includes(error.status))
        history.replaceState(null, "", addLanguage(ownPath));
      await this.openOwnTable();
    }
  }

  /** Opens a built-in drill by its id, or a shared one by its link. A drill replaces the previous drill's history entry. */
  async openLesson(key: string | Promise<string>): Promise<void> {
    const loading = Promise.resolve(key).then((resolvedKey) => this.loadLesson(resolvedKey));
    await this.navigateTo(loading, ({ mode }) => {
      if (mode.kind !== "lesson") return;
      const url = addLanguage(isLink(mode.key) ? mode.key : `${ownPath}?drill=${encodeURIComponent(mode.key)}`);
      if (this.store.lesson) history.replaceState(history.state, "", url);
      else history.pushState({ followsTable: true } satisfies HistoryEntryState, "", url);
    });
  }

  /** Returns to the table from which the drill was opened, or else to the player's own. */
  leaveLesson(): void {
    if (this.isTraversing) return;
    this.isTraversing = Boolean(getEntryState().followsTable);
    if (this.isTraversing) history.back();
    else void this.openOwnTable();
  }

  async openOwnTable(): Promise<void> {
    await this.navigateTo(this.loadOwnTable(), () => this.showOwnURL());
  }

  /** Opens an editable copy of a drill. */
  async openCopy({ key, layout }: LessonMode): Promise<void> {
    const scenario = { ...createScenario(layout), captionSource: isLink(key) ? undefined : key };
    const state: HistoryEntryState = { scratch: serializeScenario(scenario) };
    await this.navigateTo(Promise.resolve(createScratch(scenario)), () =>
      history.pushState(state, "", addLanguage(scratchPath)),
    );
  }

  get hasSavedTable(): boolean {
    return this.savedTable.value !== undefined;
  }

  /** Replaces the player's own table with the displayed scratch table. */
  adoptScratchTable(): void {
    const { store, savedTable } = this;
    if (store.mode.kind !== "scratch") return;
    this.requestCount++;
    store.captureStroke();
    this.showOwnURL();
    savedTable.markLoaded(savedTable.value);
    store.mode = { kind: "own" };
    this.saveScenario();
  }

  private showOwnURL(): void {
    const url = addLanguage(ownPath);
    if (location.pathname + location.search + location.hash !== url) history.pushState(null, "", url);
    else history.replaceState(null, "");
  }

  /** Calls `updateHistory` just before entering the destination. Rejects only if no later navigation has superseded this one. */
  private async navigateTo(
    loading: Promise<Destination>,
    updateHistory?: (entered: Destination) => void,
  ): Promise<void> {
    const { store } = this;
    const requestId = ++this.requestCount;
    const destination = await loading.catch((error) => {
      if (requestId === this.requestCount) throw error;
    });
    if (!destination || requestId !== this.requestCount) return;
    store.captureStroke();
    const { kind } = store.mode;
    if (kind !== "lesson") this.suspendedWorkspaces[kind] = store.workspace;
    const isSameTable = kind === "own" && destination.mode.kind === "own" && this.savedTable.isLoaded;
    runAction(() => {
      destination.onEnter?.();
      updateHistory?.(destination);
      if (!isSameTable) store.enterMode(destination.mode, destination.workspace);
    });
    this.isTraversing = false;
    await this.syncWithOtherTab();
  }

  private async loadOwnTable(): Promise<Destination> {
    const { savedTable, suspendedWorkspaces } = this;
    const mode: PracticeMode = { kind: "own" };
    if (suspendedWorkspaces.own && savedTable.isLoaded) return { mode, workspace: suspendedWorkspaces.own };
    const { value } = savedTable;
    try {
      const scenario = value ? await restoreScenario(value) : this.initialScenario;
      return { mode, workspace: createWorkspace(scenario), onEnter: () => savedTable.markLoaded(value) };
    } catch (error) {
      return createScratch(this.initialScenario, getErrorMessage(error));
    }
  }

  private async loadScratch(saved: SavedScenario): Promise<Destination> {
    const { scratch } = this.suspendedWorkspaces;
    const isSuspended = scratch && isSameExceptStroke(serializeScenario(scratch.scenario), saved);
    return isSuspended
      ? { mode: { kind: "scratch" }, workspace: scratch }
      : createScratch(await restoreScenario(saved));
  }

  private async loadLink(hash: string): Promise<Destination> {
    const layout = await postPractice<PracticeLayoutResponse>("open", { link: hash });
    if (!layout.sheet.drill) return createDestination(hash, layout);
    // Progress is keyed by the canonical link, because mail clients may re-encode it.
    const { link = ownPath + hash } = layout;
    const onEnter = () => updateProgress(link, () => ({ title: layout.sheet.title }));
    return { ...createDestination(link, layout), onEnter };
  }

  private async loadLesson(key: string): Promise<Destination> {
    const layout = await (isLink(key) ? postPractice<PracticeLayoutResponse>("open", { link: key }) : fetchLesson(key));
    return createDestination(key, layout);
  }

  private saveScenario(): void {
    const { mode, scenario } = this.store;
    if (mode.kind === "own") this.savedTable.saveScenario(serializeScenario(scenario));
    if (mode.kind !== "scratch" || mode.loadError || this.isTraversing) return;
    try {
      history.replaceState({ scratch: serializeScenario(scenario) } satisfies HistoryEntryState, "");
    } catch {
      // Browsers rate-limit history updates. The next change writes the whole scenario again.
    }
  }

  /** Loads the saved table if another tab has changed it. After a failure, the next local change retries. */
  private async syncWithOtherTab(): Promise<void> {
    const { store, savedTable } = this;
    const { value } = savedTable;
    if (store.mode.kind !== "own" || savedTable.isLoaded) return;
    // Storage has been cleared, so a write cannot overwrite another tab's change.
    if (!value) return savedTable.markLoaded(value);
    const scenario = await restoreScenario(value, store.scenario.layout).catch(() => undefined);
    if (!scenario || store.mode.kind !== "own" || savedTable.value !== value) return;
    // Undoing into this tab's history would discard the other tab's change, which that tab can undo itself.
    const workspace = isSameExceptStroke(value, serializeScenario(store.scenario))
      ? { ...store.workspace, scenario }
      : createWorkspace(scenario);
    savedTable.markLoaded(value);
    store.enterMode(store.mode, workspace);
  }
}

function createScratch(scenario: Scenario, loadError?: string): Destination {
  return { mode: { kind: "scratch", loadError }, workspace: createWorkspace(scenario) };
}

/** A layout with a drill opens as a lesson, which starts aimed at its target and without the author's stroke. */
function createDestination(key: string, layout: PracticeLayoutResponse): Destination {
  const scenario = createScenario(layout);
  if (!scenario.drill) return createScratch(scenario);
  const on = layout.target ? [layout.target] : layout.sheet.on;
  return {
    mode: { kind: "lesson", key, layout, drill: scenario.drill },
    workspace: createWorkspace(updateSheet(scenario, { on, shot: undefined })),
  };
}
