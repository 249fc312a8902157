package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import org.commglyph.chart.messages.Slot;
import org.commglyph.ui.settings.Settings;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Event;
import org.junit.jupiter.api.Test;

class SourceJumpTest extends InWorkbench {

    @Test
    void aRealDoubleClickOnAGlyphOpensItsSendingLine() throws IOException {
        open(EXAMPLE);
        Slot ring = picture().slots().get(3);
        assertEquals("Ring +3, groups of 16", ring.pattern().formula().label());
        Point glyph = canvas().toDisplay((int) ring.area().middle(), 200);
        new ProcessBuilder(
                        "xdotool",
                        "mousemove",
                        "" + glyph.x,
                        "" + glyph.y,
                        "click",
                        "--repeat",
                        "2",
                        "--delay",
                        "60",
                        "1",
                        "mousemove",
                        "0",
                        "0")
                .inheritIO()
                .start();
        assertEquals("patterns.c:125 MPI_Isend", selectedSource());
        assertEquals("Ring +3, groups of 16", patterns().getSelection()[0].getText());
        screenshot("example");
    }

    @Test
    void arrowsChooseAGlyphAndEnterOpensIt() {
        open(EXAMPLE);
        key(SWT.ARROW_RIGHT);
        key(SWT.ARROW_RIGHT);
        key(SWT.CR);
        assertEquals("patterns.c:74 MPI_Isend", selectedSource());
    }

    @Test
    void aTableRowSelectsTheFunctionWhenTheTraceHasNoLines() {
        Settings.addPassingFolder(ROOT.resolve("examples"));
        open(fixture("patterns-subcomm-scorep-16.tar.xz"));
        choose(row("Ring +3, groups of 8"));
        assertEquals("Ring +3, groups of 8", property("Pattern"));
        patterns().notifyListeners(SWT.DefaultSelection, new Event());
        assertEquals("patterns.c:115 grouped_ring", selectedSource());
        screenshot("16-ranks");
    }
}
