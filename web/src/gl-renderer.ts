import type { Camera } from "./camera.ts";
import { WickError } from "./error.ts";
import { GlBridge } from "./gl-bridge.ts";
import { packChoice } from "./packing.ts";
import { Resource } from "./resource.ts";
import type { Runtime } from "./runtime.ts";
import { packBackground, View, type Background, type ViewOptions } from "./view.ts";
import type { World } from "./world.ts";

// In the order of wick_gl_output.
const OUTPUTS = ["over", "linear", "background", "transparent", "premultiplied"] as const;

export interface GlTarget {
    /**
     * - "over", the default: the effect's `post` is applied, and the result goes over the sRGB picture that is there.
     * - "linear": linear light is blended in, for a host with its own bloom and tone curve.
     * - "background": every pixel is overwritten, with the effect on `background`.
     * - "transparent" and "premultiplied": the same with none, in straight alpha or as light and coverage.
     */
    output?: (typeof OUTPUTS)[number];
    /** "#rrggbb". Default: black. */
    background?: Background;
    /** The host's depth, which sprites fade softly into. Otherwise the framebuffer's depth buffer cuts them. */
    depthTexture?: WebGLTexture | null;
}

/** Draws into a WebGL 2 context, and leaves its state as it was. It carries on when a lost context is restored. */
export class GlRenderer extends Resource {
    readonly #view: View;
    readonly #bridge: GlBridge;

    /** @internal Nothing else uses a context that is `owned`, so its state need not be asked for in each frame. */
    constructor(runtime: Runtime, context: WebGL2RenderingContext, options: ViewOptions = {}, owned = false) {
        if (typeof context?.texStorage3D !== "function") throw new WickError("expected a WebGL 2 context");
        const bridge = new GlBridge(runtime, context, owned);
        const address = bridge.use(() => runtime.check("web_gl_create"));
        super(runtime, "renderer", address, watch(runtime, bridge, address));
        this.#bridge = bridge;
        this.#view = new View(runtime, options);
    }

    /** Draws into the framebuffer that is bound, within the viewport. While the context is lost, it does nothing. */
    draw(world: World, camera?: Camera | null, target: GlTarget = {}): void {
        const output = packChoice(target.output ?? "over", OUTPUTS, "output");
        const background = packBackground(target.background ?? "#000000");
        const list = this.#view.list(world, camera);
        const bridge = this.#bridge;
        if (bridge.context.isContextLost()) return;
        try {
            bridge.use(() => {
                const depth = bridge.nameOf(target.depthTexture);
                this.runtime.check("web_gl_draw", this.address, list, output, background, depth);
            });
        } catch (thrown) {
            if (!bridge.context.isContextLost()) throw thrown;
        }
    }

    override destroy(): void {
        this.#view.destroy();
        super.destroy();
    }
}

/** Tells C when the context is lost, until the function that this returns destroys the renderer. */
function watch(runtime: Runtime, bridge: GlBridge, address: number): () => void {
    const canvas: EventTarget = bridge.context.canvas;
    const lose = (event: Event) => {
        // This asks the browser to restore it, which is the host's decision if the context is.
        if (bridge.owned) event.preventDefault();
        bridge.use(() => runtime.call("wick_gl_lose_context", address));
        bridge.forget();
    };
    canvas.addEventListener("webglcontextlost", lose);
    return () => {
        canvas.removeEventListener("webglcontextlost", lose);
        bridge.use(() => runtime.call("wick_gl_destroy", address));
    };
}
