import { WickError } from "./error.ts";
import type { Runtime } from "./runtime.ts";

const forgotten = new FinalizationRegistry((release: () => void) => release());

/** Something that holds WebAssembly memory. That is freed by `destroy`, or else some time after its last use. */
export abstract class Resource {
    /** @internal */
    readonly runtime: Runtime;
    #address: number;
    readonly #kind: string;
    readonly #release: () => void;

    /**
     * @internal
     * `release` is a C function's name, or a function that must not refer to this object.
     */
    constructor(runtime: Runtime, kind: string, address: number, release: string | (() => void)) {
        this.runtime = runtime;
        this.#kind = kind;
        this.#address = address;
        this.#release = typeof release === "string" ? releaser(runtime, release, address) : release;
        forgotten.register(this, this.#release, this);
    }

    /** @internal */
    get address(): number {
        if (!this.#address) throw new WickError(`the ${this.#kind} was destroyed`);
        return this.#address;
    }

    /**
     * @internal
     * The address of another resource, which must be in the same memory.
     */
    addressOf(other: Resource, kind: string): number {
        if (!(other instanceof Resource) || other.#kind !== kind) throw new WickError(`expected a Wick ${kind}`);
        if (other.runtime !== this.runtime) throw new WickError(`the ${kind} comes from another createWick()`);
        return other.address;
    }

    get destroyed(): boolean {
        return !this.#address;
    }

    /** Frees it now. Doing so again does nothing, and any other use throws. */
    destroy(): void {
        if (!this.#address) return;
        this.#address = 0;
        forgotten.unregister(this);
        this.#release();
    }
}

function releaser(runtime: Runtime, name: string, address: number) {
    return () => void runtime.call(name, address);
}
