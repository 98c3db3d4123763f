// One instance of an effect that can be played, changed as it runs, and taken to any time.
import { WickError, type Effect, type Instance, type Wick, type World } from "../../src/api.ts";
import { Checkpoints } from "./checkpoints.ts";
import { cellCount, type Outline } from "./outline.ts";
import type { Dab } from "./painting.ts";
import { ORIGIN, type Vector } from "./vector.ts";

const CLOCK_RATE = 705600000; // WICK_CLOCK_RATE. Steps of whole units add up exactly.
const REPEAT_PAUSE_SECONDS = 0.5;
const LONGEST_LEAP_SECONDS = 0.1; // In one frame. An effect that cannot keep up plays slowly.
const BLEND_SECONDS = 0.5;
const BYTES_A_PARTICLE = 200;
const BYTES_A_CELL = 64;
const RESTARTING_KEYS = ["unit", "tick_rate", "warmup", "planar"] as const;

const toUnits = (seconds: number) => Math.round(seconds * CLOCK_RATE);

/** When a one-shot starts again. */
export function repeatTime({ schedule }: Effect): number | undefined {
    return schedule.steady ? undefined : schedule.end + REPEAT_PAUSE_SECONDS;
}

interface Run {
    world: World;
    instance: Instance;
    time: number;
    /** The effect was replaced on the way, so playing it from the start would give something else. */
    edited: boolean;
    /** So it would because of what the user did by hand, which a pause should keep. */
    touched: boolean;
}

/** It takes over the effects that it is given. */
export class Simulation {
    readonly #wick: Wick;
    readonly #checkpoints = new Checkpoints();
    #effect: Effect;
    #outline: Outline;
    #state = "";
    #emitter = ORIGIN;
    #shown: Run;
    /** On its way to `target`, where it takes the place of the run that is shown. It may be that run. */
    #seeker?: { run: Run; from: number; target: number };

    constructor(wick: Wick, effect: Effect, outline: Outline) {
        this.#wick = wick;
        this.#effect = effect;
        this.#outline = outline;
        this.#shown = this.#startBefore(0);
        this.seek(0);
    }

    get effect(): Effect {
        return this.#effect;
    }

    get world(): World {
        return this.#shown.world;
    }

    /** That it is at, or on its way to. */
    get time(): number {
        return this.#seeker?.target ?? this.#shown.time;
    }

    /** The share of a seek that is done, while there is one. */
    get progress(): number | undefined {
        const seeker = this.#seeker;
        return seeker && (seeker.run.time - seeker.from) / (seeker.target - seeker.from || 1);
    }

