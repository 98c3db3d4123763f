// One instance of a WebAssembly module, and the calls into it. web/native/web.h is the other side.
import { WickError, type ErrorStatus } from "./error.ts";

/** A string, a view or a list of floats is copied in, and C gets its address. `undefined` and `null` are NULL. */
export type Argument = number | bigint | boolean | string | ArrayBufferView | number[] | undefined | null;

export type Imports = Record<string, (...values: never[]) => unknown>;

const STATUSES: ErrorStatus[] = ["invalid", "invalid", "limit", "memory", "system"];
const MESSAGE_OFFSET = 4; // In a wick_error.
const MESSAGE_SIZE = 1024;
const SCRATCH_SIZE = 2048;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

export async function compile(packed: string): Promise<WebAssembly.Module> {
    const characters = atob(packed);
    const deflated = new Uint8Array(characters.length);
    for (let i = 0; i < deflated.length; i++) deflated[i] = characters.charCodeAt(i);
    const stream = new Blob([deflated]).stream().pipeThrough(new DecompressionStream("gzip"));
    return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/** @internal */
export class Runtime {
    /** What C calls, by the names of WEB_IMPORT. They may change between calls, and must not throw. */
    readonly imports: Record<string, Imports> = {};
    #exports!: Map<string, (...values: unknown[]) => unknown>;
    #memory!: WebAssembly.Memory;
    #bytes = new Uint8Array();
    #words = new Float32Array();
    #error = 0;
    // Short arguments are stacked here, which costs far less than malloc and free.
    #scratch = 0;
    #scratchEnd = 0;

    static async start(module: WebAssembly.Module): Promise<Runtime> {
        const runtime = new Runtime();
        const imports: Record<string, Imports> = {};
        for (const { module: from, name } of WebAssembly.Module.imports(module)) {
            // Those that stay undefined are the C library's: for a terminal, and for news that the memory grew.
            (imports[from] ??= {})[name] = (...values) => runtime.imports[from]?.[name]?.(...values);
        }
        const { exports } = await WebAssembly.instantiate(module, imports);
        runtime.#exports = new Map(Object.entries(exports)) as never;
        runtime.#memory = exports.memory as WebAssembly.Memory;
        runtime.call("_initialize");
        runtime.#error = runtime.allocate(MESSAGE_OFFSET + MESSAGE_SIZE);
        runtime.#scratch = runtime.allocate(SCRATCH_SIZE);
        runtime.#scratchEnd = runtime.#scratch + SCRATCH_SIZE;
        return runtime;
    }

    /** All of C's memory. It grows, so a view of it is good only until the next call. */
    get bytes(): Uint8Array<ArrayBuffer> {
        return this.#bytes.length > 0 ? this.#bytes : (this.#bytes = new Uint8Array(this.#memory.buffer));
    }

    /** The same memory, as floats. */
    get words(): Float32Array {
        return this.#words.length > 0 ? this.#words : (this.#words = new Float32Array(this.#memory.buffer));
    }

    /** Memory from malloc, for the caller to `free`. */
    allocate(size: number): number {
        const address = size < 2 ** 31 && this.call("malloc", Math.max(size, 1));
        if (!address) throw new WickError("out of memory", "memory");
        return address;
    }

    /** The same, with a copy of `data` in it. */
    copyIn(data: string | ArrayBufferView | number[]): number {
        if (Array.isArray(data)) {
            const address = this.allocate(4 * data.length);
            this.words.set(data, address / 4);
            return address;
        }
        const view = typeof data === "string" ? encoder.encode(`${data}\0`) : data;
        // Allocating may detach a view of this very memory.
        const given = new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
        const source = view.buffer === this.bytes.buffer ? given.slice() : given;
        const address = this.allocate(source.length);
        this.bytes.set(source, address);
        return address;
    }

    /** The UTF-8 at `address`, up to its zero. */
    text(address: number): string {
        return decoder.decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
    }

    /** Writes as much of `text` as fits in `size` bytes, with a zero. */
    writeText(text: string, address: number, size: number): void {
        const room = this.bytes.subarray(address, address + size);
        room[encoder.encodeInto(text, room.subarray(0, -1)).written] = 0;
    }

    /** Calls an exported function. A 64-bit integer is a bigint. */
    call<Result = number>(name: string, ...values: Argument[]): Result {
        return this.#apply(name, values);
    }

    /** Calls one that ends in a `wick_error *`, which is left out here, and throws if it returns false or NULL. */
    check<Result = number>(name: string, ...values: Argument[]): Result {
        values.push(this.#error);
        const result = this.#apply<Result>(name, values);
        if (!result) throw new WickError(this.#message, STATUSES[this.bytes[this.#error] ?? 0]);
        return result;
    }

    /** The same, for one that returns JSON in memory from malloc, as wick_printer_finish does. */
    json<Result>(name: string, ...values: Argument[]): Result {
        const address = this.check(name, ...values);
        const text = this.text(address);
        this.call("free", address);
        return JSON.parse(text) as Result;
    }

    /** The message of one that returns true when it has filled in its `wick_error *`. */
    warning(name: string, ...values: Argument[]): string | undefined {
        return this.call(name, ...values, this.#error) ? this.#message : undefined;
    }

    /** Lends `size` bytes for C to fill in, and gives a copy of them. It is undefined if `fill` returns false. */
    receive(size: number, fill: (address: number) => unknown): ArrayBuffer | undefined {
        const address = this.allocate(size);
        try {
            return fill(address) === false ? undefined : this.bytes.buffer.slice(address, address + size);
        } finally {
            this.call("free", address);
        }
    }

    /** For an import that fails: fills in C's `error`, and returns false. */
    fail(error: number, message: string, status: ErrorStatus): false {
        this.bytes.set([STATUSES.lastIndexOf(status), 0, 0, 0], error);
        this.writeText(message, error + MESSAGE_OFFSET, MESSAGE_SIZE);
        return false;
    }

    /** It overwrites `values` with what C gets. */
    #apply<Result>(name: string, values: Argument[]): Result {
        const call = this.#exports.get(name);
        if (!call) throw new WickError(`this build has no ${name}; import wick-fx/tools`);
        const scratch = this.#scratch;
        let copies: number[] | undefined;
        try {
            for (let i = 0; i < values.length; i++) {
                const value = values[i];
                if (value === undefined || value === null) {
                    values[i] = 0;
                } else if (typeof value === "string" || typeof value === "object") {
                    const stacked = this.#stack(value);
                    values[i] = stacked || this.copyIn(value);
                    if (!stacked) (copies ??= []).push(values[i] as number);
                }
            }
            return call(...values) as Result;
        } finally {
            this.#scratch = scratch;
            copies?.forEach((copy) => this.call("free", copy));
        }
    }

    /** Copies a short list or a short ASCII string to the scratch memory. Gives 0 for anything else. */
    #stack(data: string | ArrayBufferView | number[]): number {
        const address = this.#scratch;
        if (ArrayBuffer.isView(data)) return 0;
        const size = typeof data === "string" ? (data.length + 4) & ~3 : 4 * data.length;
        if (address + size > this.#scratchEnd) return 0;
        if (typeof data === "string") {
            const { bytes } = this;
            for (let i = 0; i < data.length; i++) {
                const unit = data.charCodeAt(i);
                if (unit > 0x7f) return 0;
                bytes[address + i] = unit;
            }
            bytes[address + data.length] = 0;
        } else {
            const { words } = this;
            for (let i = 0; i < data.length; i++) words[address / 4 + i] = data[i] as number;
        }
        this.#scratch += size;
        return address;
    }

    get #message(): string {
        return this.text(this.#error + MESSAGE_OFFSET);
    }
}

/** Numbers as C's floats. A `wick_vec3` or `wick_quat` is passed like this, by value or not. */
export function floats(numbers: ArrayLike<number>, count = 3): number[] {
    if (numbers?.length !== count) throw new WickError(`expected a list of ${count} numbers, not ${String(numbers)}`);
    // Making a typed array would cost more than the call that it is for.
    return Array.isArray(numbers) ? numbers : Array.from(numbers);
}
