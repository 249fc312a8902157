package org.commglyph.display.table;

import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.trace.store.Stored;

/**
 * The one table that text, CSV, JSON, HTML and the IDE all show. Its rows are made when they are asked for.
 *
 * @param note a sentence or two; all there is to say if it has no rows
 */
public record Listing(String title, String note, List<Listing.Column> columns, Supplier<Stream<Listing.Row>> rows) {
    public static final Listing NONE = new Listing(List.of(), Stream::empty);

    /** The key of a first column that makes the rows a tree. People see it as indentation. */
    private static final String DEPTH = "depth";

    /** @param key its name in JSON and CSV, which is public */
    @Stored("Column")
    public record Column(String key, String heading, Unit unit) {
        public boolean isFigure() {
            return unit != Unit.TEXT;
        }
    }

    /** @param cells texts, longs and doubles; NaN is an unknown value */
    public record Row(List<Object> cells, Supplier<Link> target) {
        public Row(List<?> cells, Link link) {
            this(List.<Object>copyOf(cells), () -> link);
        }

        public Row(List<?> cells) {
            this(cells, Link.NONE);
        }

        /** Where it leads in the chart and in the code. */
        public Link link() {
            return target.get();
        }

        /** Of a listing {@linkplain #inWords in words}. */
        public List<String> texts() {
            return cells.stream().map(Object::toString).toList();
        }
    }

    public Listing(List<Column> columns, Supplier<Stream<Row>> rows) {
        this("", "", columns, rows);
    }

    /** One that is in words already. {@code alignments} has a letter for each column: l for left, r for right. */
    public Listing(String title, String note, String alignments, List<String> headings, List<Row> lines) {
        this(
                title,
                note,
                IntStream.range(0, headings.size())
                        .mapToObj(at -> new Column(
                                "", headings.get(at), alignments.charAt(at) == 'l' ? Unit.TEXT : Unit.NUMBER))
                        .toList(),
                lines::stream);
    }

    public static Listing ofNote(String title, String note) {
        return new Listing(title, note, List.of(), Stream::empty);
    }

    /** A line for each sentence. */
    public static Listing ofRemarks(List<String> remarks) {
        return Columns.of(remarks)
                .text("Remark", remark -> remark)
                .titled("Remarks (" + remarks.size() + ")", remarks.isEmpty() ? "There are none." : "");
    }

    /** All rows at once. */
    public List<Row> lines() {
        return rows.get().toList();
    }

    public List<String> headings() {
        return columns.stream().map(Column::heading).toList();
    }

    public Listing only(Predicate<Row> kept) {
        return new Listing(title, note, columns, () -> rows.get().filter(kept));
    }

    /** With only its first rows, and a word of the others. */
    public Listing first(int count) {
        List<Row> some = rows.get().limit(count + 1L).toList();
        return new Listing(
                title,
                some.size() > count ? (note + " These are the first " + count + ".").strip() : note,
                columns,
                () -> some.stream().limit(count));
    }

    /** Its first rows, for people. They need nothing of a trace any more. */
    public Listing inWords(String name, String remark, int most) {
        return inWords(name, remark, most, Unit::words);
    }

    public Listing inWords(String name, String remark, int most, BiFunction<Unit, Object, String> words) {
        int start = !columns.isEmpty() && columns.get(0).key.equals(DEPTH) ? 1 : 0;
        UnaryOperator<Row> worded = row -> {
            String indent = start == 0 ? "" : "   ".repeat(((Number) row.cells.get(0)).intValue());
            List<String> texts = IntStream.range(start, columns.size())
                    .mapToObj(at -> (at == start ? indent : "") + words.apply(columns.get(at).unit, row.cells.get(at)))
                    .toList();
            return new Row(texts, row.link());
        };
        return new Listing(
                        name,
                        remark,
                        columns.subList(start, columns.size()),
                        () -> rows.get().map(worded))
                .first(most);
    }
}
