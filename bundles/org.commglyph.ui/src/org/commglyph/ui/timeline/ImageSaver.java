package org.commglyph.ui.timeline;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.commglyph.display.draw.ImageFormat;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Size;
import org.commglyph.explore.Plate;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Output;
import org.commglyph.ui.dialogs.SaveDialog;
import org.commglyph.ui.dialogs.SizeDialog;
import org.commglyph.ui.widgets.ViewActions;
import org.eclipse.jface.dialogs.MessageDialog;
import org.eclipse.swt.SWT;
import org.eclipse.swt.custom.BusyIndicator;
import org.eclipse.swt.graphics.ImageData;
import org.eclipse.swt.graphics.ImageLoader;
import org.eclipse.swt.graphics.Point;
import org.eclipse.swt.widgets.Shell;

/** Saves what the strip and the chart show, at any size. */
public record ImageSaver(CommunicationView view) {
    private static final List<SaveDialog.Type<ImageFormat>> TYPES = List.of(
            new SaveDialog.Type<>(ImageFormat.PNG, "PNG image", "png"),
            new SaveDialog.Type<>(ImageFormat.SVG, "SVG drawing", "svg"),
            new SaveDialog.Type<>(ImageFormat.PDF, "PDF drawing", "pdf"));

    void askAndSave() {
        Shell shell = view.getSite().getShell();
        Point shown = view.canvas().getParent().getSize();
        new SizeDialog(shell, new Size(shown.x, shown.y))
                .ask()
                .ifPresent(size -> new SaveDialog<>(shell, "Save Image", "communication", TYPES)
                        .ask((format, file) ->
                                BusyIndicator.showWhile(shell.getDisplay(), () -> saveAndTell(format, file, size))));
    }

    private void saveAndTell(ImageFormat format, Path file, Size size) {
        try {
            save(file, format, size);
            view.exploration().say("Saved " + file);
        } catch (IOException e) {
            MessageDialog.openError(
                    view.getSite().getShell(), "Save Image", ViewActions.plain(String.valueOf(e.getMessage())));
        }
    }

    public void save(Path file, ImageFormat format, Size size) throws IOException {
        Exploration exploration = view.exploration();
        List<Shape> shapes = exploration
                .ask(explorer -> Plate.of(explorer, exploration.bookmarks(), size.width(), size.height()))
                .orElseThrow(() -> new IOException("The chart is not drawn yet."));
        TraceSource.at(Path.of(view.trace().orElseThrow().getPath())).checkOutput(file);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        if (format == ImageFormat.PNG) {
            // Java 2D would start a second toolkit, which hangs beside SWT on macOS.
            ImageLoader loader = new ImageLoader();
            loader.data =
                    new ImageData[] {Sheet.pixelsOf(shapes, size, view.canvas().getDisplay())};
            loader.save(bytes, SWT.IMAGE_PNG);
        } else {
            format.write(shapes, size.width(), size.height(), bytes);
        }
        Output.replace(file, bytes::writeTo);
    }
}
