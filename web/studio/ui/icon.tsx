// Line drawings on a grid of 16 by 16.
const paths = {
    alert: "M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1",
    camera: "M2 5h2.5l1-2h5l1 2H14v8H2zM8 6.5a2.2 2.2 0 1 0 0 4.4 2.2 2.2 0 0 0 0-4.4",
    check: "M3 8.5l3.5 3.5L13 4.5",
    "chevron-down": "M4 6l4 4 4-4",
    "chevron-left": "M10 4L6 8l4 4",
    "chevron-right": "M6 4l4 4-4 4",
    "chevron-up": "M4 10l4-4 4 4",
    clock: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 5v3l2 1.5",
    close: "M4 4l8 8M12 4l-8 8",
    code: "M5 4.5L1.5 8 5 11.5M11 4.5L14.5 8 11 11.5M9 3L7 13",
    copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
    download: "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
    export: "M8 10V2M5 5l3-3 3 3M2.5 9v4.5h11V9",
    eye: "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6",
    "eye-off": "M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8M3 13.5l10-11",
    flame: "M8 1.5c.5 3 4.5 4.5 4.5 8.5a4.5 4.5 0 0 1-9 0c0-1.3.6-2.4 1.5-3.3.3 1 .9 1.5 1.5 1.5C6.2 5.7 6.5 3.3 8 1.5z",
    folder: "M1.5 3.5h4.5l1.5 2h7v7.5h-13z",
    grid: "M2.5 2.5h4.5v4.5h-4.5zM9 2.5h4.5v4.5H9zM2.5 9h4.5v4.5h-4.5zM9 9h4.5v4.5H9z",
    help: "M8 1.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M6.2 6.3C6.4 4.2 9.8 4.3 9.8 6.3 9.8 7.7 8 7.7 8 9.2M8 11.3v.1",
    image: "M2 3h12v10H2zM2 11l3.5-3.5 3 3L10.5 9 14 12M10.5 6v.1",
    link: "M6.5 9.5l3-3M7 4.5l1-1a3.2 3.2 0 0 1 4.5 4.5l-1 1M9 11.5l-1 1A3.2 3.2 0 0 1 3.5 8l1-1",
    minus: "M3 8h10",
    move: "M8 1.5v13M1.5 8h13M6 3.5l2-2 2 2M6 12.5l2 2 2-2M3.5 6l-2 2 2 2M12.5 6l2 2-2 2",
    more: "M3 8h.8M7.6 8h.8M12.2 8h.8",
    pause: "M5.5 3v10M10.5 3v10",
    play: "M4.5 2.5v11l9-5.5z",
    plus: "M8 3v10M3 8h10",
    redo: "M10.5 3l3 3-3 3M13.5 6h-7a3.5 3.5 0 0 0 0 7H9",
    reset: "M2.5 2.5v3.5H6M2.8 6A5.5 5.5 0 1 1 2.7 9.5",
    restart: "M3.5 3v10M13 3v10L6 8z",
    solo: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M8 6.5a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3",
    step: "M12.5 3v10M3 3v10l7-5z",
    trash: "M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9",
    undo: "M5.5 3l-3 3 3 3M2.5 6h7a3.5 3.5 0 0 1 0 7H7",
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }) {
    return (
        <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
            <path d={paths[name]} />
        </svg>
    );
}
