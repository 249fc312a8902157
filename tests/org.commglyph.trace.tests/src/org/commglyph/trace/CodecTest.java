package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.commglyph.trace.store.Codec;
import org.commglyph.trace.store.Stored;
import org.junit.jupiter.api.Test;

class CodecTest {
    /** {@link Provenance} under other names, as after a rename. */
    @Stored("Origin")
    private record Renamed(String a, String b, String c, String d) {}

    @Stored("Origin")
    private record Reordered(String producer, String format, String timeUnit, String tracer) {}

    @Stored("Origin")
    private record Longer(String format, String producer, String timeUnit, String tracer, int more) {}

    @Test
    void whatIsStoredHasTheSchemasNamesAndNotJavas() {
        byte[] bytes = Codec.encode(new Renamed("otf2", "Score-P", "", "é\"<"));

        assertEquals(
                "{\"format\":\"otf2\",\"producer\":\"Score-P\",\"timeUnit\":\"\",\"tracer\":\"é\\\"<\"}",
                new String(bytes, StandardCharsets.UTF_8));
        assertEquals(new Provenance("otf2", "Score-P", "", "é\"<"), Codec.decode(bytes, Provenance.class));
    }

    @Test
    void aTypeThatHasLeftItsSchemaIsRefused() {
        assertThrows(IllegalStateException.class, () -> Codec.encode(new Reordered("", "", "", "")));
        assertThrows(IllegalStateException.class, () -> Codec.encode(new Longer("", "", "", "", 1)));
    }

    @Test
    void extremeNumbersListsAndConstantsComeBack() {
        Summary summary = new Summary(
                Provenance.UNKNOWN,
                3,
                (1L << 53) + 1,
                Long.MAX_VALUE,
                Long.MIN_VALUE,
                -1,
                Stream.of(Damage.Kind.values())
                        .map(kind -> new Damage(kind, kind.ordinal(), "x"))
                        .toList());

        assertEquals(summary, Codec.decode(Codec.encode(summary), Summary.class));
        assertArrayEquals(
                new long[] {-1, 1L << 60},
                Codec.decode(Codec.encode(new Clocks(false, new long[] {-1, 1L << 60}, 0, 0)), Clocks.class)
                        .offsets());
    }
}
