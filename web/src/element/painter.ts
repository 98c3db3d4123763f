// Draws for every element of a page. Browsers allow few WebGL contexts, so there is one, and pictures are copied out.
import type { Camera } from "../camera.ts";
import { prefersWebGl } from "../canvas-renderer.ts";
import type { Resource } from "../resource.ts";
import type { Background } from "../view.ts";
import type { Wick } from "../wick.ts";
import type { World } from "../world.ts";

export interface Look {
    background: Background;
    hideScenes: boolean;
    renderer: "auto" | "webgl" | "cpu";
}

export interface Size {
    width: number;
    height: number;
}

// Beyond these a picture is drawn smaller and scaled up.
const LONGEST_SIDE = 4096;
const MOST_CPU_PIXELS = 1280 * 720;

/** A renderer keeps buffers for one size, so each size that is in use has its own. */
class Renderers<Renderer extends Resource> {
    readonly #entries: { renderer: Renderer; hideScenes: boolean; size: string; frame: number }[] = [];

    constructor(readonly create: (options: { hideScenes: boolean }) => Renderer) {}

    take({ width, height }: Size, hideScenes: boolean, frame: number): Renderer {
        const size = `${width}x${height}`;
        const suited = this.#entries.filter((entry) => entry.hideScenes === hideScenes);
        let entry = suited.find((entry) => entry.size === size) ?? suited.find((entry) => entry.frame < frame - 1);
        if (!entry) this.#entries.push((entry = { renderer: this.create({ hideScenes }), hideScenes, size, frame }));
        return Object.assign(entry, { size, frame }).renderer;
    }

    destroy(): void {
        for (const { renderer } of this.#entries) renderer.destroy();
    }
}

function resize(canvas: Size, { width, height }: Size, scale = 1): void {
    // Setting either clears the canvas, even to the value that it has.
    const [newWidth, newHeight] = [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)];
    if (canvas.width !== newWidth) canvas.width = newWidth;
    if (canvas.height !== newHeight) canvas.height = newHeight;
}

function openWebGl(wick: Wick, onLost: () => void) {
    const canvas = document.createElement("canvas");
    const gl = canvas.getContext("webgl2", { antialias: false, depth: false, premultipliedAlpha: false });
    if (!gl?.getExtension("EXT_color_buffer_float")) return undefined;
    canvas.addEventListener("webglcontextlost", onLost);
    const renderers = new Renderers((options) => wick.createGlRenderer(gl, options));
    const close = () => {
        canvas.removeEventListener("webglcontextlost", onLost);
        renderers.destroy();
        gl.getExtension("WEBGL_lose_context")?.loseContext();
    };
    return { canvas, gl, renderers, close };
}

export class Painter {
    /** Whoever draws counts this up. */
    frame = 0;
    readonly #wick: Wick;
    readonly #onLost: () => void;
    readonly #cpu;
    #webGl: ReturnType<typeof openWebGl>;
    #lacksWebGl = false;

    /** After `onLost`, every picture should be drawn again. */
    constructor(wick: Wick, onLost: () => void) {
        this.#wick = wick;
        this.#onLost = onLost;
        this.#cpu = new Renderers((options) => wick.createCpuRenderer(options));
    }

    /** Gives the target's canvas `size` pixels, or as near as is wise, and fills it. */
    paint(target: CanvasRenderingContext2D, size: Size, world: World, camera: Camera | undefined, look: Look): void {
        const { background, hideScenes, renderer } = look;
        const webGl = (renderer === "auto" ? prefersWebGl() : renderer === "webgl") ? this.#findWebGl() : undefined;
        const affordable = webGl ? 1 : Math.sqrt(MOST_CPU_PIXELS / (size.width * size.height));
        resize(target.canvas, size, Math.min(1, affordable, LONGEST_SIDE / Math.max(size.width, size.height)));
        const { width, height } = target.canvas;

        if (!webGl) {
            const cpu = this.#cpu.take(target.canvas, hideScenes, this.frame);
            const pixels = cpu.drawInPlace(world, camera, { width, height, background });
            target.putImageData(new ImageData(pixels, width, height), 0, 0);
            return;
        }
        const { canvas, gl, renderers } = webGl;
        resize(canvas, { width: Math.max(canvas.width, width), height: Math.max(canvas.height, height) });
        gl.viewport(0, canvas.height - height, width, height);
        try {
            const output = background === "transparent" ? "transparent" : "background";
            renderers.take(target.canvas, hideScenes, this.frame).draw(world, camera, { output, background });
        } catch (thrown) {
            if (!gl.isContextLost()) throw thrown;
        }
        if (gl.isContextLost()) return;
        target.globalCompositeOperation = "copy";
        target.drawImage(canvas, 0, 0, width, height, 0, 0, width, height);
    }

    destroy(): void {
        this.#cpu.destroy();
        this.#webGl?.close();
    }

    // A browser may never restore a lost context, so a new one is made. If it gives none, the CPU takes over.
    #findWebGl() {
        if (this.#webGl?.gl.isContextLost()) {
            this.#webGl.close();
            this.#webGl = undefined;
            this.#onLost();
        }
        if (!this.#lacksWebGl) this.#webGl ??= openWebGl(this.#wick, this.#onLost);
        this.#lacksWebGl = !this.#webGl;
        return this.#webGl;
    }
}
