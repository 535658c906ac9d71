import type { PracticeLesson } from "../../api-types";
import {
  type Child,
  createDiv,
  createElement,
  createSpan,
  renderChildren,
  replaceChildrenKeepingFocus,
} from "../../shell/dom";
import { icons } from "../../shell/icons";
import { watchValue } from "../../shell/reactive";
import { showErrorToast } from "../../shell/shell";
import { formatText, intlLocale } from "../../shell/text";
import { createButton, createIconButton } from "../../shell/widgets";
import { createDrillBuilder, startDrill } from "./drill-builder";
import { createLessonCard } from "./lesson";
import type { PracticePage } from "./page";
import { getProgress, getSharedTitle, isLink, storedProgress } from "./progress";
import { formatDrillTitle } from "./text";
import { createNote, createSection } from "./widgets";

/** Creates the Drills tab, which shows the drill list, the active lesson or the drill builder. */
export function createDrillsTab(page: PracticePage): HTMLElement {
  const { store } = page;
  const element = createElement("div");
  const list = renderChildren(createDiv("stack"), () => createDrillList(page));
  const [lessonCard, builder] = [createLessonCard(page), createDrillBuilder(page)];
  watchValue(
    () => (store.lesson ? lessonCard : store.drill ? builder : list),
    (content) => {
      replaceChildrenKeepingFocus(element, [content]);
      element.closest(".panel")?.scrollTo(0, 0);
    },
  );
  return element;
}

function createDrillList(page: PracticePage): Child[] {
  const { lessons } = page.catalog;
  const countPassed = (subset: readonly PracticeLesson[]) => ({
    passed: subset.filter(({ id }) => getProgress(id).passed).length,
    count: subset.length,
  });
  const createList = (entries: readonly { id: string; title: string }[]) =>
    createElement("ol", { class: "drills" }, ...entries.map(({ id, title }) => createDrillEntry(page, id, title)));
  const grades = [...Map.groupBy(lessons, (lesson) => lesson.grade_id).values()].map((subset) => {
    const element = createSection(subset[0]?.grade ?? "", createList(subset));
    element.firstElementChild?.append(
      createElement("span", {}, formatText("page.practice.drills.passed_in_grade", countPassed(subset))),
    );
    return element;
  });
  // Sorted, because storage does not preserve key order.
  const sharedEntries = Object.keys(storedProgress.value)
    .filter(isLink)
    .map((id) => ({ id, title: formatDrillTitle(getSharedTitle(id)) }))
    .sort((a, b) => a.title.localeCompare(b.title, intlLocale) || a.id.localeCompare(b.id));
  return [
    createButton(formatText("page.practice.drills.build"), () => void startDrill(page.store)),
    createNote(formatText("page.practice.drills.passed_in_all", countPassed(lessons))),
    sharedEntries.length > 0 && createSection(formatText("page.practice.drills.shared"), createList(sharedEntries)),
    ...grades,
  ];
}

function createDrillEntry({ router }: PracticePage, key: string, title: string): HTMLElement {
  const { passed, best, top, attempts } = getProgress(key);
  const status = passed ? formatText("page.practice.drills.passed") : formatText("page.practice.drills.not_passed");
  const passMark = createElement("i", { class: passed && "made", role: "img", "aria-label": status }, passed && "✓");
  const label = [
    createSpan("pips", passMark),
    createSpan("description", title),
    attempts > 0 && createElement("small", {}, `${best}/${top}`),
  ];
  const openButton = createButton(label, () => void router.openLesson(key).catch(showErrorToast));
  // With the key in the markup, renderChildren distinguishes two drills with the same title.
  openButton.name = key;
  const forgetDrill = () => storedProgress.updateFields({ [key]: undefined });
  const forgetButton =
    isLink(key) && createIconButton(icons.close, formatText("page.practice.drills.forget", { title }), forgetDrill);
  return createElement("li", {}, openButton, forgetButton);
}
