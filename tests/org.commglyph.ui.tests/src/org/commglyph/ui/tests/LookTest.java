package org.commglyph.ui.tests;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import org.commglyph.chart.colour.ColourBy;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Size;
import org.commglyph.display.draw.Span;
import org.commglyph.ui.settings.Settings;
import org.commglyph.ui.timeline.CommunicationView;
import org.commglyph.ui.timeline.ImageSaver;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.Color;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.RGB;
import org.eclipse.swt.widgets.Composite;
import org.eclipse.ui.PartInitException;
import org.junit.jupiter.api.Test;

class LookTest extends InWorkbench {
    private static List<String> keys() {
        return picture().keys().stream().map(Key::name).sorted().toList();
    }

    @Test
    void aFilterShowsInABannerStaysWithItsTraceAndIsCleared() {
        open(EXAMPLE);
        Widgets.answer("Filter", () -> key(SWT.MOD1 | SWT.SHIFT | 'f'), dialog -> {
            Widgets.type(dialog, "Ranks", "0-63/2");
            Widgets.type(dialog, "Message sizes", "4KiB");
            screenshot("filter-dialog");
        });

        assertEquals(new Span(0, 32), picture().frame().viewport().rows());
        assertEquals(
                List.of("Ring +3"),
                picture().slots().stream()
                        .map(slot -> slot.pattern().formula().title())
                        .distinct()
                        .toList());
        assertTrue(shows("Filter on: ranks 0-63/2; size 4KiB"));
        screenshot("filter");
        open(fixture("patterns-blocking-smpi-16.paje.gz"));
        assertFalse(shows("Filter on"));
        page().closeEditor(page().getActiveEditor(), false);
        until("the first trace is back", () -> shows("Filter on"));
        Widgets.choose("Clear Filter");
        assertEquals(
                List.of(1280.0, false),
                List.of(picture().frame().viewport().rows().to(), shows("Filter on")));
    }

    @Test
    void findGoesFromMatchToMatchAndBack() {
        open(EXAMPLE);
        Widgets.answer("Find", () -> key(SWT.MOD1 | 'f'), dialog -> {
            Widgets.type(dialog, "Functions", "waitall");
            Widgets.type(dialog, "Ranks", "900");
        });
        until("the first is found", () -> property("Step").equals("1"));
        assertEquals(900.5, picture().frame().viewport().rows().middle());
        key(SWT.MOD1 | 'k');
        until("the second is found", () -> !property("Step").equals("1"));
        key(SWT.MOD1 | SWT.SHIFT | 'k');
        until("the first is found again", () -> property("Step").equals("1"));
    }

    @Test
    void theMenuGroupsRowsAndChoosesTheMessagesAndTheColours() {
        open(fixture("patterns-subcomm-scorep-16.tar.xz"));
        Widgets.choose("Group Rows By", "2 Communicators of 8");
        assertEquals(
                List.of(new Span(0, 8), new Span(8, 16)),
                picture().look().rows().groups().stream().map(Rows.Group::rows).toList());
        Widgets.choose("Messages", "Glyphs");
        assertEquals(MessageStyle.GLYPHS, picture().style());
        Widgets.choose("Colour By", "Function Group");
        assertEquals(List.of("MPI receive or wait", "MPI send"), keys());
        Widgets.choose("Colour By", "Pattern");
        assertTrue(keys().contains("Ring +3, groups of 8"));
        screenshot("groups");
        Widgets.choose("Colour By", "Message Size");
        assertTrue(texts(picture().shapes()).containsAll(List.of("message size (log): 1.02 kB", "5.12 kB")));
    }

    @Test
    void anEditedColourIsDrawnAndStoredAndImagesOfAChosenSizeHaveIt() throws IOException {
        open(EXAMPLE);
        Widgets.choose("Messages", "None");
        picture();
        Widgets.answer("Edit Colours", () -> Widgets.choose("Colour By", "Edit Colours"), dialog -> {
            Widgets.type(dialog, "MPI_Isend", "#123456");
            screenshot("colours-dialog");
        });
        until("it is drawn", () -> picture().keys().contains(new Key("MPI_Isend", 0xFF123456)));
        assertEquals("MPI_Isend 123456", Settings.node().get("colours", ""));

        Size size = new Size(700, 450);
        new ImageSaver(view()).save(OUT.resolve("saved.png"), ImageFormat.PNG, size);
        new ImageSaver(view()).save(OUT.resolve("saved.svg"), ImageFormat.SVG, size);
        new ImageSaver(view()).save(OUT.resolve("saved.pdf"), ImageFormat.PDF, size);
        ImageData png = new ImageData(OUT.resolve("saved.png").toString());
        assertEquals(
                new RGB(0x12, 0x34, 0x56),
                png.palette.getRGB(png.getPixel(
                        (int) Frame.of(canvas().viewport(), 700, 450).x(4.5), 200)));
        assertEquals(size, new Size(png.width, png.height));
        assertTrue(Files.readString(OUT.resolve("saved.pdf"), StandardCharsets.ISO_8859_1)
                .startsWith("%PDF"));
        assertTrue(Files.readString(OUT.resolve("saved.svg")).contains("fill=\"#123456\""));
        assertThrows(IOException.class, () -> new ImageSaver(view()).save(EXAMPLE, ImageFormat.PNG, size));
    }

    @Test
    void theChartTakesTheThemesGround() {
        open(EXAMPLE);
        Composite themed = view().panel().getParent();
        themed.setBackground(new Color(0x2F, 0x2F, 0x2F));
        canvas().redraw();
        try {
            until("the chart is dark", () -> picture().look().palette().isDark());
        } finally {
            themed.setBackground(null);
        }
    }

    @Test
    void aViewThatIsRestoredHasItsChoices() throws PartInitException {

        open(EXAMPLE);
        key('t');
        Widgets.choose("Colour By", "Pattern");

        page().hideView(view());
        page().showView(CommunicationView.ID);

        assertEquals(
                List.of(TimeAxis.PHYSICAL, ColourBy.Kind.PATTERN),
                List.of(
                        picture().frame().viewport().axis(),
                        picture().look().colourBy().kind()));
    }
}
