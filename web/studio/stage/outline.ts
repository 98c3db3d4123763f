// The parts of an effect, as C reads it back, that the stage shows.
import type { Vector } from "./vector.ts";

export type Value = number | { min: number; max: number } | { mean: number };

/** A field or a collider. */
export interface Influence {
    type: string;
    name?: string;
    on?: string;
    space?: string;
    position?: Vector;
    radius?: Value;
    size?: Vector;
    rotation?: Vector;
    acceleration?: Vector;
    velocity?: Vector;
    normal?: Vector;
    axis?: Vector | "random";
}

export interface Influenced {
    fields?: Influence[];
    colliders?: Influence[];
}

export interface Layer extends Influenced {
    type: string;
    name: string;
    visible: boolean;
    position: Vector;
    start: number;
    duration?: number | null;
    on?: string;
    rate?: Value;
    bursts?: { time: number; count: number; every?: number | null; times?: number | null }[];
    width?: number;
    height?: number;
    resolution?: number[];
    size?: Value;
}

export interface Outline extends Influenced {
    name?: string;
    unit: number;
    tick_rate: number;
    warmup: number;
    planar: boolean;
    layers: Layer[];
    states?: Record<string, unknown>;
    timeline?: { time: number; state?: string; over: number }[];
}

export function typical(value: Value): number {
    return typeof value === "number" ? value : "mean" in value ? value.mean : (value.min + value.max) / 2;
}

/** The cells on each side of a heat, ripple or fluid layer. Particles have none. */
export function gridSides(layer: Layer): number[] {
    return layer.resolution ?? (layer.width && layer.height ? [layer.width, layer.height] : []);
}

export function cellCount({ layers }: Outline): number {
    const grids = layers.map(gridSides).filter((sides) => sides.length > 0);
    return grids.reduce((sum, sides) => sum + sides.reduce((product, side) => product * side), 0);
}
