// `make web` writes these to web/generated.
declare module "*.wasm.js" {
    /** A WebAssembly module, gzipped and in base 64. */
    const packed: string;
    export default packed;
}
