package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.trace.Trace;
import org.junit.jupiter.api.Test;

class NodesTest extends InSandbox {
    private List<String> nodes(Path path) throws IOException {
        Trace trace = sandbox.open(path);
        return IntStream.range(0, trace.ranks())
                .mapToObj(rank -> trace.nodes().name(trace.nodes().of(rank)))
                .toList();
    }

    @Test
    void paraversHeaderNumbersThemAndItsRowFileNamesThem() throws IOException {
        sandbox.write("t.row", "LEVEL NODE SIZE 1\nleft\n\nLEVEL THREAD SIZE 1\nmain\n");
        assertEquals(
                List.of("node 2", "left", ""),
                nodes(sandbox.write(
                        "t.prv", "#Paraver (01/01/2026 at 10:00):9_ns:2(2,2):1:3(1:2,1:1,1:0)\n1:1:1:1:1:0:9:1\n")));
    }

    @Test
    void aPajeRankIsOnTheHostThatHoldsIt() throws IOException {
        assertEquals(List.of("b", "a", ""), nodes(sandbox.write("t.csv", """
                Container, 0, HOST, 0, 1, 1, a
                Container, 0, HOST, 0, 1, 1, b
                Container, 0, CLUSTER, 0, 1, 1, c
                Container, b, MPI, 0, 1, 1, rank-0
                Container, a, MPI, 0, 1, 1, rank-1
                Container, c, MPI, 0, 1, 1, rank-2
                State, rank-0, MPI_STATE, 0, 1, 1, 0, MPI_Init
                State, rank-1, MPI_STATE, 0, 1, 1, 0, MPI_Init
                State, rank-2, MPI_STATE, 0, 1, 1, 0, MPI_Init
                """)));
    }

    @Test
    void otf2HasThoseThatLibotf2Prints() throws IOException {
        Path anchor = TraceSource.at(sandbox.unpack(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz")))
                .file();
        assertEquals(
                Inputs.tool("otf2-print", "-G", anchor.toString())
                        .lines()
                        .filter(line -> line.startsWith("LOCATION_GROUP "))
                        .map(line -> line.replaceFirst(".*Parent: \"\\w+::([^\"]*).*", "$1"))
                        .toList(),
                nodes(anchor));
    }
}
