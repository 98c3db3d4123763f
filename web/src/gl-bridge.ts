// OpenGL's functions, as wick_gl calls them, on one WebGL 2 context. web/native/gl.c is the other side.
import type { Imports, Runtime } from "./runtime.ts";

// These take only numbers, in both languages.
const PLAIN =
    "ActiveTexture BlendEquationSeparate BlendFuncSeparate BlitFramebuffer ColorMask DepthFunc DepthMask Disable " +
    "DrawArraysInstanced DrawElementsInstanced Enable EnableVertexAttribArray FrontFace GetError " +
    "PauseTransformFeedback PixelStorei ReadBuffer ResumeTransformFeedback TexParameteri VertexAttribPointer Viewport";

// These take an object, at the given place.
const WITH_OBJECT = {
    BindBuffer: 1,
    BindFramebuffer: 1,
    BindSampler: 1,
    BindTexture: 1,
    BindVertexArray: 0,
    CompileShader: 0,
    FramebufferTexture2D: 3,
    IsProgram: 0,
    IsTexture: 0,
    LinkProgram: 0,
    SamplerParameteri: 0,
    Uniform1i: 0,
    UseProgram: 0,
};

// These end in the type of some texels, and their address.
const WITH_TEXELS = ["TexImage2D", "TexImage3D", "TexSubImage2D", "TexSubImage3D"];

// These are made and deleted several at a time.
const KINDS = ["Buffer", "Framebuffer", "Sampler", "Texture", "VertexArray"];

type Method = (...values: unknown[]) => unknown;

/** @internal */
export class GlBridge {
    readonly #runtime: Runtime;
    readonly #imports: Imports;
    // C knows objects by numbers. The host's have one only during a call, so that none is kept alive.
    readonly #objects = new Map<number, object>();
    readonly #names = new Map<object, number>();
    readonly #borrowed: number[] = [];
    readonly #uniforms = new Map<number, number[]>();
    #lastName = 0;
    // Wick puts all state back, so in a context of its own, a question has the same answer in every frame.
    readonly #answers = new Map<string, unknown>();

    constructor(
        runtime: Runtime,
        readonly context: WebGL2RenderingContext,
        readonly owned: boolean,
    ) {
        this.#runtime = runtime;
        this.#imports = { ...this.#commands(), ...this.#queries(), ...this.#lives(), ...this.#shaders() };
    }

    /** Runs a call into C with this context current. */
    use<Result>(work: () => Result): Result {
        this.#runtime.imports.gl = this.#imports;
        try {
            return work();
        } finally {
            this.#runtime.imports.gl = {};
            for (const name of this.#borrowed.splice(0)) this.#drop(name);
        }
    }

    /** C's number for an object, whether Wick's or the host's. The host's count down from -2. */
    nameOf(object?: object | null): number {
        if (!object) return 0;
        let name = this.#names.get(object);
        if (!name) this.#borrowed.push((name = this.#keep(object, -2 - this.#borrowed.length)));
        return name;
    }

    /** For when the context is lost. */
    forget(): void {
        for (const table of [this.#objects, this.#names, this.#uniforms, this.#answers]) table.clear();
    }

    #keep(object: unknown, name = ++this.#lastName): number {
        if (!object) return 0;
        this.#objects.set(name, object);
        this.#names.set(object, name);
        return name;
    }

    #find(name: unknown): object {
        return (this.#objects.get(name as number) ?? null) as object;
    }

    #drop(name: number): object {
        const object = this.#find(name);
        this.#objects.delete(name);
        this.#names.delete(object);
        return object;
    }

    #method(name: string): Method {
        const method = name.replace(/./, (first) => first.toLowerCase());
        return (Reflect.get(this.context, method) as Method).bind(this.context);
    }

    #integers(address: number, count?: number) {
        return new Int32Array(this.#runtime.bytes.buffer, address, count);
    }

    #floats(address: number, count?: number) {
        return new Float32Array(this.#runtime.bytes.buffer, address, count);
    }

    #texels(type: number, address: number) {
        const gl = this.context;
        const isShort = type === gl.HALF_FLOAT || type === gl.UNSIGNED_SHORT;
        const View =
            type === gl.FLOAT
                ? Float32Array
                : type === gl.UNSIGNED_BYTE
                  ? Uint8Array
                  : isShort
                    ? Uint16Array
                    : Uint32Array;
        return address ? new View(this.#runtime.bytes.buffer, address) : null;
    }

