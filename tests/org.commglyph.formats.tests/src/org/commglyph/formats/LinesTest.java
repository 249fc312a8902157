package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.formats.io.Fields;
import org.commglyph.formats.io.Lines;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class LinesTest extends InSandbox {
    @Test
    void linesAndFieldsAreTheSameWhereverTheChunksEnd() throws IOException {
        Random random = new Random(1);
        for (String ending : List.of("\n", "\r\n", "\r")) {
            List<String> written = Stream.generate(() -> random.nextInt(100_000) == 0
                            ? "x ".repeat(400_000) + "y"
                            : "ab ".repeat(random.nextInt(3)) + "c")
                    .limit(600_000)
                    .toList();
            List<String> read = new ArrayList<>();
            Fields fields = new Fields();
            try (Lines lines = new Lines(sandbox.write("lines", String.join(ending, written)), Progress.NONE)) {
                while (lines.next()) {
                    fields.split(lines);
                    read.add(IntStream.range(0, fields.count())
                            .mapToObj(fields::text)
                            .collect(Collectors.joining(" ")));
                    assertEquals(read.size() == written.size(), lines.isUnterminated());
                }
                assertEquals("lines:600000", lines.position());
            }
            assertTrue(written.equals(read), "lines that end in " + (int) ending.charAt(0));
        }
    }
}
