// The entry `wick-fx`: the player.
export * from "./api.ts";
export { createWick } from "./player.ts";
export { WickEffectElement } from "./element.ts";
