package org.commglyph.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.OptionalInt;
import java.util.OptionalLong;
import org.apache.commons.io.file.PathUtils;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.program.Structure;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.Stores;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.Archives;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Scratch;
import org.commglyph.trace.work.Progress;

/** A temporary folder that opens traces and closes them all at the end. */
public final class Sandbox implements AutoCloseable {
    /** Gives a builder its events. */
    public interface Events {
        void feed(TraceBuilder builder) throws IOException;
    }

    private final Path folder;
    private final Deque<Runnable> closers = new ArrayDeque<>();

    public Sandbox() {
        try {
            folder = Files.createTempDirectory("commglyph");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Path path(String name) {
        return folder.resolve(name);
    }

    public Path write(String name, String text) throws IOException {
        return write(name, text.getBytes(StandardCharsets.UTF_8));
    }

    public Path write(String name, byte[] bytes) throws IOException {
        Files.createDirectories(path(name).getParent());
        return Files.write(path(name), bytes);
    }

    /** Unpacks an archive into a new folder. */
    public Path unpack(Path archive) throws IOException {
        Path unpacked = Files.createTempDirectory(folder, "unpacked");
        Archives.unpack(archive, unpacked, Progress.NONE);
        return unpacked;
    }

    /** The folder of one of the small recordings in cases.tar.xz. */
    public Path recording(String name) throws IOException {
        if (!Files.exists(path("cases"))) {
            Files.move(unpack(Inputs.ROOT.resolve("tests/resources/cases.tar.xz")), path("cases"));
        }
        return path("cases").resolve(name);
    }

    public Stores stores() {
        return new Stores(path("stores"));
    }

    public Trace open(Path path) throws IOException {
        return keep(stores().open(TraceSource.at(path), Progress.NONE));
    }

    /** With slabs of at least so many records. */
    public Trace open(Path path, int slab) throws IOException {
        return keep(new Stores(path("stores-" + closers.size()), Long.MAX_VALUE, true, OptionalLong.of(slab))
                .open(TraceSource.at(path), Progress.NONE));
    }

    public Trace openByChare(Path path) throws IOException {
        return keep(stores().openByChare(TraceSource.at(path), open(path), Progress.NONE));
    }

    public Trace build(Events events) throws IOException {
        Path store = path("built-" + closers.size());
        try (TraceBuilder builder = new TraceBuilder(folder, Inputs.ROOT)) {
            events.feed(builder);
            builder.write(store, "test", "", Progress.NONE);
        }
        return keep(Trace.open(store, ""));
    }

    public Run analyse(Trace trace) {
        Run run = Run.of(trace, OptionalInt.empty(), Progress.NONE);
        closers.push(run::close);
        return run;
    }

    public Run analyse(Mpi program) throws IOException {
        return analyse(build(program));
    }

    public Delays delays(Run run) {
        Delays delays = Delays.of(run, Progress.NONE);
        closers.push(delays::close);
        return delays;
    }

    public Structure structure(Events program) throws IOException {
        return delays(analyse(build(program))).structure();
    }

    public Scratch scratch() {
        Scratch scratch = new Scratch(folder);
        closers.push(scratch::close);
        return scratch;
    }

    private Trace keep(Trace trace) {
        closers.push(trace::close);
        return trace;
    }

    @Override
    public void close() throws IOException {
        closers.forEach(Runnable::run);
        PathUtils.deleteDirectory(folder);
    }
}
