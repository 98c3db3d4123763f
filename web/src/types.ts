// Plain data that several parts of the API share.

export type Vec3 = readonly [x: number, y: number, z: number];

/** A rotation, as a quaternion. None is [0, 0, 0, 1]. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** What a property is set to, in the same shape as in a file. `null` is its default. */
export type Setting = null | boolean | number | string | readonly Setting[] | { readonly [key: string]: Setting };

/** A surface. Triangles are counter-clockwise as seen from outside. */
export interface Triangles {
    /** x, y and z of each corner. */
    positions: ArrayLike<number>;
    /** Three for each triangle. Left out, every three positions are one. */
    indices?: ArrayLike<number>;
}

/** A whole number from 0 to 2^64 - 2. */
export type Seed = number | bigint;
