import { receiveCamera, type AimedCamera } from "./camera.ts";
import type { Effect } from "./effect.ts";
import { packEventTypes, readEvents, type EventType, type WickEvent } from "./events.ts";
import { Influence, Instance, Wind } from "./instance.ts";
import { packChoice, packSeed, packSetting } from "./packing.ts";
import { Resource } from "./resource.ts";
import { floats, type Argument, type Runtime } from "./runtime.ts";
import type { Quat, Seed, Setting, Vec3 } from "./types.ts";

const AXES = ["y", "-y", "z", "-z"] as const;
const AUTOMATIC_SEED = 2n ** 64n - 1n;
const FITTING_FPS = 30;

/** Positions, cameras and events are in the host's coordinates, which the first three describe. */
export interface WorldOptions {
    /** Default: "y". */
    up?: (typeof AXES)[number];
    leftHanded?: boolean;
    /** Default: 1. */
    unitsPerMeter?: number;
    /** `update` drops the time beyond this many seconds. Default: 1. */
    maxUpdate?: number;
    /** The budget. Beyond it, effects are thinned, and then births are dropped. */
    maxParticles?: number;
}

export interface Placement {
    position?: Vec3;
    rotation?: Quat;
    /** Default: 1. */
    scale?: number;
    /** A renderer draws an instance, and the host's fields act on it, if their masks share a bit. Default: all. */
    mask?: number;
}

export interface SpawnOptions extends Placement {
    /** Default: the next of 0, 1, 2, ..., counted for each world. */
    seed?: Seed;
    /** From 0 to 1: about this share of the particles is kept, at the same brightness. Default: 1. */
    quality?: number;
    /** Lower orders are drawn first. */
    order?: number;
    /** Above 0, steady particles repeat exactly after this many seconds. */
    period?: number;
    /** It starts as if it had run this many seconds. */
    age?: number;
    /** Which events it reports. Default: none. */
    events?: readonly EventType[];
    /** For one-shots that the host need not track. */
    removeWhenFinished?: boolean;
}

export interface WorldStats {
    /** With the host's fields and colliders. */
    instances: number;
    /** Simulated so far, summed over instances. */
    ticks: number;
    /** Lost for want of memory, or to the budget. */
    droppedBirths: number;
    droppedEvents: number;
    /** Lost to `maxUpdate`. */
    droppedSeconds: number;
}

/** Runs instances of effects. */
export class World extends Resource {
    /** @internal */
    constructor(runtime: Runtime, options: WorldOptions = {}) {
        const { up = "y", leftHanded, unitsPerMeter = 1, maxUpdate = 1, maxParticles = Infinity } = options;
        const space = [packChoice(up, AXES, "up"), !!leftHanded, +unitsPerMeter];
        super(
            runtime,
            "world",
            runtime.check("web_world_create", ...space, +maxUpdate, +maxParticles),
            "wick_world_destroy",
        );
    }

    /** Adds an instance of the effect as it is now. It starts in the next update, even one of 0 seconds. */
    spawn(effect: Effect, options: SpawnOptions = {}): Instance {
        const id = this.#add("wick_spawn", options, this.addressOf(effect, "effect"));
        return new Instance(this, id, effect.assets);
    }

    /** Adds a field that acts on every instance. It is written as in an effect file, in meters with +Y up. */
    addField(field: Setting, placement: Placement = {}): Influence {
        return new Influence(this, this.#add("web_add_influence", placement, false, packSetting(field)), "fields.0.");
    }

    /** The same for a collider. */
    addCollider(collider: Setting, placement: Placement = {}): Influence {
        const id = this.#add("web_add_influence", placement, true, packSetting(collider));
        return new Influence(this, id, "colliders.0.");
    }

    /** Adds a wind that carries particles as far as their drag ties them to the air. `gust` is a deviation. */
    addWind(velocity: Vec3, gust = 0, placement: Placement = {}): Wind {
        return new Wind(this, this.#add("wick_add_wind", placement, floats(velocity), +gust));
    }

    /** Lets real time pass, up to `maxUpdate`. How time is cut into updates does not change the result. */
    update(seconds: number): void {
        this.runtime.call("wick_world_update", this.address, +seconds);
    }

    /** The same for seeking: it drops nothing. */
    advance(seconds: number): void {
        this.runtime.call("wick_world_advance", this.address, +seconds);
    }

    /** The particles alive at this instant. It looks at each one. */
    get particleCount(): number {
        return this.runtime.call("wick_world_particle_count", this.address);
    }

    /** The line that `wick dump --hash` prints: the same on every machine, within a release. */
    hash(): string {
        const hash = this.runtime.call<bigint>("wick_world_hash", this.address);
        return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
    }

    /** What happened in the last update, advance or step, to the instances that asked. */
    get events(): WickEvent[] {
        const { runtime } = this;
        const count = runtime.call("web_count_events", this.address);
        return count > 0 ? readEvents(runtime, runtime.call("wick_world_events", this.address, null), count) : [];
    }

    get stats(): WorldStats {
        return this.runtime.json("web_world_stats", this.address);
    }

    /** Changes `maxParticles`. */
    setBudget(maxParticles: number): void {
        this.runtime.call("wick_world_set_budget", this.address, Math.min(Math.max(maxParticles, 0), 2 ** 31 - 1));
    }

    /** Makes this an exact copy of another world. After copying one back, its old `Instance`s work as they did. */
    copyFrom(other: World): void {
        this.runtime.check("wick_world_copy", this.address, this.addressOf(other, "world"));
    }

    /** A new world that is an exact copy: a checkpoint to `copyFrom` later. */
    copy(): World {
        const world = new World(this.runtime);
        try {
            world.copyFrom(this);
        } catch (thrown) {
            world.destroy();
            throw thrown;
        }
        return world;
    }

    /** An orthographic camera from the front that holds all that shows in the next `seconds`. The world stays. */
    fitCamera(aspect = 1, seconds = 0): AimedCamera {
        const count = Math.max(Math.round(seconds * FITTING_FPS), 1);
        const fit = (at: number) =>
            this.runtime.check("web_fit_camera", this.address, count, 1 / FITTING_FPS, +aspect, at);
        return receiveCamera(this.runtime, fit) as AimedCamera;
    }

    /** Calls a function that takes the world, `values` and a `wick_spawn_def`. */
    #add(name: string, options: SpawnOptions, ...values: Argument[]): bigint {
        const { position = [0, 0, 0], rotation = [0, 0, 0, 1], scale = 1, quality = 1, seed } = options;
        const { mask = ~0, order = 0, period = 0, age = 0, events = [], removeWhenFinished } = options;
        const def = this.runtime.call(
            "web_spawn_def",
            floats(position),
            floats(rotation, 4),
            Number(scale),
            Number(quality),
            Number(mask),
            Number(order),
            Number(period),
            Number(age),
            seed === undefined ? AUTOMATIC_SEED : packSeed(seed),
            packEventTypes(events),
            !!removeWhenFinished,
        );
        return this.runtime.check(name, this.address, ...values, def);
    }
}
