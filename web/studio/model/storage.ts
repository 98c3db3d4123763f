// Drafts in the browser's storage. IndexedDB outlasts a crash of the browser, but a write may not finish before a
// reload. So the text first goes to a journal in localStorage, which is synchronous, until IndexedDB has it.
import { createStore, delMany, get, promisifyRequest, values } from "idb-keyval";
import type { Files } from "./files.ts";

export interface Draft {
    id: string;
    name: string;
    text: string;
    /** Of the last change, in milliseconds since 1970. It rises with every change. */
    time: number;
    /** Whether it is as it was opened, as it was saved to a file, or neither. */
    state: "opened" | "saved" | "unsaved";
}

const JOURNAL = "wick.journal.";
const TIME = "wick.time.";
const draftStore = createStore("wick-drafts", "drafts");
const fileStore = createStore("wick-files", "files");

/** For localStorage and sessionStorage, which throw when they are full or forbidden. */
export function attempt<T>(use: () => T): T | undefined {
    try {
        return use();
    } catch {
        return undefined;
    }
}

/** When any tab last changed a draft. */
export function lastChanged(id: string): number {
    return Number(attempt(() => localStorage.getItem(TIME + id)) ?? 0);
}

export function journal(draft: Draft): void {
    attempt(() => {
        localStorage.setItem(TIME + draft.id, String(draft.time));
        localStorage.setItem(JOURNAL + draft.id, JSON.stringify(draft));
    });
}

export async function write(draft: Draft, files: Files, filesChanged: boolean): Promise<void> {
    await Promise.all([
        draftStore("readwrite", (store) => {
            store.put(draft, draft.id);
            return promisifyRequest(store.transaction);
        }),
        files.size === 0 && !filesChanged ? undefined : writeFiles(draft.id, files, filesChanged),
    ]);
    if (lastChanged(draft.id) === draft.time) attempt(() => localStorage.removeItem(JOURNAL + draft.id));
}

function writeFiles(id: string, files: Files, changed: boolean): Promise<void> {
    return fileStore("readwrite", async (store) => {
        // Another tab may have deleted the draft.
        if (changed || (await promisifyRequest(store.count(id))) === 0) store.put(files, id);
        return promisifyRequest(store.transaction);
    });
}

/** The newest version of each draft, newest first. `others` are versions that the caller knows of. */
export async function readDrafts(others: Draft[]): Promise<Draft[]> {
    const keys = attempt(() => Object.keys(localStorage).filter((key) => key.startsWith(JOURNAL))) ?? [];
    const journaled = keys.flatMap((key) => attempt<Draft>(() => JSON.parse(localStorage.getItem(key) ?? "")) ?? []);
    const stored = await (async () => values<Draft>(draftStore))().catch(() => []);
    const oldestFirst = (a: Draft, b: Draft) => a.time - b.time;
    const versions = [...stored, ...journaled, ...others].sort(oldestFirst);
    return [...new Map(versions.map((draft) => [draft.id, draft])).values()].sort(oldestFirst).reverse();
}

export async function readFiles(id: string): Promise<Files> {
    return (await get<Files>(id, fileStore)) ?? new Map();
}

export async function erase(ids: string[]): Promise<void> {
    for (const id of ids) attempt(() => [JOURNAL, TIME].forEach((prefix) => localStorage.removeItem(prefix + id)));
    await Promise.all([delMany(ids, draftStore), delMany(ids, fileStore)]);
}
