// Draws a world to a bitmap, with the renderer that is asked for.
import type { AimedCamera, Background, Renderer, Wick, World } from "../../src/api.ts";
import type { Settings } from "./messages.ts";

export class Painter {
    readonly #wick: Wick;
    readonly #onLost: () => void;
    #open?: { choice: Settings["renderer"]; isCutout: boolean; canvas: OffscreenCanvas; renderer: Renderer };

    constructor(wick: Wick, onLost: () => void) {
        this.#wick = wick;
        this.#onLost = onLost;
    }

    draw(world: World, camera: AimedCamera | undefined, settings: Settings) {
        // A transparent export leaves out the scene, so the checkerboard does too.
        const { canvas, renderer } = this.#prepare(settings.renderer, settings.background === "transparent");
        if (canvas.width !== settings.width) canvas.width = settings.width;
        if (canvas.height !== settings.height) canvas.height = settings.height;
        renderer.draw(world, camera, { background: settings.background as Background });
        return this.#isLost() ? undefined : { bitmap: canvas.transferToImageBitmap(), renderer: renderer.backend };
    }

    #isLost(): boolean {
        return this.#open?.renderer.backend === "webgl" && !!this.#open.canvas.getContext("webgl2")?.isContextLost();
    }

    /** A browser may never restore a lost context, so a new canvas takes its place. */
    #prepare(choice: Settings["renderer"], isCutout: boolean) {
        if (this.#open?.choice === choice && this.#open.isCutout === isCutout && !this.#isLost()) return this.#open;
        this.#open?.canvas.removeEventListener("webglcontextlost", this.#onLost);
        this.#open?.renderer.destroy();
        const open = (backend: Settings["renderer"]) => {
            const canvas = new OffscreenCanvas(1, 1);
            canvas.addEventListener("webglcontextlost", this.#onLost);
            return {
                choice,
                isCutout,
                canvas,
                renderer: this.#wick.createRenderer(canvas, { backend, hideScenes: isCutout }),
            };
        };
        try {
            return (this.#open = open(choice));
        } catch {
            // The page sees which renderer drew, and says so.
            return (this.#open = open("cpu"));
        }
    }
}
