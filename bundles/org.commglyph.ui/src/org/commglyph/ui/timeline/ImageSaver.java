package org.commglyph.ui.timeline;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.chart.Picture;
import org.commglyph.chart.draw.ImageFormat;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Output;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.widgets.FileDialog;

/** Saves the chart as it is on the screen. */
public record ImageSaver(CommunicationView view) {
    void askAndSave() {
        FileDialog dialog = new FileDialog(view.getSite().getShell(), SWT.SAVE);
        dialog.setFilterNames("PNG image (*.png)", "SVG drawing (*.svg)");
        dialog.setFilterExtensions("*.png", "*.svg");
        dialog.setText("Save Image");
        dialog.setFileName("communication");
        dialog.setOverwrite(true);
        String chosen = dialog.open();
        try {
            if (chosen != null) {
                Optional<ImageFormat> named = ImageFormat.of(Path.of(chosen));
                ImageFormat format = named.orElse(ImageFormat.values()[Math.max(0, dialog.getFilterIndex())]);
                Path file = Path.of(
                        named.isPresent()
                                ? chosen
                                : chosen + "." + format.name().toLowerCase(Locale.ROOT));
                if (named.isPresent()
                        || !Files.exists(file)
                        || MessageDialog.openConfirm(
                                view.getSite().getShell(), "Save Image", ViewActions.plain("Replace " + file + "?"))) {
                    save(file, format);
                    view.exploration().say("Saved " + file);
                }
            }
        } catch (IOException e) {
            MessageDialog.openError(
                    view.getSite().getShell(), "Save Image", ViewActions.plain(String.valueOf(e.getMessage())));
        }
    }

    public void save(Path file, ImageFormat format) throws IOException {
        ChartCanvas canvas = view.canvas();
        Picture picture = canvas.picture().orElseThrow(() -> new IOException("The chart is not drawn yet."));
        TraceSource.at(Path.of(view.trace().orElseThrow().getPath())).refuseToOverwrite(file);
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
