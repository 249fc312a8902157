package org.commglyph.display.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Builds a {@link Listing} with a row for each of some things, by saying what each column shows of a thing. */
public final class Columns<T> {
    private final Supplier<Stream<T>> things;
    private final List<Listing.Column> columns = new ArrayList<>();
    private final List<Function<T, Object>> cells = new ArrayList<>();
    private Function<T, Link> link = any -> Link.NONE;

    public Columns(Supplier<Stream<T>> things) {
        this.things = things;
    }

    public static <T> Columns<T> of(List<T> things) {
        return new Columns<>(things::stream);
    }

    public Columns<T> add(Listing.Column column, Function<T, Object> cell) {
        columns.add(column);
        cells.add(cell);
        return this;
    }

    public Columns<T> add(String key, String heading, Unit unit, Function<T, Object> cell) {
        return add(new Listing.Column(key, heading, unit), cell);
    }

    /** A column that only JSON and CSV show. */
    public Columns<T> add(String key, Function<T, Object> cell) {
        return add(key, key, Unit.TEXT, cell);
    }

    /** A column that only people see, aligned to the left. */
    public Columns<T> text(String heading, Function<T, Object> words) {
        return add("", heading, Unit.TEXT, words);
    }

    /** A column that only people see, aligned to the right. */
    public Columns<T> figure(String heading, Function<T, Object> words) {
        return add("", heading, Unit.NUMBER, words);
    }

    public Columns<T> linkedTo(Function<T, Link> target) {
        link = target;
        return this;
    }

    private List<Object> cellsOf(T thing) {
        return cells.stream().map(cell -> cell.apply(thing)).toList();
    }

    /** Makes its rows when they are asked for, so the things' trace must still be open then. */
    public Listing lazily() {
        return new Listing(
                columns, () -> things.get().map(each -> new Listing.Row(cellsOf(each), () -> link.apply(each))));
    }

    /** Makes all rows now, so that they need nothing of a trace any more. */
    public Listing titled(String title, String note) {
        List<Listing.Row> rows = things.get()
                .map(each -> new Listing.Row(cellsOf(each), link.apply(each)))
                .toList();
        return new Listing(title, note, columns, rows::stream);
    }
}
