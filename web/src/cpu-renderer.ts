import type { Camera } from "./camera.ts";
import { Resource } from "./resource.ts";
import type { Runtime } from "./runtime.ts";
import { packBackground, View, type Background, type ViewOptions } from "./view.ts";
import type { World } from "./world.ts";

export interface Picture {
    width: number;
    height: number;
    /** Default: "#000000". */
    background?: Background;
}

/** Draws into memory, with the same pixels as `wick render` on every machine. It needs no browser. */
export class CpuRenderer extends Resource {
    readonly #view: View;

    /** @internal */
    constructor(runtime: Runtime, options: ViewOptions = {}) {
        super(runtime, "renderer", runtime.check("web_raster_create"), "web_raster_destroy");
        this.#view = new View(runtime, options);
    }

    /** RGBA in rows from the top, with straight alpha, as `ImageData` takes it. */
    draw(world: World, camera: Camera | null | undefined, picture: Picture): Uint8ClampedArray<ArrayBuffer> {
        return this.drawInPlace(world, camera, picture).slice();
    }

    /** The same without a copy. The pixels are good only until the next call into Wick. */
    drawInPlace(world: World, camera: Camera | null | undefined, picture: Picture): Uint8ClampedArray<ArrayBuffer> {
        const [width, height] = [picture.width | 0, picture.height | 0];
        const background = packBackground(picture.background ?? "#000000");
        const list = this.#view.list(world, camera);
        const pixels = this.runtime.check("web_raster_draw", this.address, list, width, height, background);
        return new Uint8ClampedArray(this.runtime.bytes.buffer, pixels, 4 * width * height);
    }

    /** @internal The part of a draw that both renderers share, for the benchmark. */
    buildList(world: World, camera?: Camera | null): void {
        this.#view.list(world, camera);
    }

    override destroy(): void {
        this.#view.destroy();
        super.destroy();
    }
}
