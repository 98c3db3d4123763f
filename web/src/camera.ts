import { WickError } from "./error.ts";
import { floats, type Runtime } from "./runtime.ts";
import type { Vec3 } from "./types.ts";

interface Lens {
    /** Width over height. Left out, it is that of the picture. */
    aspect?: number;
    /** For a depth buffer that the host shares. Left out, Wick chooses. */
    near?: number;
    far?: number;
}

/** `fov` is the vertical angle, in degrees. */
export interface PerspectiveCamera extends Lens {
    position: Vec3;
    target: Vec3;
    fov: number;
}

/** `height` is that of what is seen. */
export interface OrthographicCamera extends Lens {
    position: Vec3;
    target: Vec3;
    height: number;
}

/** The host's own, column by column: in three.js, `matrixWorldInverse.elements` and `projectionMatrix.elements`. */
export interface MatrixCamera {
    view: ArrayLike<number>;
    projection: ArrayLike<number>;
}

/** For 2D: shows from `x` to `x + width` across, and from `y` to `y + height` on the world's vertical axis. */
export interface RectangleCamera {
    x: number;
    y: number;
    width: number;
    height: number;
}

/** A point of view, told apart by its keys. The first two are written as in an effect file. */
export type Camera = PerspectiveCamera | OrthographicCamera | MatrixCamera | RectangleCamera;

/** A camera that Wick gives. */
export type AimedCamera = PerspectiveCamera | OrthographicCamera;

// A wick_camera, in words of four bytes. web/native/view.c asserts these.
const [POSITION, TARGET, FOV, HEIGHT, ASPECT, NEAR, FAR, WORDS] = [1, 4, 7, 8, 9, 42, 43, 44];

/** @internal A `wick_camera`, to pass to C. */
export function packCamera(runtime: Runtime, camera: Camera): Float32Array {
    const make = (address: number) => {
        if ("view" in camera) {
            runtime.call("wick_camera_matrices", address, floats(camera.view, 16), floats(camera.projection, 16));
        } else if ("width" in camera) {
            runtime.call("wick_camera_rectangle", address, +camera.x, +camera.y, +camera.width, +camera.height);
        } else if ("fov" in camera || "height" in camera) {
            const [kind, size] = "fov" in camera ? ["perspective", camera.fov] : ["orthographic", camera.height];
            runtime.call(`wick_camera_${kind}`, address, floats(camera.position), floats(camera.target), +size);
        } else {
            throw new WickError(
                "a camera needs a position, a target and a fov or a height; or a view and a projection",
            );
        }
    };
    const words = new Float32Array(runtime.receive(4 * WORDS, make) as ArrayBuffer);
    if ("position" in camera) {
        words[ASPECT] = camera.aspect ?? 0;
        words[NEAR] = camera.near ?? 0;
        words[FAR] = camera.far ?? 0;
    }
    return words;
}

/** @internal The `wick_camera` that `fill` writes at an address, unless it returns false. */
export function receiveCamera(runtime: Runtime, fill: (address: number) => unknown): AimedCamera | undefined {
    const buffer = runtime.receive(4 * WORDS, fill);
    if (!buffer) return undefined;
    const words = [...new Float32Array(buffer)];
    const vector = (at: number) => words.slice(at, at + 3) as unknown as Vec3;
    const [fov = 0, height = 0] = [words[FOV], words[HEIGHT]];
    const isPerspective = new Int32Array(buffer)[0] === 0;
    return { position: vector(POSITION), target: vector(TARGET), ...(isPerspective ? { fov } : { height }) };
}
