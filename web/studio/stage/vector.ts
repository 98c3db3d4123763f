export type Vector = readonly [number, number, number];

export const ORIGIN: Vector = [0, 0, 0];

/** `from` plus `amount` times `along`. */
export function step(from: Vector, along: Vector, amount = 1): Vector {
    return [from[0] + along[0] * amount, from[1] + along[1] * amount, from[2] + along[2] * amount];
}

export const subtract = (a: Vector, b: Vector) => step(a, b, -1);
export const scale = (a: Vector, factor: number) => step(ORIGIN, a, factor);
export const dot = (a: Vector, b: Vector) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const length = (a: Vector) => Math.hypot(...a);
export const normalize = (a: Vector) => scale(a, 1 / (length(a) || 1));

export function cross(a: Vector, b: Vector): Vector {
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Two unit vectors at right angles to `normal` and to each other. */
export function across(normal: Vector): [Vector, Vector] {
    const unit = normalize(normal);
    const first = normalize(cross(unit, Math.abs(unit[2]) < 0.9 ? [0, 0, 1] : [0, 1, 0]));
    return [first, cross(unit, first)];
}

/** Turns about X, then Y, then Z, as a `rotation` in an effect does. */
export function rotate([x, y, z]: Vector, degrees: Vector): Vector {
    const turn = (a: number, b: number, angle: number) => {
        const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
        return [a * cos - b * sin, a * sin + b * cos] as const;
    };
    [y, z] = turn(y, z, degrees[0]);
    [z, x] = turn(z, x, degrees[1]);
    [x, y] = turn(x, y, degrees[2]);
    return [x, y, z];
}

/** Drops the digits that are finer than `precision`, so that what a drag writes reads well. */
export function tidy(value: number, precision: number): number {
    const digits = Math.min(Math.max(Math.ceil(-Math.log10(precision)), 0), 12);
    return Number(value.toFixed(digits)) + 0;
}

export function tidyVector([x, y, z]: Vector, precision: number): Vector {
    return [tidy(x, precision), tidy(y, precision), tidy(z, precision)];
}
