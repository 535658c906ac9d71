import type { PracticeLayoutResponse } from "../../api-types";
import { fetchJSON } from "../../shell/api";

/** The routes that simulate at most one stroke. */
const nonSearchRoutes = ["open", "edit", "preview", "shot"];

export const fetchLesson = (id: string) =>
  fetchJSON<PracticeLayoutResponse>(`/api/practice/lessons/${encodeURIComponent(id)}`);

export function postPractice<T>(route: string, body: unknown): Promise<T> {
  return fetchJSON<T>(`/api/practice/${route}`, { body, isSearch: !nonSearchRoutes.includes(route) });
}
