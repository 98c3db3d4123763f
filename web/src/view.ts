// What the two renderers share.
import { packCamera, type Camera } from "./camera.ts";
import { WickError } from "./error.ts";
import { Resource } from "./resource.ts";
import type { Runtime } from "./runtime.ts";
import type { World } from "./world.ts";

export interface ViewOptions {
    /** Only instances whose mask shares a bit with this are drawn. Default: all bits. */
    mask?: number;
    /** Leaves out every effect's `scene`. */
    hideScenes?: boolean;
}

/** "#rrggbb", or "transparent". */
export type Background = string;

/** @internal As 0xrrggbb, or -1 for none. */
export function packBackground(background: Background): number {
    if (background === "transparent") return -1;
    if (!/^#[\da-f]{6}$/i.test(background)) {
        throw new WickError(`a background is "#rrggbb" or "transparent", not "${background}"`);
    }
    return parseInt(background.slice(1), 16);
}

/** @internal Turns a world into a draw list. */
export class View extends Resource {
    constructor(runtime: Runtime, { mask = ~0, hideScenes }: ViewOptions) {
        super(runtime, "renderer", runtime.check("web_view_create", +mask, !!hideScenes), "wick_view_destroy");
    }

    /** The address of a `wick_draw_list`, which lasts until the next. */
    list(world: World, camera?: Camera | null): number {
        const { runtime } = this;
        const packed = camera && packCamera(runtime, camera);
        return runtime.call("wick_view_draw", this.address, this.addressOf(world, "world"), packed);
    }
}
