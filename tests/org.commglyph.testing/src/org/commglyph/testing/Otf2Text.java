package org.commglyph.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.commglyph.trace.Trace;

/** An OTF2 archive that libotf2 writes from text, in the syntax of programs/text2otf2.c. Times are microseconds. */
public final class Otf2Text {
    private static Path program;

    private final int ranks;
    private final List<String> lines = new ArrayList<>();
    private String creator = "text2otf2";

    public Otf2Text(int ranks, String... definitions) {
        this.ranks = ranks;
        lines.add("ranks " + ranks);
        lines.addAll(List.of(definitions));
    }

    public Otf2Text by(String tracer) {
        creator = tracer;
        return this;
    }

    /** A call, with records between its enter and its leave. Each record has its time. */
    public static String call(String name, long start, long end, String... records) {
        return open(name, start, records) + end + " L " + name + ";";
    }

    /** One that never ends. */
    public static String open(String name, long start, String... records) {
        return start + " E " + name + ";" + String.join(";", records) + ";";
    }

    /** A main thread, which leaves MPI_Init at 0. */
    public Otf2Text rank(int rank, String... events) {
        return thread(rank, 0, call("MPI_Init", 0, 0) + String.join(";", events));
    }

    public Otf2Text each(IntFunction<String> events) {
        IntStream.range(0, ranks).forEach(rank -> rank(rank, events.apply(rank)));
        return this;
    }

    public Otf2Text thread(int rank, int thread, String... events) {
        lines.add("on " + rank + " " + thread);
        lines.addAll(List.of(String.join(";", events).split(";")));
        return this;
    }

    public Path write(Sandbox sandbox) throws IOException {
        Path folder = sandbox.path("otf2-" + System.identityHashCode(this));
        Path text = sandbox.write(folder.getFileName() + ".txt", String.join("\n", lines) + "\n");
        Inputs.tool(
                "sh",
                "-c",
                "CREATOR=$1 \"$2\" \"$3\" <\"$4\"",
                "sh",
                creator,
                compiled().toString(),
                folder.toString(),
                text.toString());
        return folder;
    }

    public Trace open(Sandbox sandbox) throws IOException {
        return sandbox.open(write(sandbox));
    }

    private static synchronized Path compiled() throws IOException {
        Inputs.skipUnless(Files.exists(Path.of("/usr/include/otf2/otf2.h")), "libotf2's headers are not installed");
        if (program == null) {
            Path binary = Files.createTempFile("text2otf2", "");
            binary.toFile().deleteOnExit();
            Inputs.tool(
                    "cc",
                    Inputs.ROOT.resolve("tests/resources/programs/text2otf2.c").toString(),
                    "-o",
                    binary.toString(),
                    "-lopen-trace-format2");
            program = binary;
        }
        return program;
    }
}
