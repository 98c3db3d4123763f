import { packTriangles, type Assets } from "./assets.ts";
import { packCamera, type Camera } from "./camera.ts";
import type { Effect } from "./effect.ts";
import { packEventTypes, type EventType } from "./events.ts";
import { packSetting } from "./packing.ts";
import { floats, type Argument } from "./runtime.ts";
import type { Quat, Setting, Triangles, Vec3 } from "./types.ts";
import type { World } from "./world.ts";

/** A round touch on a heat, ripple or fluid layer. Places are in cells from the grid's top left corner. */
export interface Brush {
    x: number;
    y: number;
    radius: number;
    /** From 0 to 1: the heat that it lights, or how hard the drop falls. Default: 1. */
    strength?: number;
    /** Heat only: it stays as a source until it is painted over. A strength of 0 erases. */
    lasting?: boolean;
    /** Fluid only: it sets the gas moving, in cells a second to the right and down. */
    vx?: number;
    vy?: number;
}

/** Something in a world. Once it is removed, calls that can fail throw, and the others do nothing. */
export abstract class Member {
    /** @internal */
    constructor(
        readonly world: World,
        /** What events call it. */
        readonly id: bigint,
    ) {}

    /** Takes it out of the world at once, with its particles. */
    remove(): void {
        if (!this.world.destroyed) this.call("wick_remove");
    }

    setMask(mask: number): void {
        this.call("wick_set_mask", +mask);
    }

    /** @internal */
    protected call(name: string, ...values: Argument[]): number {
        return this.world.runtime.call(name, this.world.address, this.id, ...values);
    }

    /** @internal */
    protected check(name: string, ...values: Argument[]): number {
        return this.world.runtime.check(name, this.world.address, this.id, ...values);
    }

    /** @internal Numbers, which a game may set in every frame, do not go through JSON. */
    protected change(path: string, value: Setting): void {
        if (Number.isFinite(value)) this.check("wick_set_number", path, value as number);
        else this.check("web_set", path, packSetting(value));
    }
}

/** One that has a place. */
export abstract class Placed extends Member {
    /** It travels there in a straight line over the next update, emitting on the way. */
    move(position: Vec3): void {
        this.call("wick_move", floats(position));
    }

    /** It jumps there, and to its latest rotation. */
    teleport(position: Vec3): void {
        this.call("wick_teleport", floats(position));
    }

    /** It turns to `rotation` over the next update, by the shorter way. */
    rotate(rotation: Quat): void {
        this.call("wick_rotate", floats(rotation, 4));
    }

    /** Sets its size. All its lengths change at once, and none of its times. */
    scale(scale: number): void {
        this.call("wick_scale", +scale);
    }

    /** New triangles for its shapes and colliders whose `file` is `name`, or for all. Fine for every frame. */
    setMesh(triangles: Triangles, name?: string): void {
        this.check("web_set_mesh", name && String(name), ...packTriangles(triangles));
    }
}

/** A field or a collider of the host's. */
export class Influence extends Placed {
    readonly #prefix: string;

    /** @internal */
    constructor(world: World, id: bigint, prefix: string) {
        super(world, id);
        this.#prefix = prefix;
    }

    /** Changes one of its properties, such as "strength". */
    set(path: string, value: Setting): void {
        this.change(this.#prefix + path, value);
    }
}

/** The host's wind. */
export class Wind extends Member {
    set(velocity: Vec3, gust = 0): void {
        this.check("wick_set_wind", floats(velocity), +gust);
    }
}

/** A running effect. */
export class Instance extends Placed {
    #assets: Assets;

    /** @internal */
    constructor(world: World, id: bigint, assets: Assets) {
        super(world, id);
        this.#assets = assets;
    }

    /** Its seconds since its warm-up. */
    get time(): number {
        return this.call("wick_get_time");
    }

    /** Whether nothing is alive and nothing more will be born. True once it is removed. */
    get finished(): boolean {
        return !!this.call("wick_is_finished");
    }

    /** The live particles of one layer, or of all. It looks at each one. */
    countParticles(layer?: string): number {
        return this.check("web_count_particles_plus_one", layer && String(layer)) - 1;
    }

    /** Changes a property, such as "flames.rate", in the file's units. A change that is refused changes nothing. */
    set(path: string, value: Setting): void {
        this.#assets.offer(() => this.change(String(path), value));
    }

    /** Changes to one of the effect's states, or with `null` to none, blending over `seconds`. */
    setState(state: string | null, seconds = 0): void {
        this.#assets.offer(() => this.check("wick_set_state", String(state ?? ""), +seconds));
    }

    /** Swaps its effect. Layers whose name, type and space match keep their particles. */
    replace(effect: Effect): void {
        const address = this.world.addressOf(effect, "effect");
        effect.assets.offer(() => this.check("wick_replace", address));
        this.#assets = effect.assets;
    }

    /** Fires a burst from a layer as soon as time passes: at `position`, or else where the instance is. */
    emit(layer: string, count: number, position?: Vec3): void {
        this.check("wick_emit", String(layer), Math.min(count, 2 ** 31 - 1), position && floats(position));
    }

    /** Lights a spot of a heat or fluid layer, or lets a drop fall on a ripple layer. */
    paint(layer: string, { x, y, radius, strength = 1, lasting = false, vx = 0, vy = 0 }: Brush): void {
        this.check("web_paint", String(layer), ...[x, y, radius, strength, vx, vy].map(Number), !!lasting);
    }

    /** Stops emission. Live particles carry on. */
    stop(): void {
        this.call("wick_stop");
    }

    start(): void {
        this.call("wick_start");
    }

    /** Holds its time still. */
    pause(): void {
        this.call("wick_pause");
    }

    resume(): void {
        this.call("wick_resume");
    }

    /** Multiplies its time, by 0 to 100. */
    setTimeScale(scale: number): void {
        this.call("wick_set_time_scale", +scale);
    }

    /** Clears it, and starts it again in the next update with the same seed and its present settings. */
    restart(): void {
        this.check("wick_restart");
    }

    /** Takes it to `seconds` after its warm-up, paused or not. Going back restarts it and plays forward. */
    seek(seconds: number): void {
        this.check("wick_seek", +seconds);
    }

    /** Takes it on to the end of its next whole tick, `ticks` times, paused or not. */
    step(ticks = 1): void {
        this.call("wick_step", +ticks);
    }

    /** From 0 to 1: about this share of later births is kept, at the same brightness. */
    setQuality(quality: number): void {
        this.call("wick_set_quality", +quality);
    }

    /** Sets the quality from how large it looks, and returns it. It is 1 from this share of the picture's height. */
    fitQuality(camera: Camera, fullSize = 0.25): number {
        return this.call("wick_fit_quality", packCamera(this.world.runtime, camera), 1, +fullSize);
    }

    /** Which events it reports in its world's `events`. */
    setEvents(types: readonly EventType[]): void {
        this.call("wick_set_events", packEventTypes(types));
    }

    /** Lower orders are drawn first. */
    setOrder(order: number): void {
        this.call("wick_set_order", +order);
    }
}
