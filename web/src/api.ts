// What both entries export.
export type { AssetOptions, FileContent, Source, TextDrawer } from "./assets.ts";
export type {
    AimedCamera,
    Camera,
    MatrixCamera,
    OrthographicCamera,
    PerspectiveCamera,
    RectangleCamera,
} from "./camera.ts";
export type { Backend, Canvas, Renderer, RendererOptions } from "./canvas-renderer.ts";
export type { CpuRenderer, Picture } from "./cpu-renderer.ts";
export type { Effect, Schedule } from "./effect.ts";
export { WickError, type ErrorStatus } from "./error.ts";
export type { EventType, WickEvent } from "./events.ts";
export { fetchEffect, type FetchOptions } from "./fetch.ts";
export type { GlRenderer, GlTarget } from "./gl-renderer.ts";
export type { Brush, Influence, Instance, Wind } from "./instance.ts";
export type { TextBitmap, TextRequest } from "./text.ts";
export type { Quat, Seed, Setting, Triangles, Vec3 } from "./types.ts";
export type { Background, ViewOptions } from "./view.ts";
export type { LoadOptions, Wick } from "./wick.ts";
export type { Placement, SpawnOptions, World, WorldOptions, WorldStats } from "./world.ts";
