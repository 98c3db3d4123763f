/** What went wrong: the input, a stated limit, memory, or a file or context that is not there. */
export type ErrorStatus = "invalid" | "limit" | "memory" | "system";

/** What every call throws. The message is the one that the `wick` command would print. */
export class WickError extends Error {
    override readonly name = "WickError";
    /** The message without the file and the line in front. */
    readonly reason: string;
    /** The line of the effect's text, from 1. */
    readonly line?: number;
    /** The property, as in "flames.life.max" or "layers.2.rate". */
    readonly path?: string;

    /** `source` is the file's name, if the message starts with it. */
    constructor(
        message: string,
        readonly status: ErrorStatus = "invalid",
        source?: string,
    ) {
        super(message);
        const named = source !== undefined && message.startsWith(source);
        const [place = "", line] = (named && /^(?::(\d+))?: /.exec(message.slice(source.length))) || [];
        this.reason = place ? message.slice((source ?? "").length + place.length) : message;
        this.line = line ? Number(line) : undefined;
        // Of the phrases that come before a colon, only a path has no space or ends in a key.
        this.path = /^([^\s:"]+|[^:"(]+\.\w+): /.exec(this.reason)?.[1];
    }
}

export const messageOf = (thrown: unknown) => (thrown instanceof Error ? thrown.message : String(thrown));
