package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.text.TraceException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A dump in a pickle is data, and of a bounded size. Each character of these texts is a byte. */
class PickleTest extends InSandbox {
    /** Opens a map, and gives it the key by which a dump is known. */
    private static final String HEAD = "\u0080\2}(" + text("pg_config");

    private static String text(String text) {
        return "X" + (char) text.length() + "\0\0\0" + text;
    }

    private Path dump(String bytes) throws IOException {
        return sandbox.write("job/rank_0", bytes.getBytes(StandardCharsets.ISO_8859_1));
    }

    private void assertRefused(String cause, String value) throws IOException {
        Path file = dump(HEAD + value + "u.");
        String message =
                assertThrows(TraceException.class, () -> sandbox.open(file)).getMessage();
        assertTrue(message.contains("rank_0, byte ") && message.contains(cause), message);
    }

    /** By Python's pickletools. */
    @ParameterizedTest
    @CsvSource({
        "63, GLOBAL",
        "93, STACK_GLOBAL",
        "52, REDUCE",
        "62, BUILD",
        "69, INST",
        "6f, OBJ",
        "81, NEWOBJ",
        "92, NEWOBJ_EX",
        "82, EXT1",
        "83, EXT2",
        "84, EXT4",
        "50, PERSID",
        "51, BINPERSID"
    })
    void whatNamesOrCallsAnythingIsRefusedByName(String opcode, String name) throws IOException {
        assertRefused("the opcode " + name + " is refused", String.valueOf((char) Integer.parseInt(opcode, 16)));
    }

    @Test
    void nestingAndSizeAreBounded() throws IOException {
        assertRefused("nest deeper than 64", "](".repeat(100));
        assertRefused("nest deeper than 64", "N" + "\u0085".repeat(100));
        // Each pair has the one before it twice.
        assertRefused("more than 33,554,432 values", "N" + "q\1h\1\u0086".repeat(40));
        assertRefused("no open list", "]q\1h\1a");
        assertRefused("never remembered", "h\7");
    }

    @Test
    void theOpcodesOfLargeAndTimedDumpsAreRead() throws IOException {
        String entry = "}(" + text("profiling_name") + text("nccl:all_reduce") + text("state") + text("completed")
                + text("duration_ms") + "G\u003f\u00f8\0\0\0\0\0\0" + text("process_group") + text("0")
                + text("default_pg") + "\u0086" + text("time_created_ns") + "r\0\1\0\0" + "M\u00e8\3u";
        String later = "}(" + text("profiling_name") + text("nccl:broadcast") + text("state") + text("completed")
                + "j\0\1\0\0" + "\u008a\5\u00e8\3\0\0\1u";
        assertEquals(
                List.of("0 all_reduce 0-0", "0 broadcast 4294967296-4294967296"),
                Describe.calls(sandbox.open(dump(HEAD + "}" + text("entries") + "](" + entry + later + "eu."))));
    }
}