    replace(effect: Effect, outline: Outline, playing: boolean): void {
        const restarts = RESTARTING_KEYS.some((key) => outline[key] !== this.#outline[key]);
        this.#effect.destroy();
        this.#effect = effect;
        this.#outline = outline;
        if (!effect.states.includes(this.#state)) this.#state = "";
        this.#shown.instance.replace(effect);
        this.#diverge("edited", playing);
        if (restarts && playing) this.seek(0);
    }

    setState(name: string, playing: boolean): void {
        const state = this.#effect.states.includes(name) ? name : "";
        if (state === this.#state) return;
        this.#state = state;
        this.#shown.instance.setState(state, playing ? BLEND_SECONDS : 0);
        this.#diverge("touched", playing);
    }

    moveEmitter(place: Vector, playing: boolean): void {
        if (String(place) === String(this.#emitter)) return;
        this.#emitter = place;
        this.#shown.instance.move(place);
        this.#diverge("touched", playing);
    }

    paint(dab: Dab): void {
        // The layer may have been edited away since the stroke began.
        if (!this.#outline.layers.some(({ name, type }) => name === dab.layer && type !== "particles")) return;
        this.#shown.instance.paint(dab.layer, dab);
        this.#shown.touched = true;
    }

    /** Sets out for the state that a run from the start has at `target`. `work` gets it there. */
    seek(target: number): void {
        const nearest = this.#checkpoints.before(target)?.time ?? 0;
        const suits = (run?: Run) => run && !run.edited && !run.touched && run.time <= target && run.time >= nearest;
        const run = [this.#seeker?.run, this.#shown].find(suits) ?? this.#startBefore(target);
        if (run !== this.#seeker?.run) this.#dropSeeker();
        this.#seeker = { run, from: run.time, target };
    }

    /** To a whole tick. Going forward keeps what was done by hand. */
    step(ticks: number): void {
        const rate = this.#outline.tick_rate;
        const now = this.time * rate;
        const target = Math.max((ticks > 0 ? Math.floor(now + 1e-6) : Math.ceil(now - 1e-6)) + ticks, 0) / rate;
        if (ticks < 0 || this.#seeker) this.seek(target);
        else this.#seeker = { run: this.#shown, from: this.time, target };
    }

    /** Makes a pause show the effect as it is now written, without what earlier versions left behind. */
    settle(): void {
        if (this.#shown.edited && !this.#shown.touched && !this.#seeker) this.seek(this.time);
    }

    play(seconds: number, isLate: () => boolean): void {
        // The run that is shown can carry on from here, without waiting for an exact one.
        if (this.#seeker?.run !== this.#shown && this.#seeker?.target === this.#shown.time && this.time > 0) {
            this.#dropSeeker();
        }
        if (this.#seeker) return;
        const target = this.time + Math.min(seconds, LONGEST_LEAP_SECONDS);
        if (target > (repeatTime(this.#effect) ?? Infinity)) this.seek(0);
        else this.#advance(this.#shown, Math.round(target * 1000) / 1000, isLate);
    }

    /** Goes on with a seek until that is done, or `isLate`. */
    work(isLate: () => boolean): void {
        const seeker = this.#seeker;
        if (!seeker || !this.#advance(seeker.run, seeker.target, isLate)) return;
        if (seeker.run !== this.#shown) this.#shown.world.destroy();
        this.#shown = seeker.run;
        this.#seeker = undefined;
    }

    destroy(): void {
        this.#dropSeeker();
        this.#checkpoints.clear();
        this.#shown.world.destroy();
        this.#effect.destroy();
    }

    /** After a change that every run from now on has from its start. */
    #diverge(how: "edited" | "touched", playing: boolean): void {
        const target = this.time;
        const replays = !playing || this.#seeker !== undefined;
        this.#shown[how] = true;
        this.#checkpoints.clear();
        this.#dropSeeker();
        if (replays) this.seek(target);
    }

    #dropSeeker(): void {
        if (this.#seeker?.run !== this.#shown) this.#seeker?.run.world.destroy();
        this.#seeker = undefined;
    }

    #startBefore(time: number): Run {
        const world = this.#wick.createWorld();
        // The first instance of every world has the same id, so this one stands for the checkpoint's too.
        const instance = world.spawn(this.#effect, { seed: 0, position: this.#emitter });
        const checkpoint = this.#checkpoints.before(time);
        if (checkpoint) world.copyFrom(checkpoint.world);
        else if (this.#state) instance.setState(this.#state);
        return { world, instance, time: checkpoint?.time ?? 0, edited: false, touched: false };
    }

    /** Whether it got there. It takes at least one step, and each is a tick or so, so that it can stop in time. */
    #advance(run: Run, target: number, isLate: () => boolean): boolean {
        const { world } = run;
        const estimateBytes = () => BYTES_A_PARTICLE * world.particleCount + BYTES_A_CELL * cellCount(this.#outline);
        const stride = Math.ceil(1000 / this.#outline.tick_rate);
        do {
            const next = Math.max(Math.min(Math.round(run.time * 1000 + stride) / 1000, target), run.time);
            world.advance((toUnits(next) - toUnits(run.time)) / CLOCK_RATE);
            run.time = next;
            if (!run.edited && !run.touched) this.#checkpoints.offer(next, world, estimateBytes);
        } while (run.time < target && !isLate());
        if (world.stats.droppedBirths > 0) throw new WickError("out of memory", "memory");
        return run.time >= target;
    }
}
