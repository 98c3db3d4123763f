import { packChoice } from "./packing.ts";
import type { Runtime } from "./runtime.ts";
import type { Vec3 } from "./types.ts";

const TYPES = ["birth", "death", "collision", "finished"] as const;

export type EventType = (typeof TYPES)[number];

/** Something that happened to an instance that asked for it. "finished" has only its type, instance and time. */
export interface WickEvent {
    type: EventType;
    /** The instance's `id`. */
    instance: bigint;
    /** On the instance's clock. */
    time: number;
    layer: string;
    /** How many were born in its layer before it. */
    particle: number;
    position: Vec3;
    /** In a collision, as it arrived. */
    velocity: Vec3;
    /** The rest is for collisions. A unit vector, on the side that was hit. */
    normal: Vec3;
    /** Its name, or else its type. */
    collider: string;
    /** The `id` of the host's collider; or the instance's, if the collider is the effect's own. */
    colliderId: bigint;
}

/** @internal */
export function packEventTypes(types: readonly EventType[]): number {
    return types.reduce((bits, type) => bits | (1 << packChoice(type, TYPES, "an event")), 0);
}

// web/native/world.c asserts this, and the places below.
const EVENT_SIZE = 224;

/** @internal */
export function readEvents(runtime: Runtime, address: number, count: number): WickEvent[] {
    const view = new DataView(runtime.bytes.buffer);
    const float = (at: number) => view.getFloat32(at, true);
    const vector = (at: number): Vec3 => [float(at), float(at + 4), float(at + 8)];
    const [layer, collider] = [nameReader(runtime), nameReader(runtime)];
    const events: WickEvent[] = [];
    for (let at = address; at < address + count * EVENT_SIZE; at += EVENT_SIZE) {
        events.push({
            type: TYPES[31 - Math.clz32(view.getInt32(at, true))] as EventType,
            instance: view.getBigUint64(at + 8, true),
            time: view.getFloat64(at + 24, true),
            layer: layer(at + 32),
            particle: Number(view.getBigUint64(at + 96, true)),
            position: vector(at + 104),
            velocity: vector(at + 116),
            normal: vector(at + 128),
            collider: collider(at + 140),
            colliderId: view.getBigUint64(at + 208, true),
        });
    }
    return events;
}

/** Decoding is slow, and an event's name is usually that of the one before. */
function nameReader(runtime: Runtime): (address: number) => string {
    const { bytes } = runtime;
    let [known, name] = [0, ""];
    return (address) => {
        let length = 0;
        while (bytes[address + length] && bytes[address + length] === bytes[known + length]) length++;
        if (!known || bytes[address + length] !== bytes[known + length])
            [known, name] = [address, runtime.text(address)];
        return name;
    };
}
