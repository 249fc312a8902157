package org.commglyph.chart;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.explore.CallSites;
import org.commglyph.explore.Finder;
import org.commglyph.explore.Lens;
import org.commglyph.explore.Trip;
import org.commglyph.trace.work.Progress;
import org.junit.jupiter.api.Test;

class ExplorerTest extends Scenes {
    @Test
    void aGestureIsOnePlaceOfTheHistory() throws IOException {
        explore(rings(64, 10));
        Viewport whole = explorer.viewport();
        LongStream.of(0, 100, 200)
                .forEach(millis -> explorer.glide(explorer.viewport().zoomTime(0.5, 0), millis));
        explorer.glide(explorer.viewport().pan(1, 0), 5000);

        explorer.travel(-1);
        assertEquals(new Span(0, 5), explorer.viewport().time());
        explorer.travel(-1);
        assertEquals(List.of(whole, false), List.of(explorer.viewport(), explorer.canTravel(-1)));
        explorer.travel(1);
        explorer.showAll();
        assertFalse(explorer.canTravel(1));
    }

    @Test
    void switchingTheAxisKeepsTheStretchAndARankWhoseClockIsCorrected() throws IOException {
        explore(rings(16, 10));
        explorer.jump(explorer.viewport().withTime(new Span(8, 16)));
        explorer.setAxis(TimeAxis.PHYSICAL);
        // A turn takes 600 ns, and its Isend comes after 100.
        assertEquals(new Span(1300, 2500), explorer.viewport().time());

        explore(rings(16, 10).skewed(rank -> rank == 5 ? 4000 : 0));
        new Trip("5", "4", "").take(navigator);
        explorer.jump(explorer.viewport().withTime(new Span(3, 7)));
        explorer.setAxis(TimeAxis.PHYSICAL);
        assertTrue(explorer.viewport().time().contains(730), explorer.viewport().toString());
    }

    @Test
    void goingToARankAndStepSelectsItsCallAndRefusesWhatIsNotThere() throws IOException {
        explore(rings(1024, 10));
        new Trip("700", "22", "").take(navigator);

        assertEquals(new Viewport(TimeAxis.LOGICAL, new Span(12.5, 32.5), new Span(688.5, 712.5)), explorer.viewport());
        assertEquals(
                List.of("MPI_Isend", "700", "22", "700 → 703, 8 B, tag 20", "test.c:20"),
                details("Function", "Rank", "Step", "Message", "Called from"));
        new Trip("3", "", "1.41 us").take(navigator);
        assertEquals(List.of("MPI_Waitall", "0.000001400 s"), details("Function", "Start"));
        for (String trip : List.of("1024,,", "x,,", ",40,", ",,5", ",,1 s", ",1,1us")) {
            String[] parts = trip.split(",", -1);
            assertThrows(
                    IllegalArgumentException.class, () -> new Trip(parts[0], parts[1], parts[2]).take(navigator), trip);
        }
    }

    @Test
    void aClickHitsALineACallOrAGlyphAndTheKeysGoOnFromThere() throws IOException {
        explore(rings(16, 2));
        click(0.75, 3.75);
        assertEquals(List.of("rank 3", "rank 4", "10"), details("From", "To", "Tag"));
        assertTrue(navigator.goToOtherEnd());
        assertEquals(
                OptionalInt.of(4),
                explorer.item().orElseThrow().rankIn(explorer.chart().run().trace()));

        assertTrue(navigator.stepAlong(1) && navigator.stepAcross(1));
        assertEquals(List.of("MPI_Isend", "5", "2"), details("Function", "Rank", "Step"));
        assertTrue(navigator.nextOccurrence(1));
        assertEquals(
                List.of("Ring +3, groups of 8", "number 2 of 2", "6 to 7", "16", "128 B"),
                details("Pattern", "Occurrence", "Step", "Messages", "Bytes"));
        assertFalse(navigator.nextOccurrence(1));

        click(0.2, 9.5);
        assertEquals(List.of("MPI_Isend", "9"), details("Function", "Rank"));
        explorer.setLook(explorer.look().with(MessageStyle.GLYPHS));
        click(1, 9.5);
        assertEquals(List.of("Ring +1"), details("Pattern"));
    }

    @Test
    void aCollectivesCallKnowsItsPattern() throws IOException {
        explore(rings(8, 1).all("MPI_Barrier", 30).all("MPI_Allreduce", 31));
        click(5.2, 3.5);
        assertEquals(List.of("MPI_Allreduce", "Allreduce"), details("Function", "Pattern"));
    }

    @Test
    void aGlyphLeadsToItsSendItsReceiveAndItsCallers() throws IOException {
        explore(rings(16, 2));
        Run run = explorer.chart().run();
        CallSites sites = CallSites.of(
                explorer.chart(), Item.Glyph.whole(run, run.patterns().all().get(0)));

        assertEquals(
                "[rotate · test.c:10] [rotate · test.c:11, rotate · test.c:12] [test.c:1]",
                sites.own() + " " + sites.receiving() + " " + sites.callers());
    }

    @Test
    void searchingVisitsEveryMatchOnceInTheOrderOfTimeAndBack() throws IOException {
        explore(rings(8, 3).skewed(rank -> rank % 3 * 250));
        Run run = explorer.chart().run();
        // On ranks 2 to 5, three turns have six Waitalls each, and seven messages with tag 20 have an end there.
        Map<Filter, Integer> counts =
                Map.of(filter("", "waitall", ""), 4 * 6, filter("", "", "20"), 3 * 7, filter("", "rot*", ""), 4 * 9);
        counts.forEach((query, count) -> {
            IntFunction<UnaryOperator<Optional<Item>>> towards = direction ->
                    from -> new Finder(run, query, filter("2-5", "", ""), direction).next(from, 0, Progress.NONE);
            List<Optional<Item>> found = Stream.iterate(Optional.<Item>empty(), towards.apply(1))
                    .skip(1)
                    .limit(count + 1L)
                    .toList();
            List<Long> times = found.stream()
                    .limit(count)
                    .map(item -> item.orElseThrow() instanceof Item.Message end
                            ? run.trace().messages().sendTime(end.message())
                            : item.orElseThrow().timeIn(run))
                    .toList();

            assertEquals(
                    List.of(count, found.get(0)), List.of(Set.copyOf(found).size(), found.get(count)), query.label());
            assertEquals(times.stream().sorted().toList(), times);
            IntStream.range(0, count)
                    .forEach(at -> assertEquals(found.get(at), towards.apply(-1).apply(found.get(at + 1))));
        });
        assertEquals(
                Optional.empty(),
                new Finder(run, filter("", "absent", ""), Filter.NONE, 1).next(Optional.empty(), 0, Progress.NONE));
    }

    @Test
    void theLensShowsTheRoundAndTheRanksUnderThePointer() throws IOException {
        explore(rings(1024, 40));
        Picture picture = draw();
        Viewport lens = Lens.at(
                explorer, picture, picture.frame().x(82.5), picture.frame().y(500.5));

        assertEquals(
                List.of(new Span(492, 508), 2.0, 2.0),
                List.of(lens.rows(), lens.time().length(), lens.time().from() % 4));
    }
}
