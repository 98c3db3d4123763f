// What the pointer and the keys do in the viewport, away from its handles.
import { computed, signal } from "@preact/signals";
import { arrowOf, follow } from "../ui/input.ts";
import { emitter, loaded, order, orders, picture, view } from "./client.ts";
import { dabsAlong, easelAt, type Easel } from "./painting.ts";
import { orbit, pan, Sight, zoom, type Spot, type View } from "./sight.ts";

const ORBIT_RADIANS = 3.5; // For a drag of the picture's height.
const KEY_SHARE = 0.03; // Of that height, for a press of an arrow key.
const KEY_ZOOM = 1.15;
const WHEEL_PIXELS = 600; // To double the size.
const LINE_PIXELS = 32;

/** The viewport, in CSS pixels. */
export const area = signal({ width: 1, height: 1 });

const shownView = computed(() => JSON.stringify(picture.value?.view));

/** Of the picture that is shown. It changes only when the view does. */
export const sight = computed(() =>
    shownView.value ? new Sight(JSON.parse(shownView.value), area.value.width, area.value.height) : undefined,
);

function moveView(change: (from: View) => View): void {
    const shown = picture.peek()?.view;
    if (shown) view.value = change(view.peek() ?? shown);
}

/** By shares of the picture's height. */
function swing(right: number, down: number, pans: boolean): void {
    moveView((from) => (pans ? pan(from, right, down) : orbit(from, -ORBIT_RADIANS * right, ORBIT_RADIANS * down)));
}

export const zoomBy = (factor: number) => moveView((from) => zoom(from, factor));

/** A grid that is the whole picture keeps its proportions, so the picture may not fill the viewport. */
function pictureBox(element: Element): DOMRect {
    const box = element.getBoundingClientRect();
    const { width, height } = picture.peek() ?? box;
    const factor = Math.min(box.width / width, box.height / height);
    const [across, down] = [width * factor, height * factor];
    return new DOMRect(box.x + (box.width - across) / 2, box.y + (box.height - down) / 2, across, down);
}

const spotIn = (box: DOMRect, event: PointerEvent): Spot => [event.clientX - box.x, event.clientY - box.y];

export function easelUnder(event: PointerEvent): Easel | undefined {
    const box = pictureBox(event.currentTarget as Element);
    const effect = loaded.peek()?.effect;
    return effect && easelAt(spotIn(box, event), effect, emitter.peek(), [box.width, box.height], sight.peek());
}

function paint(down: PointerEvent, easel: Easel): void {
    const box = pictureBox(down.currentTarget as Element);
    const ink = down.button !== 0 ? "erase" : down.shiftKey ? "lasting" : "fire";
    let last = down;
    const stroke = (event: PointerEvent) => {
        const seconds = (event.timeStamp - last.timeStamp) / 1000;
        const dabs = dabsAlong(easel, spotIn(box, last), spotIn(box, event), seconds, ink);
        order({ dabs: [...(orders.peek().dabs ?? []), ...dabs] });
        last = event;
    };
    stroke(down);
    follow(down, stroke);
}

const fingers = new Map<number, Spot>();

function fingerGap(): number {
    const [first, second] = fingers.values();
    return first && second ? Math.hypot(first[0] - second[0], first[1] - second[1]) : 0;
}

export function onPointerDown(down: PointerEvent): void {
    const easel = easelUnder(down);
    if (easel && (down.button === 0 || !sight.peek())) return paint(down, easel);
    const pans = down.shiftKey || down.button === 1;
    fingers.set(down.pointerId, [down.clientX, down.clientY]);
    const move = ({ clientX, clientY }: PointerEvent) => {
        const [x, y] = fingers.get(down.pointerId) ?? [clientX, clientY];
        const gap = fingerGap();
        fingers.set(down.pointerId, [clientX, clientY]);
        const height = area.peek().height * fingers.size;
        swing((clientX - x) / height, (clientY - y) / height, pans || fingers.size > 1);
        if (gap > 0) zoomBy(fingerGap() / gap);
    };
    follow(down, move, () => fingers.delete(down.pointerId));
}

export function onWheel(event: WheelEvent): void {
    event.preventDefault();
    // A pinch on a touchpad comes as a wheel with Ctrl, in small steps.
    const pixels = event.deltaY * (event.deltaMode ? LINE_PIXELS : 1) * (event.ctrlKey ? 5 : 1);
    zoomBy(2 ** (-pixels / WHEEL_PIXELS));
}

export function onKeyDown(event: KeyboardEvent): void {
    const arrow = arrowOf(event);
    const zooms = ["+", "=", "-"].includes(event.key) && !event.ctrlKey && !event.metaKey;
    if (event.defaultPrevented || !(arrow || zooms)) return;
    event.preventDefault();
    if (arrow) swing(arrow[0] * KEY_SHARE, arrow[1] * KEY_SHARE, event.shiftKey);
    else zoomBy(event.key === "-" ? 1 / KEY_ZOOM : KEY_ZOOM);
}
