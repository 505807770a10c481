// Unsaved work, kept in the browser so that it survives a reload.

import { tell } from "./dom";

// Several exported sites can share an origin.
const prefix = `loikka:${location.pathname.replace(/index\.html$/, "")}:`;

export function recall<T>(key: string): T | undefined {
  try {
    return (JSON.parse(localStorage.getItem(prefix + key) ?? "null") as T | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Returns whether the browser had room. */
export function keep(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
    return true;
  } catch {
    tell("The browser has no room to keep this over a reload. Save it.", "bad");
    return false;
  }
}

/** The keys that begin in some way. */
export function keysLike(start: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix + start)).map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

/** Calls back when another tab has kept something, or may have while this one slept. */
export function onOtherTab(listener: () => void): void {
  addEventListener("storage", listener);
  addEventListener("pageshow", (event) => event.persisted && listener());
}

/** A short key for a value. */
export function fingerprint(value: unknown): string {
  let hash = 0x811c9dc5;
  for (const char of JSON.stringify(value)) hash = Math.imul(hash ^ char.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

export function same(a: unknown, b: unknown): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}
