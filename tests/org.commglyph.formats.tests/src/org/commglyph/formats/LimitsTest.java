package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Lines;
import org.commglyph.formats.paraver.ParaverFormat;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.text.TraceException;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

class LimitsTest extends InSandbox {
    private String refusal(Path file) {
        return assertThrows(TraceException.class, () -> sandbox.open(file)).getMessage();
    }

    @Test
    void aLineWithoutEnd() throws IOException {
        assertTrue(refusal(sandbox.write("long", PajeTest.HEADER + "x".repeat(Lines.MAX_LENGTH)))
                .endsWith("a line is longer than 33.6 MB"));
    }

    @Test
    void callsWithoutEnd() throws IOException {
        assertTrue(refusal(sandbox.write("deep", PajeTest.HEADER + "6 0 1 S w\n".repeat(TraceBuilder.MAX_DEPTH + 1)))
                .endsWith("calls nest deeper than 65,536"));
    }

    @Test
    void ranksThatAreOnlyClaimed() throws IOException {
        assertTrue(refusal(sandbox.write("rank", PajeTest.HEADER + "5 0 9 1 rank-999999999\n"))
                .endsWith("more than 4,194,304 ranks"));
        assertEquals(
                "a.sts:1: more than 4,194,304 ranks",
                refusal(sandbox.write("a.sts", "PROCESSORS 99999999999\nTOTAL_EPS 1\n")));
    }

    @Test
    void aParaverHeaderIsRefusedBeforeAnyThreadIsMade() throws IOException {
        for (String tasks : List.of("1:1,".repeat(TraceBuilder.MAX_LOCATIONS) + "1:1", "4000000:1,4000000:1")) {
            Path file = sandbox.write("wide.prv", "#Paraver (01/01/2024 at 10:00):9_ns:1(1):1:2(" + tasks + ")\n");
            try (TraceBuilder builder = new TraceBuilder(sandbox.path(""), sandbox.path(""))) {
                assertTrue(assertThrows(
                                TraceException.class,
                                () -> new ParaverFormat().read(file, Optional.empty(), builder, Progress.NONE))
                        .getMessage()
                        .contains("4,194,304"));
                assertEquals(0, builder.locations().add(0, ""));
            }
        }
    }

    @Test
    void anOtf2ArchiveIsRefusedByItsAnchor() throws IOException {
        Path anchor = TraceSource.at(sandbox.unpack(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz")))
                .file();
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(anchor)).order(ByteOrder.LITTLE_ENDIAN);
        assertEquals(16, bytes.getLong(30));
        Files.write(anchor, bytes.putLong(30, TraceBuilder.MAX_LOCATIONS + 1).array());
        assertTrue(refusal(anchor).endsWith("byte 30: more than 4,194,304 locations"));
    }

    @Test
    void anArchiveThatExpandsBeyondAnyTrace() throws IOException {
        // A zip within xz: the zeros shrink a thousandfold in the first, and as much again in the second.
        Path archive = sandbox.path("zeros.zip.xz");
        try (ZipOutputStream zip =
                new ZipOutputStream(new XZOutputStream(Files.newOutputStream(archive), new LZMA2Options(0)))) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry("trace"));
            zip.write(PajeTest.HEADER.getBytes(StandardCharsets.UTF_8));
            byte[] zeros = new byte[1 << 20];
            for (int megabyte = 0; megabyte < 290; megabyte++) {
                zip.write(zeros);
            }
        }
        assertTrue(refusal(archive).endsWith("unpack it yourself"));
    }
}
