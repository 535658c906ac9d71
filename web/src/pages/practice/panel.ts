import { effect } from "@preact/signals-core";
import { createElement, setHiddenWhen } from "../../shell/dom";
import { watchChanges } from "../../shell/reactive";
import { formatText } from "../../shell/text";
import { createButton } from "../../shell/widgets";
import { type PracticeStore, type TabId, tabIds } from "./store";

/** True if the panel fits beside a full-size table. */
const isWideScreen = () => matchMedia("(min-width: 1000px)").matches;

/** Creates the tab bar and its panel. Pressing the active tab closes the panel. A lesson shows only the Drills tab. */
export function createPanel(store: PracticeStore, contents: Record<TabId, HTMLElement>) {
  const bar = createElement("nav", { class: "tabs", "aria-label": formatText("page.practice.panel.tabs") });
  const body = createElement("div", { class: "card panel", id: "panel", tabindex: 0, role: "region" });
  body.ariaLabel = formatText("page.practice.panel.body");
  store.activeTab = isWideScreen() ? (store.drill ? "drills" : "shot") : null;
  for (const id of tabIds) {
    const tab = createButton("", () => {
      store.activeTab = store.activeTab === id ? null : id;
    });
    tab.setAttribute("aria-controls", "panel");
    bar.append(tab);
    body.append(setHiddenWhen(contents[id], () => store.activeTab !== id));
    effect(() => {
      tab.ariaExpanded = String(store.activeTab === id);
      tab.hidden = store.lesson !== undefined && id !== "drills";
      tab.textContent = formatText(`page.practice.tab.${store.lesson && id === "drills" ? "lesson" : id}`);
    });
  }
  effect(() => {
    body.hidden = store.activeTab === null;
    body.scrollTop = 0;
  });
  watchChanges(
    () => store.lesson,
    (lesson) => {
      store.activeTab = lesson && !isWideScreen() ? null : "drills";
    },
  );
  return { bar, body };
}
