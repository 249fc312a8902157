package org.commglyph.formats.digest;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Format;
import org.commglyph.formats.io.Head;
import org.commglyph.formats.io.Input;
import org.commglyph.formats.io.Output;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.store.StoreWriter;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;

/** A {@link Digest} in gzip. It holds results and no events, so it does not go through a builder. */
public final class DigestFormat implements Format {
    @Override
    public String id() {
        return "digest";
    }

    @Override
    public boolean isEntry(Head head) {
        return Input.startsWith(head.bytes(), 0, Digest.SIGNATURE.getBytes(StandardCharsets.US_ASCII));
    }

    @Override
    public void read(Path entry, Optional<TimeUnit> unit, TraceBuilder builder, Progress progress)
            throws TraceException {
        throw new TraceException(entry, "a digest cannot be read within an archive; unpack it first");
    }

    /** {@code upgrade} brings one of an earlier version up to date. */
    public static void writeStore(Path entry, Path store, String stamp, Consumer<Digest> upgrade, Progress progress)
            throws IOException {
        Path folder = Objects.requireNonNull(store.toAbsolutePath().getParent());
        try (Input input = new Input(entry);
                StoreWriter writer = new StoreWriter(folder, entry);
                Scratch scratch = new Scratch(folder)) {
            progress.at("Reading", 0);
            Digest digest = Digest.read(input.stream(), entry);
            upgrade.accept(digest);
            new Unpacking(digest, writer, scratch).write();
            Trace.writeStamp(writer, stamp);
            writer.commit(store);
        }
    }

    public static void write(Digest digest, Path file) throws IOException {
        Output.replace(file, out -> {
            try (GZIPOutputStream packed = new GZIPOutputStream(out, 1 << 16)) {
                digest.writeTo(packed);
            }
        });
    }
}
