// The view that an effect is seen from until the user moves it.
import type { AimedCamera } from "../../src/api.ts";
import type { Simulation } from "./simulation.ts";

export class Framing {
    /** Holds all of an effect that has no camera. It stays through edits, so that they do not move the picture. */
    #whole?: AimedCamera;
    /** At this time the view holds only what shows then, as in a still from `wick render`. */
    #stillTime?: number;

    refit(stillTime: number | undefined): void {
        this.#stillTime = stillTime;
        if (stillTime === undefined) this.#whole = undefined;
    }

    camera({ effect, world, time }: Simulation, aspect: number): AimedCamera {
        if (time !== this.#stillTime) this.#stillTime = undefined;
        const fit = () =>
            this.#stillTime === undefined ? (this.#whole ??= effect.fitCamera(aspect)) : world.fitCamera(aspect);
        return effect.ownCamera(world) ?? fit();
    }
}

/** The largest size with a grid's proportions that fits the room. */
export function fitWithin(room: { width: number; height: number }, grid: typeof room): typeof room {
    const factor = Math.min(room.width / grid.width, room.height / grid.height);
    return {
        width: Math.max(Math.round(grid.width * factor), 1),
        height: Math.max(Math.round(grid.height * factor), 1),
    };
}
