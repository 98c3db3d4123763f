// Copies of a world along one untouched run, so that going back in time need not start from the beginning.
import type { World } from "../../src/api.ts";

const MOST_COPIES = 48;
const MOST_BYTES = 256e6;
const FIRST_GAP_SECONDS = 0.25;

export interface Checkpoint {
    time: number;
    world: World;
}

export class Checkpoints {
    #kept: Checkpoint[] = [];
    #gap = FIRST_GAP_SECONDS;

    /** The latest that is not after `time`. */
    before(time: number): Checkpoint | undefined {
        return this.#kept.findLast((checkpoint) => checkpoint.time <= time);
    }

    /** Keeps a copy if it is far enough past the last. When there are too many, every other one goes. */
    offer(time: number, world: World, estimateBytes: () => number): void {
        if (time < (this.#kept.at(-1)?.time ?? -Infinity) + this.#gap) return;
        const most = Math.min(MOST_BYTES / estimateBytes(), MOST_COPIES);
        if (most < 2) return;
        this.#kept.push({ time, world: world.copy() });
        while (this.#kept.length > most) {
            this.#keepOnly((index) => index % 2 === 0);
            this.#gap *= 2;
        }
    }

    clear(): void {
        this.#keepOnly(() => false);
        this.#gap = FIRST_GAP_SECONDS;
    }

    #keepOnly(stays: (index: number) => boolean): void {
        this.#kept.forEach(({ world }, index) => stays(index) || world.destroy());
        this.#kept = this.#kept.filter((_, index) => stays(index));
    }
}
