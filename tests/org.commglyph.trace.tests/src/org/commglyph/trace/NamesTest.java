package org.commglyph.trace;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.OptionalLong;
import java.util.stream.LongStream;
import org.commglyph.trace.text.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesTest {
    @ParameterizedTest
    @CsvSource({
        "1.5 ms, 1500000",
        "1e3us, 1000000",
        "2µs, 2000",
        "-.5s, -500000000",
        "1700000000.000000001 s, 1700000000000000001",
        "0.6ns, 1",
        "15,",
        "1.2.3s,",
        "9e30s,"
    })
    void aTimeIsReadExactly(String text, Long nanos) {
        assertEquals(nanos == null ? OptionalLong.empty() : OptionalLong.of(nanos), Words.nanosOf(text));
    }

    @ParameterizedTest
    @CsvSource({
        "MPI_Send, MPI_Send, SEND",
        "PMPI_Isend, MPI_Isend, ISEND",
        "mpi_waitall_, MPI_Waitall, WAIT_ALL",
        "MPI_REDUCE_SCATTER, MPI_Reduce_scatter, COLLECTIVE",
        "MPI_Comm_rank(), MPI_Comm_rank, BOOKKEEPING",
        "mpi_setup, mpi_setup, USER",
        "solve_, solve_, USER"
    })
    void mpiFunctionsHaveOneSpelling(String recorded, String canonical, Role role) {
        Function function = Function.named(recorded, SourceLine.UNKNOWN);
        assertEquals(
                List.of(canonical, recorded, role), List.of(function.name(), function.recordedName(), function.role()));
    }

    @Test
    void quantitiesHaveThreeDigits() {
        assertEquals(
                List.of("999 B", "1.00 kB", "10.5 MB", "1.00 GB", "unknown"),
                LongStream.of(999, 1000, 10_485_760, 999_600_000, -1)
                        .mapToObj(Words::bytes)
                        .toList());
        assertEquals("35.4 µs", Words.duration(35_412));
        assertEquals("7,510,000,000", Words.number(7_512_345_678.0));
    }

    @Test
    void textFromATraceCannotSteerATerminal() {
        assertEquals("a?[2J?b?", Words.printable("a\033[2J\nb\u202E"));
    }
}
