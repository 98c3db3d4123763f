// One effect of the gallery, which does its work in short turns.
import type { Camera, CpuRenderer, Effect, Instance, Wick, World } from "../../src/tools.ts";
import { THUMBNAIL_HEIGHT, THUMBNAIL_WIDTH } from "./messages.ts";

// In seconds of the effect. A heavy one goes into slow motion rather than take longer turns.
const LONGEST_STEP = 1 / 6;
const LONGEST_FLUID_STEP = 1 / 15;
// Finding the best moment of a one-shot means running all of it, which is too slow for a fluid.
const FLUID_MOMENT = 0.5;
const FLUID_COARSENING = 2;
const FLUID_TICK_RATE = 30;
// What is left of a one-shot after this is too faint for a thumbnail.
const ONE_SHOT_SHARE = 0.55;
const TURN_MILLISECONDS = 10;

/** Returns whether it has fluids. The detail that they lose would not show at this size. */
function coarsenFluids(effect: Effect): boolean {
    const layers = effect.get<{ type: string; resolution: number[] }[]>("layers");
    let found = false;
    for (const [index, { type, resolution }] of layers.entries()) {
        if (type !== "fluid") continue;
        found = true;
        const coarse = resolution.map((cells) => Math.ceil(cells / FLUID_COARSENING));
        effect.set(`layers.${index}.resolution`, coarse);
        effect.set("tick_rate", FLUID_TICK_RATE);
    }
    return found;
}

export class Thumbnail {
    readonly #world: World;
    readonly #instance: Instance;
    readonly #renderer: CpuRenderer;
    readonly #camera?: Camera;
    readonly #longestStep: number;
    readonly #end: number;
    /** The seconds still to simulate before the first picture. */
    #lead: number;

    constructor(wick: Wick, effect: Effect) {
        const hasFluid = coarsenFluids(effect);
        const warmup = effect.get<number>("warmup");
        if (effect.schedule.steady && (hasFluid || effect.gridSize)) this.#lead = warmup;
        else this.#lead = warmup + (hasFluid ? FLUID_MOMENT : effect.findMoment());
        this.#camera = effect.findCamera(THUMBNAIL_WIDTH / THUMBNAIL_HEIGHT);
        // C would do all of the warm-up at once.
        effect.set("warmup", 0);
        this.#end = effect.schedule.end * ONE_SHOT_SHARE;
        this.#longestStep = hasFluid ? LONGEST_FLUID_STEP : LONGEST_STEP;
        this.#world = wick.createWorld();
        this.#instance = this.#world.spawn(effect, { seed: 0 });
        this.#renderer = wick.createCpuRenderer();
    }

    /** Lets up to `seconds` pass. It gives no picture until the effect has developed. */
    step(seconds: number, scale: number): ImageData | undefined {
        if (this.#lead > 0) {
            const end = performance.now() + TURN_MILLISECONDS;
            for (; this.#lead > 0 && performance.now() < end; this.#lead -= this.#longestStep) {
                this.#world.advance(Math.min(this.#lead, this.#longestStep));
            }
            if (this.#lead > 0) return undefined;
        } else {
            if (this.#instance.time > this.#end) this.#instance.restart();
            this.#world.advance(Math.min(seconds, this.#longestStep));
        }
        const size = { width: scale * THUMBNAIL_WIDTH, height: scale * THUMBNAIL_HEIGHT };
        return new ImageData(this.#renderer.draw(this.#world, this.#camera, size), size.width, size.height);
    }
}
