import packed from "../generated/player.wasm.js";
import { compile, Runtime } from "./runtime.ts";
import { Wick } from "./wick.ts";

let compiled: Promise<WebAssembly.Module> | undefined;

/** Starts the library. One is enough for any number of effects, worlds and canvases. */
export async function createWick(): Promise<Wick> {
    return new Wick(await Runtime.start(await (compiled ??= compile(packed))));
}
