// Bakes an effect to frames, as `wick render` does. web/native/bake.c is the other side.
import { Effect } from "./effect.ts";
import { WickError } from "./error.ts";
import { packChoice, packSeed } from "./packing.ts";
import { Resource } from "./resource.ts";
import type { Runtime } from "./runtime.ts";
import type { Seed } from "./types.ts";
import { packBackground } from "./view.ts";

const SEAMS = ["none", "exact", "faded"] as const;
const ALPHAS = ["black", "straight", "premultiplied"] as const;

/** Each is the command's flag of that name, with its default. See docs/baking.md. */
export interface BakerOptions {
    /** Default: what `defaultFrameSize` gives. */
    width?: number;
    height?: number;
    /** Any two of these fix the third. Default: 30 a second for 3 seconds, or all of a one-shot. */
    frames?: number;
    duration?: number;
    fps?: number;
    /** Of the first frame. Default: the start of a one-shot, and otherwise a good moment. */
    time?: number;
    /** The last frame leads into the first, unless the effect is a one-shot. */
    loop?: boolean;
    seed?: Seed;
    /** "#rrggbb", or "transparent", which is straight alpha. Default: black. */
    background?: string;
    /** For frames that go over another picture, in place of `background`. */
    alpha?: (typeof ALPHAS)[number];
    /** Whether the effect's `scene` shows. Default: only in frames that go over no other picture. */
    scene?: boolean;
    /** Frames the whole run, in place of the effect's camera. */
    fit?: boolean;
    /** The width of a border that fades out, in percent of the shorter side, up to 50. */
    fadeEdges?: number;
    /** Draws this many times as wide and as high, up to 8, and averages. */
    supersample?: number;
    /** The share of the time to the next frame that a frame averages, up to 1. */
    motionBlur?: number;
    /** How many instants that takes. Default: 16. */
    blurSamples?: number;
}

/** RGBA, in rows from the top. */
export interface BakedImage {
    width: number;
    height: number;
    data: Uint8Array<ArrayBuffer>;
}

/** @internal The doubles that `fill` has C write. */
export function receiveNumbers(runtime: Runtime, count: number, fill: (address: number) => unknown): Float64Array {
    return new Float64Array(runtime.receive(8 * count, fill) as ArrayBuffer);
}

/** @internal WebAssembly would silently wrap or cut a number that is no int. One that is left out is 0. */
export function packCount(count: number | undefined, name: string, least = 1): number {
    if (count !== undefined && !(Number.isInteger(count) && count >= least && count < 2 ** 31)) {
        throw new WickError(`${name} must be a whole number from ${least}, not ${count}`);
    }
    return count ?? 0;
}

function packPositive(amount: number | undefined, name: string): number {
    if (amount !== undefined && !(amount > 0)) throw new WickError(`${name} must be above 0, not ${amount}`);
    return amount ?? 0;
}

function packSurface({ alpha, background = "#000000" }: BakerOptions): number {
    const color = packBackground(background);
    if (alpha && color > 0) throw new WickError("alpha leaves out the background, so it does not go with a color");
    return alpha ? -packChoice(alpha, ALPHAS, "alpha") : color;
}

/** 256 by 256, but an effect that is one grid keeps its own size. */
export function defaultFrameSize(effect: Effect): { width: number; height: number } {
    if (!(effect instanceof Effect)) throw new WickError("expected a Wick effect");
    const { runtime, address } = effect;
    const [width = 0, height = 0] = receiveNumbers(runtime, 2, (at) => runtime.call("web_bake_size", address, at));
    return { width, height };
}

/** Draws the frames of a run, with the same pixels as `wick render`. */
export class Baker extends Resource {
    readonly width: number;
    readonly height: number;
    readonly frameCount: number;
    /** The rate at which to play them. */
    readonly fps: number;
    /** Of the first frame. */
    readonly time: number;
    /** What kind of loop it is. In a faded one, the last quarter fades into what came before the first frame. */
    readonly seam: (typeof SEAMS)[number];
    /** One grid is the whole picture, so there is no camera. */
    readonly fills: boolean;
    /** The camera was made to hold every frame. Otherwise it is the effect's own. */
    readonly fitted: boolean;
    /** Where the effect's origin is, as shares of the frame from its top left corner. */
    readonly anchor: { x: number; y: number };
    /** The frames go over another picture. */
    readonly isCutout: boolean;
    /** The animation's. */
    readonly name: string;
    /** @internal */
    readonly background: number;

    /** Plans the run, which may simulate all of it once. On a page, use a worker. */
    constructor(effect: Effect, options: BakerOptions = {}) {
        const size = defaultFrameSize(effect);
        const { runtime, address } = effect;
        const { time = -1, loop, seed = 0, fit, fadeEdges = 0, motionBlur = 0 } = options;
        const width = packCount(options.width ?? size.width, "width");
        const height = packCount(options.height ?? size.height, "height");
        const background = packSurface(options);
        const isCutout = background < 0 || options.alpha !== undefined;
        const start = [+time, !!loop, packSeed(seed)];
        const length = [
            packCount(options.frames, "frames"),
            packPositive(options.duration, "duration"),
            packPositive(options.fps, "fps"),
        ];
        const framing = [!(options.scene ?? !isCutout), !!fit];
        const quality = [
            packCount(options.supersample, "supersample"),
            +motionBlur,
            packCount(options.blurSamples, "blurSamples"),
            fadeEdges / 100,
        ];
        const [count = 0, interval = 0, fps = 0] = receiveNumbers(runtime, 3, (at) =>
            runtime.check("web_bake_frames", address, ...length, ...start, at),
        );
        const def = [width, height, background, count, interval, ...start, ...framing, ...quality];
        super(runtime, "baker", runtime.check("web_baker_create", address, ...def), "web_baker_destroy");

        const plan = receiveNumbers(runtime, 6, (at) => runtime.call("web_baker_plan", this.address, at));
        const [planned = 0, seam = 0, fills, fitted, x = 0, y = 0] = plan;
        this.width = width;
        this.height = height;
        this.frameCount = count;
        this.fps = fps;
        this.time = planned;
        this.seam = SEAMS[seam] ?? "none";
        this.fills = !!fills;
        this.fitted = !!fitted;
        this.anchor = { x, y };
        this.isCutout = isCutout;
        this.name = effect.name || "default";
        this.background = background;
    }

    /** Frames count from 0. Any order gives the same pixels, but going back starts the simulation again. */
    draw(frame: number): BakedImage {
        const { runtime, address, width, height } = this;
        const draw = (at: number) => runtime.check("web_baker_draw", address, packCount(frame, "frame", 0), at);
        return { width, height, data: new Uint8Array(runtime.receive(4 * width * height, draw) as ArrayBuffer) };
    }
}
