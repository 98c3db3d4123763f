// Draws a world to a bitmap, with the renderer that is asked for.
import type { AimedCamera, Background, Renderer, Wick, World } from "../../src/api.ts";
import type { Settings } from "./messages.ts";

export class Painter {
    readonly #wick: Wick;
    readonly #onLost: () => void;
    #open?: { choice: Settings["renderer"]; canvas: OffscreenCanvas; renderer: Renderer };

    constructor(wick: Wick, onLost: () => void) {
        this.#wick = wick;
        this.#onLost = onLost;
    }

    draw(world: World, camera: AimedCamera | undefined, settings: Settings) {
        const { canvas, renderer } = this.#prepare(settings.renderer);
        if (canvas.width !== settings.width) canvas.width = settings.width;
        if (canvas.height !== settings.height) canvas.height = settings.height;
        renderer.draw(world, camera, { background: settings.background as Background });
        return this.#isLost() ? undefined : { bitmap: canvas.transferToImageBitmap(), renderer: renderer.backend };
    }

    #isLost(): boolean {
        return this.#open?.renderer.backend === "webgl" && !!this.#open.canvas.getContext("webgl2")?.isContextLost();
    }

    /** A browser may never restore a lost context, so a new canvas takes its place. */
    #prepare(choice: Settings["renderer"]) {
        if (this.#open?.choice === choice && !this.#isLost()) return this.#open;
        this.#open?.canvas.removeEventListener("webglcontextlost", this.#onLost);
        this.#open?.renderer.destroy();
        const open = (backend: Settings["renderer"]) => {
            const canvas = new OffscreenCanvas(1, 1);
            canvas.addEventListener("webglcontextlost", this.#onLost);
            return { choice, canvas, renderer: this.#wick.createRenderer(canvas, { backend }) };
        };
        try {
            return (this.#open = open(choice));
        } catch {
            // The page sees which renderer drew, and says so.
            return (this.#open = open("cpu"));
        }
    }
}
