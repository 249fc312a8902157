package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.testing.Describe;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import org.junit.jupiter.api.Test;

class PjDumpTest extends InSandbox {
    private static final List<List<String>> ROWS = Stream.of(
                    "State|rank-1|MPI_STATE|0.000000002|0.000000009|0.000000007|0.000000|PMPI_Recv",
                    "Link|0|MPI_LINK|0.000000003|0.000000009|0.000000006|PTP|rank-0|rank-1|1_2_0_1",
                    "State|rank-0|MPI_STATE|0.000000003|0.000000004|0.000000001|1.000000|PMPI_Send",
                    "State|rank-0|MPI_STATE|0.000000000|0.000000008|0.000000008|0.000000|solve(a, b)",
                    "Event|rank-0|NOTE|0.000000005|done",
                    "Variable|rank-1|load|0.000000001|0.000000002|0.000000001|0.5")
            .map(row -> List.of(row.split("\\|")))
            .toList();

    private void assertRowsAreRead(String name, String text) throws IOException {
        Trace trace = sandbox.open(sandbox.write(name, text));
        assertEquals(List.of("0 solve(a, b) 0-8", "0 .MPI_Send 3-4", "1 MPI_Recv 2-9"), Describe.calls(trace), name);
        assertEquals(List.of("0@3>1@9"), Describe.messages(trace), name);
        assertEquals(List.of("NOTE: done@5=0.0", "load@1=0.5"), Describe.samples(trace), name);
        assertEquals(Map.of(), Describe.damage(trace), name);
    }

    private static String table(String separator, String padding, UnaryOperator<String> cell, String ending) {
        return ROWS.stream()
                .map(row -> row.stream().map(cell).collect(Collectors.joining(separator))
                        + padding.repeat(10 - row.size())
                        + ending)
                .collect(Collectors.joining());
    }

    private static boolean isNumber(String cell) {
        return cell.matches("[\\d.]+");
    }

    @Test
    void asPjDumpRAndSpreadsheetsWriteIt() throws IOException {
        assertRowsAreRead("pj_dump", table(", ", "", cell -> cell, "\n"));
        String r = table(
                ",",
                ",NA",
                cell -> isNumber(cell)
                        ? new BigDecimal(cell).stripTrailingZeros().toString()
                        : "\" " + cell + "\"",
                "\n");
        assertRowsAreRead("R", "\"\",\"V1\",\"V2\",\"V3\",\"V4\",\"V5\"\n" + r.replaceAll("(?m)^\" ", "\"7\",\""));
        assertRowsAreRead(
                "German",
                "\uFEFFsep=;\r\nMy run;;;\r\n;;;\r\n"
                        + table(";", ";", cell -> isNumber(cell) ? cell.replace('.', ',') : cell, "\r\n;;;;\r\n"));
        assertRowsAreRead(
                "tabs",
                table("\t", "", cell -> cell.matches("State|Link") ? cell.toUpperCase(Locale.ROOT) : cell, "\n"));
    }

    @Test
    void ranksMayBeSpeltAnotherWayInLinks() throws IOException {
        String text = table(", ", "", cell -> cell, "\n");
        assertRowsAreRead("respelt", text.replace("PTP, rank-0, rank-1", "PTP,\u00A0RANK-0, Rank 1"));
    }

    @Test
    void statesMayBeCutDownToFiveColumnsIfTheirDurationsAgree() throws IOException {
        Trace trace =
                sandbox.open(sandbox.write("five", " 1, 0, 2e-9, 2e-9, RUNNING\n 0, 1e-9, 4e-9, 3e-9, MPI_Send\n"));
        assertEquals(List.of("0 MPI_Send 1-4", "1 RUNNING 0-2"), Describe.calls(trace));
        Path prices = sandbox.write("prices", "apples, 3, 5, 15, sold\n");
        assertThrows(TraceException.class, () -> sandbox.open(prices));
    }

    @Test
    void columnsInAnotherOrderAreRefusedForThatCause() throws IOException {
        Path file = sandbox.write(
                "turned.csv",
                "start,end,kind,name\n"
                        + ROWS.stream()
                                .map(row -> String.join(",", row.get(3), row.get(4), row.get(0), row.get(1)) + "\n")
                                .collect(Collectors.joining()));
        assertTrue(assertThrows(TraceException.class, () -> sandbox.open(file))
                .getMessage()
                .contains("not in pj_dump's order"));
    }

    @Test
    void decimalCommasBetweenCommasAreRefused() throws IOException {
        Path file = sandbox.write("commas.csv", "State, rank-0, MPI_STATE, 1,25, 2,75, 1,5, 0, PMPI_Send\n");
        assertTrue(assertThrows(TraceException.class, () -> sandbox.open(file))
                .getMessage()
                .contains("decimal commas need quotes or semicolons"));
    }

    @Test
    void aLinksEndsSurviveCommasInItsValueAndPandasDecimals() throws IOException {
        String states = "State, rank-0, RUN, 0, 1, 1, 0, a\nState, rank-1, RUN, 0, 1, 1, 0, a\n";
        Trace trace =
                sandbox.open(sandbox.write("links", "Link, 0, L, 0, 1e-9, 1e-9, f(int, int), 0, 1.0, key\n" + states));
        assertEquals(List.of("0@0>1@1"), Describe.messages(trace));
        assertEquals(2, trace.ranks());
    }

    @Test
    void theProducerIsKnownByRowsFarIntoTheFile() throws IOException {
        String text = "Variable, sched, Tasks, 0, 1, 1, 3\n".repeat(3000)
                + "State, CPU0, Worker State, 0, 2, 2, 0, gemm\nState, CPU1, Worker State, 0, 2, 2, 0, gemm\n";
        assertEquals(
                List.of("0 gemm 0-2000000", "0 gemm 0-2000000"),
                Describe.calls(sandbox.open(sandbox.write("starpu", text))));
    }

    @Test
    void overlappingIntervalsAreRepairedAndCounted() throws IOException {
        Trace trace = sandbox.open(sandbox.write(
                "overlap", "State, rank0, STATE, 0, 5e-9, 5e-9, 0, a\nState, rank0, STATE, 3e-9, 8e-9, 5e-9, 0, b\n"));
        assertEquals(List.of("0 a 0-3", "0 b 3-8"), Describe.calls(trace));
        assertEquals(Map.of("overlapping-call", 1L), Describe.damage(trace));
    }

    @Test
    void pjDumpsOwnOutputGivesTheCallsMessagesAndPatternsOfThePajeFile() throws IOException {
        Trace dump = sandbox.open(Inputs.fixture("patterns-blocking-smpi-16.csv.gz"));
        Trace paje = sandbox.open(Inputs.fixture("patterns-blocking-smpi-16.paje.gz"));
        assertEquals(
                Describe.calls(paje).stream().sorted().toList(),
                Describe.calls(dump).stream().sorted().toList());
        assertEquals(Describe.messages(paje), Describe.messages(dump));
        assertEquals(Describe.patterns(sandbox.analyse(paje)), Describe.patterns(sandbox.analyse(dump)));
    }
}
