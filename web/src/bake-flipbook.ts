// Puts a baker's frames into one image, and describes it for game engines.
import { Baker, packCount, receiveNumbers, type BakedImage } from "./baker.ts";
import { WickError } from "./error.ts";
import { packChoice } from "./packing.ts";
import { Resource } from "./resource.ts";

const FORMATS = ["json", "tres"] as const;

export interface FlipbookOptions {
    /** With both, the image is a plain grid. Otherwise frames are trimmed to what they show, and packed. */
    columns?: number;
    rows?: number;
    /** Packed frames repeat their edges this far on every side. Default: 2. */
    padding?: number;
}

export interface Sheet extends BakedImage {
    /** The frames' edges cut through more than a few sparks, which shows as a straight line in a game. */
    isCut: boolean;
}

export interface AtlasOptions {
    /** The image's path from the atlas's folder. */
    image: string;
    /** "json", the default, is for PixiJS and Phaser, and "tres" for Godot 4. */
    format?: (typeof FORMATS)[number];
}

export class Flipbook extends Resource {
    readonly #baker: Baker;

    /** Throws if the frames might not fit in 16,384 pixels a side. */
    constructor(baker: Baker, { columns, rows, padding }: FlipbookOptions = {}) {
        if (!(baker instanceof Baker)) throw new WickError("expected a Wick baker");
        const { runtime, width, height, background, frameCount } = baker;
        const grid = [packCount(columns, "columns"), packCount(rows, "rows")];
        const gaps = [padding !== undefined, packCount(padding, "padding", 0)];
        const address = runtime.check("web_flipbook_create", width, height, background, frameCount, ...grid, ...gaps);
        super(runtime, "flipbook", address, "web_flipbook_destroy");
        this.#baker = baker;
    }

    /** Copies a frame, once. Without an `image`, the baker draws it. */
    add(frame: number, image: BakedImage = this.#baker.draw(frame)): void {
        const { width, height } = this.#baker;
        if (image.data?.byteLength !== 4 * width * height)
            throw new WickError(`expected a frame of ${width}x${height}`);
        this.runtime.check("web_flipbook_add", this.address, packCount(frame, "frame", 0), image.data);
    }

    /** Once every frame is there, gives the image. */
    finish(): Sheet {
        const { runtime, address } = this;
        const results = receiveNumbers(runtime, 4, (at) => runtime.check("web_flipbook_finish", address, at));
        const [width = 0, height = 0, pixels = 0, isCut] = results;
        const data = runtime.bytes.slice(pixels, pixels + 4 * width * height);
        return { width, height, data, isCut: !!isCut && this.#baker.isCutout && !this.#baker.fills };
    }

    /** The text of an atlas file, for a finished flipbook. */
    describe({ image, format = "json" }: AtlasOptions): string {
        const { name, fps, seam, anchor } = this.#baker;
        const def = [
            packChoice(format, FORMATS, "format"),
            String(image),
            name,
            fps,
            seam !== "none",
            anchor.x,
            anchor.y,
        ];
        return this.runtime.text(this.runtime.check("web_flipbook_describe", this.address, ...def));
    }
}
