package org.commglyph.formats;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.commglyph.analysis.Solutions;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Otf2Text;
import org.commglyph.trace.Topology;
import org.commglyph.trace.Trace;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

/** Archives that libotf2 writes, with topologies as Score-P defines them. */
class TopologyTest extends InSandbox {
    private static Otf2Text archive(int ranks, String... definitions) {
        return new Otf2Text(ranks, definitions).each(rank -> "");
    }

    @Test
    void theFastestAxisComesFirstAndThoseOfOneRankGo() throws IOException {
        Topology topology = archive(6, "threads", "cart 0 6 1", "cart 0 2,1,3 1,1,0")
                .open(sandbox)
                .topology()
                .orElseThrow();
        assertEquals(List.of(3, 2), topology.lengths());
        assertEquals(0b10, topology.periodicAxes());
        assertArrayEquals(new int[] {0, 1, 2, 3, 4, 5}, topology.places());
    }

    @Test
    void aShuffledOrderOfRanksIsKeptAlsoThroughParts() throws IOException {
        Parts parts = new Parts(
                sandbox.stores(),
                TraceSource.at(
                        archive(6, "comm 1 4,0,5,1,3,2", "cart 1 3,2 0,1").write(sandbox)));
        new Task(parts, new Share(0, 2), false).build(Solutions::addTo, Progress.NONE);
        new Task(parts, new Share(1, 2), false).build(Solutions::addTo, Progress.NONE);
        try (Trace trace = parts.join(Progress.NONE)) {
            Topology topology = trace.topology().orElseThrow();
            assertEquals(List.of(2, 3), topology.lengths());
            assertEquals(0b01, topology.periodicAxes());
            assertArrayEquals(new int[] {1, 3, 5, 4, 0, 2}, topology.places());
        }
    }

    @Test
    void thatOfTheThreadsAndThoseOfSomeRanksAreNotTheProgramsGrid() throws IOException {
        assertEquals(
                Optional.empty(),
                archive(6, "threads", "comm 1 0,1,2,3", "cart 1 2,2 0,0", "comm 2 0,1,2,3,4,4", "cart 2 2,3 0,0")
                        .open(sandbox)
                        .topology());
        assertEquals(
                Optional.empty(),
                sandbox.open(Inputs.fixture("patterns-subcomm-scorep-16.tar.xz"))
                        .topology());
    }
}
