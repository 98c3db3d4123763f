// @pixi/particle-emitter, which is 2D and has no drag. Its LinkedListContainer removes a particle without a search.
// It runs on PixiJS 6 or 7, and is faster on 6, where setting a tint parses nothing.
import { Texture } from "@pixi/core";
import { Emitter, LinkedListContainer, type LinkedListChild, type Particle } from "@pixi/particle-emitter";
import { FRAME_SECONDS, LONGEST_LIFE, MEAN_LIFE, type CreateFountains } from "./fountain.ts";

const FLOATS = 5;

const overLife = <T>(first: T, last: T) => ({
    list: [
        { time: 0, value: first },
        { time: 1, value: last },
    ],
});

function createEmitter(container: LinkedListContainer, rate: number) {
    // Births are cheaper in waves, so there is at most one wave a frame.
    const particlesPerWave = Math.ceil(rate * FRAME_SECONDS);
    return new Emitter(container, {
        lifetime: { min: 1, max: LONGEST_LIFE },
        frequency: particlesPerWave / rate,
        particlesPerWave,
        maxParticles: rate * LONGEST_LIFE,
        pos: { x: 0, y: 0 },
        behaviors: [
            { type: "textureSingle", config: { texture: Texture.EMPTY } },
            { type: "rotationStatic", config: { min: 70, max: 110 } },
            { type: "moveAcceleration", config: { minStart: 4, maxStart: 6, accel: { x: 0, y: -9.8 }, rotate: false } },
            { type: "scale", config: { scale: overLife(0.08, 0.02), minMult: 1 } },
            { type: "color", config: { color: overLife("#ffffff", "#2060ff") } },
            { type: "alpha", config: { alpha: overLife(1, 0) } },
        ],
    });
}

export const create: CreateFountains = ({ instances, particles }) => {
    const rate = particles / MEAN_LIFE;
    const container = new LinkedListContainer();
    const emitters = Array.from({ length: instances }, () => createEmitter(container, rate));
    const list = new Float32Array(FLOATS * instances * rate * LONGEST_LIFE);
    return {
        frame(seconds) {
            for (const emitter of emitters) emitter.update(seconds);
            // PixiJS's renderers need a GPU, and write four vertices a particle. This is the least that one could do.
            let at = 0;
            for (let next: LinkedListChild | null = container.firstChild; next; next = next.nextChild) {
                const { transform, tint, alpha } = next as Particle;
                list[at++] = transform.position.x;
                list[at++] = transform.position.y;
                list[at++] = transform.scale.x;
                list[at++] = tint;
                list[at++] = alpha;
            }
        },
        liveCount: () => container.childCount,
    };
};
