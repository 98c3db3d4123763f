// The open effect. Its text is the only model: controls and typing both change the text, and share one history.
import { batch, computed, signal, type ReadonlySignal } from "@preact/signals";
import * as edits from "./edits.ts";
import type { Files } from "./files.ts";
import { readObject, valueAt, type Json, type JsonObject, type Path } from "./json.ts";

export type { Files, Json, JsonObject, Path };

export interface Contents {
    /** The file's name, without ".json". */
    name: string;
    text: string;
    files: Files;
}

/** Keeps something that is not in the text, such as the selection, in step with an edit. */
export type Follower = Record<"undo" | "redo", () => void>;

type Version = Omit<Contents, "name">;
type Step = Version & { followers: Follower[] };

const MAX_STEPS = 500;
const MAX_HISTORY_CHARACTERS = 50e6;
const MERGE_MILLISECONDS = 800;

const current = signal<Contents>({ name: "untitled", text: '{"layers": []}\n', files: new Map() });
const openings = signal(0);
const past = signal<Step[]>([]);
const future = signal<Step[]>([]);
let gesture: { recorded: boolean } | undefined;
let lastChange: { mergeKey?: string; time: number } | undefined;
let lastValue: JsonObject = {};

export const contents: ReadonlySignal<Contents> = current;
export const name = computed(() => current.value.name);
export const text = computed(() => current.value.text);
/** The user's textures and fonts. Look names up with `findFile`. */
export const files = computed(() => current.value.files);
/** Changes when another effect is opened: the time to reset the camera, the clock and the selection. */
export const documentId: ReadonlySignal<number> = openings;

const parsed = computed(() => readObject(text.value));
export const syntaxProblem = computed(() => parsed.value.problem);
/** False while the text does not parse. Edits by path then do nothing, and return false. */
export const editable = computed(() => !syntaxProblem.value);
/** The text's value, as written. While the text does not parse, the last value that did. */
export const value = computed(() => (lastValue = parsed.value.value ?? lastValue));

export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);

/** Replaces the document and its history. `openEffect` in drafts.ts is the way to open one without losing work. */
export function load(next: Contents): void {
    gesture = lastChange = undefined;
    lastValue = {};
    batch(() => {
        current.value = next;
        past.value = [];
        future.value = [];
        openings.value++;
    });
}

function change(part: Partial<Version>, mergeKey?: string): void {
    const before = current.peek();
    const after = { ...before, ...part };
    if (after.text === before.text && after.files === before.files) return;
    const time = Date.now();
    const repeats = mergeKey && mergeKey === lastChange?.mergeKey && time - lastChange.time < MERGE_MILLISECONDS;
    const merges = gesture ? gesture.recorded : repeats;
    if (gesture) gesture.recorded = true;
    lastChange = { mergeKey, time };
    const steps = Math.ceil(Math.min(MAX_STEPS, MAX_HISTORY_CHARACTERS / before.text.length));
    batch(() => {
        if (!merges) past.value = [...past.peek(), { ...before, followers: [] }].slice(-steps);
        future.value = [];
        current.value = after;
    });
}

function travel(way: keyof Follower, from: typeof past, to: typeof past): void {
    const step = from.peek().at(-1);
    if (!step) return;
    gesture = lastChange = undefined;
    batch(() => {
        from.value = from.peek().slice(0, -1);
        to.value = [...to.peek(), { ...current.peek(), followers: step.followers.toReversed() }];
        current.value = { name: name.peek(), text: step.text, files: step.files };
        for (const follower of step.followers) follower[way]();
    });
}

export const undo = () => travel("undo", past, future);
export const redo = () => travel("redo", future, past);

/** Ties a follower to the step that the current transaction has made, if it has changed anything. */
export function follow(follower: Follower): void {
    if (gesture?.recorded) past.peek().at(-1)?.followers.unshift(follower);
}

/** Starts a drag: all changes until `endGesture` are one undo step. */
export function beginGesture(): void {
    gesture = { recorded: false };
}

export function endGesture(): void {
    gesture = undefined;
}

/** Makes several edits one undo step, and one change to those who watch. */
export function transaction<T>(run: () => T): T {
    if (gesture) return batch(run);
    beginGesture();
    try {
        return batch(run);
    } finally {
        endGesture();
    }
}

/** Changes in quick succession with the same `mergeKey` are one undo step. */
export function setText(next: string, mergeKey?: string): void {
    change({ text: next }, mergeKey);
}

export function setFiles(next: Files): void {
    change({ files: next });
}

export function rename(next: string): void {
    current.value = { ...current.peek(), name: next };
}

function edit(apply: (text: string) => string, mergeKey?: string): boolean {
    if (!editable.peek()) return false;
    setText(apply(text.peek()), mergeKey);
    return true;
}

/** What is written at `path`, if anything. */
export const get = (path: Path) => valueAt(value.value, path);

/**
 * Writes a value, making any objects above it, and turning a bare `"sphere"` above it into `{"type": "sphere"}`.
 * Of a list or an object, only the parts that differ are rewritten. See `setText` for `mergeKey`.
 */
export const set = (path: Path, to: Json, mergeKey?: string) => edit((text) => edits.set(text, path, to), mergeKey);

/** Removes a key or an item, if it is there. */
export const remove = (path: Path) => edit((text) => edits.remove(text, path));

/** Adds an item at the index that ends `path`, or at the end if that is past it. Makes the list if there is none. */
export const insert = (path: Path, item: Json) => edit((text) => edits.insert(text, path, item));

/** Moves an item, with its comments, so that its index in the same list becomes `to`. */
export const move = (path: Path, to: number) => edit((text) => edits.move(text, path, to));

/** Copies an item, with its comments, to the next index. */
export const duplicate = (path: Path) => edit((text) => edits.duplicate(text, path));

/** Gives keys of an object new names, and leaves them in their places. */
export const renameKeys = (path: Path, names: ReadonlyMap<string, string>) =>
    edit((text) => edits.renameKeys(text, path, names));
