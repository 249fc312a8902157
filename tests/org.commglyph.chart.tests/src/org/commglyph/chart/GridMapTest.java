package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.explore.Explorer;
import org.commglyph.report.plot.Plot;
import org.commglyph.report.plot.Question;
import org.commglyph.report.plot.Statistic;
import org.commglyph.testing.InSandbox;
import org.commglyph.testing.Inputs;
import org.commglyph.testing.Mesh;
import org.commglyph.testing.Simulation;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class GridMapTest extends InSandbox {
    private Plot map(Run run, Window time, Chart chart, int bins) {
        Question question = Question.of(Statistic.GRID, run.trace(), 600, 400);
        return question.with(bins, question.senders(), question.receivers())
                .answer(chart.scopeOf(time, TimeAxis.PHYSICAL, Filter.NONE, Progress.NONE), chart.delays());
    }

    private Chart chartOf(Trace trace) {
        Chart chart = new Chart(sandbox.analyse(trace));
        chart.setDelays(sandbox.delays(chart.run()));
        return chart;
    }

    /** The rank, its place and its computing. */
    private static List<String> busiest(Plot map) {
        return map.listing("", 1).lines().get(0).texts();
    }

    private Plot whole(Chart chart, int bins) {
        return map(chart.run(), new Explorer(chart).window(), chart, bins);
    }

    @Test
    void aCellOfManyRanksKeepsTheWorstAtItsPlace() throws IOException {
        Mesh mesh = new Mesh(List.of(24, 16, 8), false);
        int slow = 17 + 24 * (5 + 16 * 6);
        Chart chart = chartOf(sandbox.build(new Simulation(mesh.size())
                .collective("MPI_Barrier", 1)
                .compute(rank -> rank == slow ? 9_000_000 : 1_000_000)
                .exchange(10, mesh::faces, mesh::bytes)));
        Plot map = whole(chart, 8);

        assertEquals(List.of(Integer.toString(slow), "x = 17, y = 5, z = 6", "9.00 ms"), busiest(map));
        assertTrue(map.figure().orElseThrow().blocks().size() < 150);
    }

    @Test
    void withNoGridItIsByNode() throws IOException {
        Chart chart = chartOf(sandbox.build(new Simulation(12)
                .onNodesOf(4)
                .collective("MPI_Barrier", 1)
                .compute(rank -> rank == 6 ? 5_000_000 : 1_000_000)
                .collective("MPI_Allreduce", 2)));
        Plot map = whole(chart, 64);

        assertEquals("The ranks by node.", map.note());
        assertEquals(
                List.of(
                        "6",
                        chart.run()
                                .trace()
                                .nodes()
                                .name(chart.run().trace().nodes().of(6)),
                        "5.00 ms"),
                busiest(map));
    }

    @Test
    void theCrowdedColumnOfParticlesMoves() throws IOException {
        Chart chart = chartOf(sandbox.open(Inputs.shared("traces/applications/prkpic-smpi-24/trace.paje.gz")));
        Phase loop = chart.delays().orElseThrow().structure().phases().stream()
                .filter(Phase::isMain)
                .findFirst()
                .orElseThrow();

        List<String> columns = IntStream.range(0, loop.turns())
                .mapToObj(turn -> busiest(
                                map(chart.run(), new Window(loop.times()[turn], loop.times()[turn + 1]), chart, 64))
                        .get(1)
                        .split(",")[0])
                .distinct()
                .toList();

        assertTrue(columns.size() >= 3, columns.toString());
    }
}
