package org.commglyph.chart.cells;

import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.Waits;
import org.commglyph.chart.scene.Clock;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Key;
import org.commglyph.display.draw.Shape;
import org.commglyph.display.draw.Span;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Search;
import org.commglyph.trace.text.Words;
import org.commglyph.trace.work.Progress;
import org.commglyph.trace.work.Workers;

/** Steps take no time, so each cell is filled by the share of the longest wait that it waits. */
public final class WaitBars {
    /** In pixels. The bar of a thin row is thicker than that, so that one rank among thousands shows. */
    private static final double NARROWEST_STEP = 6;

    private static final double THINNEST = 2;
    /** More cells would take longer than a frame may. */
    private static final int MOST_CELLS = 40_000;
    /** A full cell stands for at least this share of the time in view, so that slight waits look slight. */
    private static final double LEAST_FULL = 0.02;

    private final Scene scene;
    private final Frame frame;
    /** By row and step. */
    private final Long2LongOpenHashMap nanos = new Long2LongOpenHashMap();

    private final long full;

    public WaitBars(Scene scene, Clock clock, boolean areWanted) {
        this.scene = scene;
        frame = scene.frame();
        Span steps = frame.viewport().time();
        if (areWanted
                && frame.isLogical()
                && frame.unitWidth() >= NARROWEST_STEP
                && steps.length() * frame.viewport().rows().length() <= MOST_CELLS
                && !scene.look().filter().isOn()) {
            int[] rows = scene.rowsInView()
                    .filter(row -> scene.rows().lane(row).isEmpty())
                    .toArray();
            scene.look()
                    .delays()
                    .ifPresent(delays -> Workers.mapRanges(rows.length, "", Progress.NONE, (first, end) -> {
                                Long2LongOpenHashMap some = new Long2LongOpenHashMap();
                                IntStream.range(first, end).forEach(at -> add(rows[at], delays.waits(), some));
                                return some;
                            })
                            .forEach(nanos::putAll));
        }
        long shown = clock.time(TimeAxis.LOGICAL, steps.to()) - clock.time(TimeAxis.LOGICAL, steps.from());
        full = nanos.values().longStream().reduce((long) (LEAST_FULL * shown), Math::max);
    }

    /** A call that waits without a step of its own counts for the step before. */
    private void add(int row, Waits waits, Long2LongOpenHashMap into) {
        Trace trace = scene.trace();
        int location = trace.locations().first(scene.rows().rank(row));
        if (location == trace.locations().first(scene.rows().rank(row) + 1)) {
            return;
        }
        Span steps = frame.viewport().time();
        IntUnaryOperator stepOf = wait -> (int) new Item.Call(waits.call(wait))
                        .extent(scene.run(), TimeAxis.LOGICAL)
                        .to()
                - 1;
        int end = waits.first(location + 1);
        int wait = Search.around(
                likelyWait(scene.rows().rank(row), waits),
                waits.first(location),
                end,
                each -> stepOf.applyAsInt(each) >= (int) steps.from());
        for (; wait < end && stepOf.applyAsInt(wait) < steps.to(); wait++) {
            into.addTo(PairIds.pack(row, stepOf.applyAsInt(wait)), waits.nanos(wait));
        }
    }

    /** A wait's step takes long to find, and this is at or beside the first in view. */
    private int likelyWait(int rank, Waits waits) {
        Steps steps = scene.run().steps();
        int end = steps.moves().first(rank + 1);
        int move = steps.firstFrom(
                steps.moves().first(rank), end, (int) frame.viewport().time().from());
        return move == end
                ? waits.count()
                : waits.firstFrom(scene.trace().actions().call(steps.moves().firstAction(move)));
    }

    /** What a full cell stands for; empty if no cell waits. */
    public Optional<Key> key() {
        return nanos.values().longStream().anyMatch(wait -> wait > 0)
                ? Optional.of(new Key(
                        "waiting (a full cell is " + Words.duration(full) + ")",
                        scene.palette().waiting()))
                : Optional.empty();
    }

    /** A bar grows along its cell's longer side. */
    public List<Shape.Box> shapes() {
        double side = Votes.gap(frame.unitWidth());
        double top = Backdrop.gap(frame);
        return nanos.keySet()
                .longStream()
                .sorted()
                .mapToObj(cell -> {
                    int row = PairIds.first(cell);
                    Span across = frame.x(new Span((int) cell + side, (int) cell + 1 - side));
                    Span down = Span.around(frame.y(row + 0.5), Math.max(THINNEST, (1 - 2 * top) * frame.rowHeight()));
                    double share = (double) nanos.get(cell) / Math.max(1, full);
                    boolean isWide = across.length() >= down.length();
                    across = frame.columns().clamp(isWide ? new Span(across.from(), across.at(share)) : across);
                    down = frame.rows().clamp(isWide ? down : new Span(down.at(1 - share), down.to()));
                    long x = Math.round(across.from());
                    long y = Math.round(down.from());
                    return new Shape.Box(
                            x,
                            y,
                            Math.round(across.to()) - x,
                            Math.round(down.to()) - y,
                            scene.palette().waiting());
                })
                .filter(box -> box.width() > 0 && box.height() > 0)
                .distinct()
                .toList();
    }
}
