import type { Camera } from "./camera.ts";
import { CpuRenderer } from "./cpu-renderer.ts";
import { WickError } from "./error.ts";
import { GlRenderer } from "./gl-renderer.ts";
import { packChoice } from "./packing.ts";
import type { Runtime } from "./runtime.ts";
import type { Background, ViewOptions } from "./view.ts";
import type { World } from "./world.ts";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

export type Backend = "webgl" | "cpu";

export interface RendererOptions extends ViewOptions {
    /** Default: "auto", which is WebGL if that is in hardware. Wick's CPU renderer is faster than WebGL in software. */
    backend?: Backend | "auto";
}

/** Fills a canvas, at whatever `width` and `height` that has when it draws. */
export interface Renderer {
    readonly backend: Backend;
    readonly canvas: Canvas;
    /** Without a camera, a lone grid fills the canvas. The background is "#000000" by default. */
    draw(world: World, camera?: Camera | null, options?: { background?: Background }): void;
    destroy(): void;
}

const CONTEXT_SETTINGS = { antialias: false, depth: false, premultipliedAlpha: false };

let hasFastWebGl: boolean | undefined;

// On a canvas of its own, since one that has had a WebGL context can have no other kind.
function probeWebGl(): boolean {
    const canvas = globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
    const gl = canvas.getContext("webgl2", { failIfMajorPerformanceCaveat: true }) as WebGL2RenderingContext | null;
    if (!gl) return false;
    const device = gl.getParameter(
        gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER,
    );
    const suits =
        !/swiftshader|llvmpipe|software|basic render/i.test(device) && !!gl.getExtension("EXT_color_buffer_float");
    gl.getExtension("WEBGL_lose_context")?.loseContext();
    return suits;
}

/** @internal Whether WebGL is there, and in hardware. */
export const prefersWebGl = () => (hasFastWebGl ??= probeWebGl());

function onWebGl(runtime: Runtime, canvas: Canvas, options: ViewOptions): Renderer {
    const gl = canvas.getContext("webgl2", CONTEXT_SETTINGS) as WebGL2RenderingContext | null;
    if (!gl) throw new WickError("the canvas gives no WebGL 2 context; use a new one, or the CPU renderer", "system");
    const renderer = new GlRenderer(runtime, gl, options, true);
    return {
        backend: "webgl",
        canvas,
        draw(world, camera, { background } = {}) {
            renderer.draw(world, camera, {
                output: background === "transparent" ? "transparent" : "background",
                background,
            });
        },
        destroy: () => renderer.destroy(),
    };
}

function onCpu(runtime: Runtime, canvas: Canvas, options: ViewOptions): Renderer {
    const context = canvas.getContext("2d") as CanvasImageData | null;
    if (!context) throw new WickError("the canvas already has a context of another kind; use a new one", "system");
    const renderer = new CpuRenderer(runtime, options);
    return {
        backend: "cpu",
        canvas,
        draw(world, camera, { background } = {}) {
            const { width, height } = canvas;
            if (width === 0 || height === 0) return;
            const pixels = renderer.drawInPlace(world, camera, { width, height, background });
            context.putImageData(new ImageData(pixels, width, height), 0, 0);
        },
        destroy: () => renderer.destroy(),
    };
}

/** @internal */
export function createCanvasRenderer(runtime: Runtime, canvas: Canvas, options: RendererOptions = {}): Renderer {
    const { backend = "auto" } = options;
    packChoice(backend, ["auto", "webgl", "cpu"], "backend");
    const usesWebGl = backend === "auto" ? prefersWebGl() : backend === "webgl";
    return (usesWebGl ? onWebGl : onCpu)(runtime, canvas, options);
}
