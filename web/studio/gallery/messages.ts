// What the gallery and its worker say to each other.

export const THUMBNAIL_WIDTH = 240;
export const THUMBNAIL_HEIGHT = 160;

/** Replaces the last one. */
export interface Wanted {
    visible: { name: string; text: string }[];
    /** The one under the pointer or the focus, which gets more time. */
    favorite?: string;
    /** Otherwise each is drawn once. */
    moves: boolean;
    /** Pixels of the display to one of CSS. Only stills and the favorite can afford more than 1. */
    density: number;
}

export interface Drawn {
    name: string;
    image: ImageData;
}
