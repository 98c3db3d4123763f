// Between places in the world and spots in the picture, and the moves of the camera.
import { cross, dot, length, normalize, scale, step, subtract, type Vector } from "./vector.ts";

/** A camera as an effect writes it, but always in meters. With a `height` it is orthographic. */
export interface View {
    position: Vector;
    target: Vector;
    fov?: number;
    height?: number;
}

/** Pixels from the picture's top left corner. */
export type Spot = readonly [number, number];

const HIGHEST_PITCH = 1.5;
const NEAREST = 1e-3;
const FARTHEST = 1e5;

export class Sight {
    readonly forward: Vector;
    readonly right: Vector;
    readonly up: Vector;

    constructor(
        readonly view: View,
        readonly width: number,
        readonly height: number,
    ) {
        this.forward = normalize(subtract(view.target, view.position));
        const [x, , z] = this.forward;
        this.right = x === 0 && z === 0 ? [1, 0, 0] : normalize([-z, 0, x]);
        this.up = cross(this.right, this.forward);
    }

    /** The meters that a pixel covers at `place`. Not above 0 if that is behind the camera. */
    pixel(place: Vector): number {
        const { position, fov = 40, height } = this.view;
        const depth = dot(subtract(place, position), this.forward);
        return (height ?? 2 * depth * Math.tan((fov * Math.PI) / 360)) / this.height;
    }

    spot(place: Vector): Spot | undefined {
        const pixel = this.pixel(place);
        const offset = subtract(place, this.view.position);
        return pixel > 0
            ? [this.width / 2 + dot(offset, this.right) / pixel, this.height / 2 - dot(offset, this.up) / pixel]
            : undefined;
    }

    /** Where `place` is after moving by so many pixels, at the same depth. */
    slide(place: Vector, right: number, down: number): Vector {
        const pixel = this.pixel(place);
        return step(step(place, this.right, right * pixel), this.up, -down * pixel);
    }

    /** Where the line of sight through a spot meets the plane that faces +Z at `z`. */
    placeOnUpright([x, y]: Spot, z: number): Vector | undefined {
        const through = this.slide(this.view.target, x - this.width / 2, y - this.height / 2);
        const ray = this.view.height === undefined ? subtract(through, this.view.position) : this.forward;
        return Math.abs(ray[2]) > 1e-6 ? step(through, ray, (z - through[2]) / ray[2]) : undefined;
    }
}

/** Turns about the target by these radians. */
export function orbit(view: View, yaw: number, pitch: number): View {
    const back = subtract(view.position, view.target);
    yaw += Math.atan2(back[0], back[2]);
    pitch += Math.atan2(back[1], Math.hypot(back[0], back[2]));
    pitch = Math.min(Math.max(pitch, -HIGHEST_PITCH), HIGHEST_PITCH);
    const direction: Vector = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    return { ...view, position: step(view.target, direction, length(back)) };
}

/** Moves the picture by these shares of its height. */
export function pan(view: View, right: number, down: number): View {
    const target = new Sight(view, 1, 1).slide(view.target, -right, -down);
    return { ...view, target, position: step(view.position, subtract(target, view.target)) };
}

/** Makes everything look `factor` times as large. */
export function zoom(view: View, factor: number): View {
    const reduce = (size: number) => Math.min(Math.max(size / factor, NEAREST), FARTHEST);
    if (view.height !== undefined) {
        return { ...view, height: reduce(view.height) };
    }
    const back = subtract(view.position, view.target);
    return { ...view, position: step(view.target, normalize(back), reduce(length(back))) };
}

/** The same view with its lengths multiplied, to go between meters and an effect's `unit`. */
export function scaleView({ position, target, fov, height }: View, factor: number): View {
    const lens = height === undefined ? { fov } : { height: height * factor };
    return { position: scale(position, factor), target: scale(target, factor), ...lens };
}
