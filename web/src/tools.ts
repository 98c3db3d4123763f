// The entry `wick-fx/tools`: the same library in a larger build, with what editors and exporters need.
import packed from "../generated/tools.wasm.js";
import { compile, Runtime } from "./runtime.ts";
import { Wick } from "./wick.ts";

export * from "./api.ts";
export { Flipbook, type AtlasOptions, type FlipbookOptions, type Sheet } from "./bake-flipbook.ts";
export { Baker, defaultFrameSize, type BakedImage, type BakerOptions } from "./baker.ts";
export * from "./properties.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Starts the library. The other functions of this entry need a Wick from here, not from the main entry. */
export async function createWick(): Promise<Wick> {
    return new Wick(await Runtime.start(await (compiled ??= compile(packed))));
}
