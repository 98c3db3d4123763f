import type { AimedCamera } from "../camera.ts";
import type { Effect } from "../effect.ts";
import type { Instance } from "../instance.ts";
import type { Wick } from "../wick.ts";
import type { World } from "../world.ts";

// Fitting a camera runs the effect, so shapes within this factor share the narrowest one's.
const ASPECT_STEP = 1.15;

/** One effect, running in a world of its own. It owns the effect. */
export class Playback {
    readonly world: World;
    instance: Instance;
    /** Whether time has begun. Until then, the warm-up is still to run. */
    started = false;
    #seed = 0n;
    #hasLived = false;
    readonly #isOneShot: boolean;
    readonly #cameras = new Map<number, AimedCamera | undefined>();

    constructor(
        wick: Wick,
        readonly effect: Effect,
    ) {
        this.#isOneShot = !effect.schedule.steady;
        this.world = wick.createWorld();
        this.instance = this.world.spawn(effect, { seed: this.#seed });
    }

    /** One that the page has stopped, or that emits only when asked, is empty but not over. */
    get isOver(): boolean {
        return this.#isOneShot && this.#hasLived && this.instance.finished;
    }

    /** Starts again from the file's settings. */
    respawn(seed: bigint): void {
        const instance = this.world.spawn(this.effect, { seed });
        this.instance.remove();
        this.instance = instance;
        this.#seed = seed;
        this.started = false;
    }

    /** Starts again, keeping what was set on the instance. */
    rewind(): void {
        this.instance.restart();
        this.started = false;
    }

    /** Lets time pass. One that starts without moving goes to a good moment, since it may begin empty. */
    update(seconds: number, moving: boolean): void {
        if (!this.started) this.world.advance(moving ? 0 : this.effect.findMoment(this.#seed));
        else if (moving) this.world.update(seconds);
        this.#hasLived = (this.started && this.#hasLived) || !this.instance.finished;
        this.started = true;
    }

    findCamera(aspect: number): AimedCamera | undefined {
        const step = Math.floor(Math.log(aspect) / Math.log(ASPECT_STEP));
        if (!this.#cameras.has(step)) this.#cameras.set(step, this.effect.findCamera(ASPECT_STEP ** step, this.#seed));
        return this.#cameras.get(step);
    }

    destroy(): void {
        this.world.destroy();
        this.effect.destroy();
    }
}
