import { expect, test, vi } from "vitest";
import { dispatchStorageEvent } from "../testing/browser";
import { hasWriteFailed, StoredRecord } from "./storage";

const openRecord = () => new StoredRecord<{ count: number; name?: string }>("test", { count: 0 });

function mockWriteFailure() {
  vi.spyOn(Object.getPrototypeOf(localStorage), "setItem").mockImplementation(() => {
    throw new DOMException("full", "QuotaExceededError");
  });
}

test("updateFields writes only the fields that it is given", () => {
  const [first, second] = [openRecord(), openRecord()];
  first.updateFields({ name: "A" });
  second.updateFields({ count: 2 });
  expect(openRecord().value).toEqual({ name: "A", count: 2 });
});

test("updateFields does not restore a field that another tab has deleted", () => {
  openRecord().updateFields({ name: "A" });
  const idleTab = openRecord();
  openRecord().updateFields({ name: undefined });
  idleTab.updateFields({ count: 1 });
  expect(openRecord().value).toEqual({ count: 1 });
});

test("modifyField starts from the stored value, not the cached one", () => {
  const [first, second] = [openRecord(), openRecord()];
  first.modifyField("count", (count) => count + 1);
  second.modifyField("count", (count) => count + 1);
  expect(second.value.count).toBe(2);
});

test("value reflects other tabs' writes unless followOtherTabs is false", () => {
  const [following, independent] = [openRecord(), new StoredRecord("test", { count: 0 }, { followOtherTabs: false })];
  openRecord().updateFields({ count: 5 });
  dispatchStorageEvent();
  expect([following.value.count, independent.value.count]).toEqual([5, 0]);
});

test("StoredRecord reads an invalid field as its default and leaves it in storage", () => {
  for (const text of ["{", '"three"', "null"]) {
    localStorage.setItem("baize.v2.test/count", text);
    const record = openRecord();
    record.updateFields({ name: "A" });
    expect(record.value.count).toBe(0);
    expect(localStorage.getItem("baize.v2.test/count")).toBe(text);
  }
});

test("StoredRecord treats __proto__ as an ordinary field", () => {
  new StoredRecord<Record<string, object>>("test", {}).modifyField("__proto__", () => ({ polluted: true }));
  const { value } = new StoredRecord<Record<string, object>>("test", {});
  expect(Object.entries(value)).toEqual([["__proto__", { polluted: true }]]);
  expect(value.polluted).toBeUndefined();
});

test("migration copies a version 1 record, and version 2 fields take precedence", () => {
  localStorage.setItem("baize.test.v1", '{"count":1,"name":"A"}');
  localStorage.setItem("baize.v2.test/count", "2");
  expect(openRecord().value).toEqual({ count: 2, name: "A" });
  expect(localStorage.getItem("baize.test.v1")).toBeNull();
});

test("migration keeps the version 1 record while storage is full", () => {
  localStorage.setItem("baize.test.v1", '{"count":1,"name":"A"}');
  mockWriteFailure();
  expect(openRecord().value).toEqual({ count: 1, name: "A" });
  expect(localStorage.getItem("baize.test.v1")).not.toBeNull();
});

test("updateFields reports a failed write and keeps the value in memory", () => {
  const record = openRecord();
  mockWriteFailure();
  record.updateFields({ count: 3 });
  dispatchStorageEvent();
  expect([record.value.count, hasWriteFailed.value]).toEqual([3, true]);
});
