import type { FunctionComponent } from "preact";
import type { Property } from "../schema.ts";
import { ChoiceControl, FlagControl, NumberControl, PlainColorControl, TextControl, VectorControl } from "./basic.tsx";
import type { ControlProps } from "./control.ts";
import { CurveControl } from "./curve.tsx";
import { GradientControl, PaletteControl } from "./gradient.tsx";
import { TextureControl } from "./texture.tsx";
import { VaryingControl } from "./varying.tsx";

/** Objects and lists are made of these, and states have a page of their own. */
export type LeafType = Exclude<Property["type"], "object" | "list" | "states">;

/** A `wide` one goes under its name, and not beside it. */
export const controls: Record<LeafType, { Control: FunctionComponent<ControlProps>; wide?: boolean }> = {
    flag: { Control: FlagControl },
    integer: { Control: NumberControl },
    number: { Control: NumberControl },
    text: { Control: TextControl },
    choice: { Control: ChoiceControl },
    mesh: { Control: ChoiceControl },
    vector: { Control: VectorControl },
    direction: { Control: VectorControl },
    point: { Control: VectorControl },
    axis: { Control: VectorControl, wide: true },
    resolution: { Control: VectorControl, wide: true },
    value: { Control: VaryingControl },
    color: { Control: VaryingControl },
    plain_color: { Control: PlainColorControl },
    curve: { Control: CurveControl, wide: true },
    gradient: { Control: GradientControl, wide: true },
    palette: { Control: PaletteControl, wide: true },
    texture: { Control: TextureControl },
};
