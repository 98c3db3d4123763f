// Turns strokes over the picture into dabs on a grid.
import { gridSides, typical, type Layer, type Outline } from "./outline.ts";
import type { Sight, Spot } from "./sight.ts";
import { step, type Vector } from "./vector.ts";

const MOST_DABS = 256; // For one move of the pointer.
const FASTEST_STIR = 3; // Heights of the grid a second.

/** The radius is a share of the grid's height, and the spacing is in radii. */
const BRUSHES = {
    heat: { radius: 0.025, spacing: 0.5, strength: 1 },
    ripple: { radius: 0.05, spacing: 1.5, strength: 0.7 },
    fluid: { radius: 0.04, spacing: 0.5, strength: 1 },
};

export interface Dab {
    layer: string;
    x: number;
    y: number;
    radius: number;
    strength: number;
    lasting: boolean;
    vx: number;
    vy: number;
}

export type Ink = "fire" | "lasting" | "erase";

/** A flat grid, as it lies in the picture. */
export interface Easel {
    layer: Layer;
    rows: number;
    cellAt(spot: Spot): Spot | undefined;
}

/** The topmost flat grid under a spot. Without a `sight`, it is stretched over a picture of `size`. */
export function easelAt(spot: Spot, effect: Outline, emitter: Vector, size: Spot, sight?: Sight): Easel | undefined {
    for (const layer of effect.layers.toReversed()) {
        const [columns, rows, depth] = gridSides(layer);
        if (!layer.visible || !columns || !rows || depth) {
            continue;
        }
        const foot = step(emitter, layer.position, effect.unit);
        const side = (typical(layer.size ?? 1) * effect.unit) / rows;
        const cellAt = (at: Spot): Spot | undefined => {
            if (!sight) {
                return [(at[0] / size[0]) * columns, (at[1] / size[1]) * rows];
            }
            const place = sight.placeOnUpright(at, foot[2]);
            return place && [columns / 2 + (place[0] - foot[0]) / side, rows - (place[1] - foot[1]) / side];
        };
        const [x = -1, y = -1] = cellAt(spot) ?? [];
        if (x >= 0 && x <= columns && y >= 0 && y <= rows) {
            return { layer, rows, cellAt };
        }
    }
    return undefined;
}

/** Dabs along a move that took `seconds`, close enough that a quick one has no gaps. */
export function dabsAlong({ layer, rows, cellAt }: Easel, from: Spot, to: Spot, seconds: number, ink: Ink): Dab[] {
    const [start, end] = [cellAt(from), cellAt(to)];
    if (!start || !end) {
        return [];
    }
    const brush = BRUSHES[layer.type as keyof typeof BRUSHES];
    const erases = layer.type === "heat" && ink === "erase";
    const radius = Math.max(brush.radius * rows, 1) * (erases ? 2 : 1);
    const [right, down] = [end[0] - start[0], end[1] - start[1]];
    const distance = Math.hypot(right, down);
    const pace = layer.type === "fluid" && distance > 0 ? Math.min(1 / seconds, (FASTEST_STIR * rows) / distance) : 0;
    const count = Math.min(Math.floor(distance / (radius * brush.spacing)), MOST_DABS) + 1;
    return Array.from({ length: count }, (_, index) => ({
        layer: layer.name,
        x: start[0] + (right * (index + 1)) / count,
        y: start[1] + (down * (index + 1)) / count,
        radius,
        strength: erases ? 0 : brush.strength,
        lasting: layer.type === "heat" && ink !== "fire",
        vx: right * pace,
        vy: down * pace,
    }));
}
