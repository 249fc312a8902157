package org.commglyph.ui.timeline;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.chart.Picture;
import org.commglyph.chart.draw.ImageFormat;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Output;
import org.commglyph.ui.dialogs.SaveDialog;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;

/** Saves the chart as it is on the screen. */
public record ImageSaver(CommunicationView view) {
    private static final List<SaveDialog.Type<ImageFormat>> TYPES = List.of(
            new SaveDialog.Type<>(ImageFormat.PNG, "PNG image", "png"),
            new SaveDialog.Type<>(ImageFormat.SVG, "SVG drawing", "svg"));

    void askAndSave() {
        new SaveDialog<>(view.getSite().getShell(), "Save Image", "communication", TYPES).ask(this::saveAndTell);
    }

    private void saveAndTell(ImageFormat format, Path file) {
        try {
            save(file, format);
            view.exploration().say("Saved " + file);
        } catch (IOException e) {
            MessageDialog.openError(
                    view.getSite().getShell(), "Save Image", ViewActions.plain(String.valueOf(e.getMessage())));
        }
    }

    public void save(Path file, ImageFormat format) throws IOException {
        ChartCanvas canvas = view.canvas();
        Picture picture = canvas.picture().orElseThrow(() -> new IOException("The chart is not drawn yet."));
        TraceSource.at(Path.of(view.trace().orElseThrow().getPath())).checkOutput(file);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (format == ImageFormat.PNG) {
            // Java 2D would start a second toolkit, which hangs beside SWT on macOS.
            ImageLoader loader = new ImageLoader();
            loader.data = new ImageData[] {canvas.snapshot().orElseThrow()};
            loader.save(bytes, SWT.IMAGE_PNG);
        } else {
            format.write(
                    Stream.concat(picture.shapes().stream(), canvas.overlay().stream())
                            .toList(),
                    picture.frame().width(),
                    picture.frame().height(),
                    bytes);
        }
        Output.replace(file, bytes::writeTo);
    }
}
