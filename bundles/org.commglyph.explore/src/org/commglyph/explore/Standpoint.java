package org.commglyph.explore;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.filter.Wildcards;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Grouping;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.text.Numbers;

/**
 * Where a user is in a trace, as text that outlasts the run: the filter, the rows, the zoom and the selection.
 * Workspaces keep it, so its keys never change.
 */
public record Standpoint(Map<String, String> texts) {
    public static Standpoint of(Explorer explorer) {
        Filter filter = explorer.look().filter();
        Viewport viewport = explorer.viewport();
        Map<String, String> texts = new TreeMap<>(Map.of(
                "ranks", filter.ranks().text(),
                "functions", filter.functions().text(),
                "groups", join(filter.groups().stream()),
                "communicators", filter.communicators().text(),
                "tags", filter.tags().text(),
                "sizes", filter.sizes().text()));
        texts.put("run", fingerprintOf(explorer.run()));
        texts.put("grouping", explorer.look().rows().grouping().title());
        texts.put("expanded", join(explorer.look().rows().expanded().stream()));
        texts.put("axis", viewport.axis().name());
        texts.put(
                "window",
                join(Stream.of(
                        viewport.time().from(),
                        viewport.time().to(),
                        viewport.rows().from(),
                        viewport.rows().to())));
        explorer.period().ifPresent(time -> texts.put("period", time.from() + " " + time.to()));
        explorer.item().ifPresent(item -> texts.put("item", textOf(item)));
        return new Standpoint(texts);
    }

    private static String join(Stream<?> words) {
        return words.map(String::valueOf).collect(Collectors.joining(" "));
    }

    /** Ids and steps mean nothing once the trace has been recorded anew, or is analysed in another way. */
    private static String fingerprintOf(Run run) {
        Trace trace = run.trace();
        return join(Stream.of(
                trace.ranks(),
                trace.summary().start(),
                trace.summary().end(),
                trace.calls().count(),
                trace.messages().count(),
                run.steps().count(),
                run.patterns().occurrences().count()));
    }

    /** A glyph has all rounds of its operation or pattern from one to another. */
    private static String textOf(Item item) {
        if (item instanceof Item.Glyph glyph) {
            IntSummaryStatistics rounds = IntStream.of(glyph.occurrences()).summaryStatistics();
            return (glyph.operation().isPresent() ? "operation " : "pattern ") + rounds.getMin() + " "
                    + rounds.getMax();
        }
        return item instanceof Item.Message end
                ? (end.atReceiver() ? "receive " : "send ") + end.message()
                : "call " + ((Item.Call) item).call();
    }

    private String text(String key) {
        return texts.getOrDefault(key, "");
    }

    private List<String> words(String key) {
        return text(key).isEmpty() ? List.of() : List.of(text(key).split(" "));
    }

    /** Returns false, and changes nothing, if it is of another run. */
    public boolean applyTo(Explorer explorer) {
        Chart chart = explorer.chart();
        if (!text("run").equals(fingerprintOf(chart.run()))) {
            return false;
        }
        explorer.arrange(
                new Filter(
                        Numbers.parse(text("ranks")),
                        new Wildcards(text("functions")),
                        Stream.of(FunctionGroup.values())
                                .filter(group -> words("groups").contains(group.name()))
                                .collect(Collectors.toSet()),
                        new Wildcards(text("communicators")),
                        Numbers.parse(text("tags")),
                        Numbers.parse(text("sizes"))),
                text("grouping").equals(Grouping.NONE.title())
                        ? Grouping.NONE
                        : chart.groupings().stream()
                                .filter(each -> each.title().equals(text("grouping")))
                                .findFirst()
                                .orElse(Grouping.NONE),
                words("expanded").stream().map(Integer::valueOf).collect(Collectors.toSet()));
        double[] window =
                words("window").stream().mapToDouble(Double::parseDouble).toArray();
        explorer.place(new Viewport(
                TimeAxis.valueOf(text("axis")), new Span(window[0], window[1]), new Span(window[2], window[3])));
        explorer.select(
                Optional.of(words("item")).filter(words -> !words.isEmpty()).flatMap(words -> itemOf(words, chart)),
                Optional.of(words("period"))
                        .filter(ends -> !ends.isEmpty())
                        .map(ends -> new Window(Long.parseLong(ends.get(0)), Long.parseLong(ends.get(1)))));
        return true;
    }

    private static Optional<Item> itemOf(List<String> words, Chart chart) {
        int first = Integer.parseInt(words.get(1));
        return switch (words.get(0)) {
            case "call" -> Optional.of(new Item.Call(first));
            case "send", "receive" ->
                Optional.of(new Item.Message(first, words.get(0).equals("receive")));
            default -> {
                int last = Integer.parseInt(words.get(2));
                Optional<Item.Glyph> whole = words.get(0).equals("pattern")
                        ? Optional.of(Item.Glyph.whole(
                                chart.run(), chart.run().patterns().of(first)))
                        : chart.delays()
                                .map(Delays::structure)
                                .flatMap(known -> Item.Glyph.whole(known, known.operationOf(first)));
                yield whole.map(all -> new Item.Glyph(
                        all.operation(),
                        all.pattern(),
                        IntStream.of(all.occurrences())
                                .filter(each -> each >= first && each <= last)
                                .toArray()));
            }
        };
    }
}
