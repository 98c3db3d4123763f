import "./stage.css";
import { Timeline } from "./timeline.tsx";
import { ViewBar } from "./view-bar.tsx";
import { Viewport } from "./viewport.tsx";

export function Stage() {
    return (
        <>
            <ViewBar />
            <Viewport />
            <Timeline />
        </>
    );
}
