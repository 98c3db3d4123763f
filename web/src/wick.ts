import { Assets, type AssetOptions } from "./assets.ts";
import { createCanvasRenderer, type Canvas, type Renderer, type RendererOptions } from "./canvas-renderer.ts";
import { CpuRenderer } from "./cpu-renderer.ts";
import { Effect } from "./effect.ts";
import { WickError } from "./error.ts";
import { describeForeign } from "./foreign.ts";
import { GlRenderer } from "./gl-renderer.ts";
import type { Runtime } from "./runtime.ts";
import { drawText } from "./text.ts";
import type { ViewOptions } from "./view.ts";
import { World, type WorldOptions } from "./world.ts";

export interface LoadOptions extends AssetOptions {
    /** What messages call the text. Default: "effect". */
    name?: string;
}

/** The library, with a memory of its own. What one makes cannot be given to another. */
export class Wick {
    /** @internal */
    readonly runtime: Runtime;

    /** @internal */
    constructor(runtime: Runtime) {
        this.runtime = runtime;
    }

    /** Reads and checks the text of an effect file. It rejects with a WickError that has the line and the path. */
    async loadEffect(jsonText: string, options: LoadOptions = {}): Promise<Effect> {
        if (typeof jsonText !== "string") throw new WickError("expected the text of an effect file, as a string");
        const { runtime } = this;
        const name = String(options.name ?? "effect");
        const assets = new Assets(runtime, { ...options, drawText: options.drawText ?? drawText });
        const bytes = new TextEncoder().encode(jsonText);
        try {
            const address = await assets.offerPatiently(() =>
                runtime.check("web_effect_load", bytes, bytes.length, name),
            );
            return new Effect(runtime, address, assets);
        } catch (thrown) {
            if (!(thrown instanceof WickError)) throw thrown;
            const foreign = describeForeign(jsonText);
            throw new WickError(foreign ? `${name}: ${foreign}` : thrown.message, thrown.status, name);
        }
    }

    createWorld(options?: WorldOptions): World {
        return new World(this.runtime, options);
    }

    /** A renderer that has a canvas to itself, on a page or in a worker. It picks WebGL or the CPU. */
    createRenderer(canvas: Canvas, options?: RendererOptions): Renderer {
        return createCanvasRenderer(this.runtime, canvas, options);
    }

    /** A renderer for the host's own context, such as that of three.js. */
    createGlRenderer(context: WebGL2RenderingContext, options?: ViewOptions): GlRenderer {
        return new GlRenderer(this.runtime, context, options);
    }

    /** A renderer that gives pixels, in a browser or in Node. */
    createCpuRenderer(options?: ViewOptions): CpuRenderer {
        return new CpuRenderer(this.runtime, options);
    }
}
