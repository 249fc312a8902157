package org.commglyph.explore;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.source.Sites;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.trace.text.Words;

/**
 * What is said beside a line of source that communicates. It holds nothing of the store's columns.
 *
 * @param subjects the one with most bytes first
 * @param waiting "45% of waiting", of the calls on this line alone; empty if they never wait
 */
public record LineNote(List<LineNote.Subject> subjects, String waiting) {
    /** An operation that the line serves; or a pattern, while no operations are known. */
    public record Subject(Optional<Operation> operation, Pattern pattern, String text) {
        /** All its rounds. */
        public Item.Glyph glyphIn(Chart chart) {
            return operation.flatMap(chart::glyphOf).orElseGet(() -> Item.Glyph.whole(chart.run(), pattern));
        }

        private long bytes() {
            return operation.map(own -> own.volume().bytes()).orElse(pattern.bytes());
        }
    }

    /** There is at least one use. */
    public static LineNote of(Chart chart, List<Sites.Use> uses) {
        Map<Integer, Subject> subjects = new LinkedHashMap<>();
        uses.stream()
                .sorted(Comparator.comparing(Sites.Use::side))
                .flatMap(use -> subjectsOf(chart, use))
                .forEach(each -> subjects.putIfAbsent(
                        each.operation.map(Operation::index).orElse(-1 - each.pattern.index()), each));
        return new LineNote(
                subjects.values().stream()
                        .sorted(Comparator.comparingLong(each -> -each.bytes()))
                        .toList(),
                chart.delays()
                        .flatMap(Delays::totals)
                        .map(totals -> totals.shareOf(uses.stream()
                                .map(Sites.Use::site)
                                .distinct()
                                .mapToLong(totals::at)
                                .sum()))
                        .filter(share -> share > 0)
                        .map(share -> Words.percent(share) + " of waiting")
                        .orElse(""));
    }

    /** Of the operations that share a pattern, those that name the site, if any does. */
    private static Stream<Subject> subjectsOf(Chart chart, Sites.Use use) {
        String side =
                switch (use.side()) {
                    case SEND -> "";
                    case POST -> "receives ";
                    case RECEIVE -> "completes ";
                };
        List<Operation> all = chart.delays().stream()
                .flatMap(delays -> delays.structure().operations().stream())
                .filter(each -> each.patterns().stream()
                        .anyMatch(own -> own.index() == use.pattern().index()))
                .toList();
        List<Operation> naming = all.stream()
                .filter(each ->
                        each.sources().contains(use.site()) || each.wrapped().contains(use.site()))
                .toList();
        return all.isEmpty()
                ? Stream.of(new Subject(
                        Optional.empty(), use.pattern(), side + use.pattern().costLabel()))
                : (naming.isEmpty() ? all : naming)
                        .stream().map(each -> new Subject(Optional.of(each), use.pattern(), side + costLabelOf(each)));
    }

    private static String costLabelOf(Operation operation) {
        long bytes = operation.volume().bytes();
        return Formula.join(
                operation.label(), Words.times(operation.steps().length), bytes < 0 ? "" : Words.bytes(bytes));
    }

    /** All of it, a line for each subject. */
    public List<String> lines() {
        return Stream.concat(
                        subjects.stream().map(Subject::text), Stream.of(waiting).filter(text -> !text.isEmpty()))
                .distinct()
                .toList();
    }

    /** For the end of the line, which an editor may cut. So the waiting comes first. */
    public String brief() {
        return (waiting.isEmpty() ? "" : waiting + "; ")
                + subjects.get(0).text
                + (subjects.size() == 1 ? "" : "; " + Words.count(subjects.size() - 1L) + " more");
    }
}
