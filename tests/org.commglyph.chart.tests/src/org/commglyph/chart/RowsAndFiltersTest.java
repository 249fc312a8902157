package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.chart.scene.Grouping;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Span;
import org.commglyph.testing.Mpi;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.text.Numbers;
import org.junit.jupiter.api.Test;

class RowsAndFiltersTest extends Scenes {
    private List<String> lines() {
        return draw().wires().stream()
                .map(wire -> Probe.describe(explorer.chart().run().trace(), wire.message())
                        .replace(", 8 B", ""))
                .toList();
    }

    @Test
    void numbersAreListsOfRangesWithStepsAndUnits() {
        Numbers some = Numbers.parse("1, 4-6, 10:20/5, 98-");
        assertArrayEquals(
                new int[] {1, 4, 5, 6, 10, 15, 20, 98, 99},
                IntStream.range(-1, 100).filter(some::contains).toArray());
        assertEquals(
                List.of(new Numbers.Range(1500, 2 << 20, 1)),
                Numbers.parse("1.5kB - 2 MiB").ranges());
        for (String wrong : List.of("x", "5-3", "1.5", "1-2/0", "1 2", "999999999999999999 GB")) {
            assertThrows(IllegalArgumentException.class, () -> Numbers.parse(wrong), wrong);
        }
    }

    @Test
    void aFilterOnRanksLeavesTheirRowsAndStubsTowardsTheOthersAndSaysSo() throws IOException {
        explore(rings(64, 1));
        explorer.setFilter(filter("9, 10", "", "10"));
        Picture picture = draw();

        assertEquals(List.of("9 → 10, tag 10", "8 → 9, tag 10", "10 → 11, tag 10"), lines());
        assertEquals(0.4, picture.frame().position(picture.wires().get(2).line().x2()) - 0.5, 1e-6);
        assertEquals(
                List.of("Ring +1"),
                picture.slots().stream()
                        .map(slot -> slot.pattern().formula().label())
                        .toList());
        assertEquals(List.of("MPI_Isend", "filtered out"), List.of(keyAt(picture, 0.5, 0.5), keyAt(picture, 2.5, 0.5)));
        assertTrue(
                texts(picture).containsAll(List.of("9", "10", "filter: ranks 9, 10; tag 10 · logical step")),
                texts(picture).toString());
        explorer.show(new Item.Message(picture.wires().get(2).message(), false));
        assertFalse(navigator.goToOtherEnd());
        explorer.setFilter(filter("900", "", ""));
        assertTrue(texts(draw()).contains("No rank passes the filter."));
    }

    @Test
    void aFunctionLetsItsCalleesPassAndAnExclusionBarsThem() throws IOException {
        explore(rings(8, 1).all("MPI_Barrier", 30));
        Map<Filter, String> shown = Map.of(
                filter("", "ROTATE", ""),
                "[Ring +1]",
                filter("", "!rotate", ""),
                "[Ring +3, Barrier]",
                filter("", "isend, !rot*", ""),
                "[Ring +3]",
                filter("", "send", ""),
                "[]",
                new Filter(
                        Numbers.ALL,
                        Wildcards.ALL,
                        Set.of(FunctionGroup.COLLECTIVE),
                        Wildcards.ALL,
                        Numbers.ALL,
                        Numbers.ALL),
                "[Barrier]",
                new Filter(Numbers.ALL, Wildcards.ALL, Set.of(), Wildcards.ALL, Numbers.ALL, Numbers.parse("-8")),
                "[Ring +1, Ring +3]",
                new Filter(Numbers.ALL, Wildcards.ALL, Set.of(), Wildcards.ALL, Numbers.ALL, Numbers.parse("9-")),
                "[]");
        shown.forEach((filter, titles) -> {
            explorer.setFilter(filter);
            assertEquals(
                    titles,
                    draw().slots().stream()
                            .map(slot -> slot.pattern().formula().title())
                            .toList()
                            .toString(),
                    filter.label());
        });
    }

    @Test
    void rowsAreGroupedByNodeAndByCommunicatorsThatDivideTheRanks() throws IOException {
        Mpi program = new Mpi(6);
        IntStream.range(0, 6)
                .forEach(rank -> program.collective(rank, "MPI_Barrier", 1, 0, 0)
                        .collective(rank, "MPI_Bcast", 2, 1 + rank % 2, 0)
                        .collective(rank, "MPI_Reduce", 3, 3 + rank / 2, 0));
        explore(builder -> {
            program.feed(builder);
            IntStream.range(0, 5).forEach(rank -> builder.nodes().place(rank, "n" + rank % 3));
        });
        Map<String, String> orders = new LinkedHashMap<>();
        for (Grouping grouping : explorer.chart().groupings()) {
            explorer.setGrouping(grouping);
            orders.put(
                    grouping.title(),
                    Arrays.toString(IntStream.range(0, 6)
                            .map(explorer.look().rows()::rank)
                            .toArray()));
        }

        assertEquals(
                "{Node=[0, 3, 1, 4, 2, 5], 2 Communicators of 3 (#2, …)=[0, 2, 4, 1, 3, 5], 3"
                        + " Communicators of 2 (#4, …)=[0, 1, 2, 3, 4, 5]}",
                orders.toString());
        explorer.setGrouping(explorer.chart().groupings().get(0));
        assertTrue(texts(draw()).containsAll(List.of("n0", "n2", "unknown node")));
        explorer.setFilter(
                new Filter(Numbers.ALL, Wildcards.ALL, Set.of(), new Wildcards("#3"), Numbers.ALL, Numbers.ALL));
        assertEquals(List.of("filtered out", "MPI_Bcast"), List.of(keyAt(draw(), 1.5, 0.5), keyAt(draw(), 1.5, 1.5)));
    }

    @Test
    void anExpandedRankHasALaneForEachThreadAndDepthOnBothAxes() throws IOException {
        explore(rings(64, 1).onThread(1).call(40, "helper", 5));
        explorer.toggleExpanded(40);

        assertEquals(new Span(40, 44), explorer.look().rows().rowsOf(40));
        assertEquals(new Span(34, 50), explorer.viewport().rows());
        Picture steps = draw();
        assertEquals(
                List.of("rotate", "MPI_Isend", "MPI_Isend", ""),
                List.of(
                        keyAt(steps, 0.5, 41.5),
                        keyAt(steps, 0.5, 42.5),
                        keyAt(steps, 2.5, 41.5),
                        keyAt(steps, 2.5, 42.5)));
        explorer.setAxis(TimeAxis.PHYSICAL);
        explorer.setLook(explorer.look().with(MessageStyle.NONE));
        assertTrue(
                texts(draw()).containsAll(List.of("depth 2", "worker", "helper", "rotate")),
                texts(draw()).toString());
        click(130, 41.5);
        assertEquals(List.of("rotate", "40"), details("Function", "Rank"));
        click(130, 44.5);
        assertEquals(List.of("MPI_Isend", "41"), details("Function", "Rank"));
        explorer.toggleExpanded(40);
        assertEquals(64, explorer.look().rows().count());
    }
}
