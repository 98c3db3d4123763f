// Steps and rounding that keep the numbers in a file short.
import { clamp } from "./schema.ts";

export interface Range {
    low: number;
    high: number;
    integer?: boolean;
    /** The size of a usual value, which gives the step at 0. */
    usual?: number;
    /** In place of one that follows the value. */
    step?: number;
}

/** Drops the noise of binary fractions: 0.1 + 0.2 becomes 0.3. */
export const tidy = (value: number) => Number(value.toPrecision(7));

/** A power of ten that changes the second digit of `value`. */
export function stepFor(value: number, { low, high, integer, usual, step: given }: Range): number {
    if (given) return given;
    const size = Math.abs(value) || usual || 0.1;
    const step = 10 ** Math.floor(Math.log10(Math.min(size, high - low) / 10) + 1e-9);
    return Math.max(high - low <= 2 ? Math.min(step, 0.01) : step, integer ? 1 : 1e-6);
}

/** The nearest multiple of `step` within the range. */
export function snap(value: number, step: number, range: Range): number {
    return fit(Number((Math.round(value / step) * step).toPrecision(12)), range);
}

export function fit(value: number, { low, high, integer }: Range): number {
    return clamp(integer ? Math.round(value) : value, low, high);
}

/** Takes a decimal comma and a typeset minus too. */
export function parseNumber(text: string): number | undefined {
    const number = Number(text.trim().replace(",", ".").replace("−", "-") || NaN);
    return Number.isFinite(number) ? number : undefined;
}
