package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Texts;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.junit.jupiter.api.Test;

class PajeTest extends InSandbox {
    /** Old field names, an order of its own, and two ids for one event. */
    static final String HEADER = """
            # a comment before the header
            %EventDef PajeDefineContainerType 1
            % Name string
            % ContainerType string
            % Alias string
            %EndEventDef
            %EventDef PajeDefineStateType 2
            % Alias string
            % Name string
            %EndEventDef
            %EventDef PajeDefineLinkType 3
            % Alias string
            % Name string
            %EndEventDef
            %EventDef PajeDefineEntityValue 4
            % Alias string
            % EntityType string
            % Name string
            %EndEventDef
            %EventDef PajeCreateContainer 5
            % Time date
            % Alias string
            % Type string
            % Name string
            %EndEventDef
            %EventDef PajePushState 6
            % Time date
            % Container string
            % Type string
            % Value string
            %EndEventDef
            %EventDef PajePopState 7
            % Time date
            % Container string
            % Type string
            %EndEventDef
            %EventDef PajeSetState 8
            % Time date
            % Container string
            % Type string
            % Value string
            %EndEventDef
            %EventDef PajeStartLink 9
            % Time date
            % Type string
            % SourceContainer string
            % Key string
            % Size int
            %EndEventDef
            %EventDef PajeEndLink 10
            % Time date
            % Type string
            % DestContainer string
            % Key string
            %EndEventDef
            1 Process 0 1
            2 S State
            3 L Link
            4 w S "hard work"
            5 0 1 1 first
            5 0 2 1 second
            """;

    static final String BODY = """
            6 0.000000001 1 S w
            6 2e-9 first State inner
            10 0.000000007 L 2 "a key"
            9 0.000000003 L 1 "a key" 64
            8 0.000000005 1 S undefined
            7 0.000000009 1 S
            """;

    private void assertBodyIsRead(Path file) throws IOException {
        Trace trace = sandbox.open(file);
        assertEquals(List.of("0 hard work 1-5", "0 .inner 2-5", "0 undefined 5-9"), Describe.calls(trace));
        assertEquals(List.of("0@3>1@7"), Describe.messages(trace));
        assertEquals(64, trace.summary().bytes());
        assertEquals(Map.of("assumed-time-unit", 1L), Describe.damage(trace));
    }

    @Test
    void fieldsAreFoundByTheirNames() throws IOException {
        assertBodyIsRead(sandbox.write("plain", HEADER + BODY));
    }

    @Test
    void otherSpellingsOfTheSameTextGiveTheSameTrace() throws IOException {
        String text = HEADER + BODY;
        assertBodyIsRead(sandbox.write("windows", "\uFEFF" + text.replace("\n", "\r\n\r\n")));
        assertBodyIsRead(sandbox.write("mac", text.replace("\n", "\r")));
        assertBodyIsRead(sandbox.write("wide", text.getBytes(StandardCharsets.UTF_16)));
        assertBodyIsRead(sandbox.write("commas", text.replace("0.0", "0,0").replace(" S ", "\tS \t")));
        assertBodyIsRead(sandbox.write(
                "case", text.replace("EventDef Paje", "eventdef PAJE").replace("% Time", "%time")));
    }

    @Test
    void aBadLineIsSkippedAndItsPlaceIsNamed() throws IOException {
        Trace trace = sandbox.open(sandbox.write("bad.paje", HEADER + "6 soon 1 S w\n77 0\n" + BODY + "6 0.1 1"));
        long line = HEADER.lines().count() + 1;
        assertEquals(
                new Damage(Damage.Kind.UNREADABLE_RECORD, 2, "bad.paje:" + line),
                trace.summary().damage().get(0));
        assertEquals(1, trace.summary().count(Damage.Kind.CUT_SHORT));
        assertEquals(3, trace.calls().count());
    }

    @Test
    void aLastLineWithoutAnEndingIsReadWithAWarning() throws IOException {
        Trace trace = sandbox.open(sandbox.write("open", (HEADER + BODY).stripTrailing()));
        assertEquals("0 undefined 5-9", Describe.calls(trace).get(2));
        assertEquals(1, trace.summary().count(Damage.Kind.UNTERMINATED_LINE));
    }

    @Test
    void aDefinitionThatLacksAFieldIsRefused() throws IOException {
        Path file = sandbox.write("broken.paje", "%EventDef PajePushState 1\n% Time date\n%EndEventDef\n");
        assertEquals(
                "broken.paje:3: the event's definition lacks the field type",
                assertThrows(TraceException.class, () -> sandbox.open(file)).getMessage());
    }

    @Test
    void decimalsBecomeNanosecondsExactly() {
        LongStream.range(0, 2000).forEach(PajeTest::assertExact);
    }

    private static void assertExact(long seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        BigDecimal seconds = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(20));
        byte[] text = (random.nextBoolean() ? seconds.toPlainString() : seconds.toString())
                .getBytes(StandardCharsets.US_ASCII);
        BigDecimal nanos = seconds.movePointRight(9).setScale(0, RoundingMode.HALF_UP);
        long expected = nanos.abs().doubleValue() > TraceBuilder.MAX_TIME ? Texts.INVALID : nanos.longValueExact();
        assertEquals(expected, Texts.scaled(text, 0, text.length, 9));
    }
}
