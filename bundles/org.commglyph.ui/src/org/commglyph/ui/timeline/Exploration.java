package org.commglyph.ui.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.chart.Bookmark;
import org.commglyph.chart.Chart;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.explore.Explorer;
import org.commglyph.explore.Navigator;
import org.commglyph.tmf.Shared;

/**
 * The door to a view's {@link Explorer}: it keeps the run open while that works, and tells the widgets of each change.
 */
public final class Exploration {
    /** An explorer, and what keeps its run open. */
    record Current(Shared<Chart> chart, Explorer explorer) {}

    private final List<Runnable> listeners = new ArrayList<>();
    private final Consumer<String> status;
    private Optional<Current> current = Optional.empty();
    private List<Bookmark> bookmarks = List.of();

    /** {@code status} shows a line to the user. */
    Exploration(Consumer<String> status) {
        this.status = status;
    }

    void addListener(Runnable listener) {
        listeners.add(listener);
    }

    /** It hears only when something else is selected. */
    void addItemListener(Consumer<Optional<Item>> listener) {
        AtomicReference<Optional<Item>> last = new AtomicReference<>(Optional.empty());
        addListener(() -> {
            if (!last.getAndSet(item()).equals(item())) {
                listener.accept(item());
            }
        });
    }

    void begin(Shared<Chart> chart, Explorer explorer) {
        current = Optional.of(new Current(chart, explorer));
    }

    void end() {
        current = Optional.empty();
        tell();
    }

    void tell() {
        listeners.forEach(Runnable::run);
    }

    Optional<Shared<Chart>> chart() {
        return current.map(Current::chart);
    }

    /** Empty if there is no run. The answer must not refer to its columns. */
    public <R> Optional<R> ask(Function<Explorer, R> question) {
        return current.flatMap(open -> open.chart.use(any -> question.apply(open.explorer)));
    }

    /** The same, for a question that may have no answer. */
    <R> Optional<R> find(Function<Explorer, Optional<R>> question) {
        return ask(question).flatMap(answer -> answer);
    }

    /** The same, about the selected thing. */
    <R> Optional<R> askOfItem(BiFunction<Chart, Item, R> question) {
        return find(explorer -> explorer.item().map(item -> question.apply(explorer.chart(), item)));
    }

    public Optional<Item> item() {
        return find(Explorer::item);
    }

    Filter filter() {
        return ask(Explorer::look).map(Look::filter).orElse(Filter.NONE);
    }

    public void change(Consumer<Explorer> change) {
        ask(explorer -> {
            change.accept(explorer);
            return explorer;
        });
        tell();
    }

    void changeLook(UnaryOperator<Look> change) {
        change(explorer -> explorer.setLook(change.apply(explorer.look())));
    }

    /** One jump, on the rows or else on the time. A factor below 1 zooms in. */
    void zoom(double factor, boolean onRows) {
        change(explorer -> explorer.jump(explorer.zoomed(factor, onRows)));
    }

    /** A move that may be one of a gesture's many. */
    void glide(UnaryOperator<Viewport> move) {
        change(explorer -> explorer.glide(move.apply(explorer.viewport()), System.nanoTime() / 1_000_000));
    }

    /** {@code nowhere} is what the user is told if the move fails. */
    void navigate(Predicate<Navigator> move, String nowhere) {
        boolean hasMoved = ask(explorer -> move.test(new Navigator(explorer))).orElse(true);
        tell();
        if (!hasMoved) {
            say(nowhere);
        }
    }

    void say(String line) {
        status.accept(line);
    }

    List<Bookmark> bookmarks() {
        return bookmarks;
    }

    void setBookmarks(List<Bookmark> all) {
        bookmarks = all;
        tell();
    }
}
