package org.commglyph.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** sacct quotes nothing, and what people write into its columns must shift no other. */
class FreeTextTest extends InLogs {
    private static final List<String> TEXTS = List.of("JobName", "Constraints", "SubmitLine", "Comment", "WorkDir");

    private static String textWith(String separator, Random random) {
        List<String> parts = List.of(separator, separator, "\n", "run", "a.out", " ", "\"", "é", "x7");
        return random.ints(random.nextInt(7), 0, parts.size())
                .mapToObj(parts::get)
                .collect(Collectors.joining());
    }

    private static Map<String, String> job(int number, String separator, Random random) {
        Map<String, String> cells = new LinkedHashMap<>();
        cells.put("JobID", "10" + number + "_2");
        cells.put("User", "user" + number);
        cells.put("Submit", "2024-03-01T08:00:00");
        cells.put("Start", "2024-03-01T08:0" + number + ":00");
        cells.put("End", "2024-03-03T08:00:00");
        cells.put("Elapsed", "1-00:00:0" + number);
        cells.put("State", number % 2 == 0 ? "COMPLETED" : "CANCELLED by 1000");
        cells.put("ExitCode", "0:0");
        cells.put("AllocCPUS", "16");
        cells.put("NodeList", "n[1-2,7]");
        TEXTS.forEach(name -> cells.put(name, (name.equals("WorkDir") ? "/" : "") + textWith(separator, random)));
        return cells;
    }

    /** With the columns in any order, a job is right, or a warning names what cannot be told. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "|", ",", ";", "\t", " ", ":", "^|^", "||", "@", "☃", "\\t", "<SEP>", "xQx", " | ", "\u001F", "$", "*"
            })
    void anyDelimiterAndAnyTextShiftNothing(String separator) throws IOException {
        Random random = new Random(separator.hashCode());
        int whole = 0;
        for (int turn = 0; turn < 30; turn++) {
            List<String> columns = new ArrayList<>(job(0, separator, random).keySet());
            Collections.shuffle(columns, random);
            String ending = random.nextBoolean() ? separator + "\n" : "\n";
            StringBuilder text = new StringBuilder(String.join(separator, columns) + ending);
            List<String> expected = new ArrayList<>();
            for (int number = 0; number < 4; number++) {
                Map<String, String> cells = job(number, separator, random);
                text.append(columns.stream()
                        .map(name -> cells.getOrDefault(name, ""))
                        .collect(Collectors.joining(separator, "", ending)));
                expected.add("user%d 2024-03-01 08:00:00 %d %d %s"
                        .formatted(number, 60 * number, 86_400 + number, number % 2 == 0 ? "COMPLETED" : "CANCELLED"));
            }
            JobLog log = read(text.toString());
            List<String> found = jobsOf(log);
            String story = text + "\n" + found + log.warnings();
            whole += found.equals(expected) ? 1 : 0;
            boolean isNamed = warns(log, "in doubt", "log:") || warns(log, "skipped", "log:") || warns(log, "no user");
            assertTrue(found.equals(expected) && coreHoursOf(log) > 16 * 4 * 24 || isNamed, story);
            // A row that ends in a name may look whole before its last line, which is then the one that is named.
            boolean endsEarly = columns.get(columns.size() - 1).equals("User") && warns(log, "skipped");
            for (String job : endsEarly || warns(log, "runtime in doubt") ? List.<String>of() : found) {
                String known = Pattern.quote(job).replaceAll("\\?|unknown|UNKNOWN", "\\\\E.+\\\\Q");
                assertTrue(expected.stream().anyMatch(each -> each.matches(known)), story);
            }
        }
        assertTrue(whole >= 22, whole + " were whole");
    }

    @Test
    void aUserBetweenTwoTextsMayBeInDoubt() throws IOException {
        JobLog log = read("""
                JobID|JobName|User|Comment|Submit|Elapsed|State
                1|a|b|ann|c|2024-03-01T08:00:00|00:01:00|COMPLETED
                2|a | b|bob|c d|2024-03-01T08:00:00|00:01:00|COMPLETED
                """);
        assertEquals(
                List.of("? 2024-03-01 08:00:00 ? 60 COMPLETED", "bob 2024-03-01 08:00:00 ? 60 COMPLETED"), jobsOf(log));
        assertTrue(warns(log, "user in doubt", "log:2"));
    }

    @Test
    void aWorkingDirectoryBeginsWithASlash() throws IOException {
        JobLog log = read("""
                JobID|JobName|User|WorkDir|Submit|State
                1|a|b|ann|/home/c|d|2024-03-01T08:00:00|COMPLETED
                """);
        assertEquals(List.of("ann"), log.users());
    }

    @Test
    void aRowThatIsCutIsNamedAndDoesNotSwallowTheNext() throws IOException {
        JobLog log = read("""
                JobID|User|SubmitLine|Submit|Elapsed|State
                1|ann|sbat
                2|bob|sbatch|2024-03-01T08:00:00|00:01:00|COMPLETED
                """);
        assertEquals(List.of("bob 2024-03-01 08:00:00 ? 60 COMPLETED"), jobsOf(log));
        assertTrue(warns(log, "skipped", "log:2"));
        JobLog textFirst = read("""
                JobName|User|Submit|State
                a|ann|2024-03-01T08:00:00
                b|bob|2024-03-01T08:00:00|COMPLETED
                """);
        assertTrue(textFirst.users().equals(List.of("bob")) && warns(textFirst, "skipped", "log:2"));
    }

    @Test
    void aScriptInTheLastColumnIsNoJobAndNoFlaw() throws IOException {
        JobLog log = read("""
                JobID|User|Submit|State|SubmitLine
                1|ann|2024-03-01T08:00:00|COMPLETED|sbatch --wrap cd run

                cat a | sort | uniq | head | wc
                ./a.out
                2|bob|2024-03-01T08:00:00|COMPLETED|sbatch
                """);
        assertEquals(List.of(List.of("ann", "bob"), List.of()), List.of(log.users(), log.warnings()));
    }

    @Test
    void fixedWidthsAreInBytesAndGiveWayToLongDurations() throws IOException {
        StringBuilder text = new StringBuilder("""
                JobID    JobName    Elapsed  User              Submit      State
                ----- ---------- ---------- ----- ------------------- ----------
                """);
        for (String name : List.of("größe ü", "a\nb", "plain")) {
            text.append("%-5d %s 10-00:00:01 %5s 2024-03-01T08:00:00  COMPLETED \n"
                    .formatted(text.length(), " ".repeat(10 - name.getBytes(UTF_8).length) + name, "ann"));
        }
        assertEquals(
                Collections.nCopies(3, "ann 2024-03-01 08:00:00 ? 864001 COMPLETED"), jobsOf(read(text.toString())));
    }
}
