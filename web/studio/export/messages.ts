// What the export dialog and its worker say to each other.
import type { Contents } from "../model/document.ts";
import type { Settings } from "./settings.ts";

/** Without `settings`, the worker only says what kind of effect it is. */
export interface Request extends Contents {
    settings?: Settings;
}

export interface Traits {
    /** Otherwise it is a one-shot. */
    loops: boolean;
    hasScene: boolean;
    states: string[];
    /** The default size of a frame, if it is one grid. */
    ownSize?: { width: number; height: number };
}

/** A frame for the preview. `cover` goes over the backdrop, and `light` is then added, as a game would blend them. */
export interface Picture {
    cover?: ImageBitmap;
    light?: ImageBitmap;
}

export interface Result {
    files: { name: string; bytes: Uint8Array }[];
    fps: number;
    summary: string;
    warnings: string[];
}

export type Report =
    | { type: "traits"; traits: Traits }
    | { type: "frame"; picture: Picture }
    | { type: "done"; result: Result }
    | { type: "failed"; message: string };
