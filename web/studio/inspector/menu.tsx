import "./menu.css";
import type { ComponentChildren, ComponentProps } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/button.tsx";

export interface MenuItem {
    label: string;
    hint?: string;
    picture?: ComponentChildren;
    /** Makes it one of a set of choices. */
    checked?: boolean;
    /** A title to put above it. */
    heading?: string;
    run(): void;
}

const MARGIN = 8;

function Popup({
    items,
    anchor,
    grid,
    close,
}: {
    items: MenuItem[];
    anchor: HTMLElement;
    grid?: boolean;
    close(): void;
}) {
    const element = useRef<HTMLDivElement>(null);
    const buttons = () => [...(element.current?.querySelectorAll("button") ?? [])];
    useLayoutEffect(() => {
        const menu = element.current;
        if (!menu) return;
        menu.showPopover();
        const { left, bottom } = anchor.getBoundingClientRect();
        menu.style.left = `${Math.min(left, innerWidth - menu.offsetWidth - MARGIN)}px`;
        menu.style.top = `${Math.max(MARGIN, Math.min(bottom + 4, innerHeight - menu.offsetHeight - MARGIN))}px`;
        (buttons()[items.findIndex((item) => item.checked)] ?? buttons()[0])?.focus();
    }, []);
    const onKeyDown = (event: KeyboardEvent) => {
        event.stopPropagation();
        const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
        if (step)
            buttons()
                .at((buttons().indexOf(event.target as HTMLButtonElement) + step) % items.length)
                ?.focus();
        else if (event.key === "Tab" || event.key === "Escape") close();
        else return;
        event.preventDefault();
    };
    return (
        <div
            ref={element}
            class={grid ? "menu menu-grid" : "menu"}
            role="menu"
            popover="auto"
            onToggle={(event) => event.newState === "closed" && close()}
            onKeyDown={onKeyDown}
            onPointerDown={(event) => event.stopPropagation()}
        >
            {items.map((item) => (
                <>
                    {item.heading && <div class="heading">{item.heading}</div>}
                    <button
                        type="button"
                        role={item.checked === undefined ? "menuitem" : "menuitemradio"}
                        aria-checked={item.checked}
                        aria-label={item.label}
                        onClick={() => {
                            close();
                            item.run();
                        }}
                    >
                        {item.picture}
                        <span>{item.label}</span>
                        {item.hint && <small>{item.hint}</small>}
                    </button>
                </>
            ))}
        </div>
    );
}

type MenuProps = ComponentProps<typeof Button> & { label: string; items: () => MenuItem[]; grid?: boolean };

/** A button that opens a list of actions or choices. */
export function Menu({ label, items, grid, ...button }: MenuProps) {
    const [anchor, setAnchor] = useState<HTMLElement | null>(null);
    // A press on the button closes an open menu, and the click that follows must not open it again.
    const wasOpen = useRef(false);
    const close = () => {
        if (document.activeElement?.closest(".menu")) anchor?.focus();
        setAnchor(null);
    };
    return (
        <>
            <Button
                aria-label={label}
                title={label}
                aria-haspopup="menu"
                aria-expanded={anchor !== null}
                onPointerDown={() => (wasOpen.current = anchor !== null)}
                onClick={(event) => setAnchor(wasOpen.current && event.detail > 0 ? null : event.currentTarget)}
                {...button}
            />
            {anchor && <Popup items={items()} anchor={anchor} grid={grid} close={close} />}
        </>
    );
}
