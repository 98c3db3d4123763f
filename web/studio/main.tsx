import "./theme.css";
import "./ui/widgets.css";
import "./frame/layout.css";
import { render } from "preact";
import { ExportDialog } from "./export/export.tsx";
import { Frame } from "./frame/frame.tsx";
import { openFirstEffect } from "./frame/start.ts";
import { Gallery } from "./gallery/gallery.tsx";
import { Stage } from "./stage/stage.tsx";

function Studio() {
    return (
        <Frame
            // inspector
            layers={null}
            controls={null}
            stage={<Stage />}
            gallery={<Gallery />}
            export={<ExportDialog />}
        />
    );
}

void openFirstEffect().then(() => render(<Studio />, document.body));
