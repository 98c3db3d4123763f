/** A contender's median time for a frame, and its mean live count. */
export interface Turn {
    nanoseconds: number;
    particles: number;
}

export function median(values: number[]): number {
    return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}