    #commands(): Imports {
        const gl = this.context;
        const bytes = (address: number, size: number) => this.#runtime.bytes.subarray(address, address + size);
        const imports: Imports = {
            BufferData: (target: number, size: number, data: number, usage: number) =>
                data ? gl.bufferData(target, bytes(data, size), usage) : gl.bufferData(target, size, usage),
            BufferSubData: (target: number, offset: number, size: number, data: number) =>
                gl.bufferSubData(target, offset, bytes(data, size)),
            ClearBufferfv: (buffer: number, index: number, values: number) =>
                gl.clearBufferfv(buffer, index, this.#floats(values, 4)),
            ClipControlEXT: (origin: number, depth: number) =>
                gl.getExtension("EXT_clip_control").clipControlEXT(origin, depth),
            DepthRangef: this.#method("DepthRange"),
            DrawBuffers: (count: number, buffers: number) => gl.drawBuffers([...this.#integers(buffers, count)]),
            Uniform4fv: (name: number, count: number, values: number) =>
                gl.uniform4fv(this.#find(name), this.#floats(values, 4 * count)),
        };
        for (const name of PLAIN.split(" ")) imports[name] = this.#method(name);
        for (const [name, place] of Object.entries(WITH_OBJECT)) {
            const method = this.#method(name);
            imports[name] = (...values: unknown[]) => {
                values[place] = this.#find(values[place]);
                return method(...values);
            };
        }
        for (const name of WITH_TEXELS) {
            const method = this.#method(name);
            imports[name] = (...values: number[]) =>
                method(...values.slice(0, -1), this.#texels(...(values.slice(-2) as [number, number])));
        }
        return imports;
    }

    #query(name: string): Method {
        const ask = this.#method(name);
        if (!this.owned) return ask;
        return (...values) => {
            const question = name + values.join();
            if (!this.#answers.has(question)) this.#answers.set(question, ask(...values));
            return this.#answers.get(question);
        };
    }

    #queries(): Imports {
        const gl = this.context;
        const getParameter = this.#query("GetParameter");
        const getAttachment = this.#query("GetFramebufferAttachmentParameter");
        const numbers = (parameter: number): ArrayLike<number> => {
            if (this.owned && parameter === gl.VIEWPORT) return [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight];
            const value = getParameter(parameter);
            if (typeof value !== "object") return [Number(value)];
            return value && "length" in value ? (value as number[]) : [this.nameOf(value)];
        };
        return {
            CheckFramebufferStatus: this.#query("CheckFramebufferStatus"),
            IsEnabled: this.#query("IsEnabled"),
            EnableExtension: (name: number) => !!gl.getExtension(this.#runtime.text(name)),
            GetBooleanv: (parameter: number, to: number) => this.#runtime.bytes.set(numbers(parameter), to),
            GetFloatv: (parameter: number, to: number) => this.#floats(to).set(numbers(parameter)),
            GetIntegerv: (parameter: number, to: number) => this.#integers(to).set(numbers(parameter)),
            GetFramebufferAttachmentParameteriv: (target: number, attachment: number, parameter: number, to: number) =>
                this.#integers(to).set([Number(getAttachment(target, attachment, parameter))]),
        };
    }

    #lives(): Imports {
        const imports: Imports = {};
        for (const kind of KINDS) {
            const [create, remove] = [this.#method(`Create${kind}`), this.#method(`Delete${kind}`)];
            imports[`Gen${kind}s`] = (count: number, to: number) =>
                this.#integers(to).set(Array.from({ length: count }, () => this.#keep(create())));
            imports[`Delete${kind}s`] = (count: number, names: number) =>
                this.#integers(names, count).forEach((name) => remove(this.#drop(name)));
        }
        return imports;
    }

    #shaders(): Imports {
        const gl = this.context;
        const runtime = this.#runtime;
        const imports: Imports = {
            CreateProgram: () => this.#keep(gl.createProgram()),
            CreateShader: (stage: number) => this.#keep(gl.createShader(stage)),
            AttachShader: (program: number, shader: number) => gl.attachShader(this.#find(program), this.#find(shader)),
            DeleteShader: (shader: number) => gl.deleteShader(this.#drop(shader)),
            DeleteProgram: (program: number) => {
                for (const uniform of this.#uniforms.get(program) ?? []) this.#drop(uniform);
                this.#uniforms.delete(program);
                gl.deleteProgram(this.#drop(program));
            },
            ShaderSource: (shader: number, count: number, parts: number) =>
                gl.shaderSource(
                    this.#find(shader),
                    Array.from(this.#integers(parts, count), (part) => runtime.text(part)).join(""),
                ),
            GetUniformLocation: (program: number, name: number) => {
                const uniform = this.#keep(gl.getUniformLocation(this.#find(program), runtime.text(name)));
                this.#uniforms.set(program, [...(this.#uniforms.get(program) ?? []), uniform]);
                return uniform || -1;
            },
        };
        for (const kind of ["Program", "Shader"]) {
            const [getParameter, getLog] = [this.#method(`Get${kind}Parameter`), this.#method(`Get${kind}InfoLog`)];
            imports[`Get${kind}iv`] = (name: number, parameter: number, to: number) =>
                this.#integers(to).set([Number(getParameter(this.#find(name), parameter))]);
            imports[`Get${kind}InfoLog`] = (name: number, size: number, _length: number, to: number) =>
                runtime.writeText(String(getLog(this.#find(name)) ?? ""), to, size);
        }
        return this.#tolerant(imports);
    }

    // A context that is lost in the middle of a frame may give null for an object, and then refuse that.
    #tolerant(imports: Imports): Imports {
        const guard =
            (call: Imports[string]) =>
            (...values: never[]) =>
                this.context.isContextLost() ? 0 : call(...values);
        return Object.fromEntries(Object.entries(imports).map(([name, call]) => [name, guard(call)]));
    }
}
