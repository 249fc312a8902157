package org.commglyph.formats.export;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Output;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** The formats that a trace can be exported to. Their names are public, as values of an option. */
public enum ExportFormat {
    CSV("csv"),
    PAJE("paje"),
    CHROME("json");

    private final String extension;

    ExportFormat(String extension) {
        this.extension = extension;
    }

    public String extension() {
        return extension;
    }

    /** The format that a file's name implies. */
    public static Optional<ExportFormat> of(Path file) {
        return Stream.of(values())
                .filter(format -> file.toString().toLowerCase(Locale.ROOT).endsWith("." + format.extension))
                .findFirst();
    }

    /** Writes the whole file or none of it, and never over a file of the trace that the excerpt is from. */
    public void write(Excerpt excerpt, TraceSource source, Path file, Progress progress) throws IOException {
        if (source.isDigest()) {
            throw new TraceException(source.file(), Abridgement.refusalOf("exporting"));
        }
        source.checkOutput(file);
        Output.replace(file, bytes -> {
            PrintWriter out =
                    new PrintWriter(new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8)));
            switch (this) {
                case CSV -> new CsvExport(excerpt, out).write(progress);
                case PAJE -> PajeExport.write(excerpt, out, progress);
                case CHROME -> new ChromeExport(excerpt).write(out, progress);
            }
            if (out.checkError()) {
                throw new IOException("the file cannot be written; is the disk full?");
            }
        });
    }
}
