import type { Assets } from "./assets.ts";
import { receiveCamera, type AimedCamera } from "./camera.ts";
import { packSeed, packSetting } from "./packing.ts";
import { Resource } from "./resource.ts";
import type { Runtime } from "./runtime.ts";
import type { Seed, Setting } from "./types.ts";
import { World } from "./world.ts";

/** The course of an effect, in seconds, by the worst case of its lives. */
export interface Schedule {
    /** It emits forever. Otherwise it is a one-shot. */
    steady: boolean;
    /** Every layer has started, every burst has fired, and the first particles have all died. */
    developed: number;
    /** The last particle has died. Infinity if it is steady. */
    end: number;
    /** The length of a tick. */
    tick: number;
    /** It is steady, or lasts over a minute. */
    loops: boolean;
}

// How much of an effect a camera is fitted to, in seconds, as in `wick play`.
const STEADY_SECONDS = 3;
const LONGEST_ONE_SHOT = 60;

/** A description of what to simulate and draw. Changing or destroying it does not affect running instances. */
export class Effect extends Resource {
    /** @internal */
    readonly assets: Assets;

    /** @internal */
    constructor(runtime: Runtime, address: number, assets: Assets) {
        super(runtime, "effect", address, "wick_effect_destroy");
        this.assets = assets;
    }

    /** May be empty. */
    get name(): string {
        return this.runtime.text(this.runtime.call("wick_effect_name", this.address));
    }

    /** The names of its states. */
    get states(): string[] {
        const names: string[] = [];
        for (let name; (name = this.runtime.call("wick_effect_state", this.address, names.length));) {
            names.push(this.runtime.text(name));
        }
        return names;
    }

    /** A likely mistake, such as a logo too dark to burn. */
    get warning(): string | undefined {
        return this.runtime.warning("wick_effect_warning", this.address);
    }

    get schedule(): Schedule {
        const schedule = this.runtime.json<Schedule>("web_effect_schedule", this.address);
        return { ...schedule, end: schedule.end ?? Infinity };
    }

    /** If it is one grid with no camera, that grid's size. Drawn without a camera, it then fills the picture. */
    get gridSize(): { width: number; height: number } | undefined {
        const { runtime, address } = this;
        const size = runtime.receive(8, (at) => !!runtime.call("wick_bake_grid_size", address, at, at + 4));
        const [width = 0, height = 0] = new Int32Array(size ?? new ArrayBuffer(0));
        return size && { width, height };
    }

    /** Reads back what `path` names, such as "flames.rate", or else the whole effect. Defaults are included. */
    get<Value = Setting>(path = ""): Value {
        return this.runtime.json("web_effect_get", this.address, String(path));
    }

    /** Sets what `path` names. On failure nothing changes. Rules that span properties wait for `check` or a spawn. */
    set(path: string, value: Setting): void {
        this.assets.offer(() => this.runtime.check("web_effect_set", this.address, String(path), packSetting(value)));
    }

    /** Throws unless the effect is valid as a whole. */
    check(): void {
        this.runtime.check("wick_effect_check", this.address);
    }

    /** Makes the effect what it is in one of its states, for good. For a running instance, see its `setState`. */
    applyState(state: string): void {
        this.assets.offer(() => this.runtime.check("wick_effect_apply_state", this.address, String(state)));
    }

    /** An independent effect. The two share their memory until one changes. */
    copy(): Effect {
        return new Effect(this.runtime, this.runtime.check("wick_effect_copy", this.address), this.assets);
    }

    /** A good time for a still, as `wick render` picks it. This may run the effect. */
    findMoment(seed: Seed = 0): number {
        const { runtime, address } = this;
        const seconds = runtime.receive(8, (at) =>
            runtime.check("wick_bake_moment", address, packSeed(seed), null, at),
        );
        return new Float64Array(seconds as ArrayBuffer)[0] ?? 0;
    }

    /** The camera that its file names, if any, for an instance at the origin of `world` or of a default one. */
    ownCamera(world?: World): AimedCamera | undefined {
        const { runtime } = this;
        if (!world) return this.#inOwnWorld((own) => this.ownCamera(own));
        const addresses = [this.address, this.addressOf(world, "world")];
        return receiveCamera(runtime, (at) => !!runtime.call("wick_effect_camera", ...addresses, at));
    }

    /** A camera that holds all of it, in a default world, for a picture of this width over height. This runs it. */
    fitCamera(aspect = 1, seed: Seed = 0): AimedCamera {
        const { steady, end } = this.schedule;
        return this.#inOwnWorld((world) => {
            world.spawn(this, { seed });
            world.advance(steady ? this.findMoment(seed) : 0);
            return world.fitCamera(aspect, steady ? STEADY_SECONDS : Math.min(end, LONGEST_ONE_SHOT));
        });
    }

    /** The camera that `wick play` would use: none for a grid that fills the picture, its own, or a fitted one. */
    findCamera(aspect = 1, seed: Seed = 0): AimedCamera | undefined {
        return this.gridSize ? undefined : (this.ownCamera() ?? this.fitCamera(aspect, seed));
    }

    #inOwnWorld<Result>(work: (world: World) => Result): Result {
        const world = new World(this.runtime);
        try {
            return work(world);
        } finally {
            world.destroy();
        }
    }
}
