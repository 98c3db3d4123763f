// The strip above the viewport: states, the background, the renderer and the camera.
import { signal, useComputed } from "@preact/signals";
import { editable, set, type Json } from "../model/document.ts";
import { Button, IconButton } from "../ui/button.tsx";
import { useShortcut } from "../ui/shortcuts.ts";
import { background, loaded, renderer, resetView, state } from "./client.ts";
import { sight } from "./gestures.ts";
import { scaleView } from "./sight.ts";
import { tidy, tidyVector } from "./vector.ts";

const BACKGROUNDS = { Black: "#000000", Gray: "#606060", White: "#ffffff", Checkerboard: "transparent" };

export const showsHandles = signal(true);
const ownColor = signal("#1d3557");

function States() {
    const names = Object.keys(loaded.value?.effect.states ?? {});
    return (
        <div class="states" role="group" aria-label="States">
            {names.length > 0 && <span class="heading">State</span>}
            {names.length > 0 &&
                ["", ...names].map((name) => (
                    <Button
                        key={name}
                        variant="quiet"
                        pressed={state.value === name}
                        onClick={() => (state.value = name)}
                    >
                        {name || "base"}
                    </Button>
                ))}
        </div>
    );
}

function Backgrounds() {
    return (
        <div class="swatches" role="group" aria-label="Background">
            {Object.entries(BACKGROUNDS).map(([name, color]) => (
                <button
                    key={name}
                    class="swatch"
                    style={{ "--background": color }}
                    title={`${name} background`}
                    aria-label={`${name} background`}
                    aria-pressed={background.value === color}
                    onClick={() => (background.value = color)}
                />
            ))}
            <input
                type="color"
                class={`swatch ${background.value === ownColor.value ? "chosen" : ""}`}
                title="Another background color"
                aria-label="Another background color"
                value={ownColor.value}
                onClick={() => (background.value = ownColor.value)}
                onInput={(event) => (background.value = ownColor.value = event.currentTarget.value)}
            />
        </div>
    );
}

function keepView(): void {
    const [seen, unit] = [sight.peek(), loaded.peek()?.effect.unit];
    if (!seen || !unit) return;
    const precision = seen.pixel(seen.view.target) / unit;
    const { position, target, fov = 40, height } = scaleView(seen.view, 1 / unit);
    const lens = height === undefined ? { fov: tidy(fov, 0.001) } : { height: tidy(height, precision) };
    const camera = { position: tidyVector(position, precision), target: tidyVector(target, precision), ...lens };
    set(["camera"], camera as unknown as Json);
}

export function ViewBar() {
    const hasCamera = useComputed(() => sight.value !== undefined).value;
    const toggleHandles = () => (showsHandles.value = !showsHandles.value);
    useShortcut("F", "Reset the view and the emitter", resetView);
    useShortcut("H", "Show or hide the handles", toggleHandles);
    return (
        <div class="view-bar">
            <States />
            <div class="view-tools">
                <Backgrounds />
                <select
                    aria-label="Renderer"
                    title="Auto uses WebGL, unless that runs without a graphics card"
                    value={renderer.value}
                    onChange={(event) => (renderer.value = event.currentTarget.value as typeof renderer.value)}
                >
                    <option value="auto">Auto renderer</option>
                    <option value="webgl">WebGL</option>
                    <option value="cpu">CPU</option>
                </select>
                <div>
                    <IconButton
                        icon="move"
                        label="Show handles"
                        title="Show handles (H)"
                        pressed={showsHandles.value}
                        disabled={!hasCamera}
                        onClick={toggleHandles}
                    />
                    <IconButton
                        icon="reset"
                        label="Reset the view"
                        title="Reset the view and the emitter (F)"
                        disabled={!hasCamera}
                        onClick={resetView}
                    />
                    <IconButton
                        icon="camera"
                        label="Use this view as the effect's camera"
                        disabled={!hasCamera || !editable.value}
                        onClick={keepView}
                    />
                </div>
            </div>
        </div>
    );
}
