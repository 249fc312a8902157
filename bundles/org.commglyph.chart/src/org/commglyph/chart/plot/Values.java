package org.commglyph.chart.plot;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.store.Stored;

/** A plot's exact numbers. The rows are made when they are asked for. */
public record Values(List<Values.Column> columns, Supplier<Stream<Values.Row>> rows) {
    static final Values NONE = new Values(List.of(), Stream::empty);

    /** @param key its name in JSON and CSV, which is public */
    @Stored("Column")
    public record Column(String key, String heading, Unit unit) {}

    /** @param cells texts, longs and doubles; NaN is an unknown value */
    public record Row(List<Object> cells, Supplier<Link> link) {
        /** One that leads nowhere. */
        public Row(List<Object> cells) {
            this(cells, () -> Link.NONE);
        }

        static Row of(Supplier<Link> link, Object... cells) {
            return new Row(List.of(cells), link);
        }
    }

    /** Its first rows, for people. */
    public Listing listing(String title, String note, int most) {
        return listing(title, note, most, Unit::words);
    }

    Listing listing(String title, String note, int most, BiFunction<Unit, Object, String> words) {
        return new Listing(
                        title,
                        note,
                        shown().map(column -> column.unit == Unit.TEXT ? "l" : "r")
                                .collect(Collectors.joining()),
                        shown().map(Column::heading).toList(),
                        rows.get()
                                .limit(most + 1L)
                                .map(row -> new Listing.Line(words(row, words), row.link.get()))
                                .toList())
                .first(most);
    }

    /** A row with a depth is a node of a tree, and is indented by it. */
    private List<String> words(Row row, BiFunction<Unit, Object, String> words) {
        boolean isTree = columns.get(0).key.equals("depth");
        return IntStream.range(isTree ? 1 : 0, columns.size())
                .mapToObj(at -> "   ".repeat(isTree && at == 1 ? ((Number) row.cells.get(0)).intValue() : 0)
                        + words.apply(columns.get(at).unit, row.cells.get(at)))
                .toList();
    }

    /** Those that people see. */
    private Stream<Column> shown() {
        return columns.stream().filter(column -> !column.key.equals("depth"));
    }
}
