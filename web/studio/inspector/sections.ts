// How the many properties of a layer are arranged. One that is not named here appears under "Other".
import type { JsonObject } from "../model/json.ts";
import type { Property } from "./schema.ts";

export interface Section {
    title: string;
    properties: Property[];
    /** Those shown even when they are not set. */
    main: Set<string>;
}

// A name with a star is shown even when it is not set.
const layouts: Record<string, Record<string, string>> = {
    particles: {
        Color: "palette* color* color_over_life* end_color intensity* alpha alpha_over_life* alpha_change alpha_decay alpha_power inherit_color lit glow",
        Size: "size* size_over_life* size_change height height_change stretch",
        Emission:
            "rate* bursts life* position* shape* on when start duration space scatter rate_over_distance min_count max_count chance thinning cycle rate_over_cycle life_over_cycle shape_over_cycle",
        Launch: "speed* spread* direction launch angle fan distance end_distance inherit_velocity",
        Motion: "drag* temperature cooling speed_over_life speed_change speed_limit angle_change acceleration radial_acceleration tangential_acceleration slide orbit orbit_axis collision_radius",
        Rotation: "rotation spin rotation_from rotation_change spin_acceleration spin_decay",
        Drawing: "texture* blend* draw mesh* textures flipbook texture_fit facing normal sort visible flame*",
    },
    heat: {
        Color: "palette* blend smooth visible",
        Flames: "flame_height* wind* warp* cooling rise wrap sources*",
        Grid: "width* height* size position step_rate start duration",
    },
    ripple: {
        Water: "rain* drop_size* damping* sources",
        Drawing: "background* refraction shading visible",
        Grid: "width* height* size position step_rate start duration",
    },
    fluid: {
        Color: "palette* look visible",
        Burning: "burn_rate* soot* cooling* flare burn_heat expansion smoke_fade radiation cooling_noise sources*",
        Motion: "buoyancy* stir* vorticity* updraft stir_scale damping",
        Grid: "resolution* size* position start duration",
    },
    effect: {
        Picture: "post* ambient* ambient_color* camera",
        Simulation: "name* warmup* quality tick_rate planar unit",
    },
};

// The list of layers shows these, but for the last two, which are about the file and not the effect.
const listed = ["fields", "colliders", "lights", "scene", "layers", "states", "timeline", "wick", "$schema"];

/** `kind` is a layer's type, or "effect". What has no layout is one section, shown in full. */
export function arrange(kind: string | undefined, all: Property[]): Section[] {
    const layout = layouts[kind ?? ""];
    if (!layout) return [{ title: "", properties: all, main: new Set(all.map(({ name }) => name)) }];
    const left = new Map(all.filter(({ name }) => !listed.includes(name)).map((each) => [each.name, each]));
    const sections = Object.entries(layout).map(([title, words]) => {
        const names = words.replaceAll("*", "").split(" ");
        const properties = names.flatMap((name) => left.get(name) ?? []);
        names.forEach((name) => left.delete(name));
        return { title, properties, main: new Set(words.match(/\w+(?=\*)/g)) };
    });
    sections.push({ title: "Other", properties: [...left.values()], main: new Set() });
    return sections.filter(({ properties }) => properties.length > 0);
}

/** Whether a property of a particle layer does anything, given the others. */
export function hasEffect(name: string, layer: JsonObject): boolean {
    if (layer.type !== "particles") return true;
    if (["palette", "flame"].includes(name)) return layer.blend === "flame";
    if (["color", "end_color", "color_over_life", "lit"].includes(name)) return layer.blend !== "flame";
    if (["mesh", "glow"].includes(name)) return layer.draw === "mesh";
    if (["texture", "textures", "flipbook", "blend"].includes(name)) return layer.draw !== "mesh";
    if (["when", "inherit_color"].includes(name)) return Boolean(layer.on);
    return true;
}

export function matches(property: Property, query: string): boolean {
    const text = `${property.name} ${property.name.replaceAll("_", " ")} ${property.help} ${property.choices?.join(" ") ?? ""}`;
    const words = query.toLowerCase().split(/\s+/);
    return words.every((word) => text.toLowerCase().includes(word));
}
