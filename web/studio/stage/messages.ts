// The page asks for one frame at a time, so what changes meanwhile is merged and only the latest is sent.
import type { Backend } from "../../src/api.ts";
import type { Files } from "../model/files.ts";
import type { Outline } from "./outline.ts";
import type { Dab } from "./painting.ts";
import type { View } from "./sight.ts";
import type { Vector } from "./vector.ts";

/** An error or a warning about the effect's text. */
export interface Problem {
    /** The cause, without the place. */
    message: string;
    /** From 1. */
    line?: number;
    /** As for `--set`, such as "flames.life". */
    path?: string;
}

export interface Source {
    /** Differs for each effect that is opened. */
    id: number;
    text: string;
    files: Files;
    /** The one layer to draw. */
    solo: number | null;
}

/** What holds until it is changed. */
export interface Settings {
    playing: boolean;
    /** Empty for the effect with no state. */
    state: string;
    emitter: Vector;
    /** Left out, the effect's own. */
    view?: View;
    /** The room for the picture, in the display's pixels. */
    width: number;
    height: number;
    /** "#rrggbb" or "transparent". */
    background: string;
    renderer: Backend | "auto";
}

/** What is done once. */
export interface Orders {
    source?: Source;
    seek?: number;
    /** Forward, or back if negative. */
    ticks?: number;
    /** Frames an effect that has no camera as `wick render` would at this time. */
    refit?: boolean;
    dabs?: Dab[];
}

export interface Request extends Settings, Orders {
    /** That have passed since the last request. */
    seconds: number;
}

export interface Loaded {
    effect: Outline;
    warning?: Problem;
    /** When a one-shot repeats. Left out if it is steady. */
    end?: number;
}

export interface Picture {
    width: number;
    height: number;
    time: number;
    /** Left out if one grid is the whole picture. */
    view?: View;
    asked: Settings["renderer"];
    renderer: Backend;
    particles: number;
    simulateMilliseconds: number;
    drawMilliseconds: number;
}

/** Comes before the reply to a request with a source, as that may take long. */
export interface Verdict {
    kind: "verdict";
    loaded?: Loaded;
    error?: Problem;
}

export interface Reply {
    kind: "reply";
    frame?: { bitmap: ImageBitmap; picture: Picture };
    /** While it is still on its way to a time. It goes on with the next request. */
    seeking?: { time: number; share: number };
}

export type WorkerMessage =
    | Verdict
    | Reply
    | { kind: "ready" }
    /** The WebGL context is gone, and the picture perhaps with it. */
    | { kind: "lost" }
    /** It cannot go on with this effect. */
    | { kind: "failed"; message: string };
