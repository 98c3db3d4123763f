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

const packedCameras = new WeakMap<Runtime, number>();

/** @internal The address of a `wick_camera`, which lasts until the next is packed. */
export function packCamera(runtime: Runtime, camera: Camera): number {
    let address = packedCameras.get(runtime);
    if (!address) packedCameras.set(runtime, (address = runtime.allocate(4 * WORDS)));
    if ("view" in camera) {
        runtime.call("wick_camera_matrices", address, floats(camera.view, 16), floats(camera.projection, 16));
    } else if ("width" in camera) {
        runtime.call("wick_camera_rectangle", address, +camera.x, +camera.y, +camera.width, +camera.height);
    } else if ("fov" in camera || "height" in camera) {
        const make = "fov" in camera ? "wick_camera_perspective" : "wick_camera_orthographic";
        const size = "fov" in camera ? camera.fov : camera.height;
        runtime.call(make, address, floats(camera.position), floats(camera.target), +size);
        const [words, first] = [runtime.words, address / 4];
        words[first + ASPECT] = camera.aspect ?? 0;
        words[first + NEAR] = camera.near ?? 0;
        words[first + FAR] = camera.far ?? 0;
    } else {
        throw new WickError("a camera needs a position, a target and a fov or a height; or a view and a projection");
    }
    return address;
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
