// Layers to begin from. They suit an effect that is about a meter high.
import type { JsonObject } from "../model/json.ts";

// prettier-ignore
export const starters: { label: string; hint: string; layer: JsonObject }[] = [
    {
        label: "Sparks",
        hint: "Bright streaks that fly up and fall",
        layer: {
            type: "particles", name: "sparks", position: [0, 0.15, 0], rate: 120,
            shape: { type: "sphere", radius: 0.1 }, spread: 30, speed: { min: 1.5, max: 3.5 },
            life: { min: 0.6, max: 1.3 }, drag: 0.8,
            fields: [{ type: "gravity", strength: 0.25 }, { type: "turbulence", strength: 4, scale: 0.3 }],
            size: { min: 0.006, max: 0.012 }, size_over_life: [[0, 1], [1, 0.4]], stretch: 0.025,
            intensity: { min: 2, max: 8 }, color_over_life: [[0, "#ffd080"], [0.5, "#ff7020"], [1, "#400800"]],
        },
    },
    {
        label: "Smoke",
        hint: "Soft puffs that swell and thin out",
        layer: {
            type: "particles", name: "smoke", position: [0, 0.5, 0], rate: 20,
            shape: { type: "sphere", radius: 0.08 }, speed: 0.6, life: { min: 1.4, max: 2 },
            rotation: { min: -180, max: 180 }, spin: { min: -40, max: 40 },
            fields: [{ type: "wind", velocity: [0.1, 0.6, 0], strength: 3, gust: 0.1 }],
            size: 0.6, size_over_life: [[0, 0.3], [1, 1]], color: "#707074",
            alpha_over_life: [[0, 0], [0.25, 0.25], [1, 0]], texture: "smoke", blend: "alpha",
        },
    },
    {
        label: "Flames",
        hint: "Tongues of fire, colored by a palette",
        layer: {
            type: "particles", name: "flames", rate: 2500,
            shape: { type: "gaussian", sigma: [0.1, 0, 0.1], even: true }, speed: 0.3, life: 0.8,
            temperature: { mean: 0.95, sigma: 0.25, scale: 0.12, speed: 3 }, cooling: 3.1,
            fields: [
                { type: "buoyancy", strength: 16 },
                { type: "wind", velocity: [0, 0, 0], strength: 7, gust: 0.06 },
                { type: "attractor", position: [0, 0.9, 0], radius: 0.5, strength: 5 },
                { type: "turbulence", strength: 2.8, scale: 0.25, speed: 3 },
            ],
            size: 0.065, size_over_life: [[0, 1], [1, 0.5]], stretch: 0.12, intensity: 0.5,
            alpha_over_life: [[0, 0], [0.18, 1], [0.45, 0.8], [1, 0]], blend: "flame",
        },
    },
    {
        label: "Embers",
        hint: "Slow specks that drift on the air",
        layer: {
            type: "particles", name: "embers", position: [0, 0.2, 0], rate: 25,
            shape: { type: "disc", radius: 0.3 }, spread: 30, speed: { min: 0.2, max: 0.6 }, life: { min: 1.5, max: 3 },
            fields: [{ type: "wind", velocity: [0, 0.5, 0] }, { type: "turbulence", strength: 1.5, scale: 0.4 }],
            size: { min: 0.01, max: 0.025 }, color: "#ff7828", intensity: 4,
            alpha_over_life: [[0, 0], [0.1, 1], [0.6, 0.7], [1, 0]],
        },
    },
    {
        label: "Burst",
        hint: "A ball of stars, again and again",
        layer: {
            type: "particles", name: "burst", position: [0, 0.8, 0], bursts: [{ count: 150, every: 1.5 }],
            spread: 180, speed: { min: 1, max: 2.5 }, life: { min: 0.6, max: 1.1 }, drag: 3,
            size: 0.06, size_over_life: [[0, 1], [1, 0]], color: "#ffd8a0", intensity: 3, texture: "star",
        },
    },
];
