// bench/workloads/fountain.json, as each library is asked to run it.
import { fileURLToPath } from "node:url";

export const WORKLOAD = fileURLToPath(new URL("../../bench/workloads/fountain.json", import.meta.url));

export const FRAME_SECONDS = 1 / 60;
export const MEAN_LIFE = 2;
export const LONGEST_LIFE = 3;

export interface Load {
    instances: number;
    /** Alive at once in each instance. */
    particles: number;
}

export interface Fountains {
    /** Updates, and fills the arrays that would go to the GPU. */
    frame(seconds: number): void;
    liveCount(): number;
}

/** What each contender's module exports as `create`. */
export type CreateFountains = (load: Load) => Fountains | Promise<Fountains>;
