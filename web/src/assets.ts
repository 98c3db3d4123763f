// Answers C when an effect names a file, a mesh or a text. web/native/host_files.c is the other side.
import { messageOf, WickError } from "./error.ts";
import type { Runtime } from "./runtime.ts";
import type { TextBitmap, TextRequest } from "./text.ts";
import type { Triangles } from "./types.ts";

/** Things by name: a table, or a function that may take its time. `undefined` means that there is none. */
export type Source<Thing> =
    | Readonly<Record<string, Thing>>
    | ReadonlyMap<string, Thing>
    | ((name: string) => Thing | undefined | Promise<Thing | undefined>);

export type FileContent = ArrayBuffer | ArrayBufferView;

export type TextDrawer = (request: TextRequest) => TextBitmap;

export interface AssetOptions {
    /** The content of the images and fonts that the effect names. Wick decodes it, so pixels match the command's. */
    files?: Source<FileContent>;
    /** Triangles for the meshes that it names. The package reads no mesh files. */
    meshes?: Source<Triangles>;
    /** Takes the place of the browser's text drawing, which Node lacks. */
    drawText?: TextDrawer;
}

const ALIGNS = ["center", "left", "right"] as const;

/** @internal Positions and their count, then indices and the count of triangles, as C takes them. */
export function packTriangles({ positions, indices }: Triangles) {
    if (positions.length % 3 !== 0 || (indices?.length ?? positions.length / 3) % 3 !== 0) {
        throw new WickError("a mesh needs three numbers for each position, and three corners for each triangle");
    }
    const corners = positions.length / 3;
    const packedIndices = indices && Uint32Array.from(indices);
    return [Float32Array.from(positions), corners, packedIndices, (indices?.length ?? corners) / 3] as const;
}

/** Remembers what a function gave, so that it is asked once for each name. */
class Shelf<Thing> {
    readonly #known = new Map<string, () => Thing | undefined>();
    readonly #source?: Source<Thing>;
    /** Settles when the latest thing that was not ready is. */
    arrival?: Promise<unknown>;

    constructor(source?: Source<Thing>) {
        this.#source = source;
    }

    find(name: string): Thing | undefined {
        const source = this.#source;
        if (typeof source !== "function") {
            if (source instanceof Map) return source.get(name);
            return source && Object.hasOwn(source, name) ? (source as Record<string, Thing>)[name] : undefined;
        }
        if (!this.#known.has(name)) {
            const found = source(name);
            const settle = (give: () => Thing | undefined) => this.#known.set(name, give);
            const refuse = (cause: unknown) =>
                settle(() => {
                    throw cause;
                });
            if (found instanceof Promise) {
                refuse("it has not arrived yet");
                this.arrival = found.then((thing) => settle(() => thing), refuse);
            } else {
                settle(() => found);
            }
        }
        return this.#known.get(name)?.();
    }
}

/** @internal What one effect, its copies and its instances can name. */
export class Assets {
    readonly #runtime: Runtime;
    readonly #files: Shelf<FileContent>;
    readonly #meshes: Shelf<Triangles>;
    readonly #drawText: TextDrawer;

    constructor(runtime: Runtime, options: AssetOptions & { drawText: TextDrawer }) {
        this.#runtime = runtime;
        this.#files = new Shelf(options.files);
        this.#meshes = new Shelf(options.meshes);
        this.#drawText = options.drawText;
    }

    /** Runs a call into C that may ask for them. */
    offer<Result>(work: () => Result): Result {
        const runtime = this.#runtime;
        const answer = (error: number, give: () => void) => {
            try {
                give();
                return true;
            } catch (thrown) {
                return runtime.fail(error, messageOf(thrown), thrown instanceof WickError ? thrown.status : "system");
            }
        };
        const outer = runtime.imports.assets ?? {};
        runtime.imports.assets = {
            file: (name: number, result: number, error: number) => answer(error, () => this.#giveFile(name, result)),
            mesh: (name: number, result: number, error: number) => answer(error, () => this.#giveMesh(name, result)),
            text: (request: number, error: number) => answer(error, () => this.#giveText(request)),
        };
        try {
            return work();
        } finally {
            runtime.call("web_assets_finish");
            runtime.imports.assets = outer;
        }
    }

    /** The same, trying again whenever it fails for want of something that is on its way. C cannot wait. */
    async offerPatiently<Result>(work: () => Result): Promise<Result> {
        for (;;) {
            this.#files.arrival = this.#meshes.arrival = undefined;
            try {
                return this.offer(work);
            } catch (thrown) {
                const arrival = this.#files.arrival ?? this.#meshes.arrival;
                if (!arrival) throw thrown;
                await arrival;
            }
        }
    }

    #giveFile(name: number, result: number): void {
        const file = this.#files.find(this.#runtime.text(name));
        if (!file) throw new Error("no such file was given");
        if (file.byteLength === undefined) throw new Error("expected its bytes, as an ArrayBuffer or a Uint8Array");
        const address = this.#runtime.copyIn(ArrayBuffer.isView(file) ? file : new Uint8Array(file));
        new Uint32Array(this.#runtime.bytes.buffer, result, 2).set([address, file.byteLength]);
    }

    #giveMesh(name: number, result: number): void {
        const mesh = this.#meshes.find(this.#runtime.text(name));
        if (!mesh) throw new Error("mesh files are not read in JavaScript; use a stock mesh, or give its triangles");
        this.#runtime.check("web_give_mesh", result, ...packTriangles(mesh));
    }

    #giveText(address: number): void {
        const runtime = this.#runtime;
        // A wick_text_request. web/native/host_files.c asserts these places.
        const buffer = runtime.bytes.buffer.slice(address, address + 32);
        const [text = 0, fontName = 0, font = 0, fontSize = 0, align = 0, , width = 0, height = 0] = new Int32Array(
            buffer,
        );
        const bitmap = this.#drawText({
            text: runtime.text(text),
            fontName: runtime.text(fontName),
            font: font ? runtime.bytes.slice(font, font + fontSize) : undefined,
            align: ALIGNS[align] ?? "center",
            size: new Float32Array(buffer)[5] ?? 0,
            width,
            height,
        });
        if (bitmap.levels.byteLength !== bitmap.width * bitmap.height) {
            throw new WickError("drawText must give one byte for each pixel");
        }
        runtime.check("web_give_text", address, bitmap.levels, bitmap.width, bitmap.height);
    }
}
