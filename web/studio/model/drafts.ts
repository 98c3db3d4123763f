// Every effect that is opened is a draft, stored at each change, so that neither a reload nor opening another loses it.
import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { contents, load, type Contents, type Files } from "./document.ts";
import * as storage from "./storage.ts";
import type { Draft } from "./storage.ts";

export type { Draft };

/** Of drafts without unsaved work, only this many are kept. */
const MAX_CLEAN_DRAFTS = 20;
const TAB_DRAFT = "wick.draft";

/** Why changes are not being stored. */
export const storageProblem = signal<string | undefined>(undefined);

/** The document as it was opened or last saved. A draft with unsaved work has none. */
const clean = signal<(Contents & Pick<Draft, "state">) | undefined>(undefined);

export const state = computed<Draft["state"]>(() => {
    const [now, then] = [contents.value, clean.value];
    return then && now.text === then.text && now.files === then.files && now.name === then.name
        ? then.state
        : "unsaved";
});

/** The open draft, as last recorded. */
let open: Draft & { files: Files };
/** What IndexedDB does not have yet, by id. If it fails, this tab can still return to these. */
const unwritten = new Map<string, { draft: Draft; files: Files }>();
let writtenFiles: { id: string; files: Files } | undefined;
let writing = false;
let stopWatching: (() => void) | undefined;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

async function flush(): Promise<void> {
    if (writing) return;
    writing = true;
    const tried = new Set<unknown>();
    let problem: string | undefined;
    for (let next; (next = [...unwritten.values()].find((entry) => !tried.has(entry)));) {
        tried.add(next);
        const { draft, files } = next;
        try {
            await storage.write(draft, files, writtenFiles?.id !== draft.id || writtenFiles.files !== files);
            writtenFiles = { id: draft.id, files };
            if (unwritten.get(draft.id) === next) unwritten.delete(draft.id);
        } catch (error) {
            const full = error instanceof Error && error.name === "QuotaExceededError";
            problem = full ? "The browser's storage is full" : "The browser does not let the studio store drafts";
        }
    }
    storageProblem.value = problem;
    writing = false;
}

function record({ name, text, files }: Contents, state: Draft["state"]): void {
    // If another tab has changed this draft, each goes on with its own.
    const taken = storage.lastChanged(open.id) > open.time;
    const changed = name !== open.name || text !== open.text || files !== open.files || state !== open.state;
    if (taken || changed || open.time === 0) {
        const draft = { id: taken ? newId() : open.id, name, text, state, time: Math.max(Date.now(), open.time + 1) };
        open = { ...draft, files };
        storage.journal(draft);
        unwritten.set(draft.id, { draft, files });
        void flush();
    }
    storage.attempt(() => sessionStorage.setItem(TAB_DRAFT, open.id));
}

/** Call when another tab has stored something, which may have been over this tab's draft. */
export function keepOwnDraft(): void {
    record(contents.peek(), state.peek());
}

function show(draft: Draft, files: Files): void {
    stopWatching?.();
    open = { ...draft, files };
    batch(() => {
        clean.value = draft.state === "unsaved" ? undefined : open;
        load({ name: draft.name, text: draft.text, files });
    });
    stopWatching = effect(() => {
        const now = [contents.value, state.value] as const;
        untracked(() => record(...now));
    });
}

/** Opens an effect, such as a preset. Unsaved work stays among the drafts. */
export function openEffect(name: string, text: string, files: Files = new Map()): void {
    show({ id: newId(), name, text, time: 0, state: "opened" }, files);
}

export async function openDraft(listed: Draft): Promise<void> {
    // Another tab may have gone on with it since it was listed.
    const draft = (await listDrafts()).find(({ id }) => id === listed.id) ?? listed;
    // Without its files the text is still worth having, and the studio lists those that it lacks.
    show(draft, unwritten.get(draft.id)?.files ?? (await storage.readFiles(draft.id).catch(() => new Map())));
}

export const isOpen = (draft: Draft) => draft.id === open.id;

export function listDrafts(): Promise<Draft[]> {
    return storage.readDrafts([...unwritten.values()].map(({ draft }) => draft));
}

export async function deleteDrafts(drafts: Draft[]): Promise<void> {
    for (const { id } of drafts) unwritten.delete(id);
    // A draft that cannot be erased stays in the list, and so is seen.
    await storage.erase(drafts.map(({ id }) => id)).catch(() => undefined);
}

/** Opens what this tab had open, or else the latest draft. Gives false if there is none. */
export async function resume(): Promise<boolean> {
    const drafts = await listDrafts();
    const id = storage.attempt(() => sessionStorage.getItem(TAB_DRAFT));
    const draft = drafts.find((other) => other.id === id) ?? drafts[0];
    if (!draft) return false;
    await openDraft(draft);
    const stale = (state: Draft["state"]) =>
        drafts.filter((other) => other !== draft && other.state === state).slice(MAX_CLEAN_DRAFTS);
    void deleteDrafts([...stale("opened"), ...stale("saved")]);
    return true;
}

export function markSaved(): void {
    clean.value = { ...contents.peek(), state: "saved" };
}

/** Whether closing the page now could lose work. */
export function isAtRisk(): boolean {
    const waiting = [...unwritten.values()].filter(({ draft }) => draft.state === "unsaved");
    // The journal has the text, but not the files.
    return waiting.some(({ files }) => storageProblem.peek() || (files.size > 0 && files !== writtenFiles?.files));
}
