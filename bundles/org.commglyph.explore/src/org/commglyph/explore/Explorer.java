package org.commglyph.explore;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.chart.Bookmark;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Overlay;
import org.commglyph.chart.Picture;
import org.commglyph.chart.scene.Grouping;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;

/**
 * The state of one view of a chart: the place, the look and the selection. One thread uses it, while the run is open.
 */
public final class Explorer {
    /** What a close look spans. */
    static final int CLOSE_STEPS = 10;

    static final int CLOSE_ROWS = 24;

    private final Chart chart;
    private final History history = new History();
    private Viewport viewport;
    private Look look;
    /** The stretch of the time axis that can be shown, where that is not the run's own. */
    private Optional<Span> reach = Optional.empty();

    private Optional<Item> item = Optional.empty();
    private Optional<Window> period = Optional.empty();

    public Explorer(Chart chart) {
        this.chart = chart;
        look = chart.plain();
        viewport = chart.whole(chart.bestAxis());
    }

    /** Goes on where a view of an earlier analysis of the same trace left off. Only ranks and times carry over. */
    public void resume(Explorer earlier) {
        Rows rows = earlier.look.rows();
        boolean hasSameRanks =
                earlier.chart.plain().rows().count() == chart.plain().rows().count();
        look = hasSameRanks ? earlier.look : earlier.look.with(Filter.NONE, look.rows());
        takeDelays();
        viewport = viewport.withRows(
                hasSameRanks && rows.count() > 0
                        ? earlier.viewport.rows()
                        : look.rows().whole());
    }

    public Chart chart() {
        return chart;
    }

    public Run run() {
        return chart.run();
    }

    public Trace trace() {
        return chart.trace();
    }

    public TimeAxis axis() {
        return viewport.axis();
    }

    public Viewport viewport() {
        return viewport;
    }

    public Look look() {
        return look;
    }

    /** Its filter and its rows are those of {@link #look}. */
    public void setLook(Look chosen) {
        look = chosen;
    }

    /** Shows the delays that the chart has by now. */
    public void takeDelays() {
        look = look.with(chart.delays(), look.showsPath());
    }

    /** For a chart among those of other runs. It holds for one axis. */
    public void setReach(Span time) {
        reach = Optional.of(time);
    }

    private Viewport confined(Viewport wanted) {
        Viewport inRun = chart.confine(wanted, look.rows());
        return reach.map(time -> inRun.withTime(wanted.time().within(time))).orElse(inRun);
    }

    /** Goes somewhere, with no way back. */
    public void place(Viewport wanted) {
        viewport = confined(wanted);
    }

    public void jump(Viewport wanted) {
        if (!confined(wanted).equals(viewport)) {
            history.jumpFrom(viewport);
            place(wanted);
        }
    }

    /** A move that may be one of a gesture's many. {@code millis} is a clock's reading. */
    public void glide(Viewport wanted, long millis) {
        if (!confined(wanted).equals(viewport)) {
            history.glideFrom(viewport, millis);
            place(wanted);
        }
    }

    /** Whether the user has neither moved nor selected anything. */
    public boolean isUntouched() {
        return item.isEmpty() && !history.has(-1) && !history.has(1);
    }

    /** Back for a negative direction. */
    public boolean canTravel(int direction) {
        return history.has(direction);
    }

    public void travel(int direction) {
        viewport = history.travel(direction, viewport);
    }

    public void showAll() {
        Viewport whole = chart.whole(viewport.axis(), look.rows());
        jump(whole.withTime(reach.orElse(whole.time())));
    }

    /** The viewport, zoomed on one axis about the selected call if that is in view, and else about the middle. */
    public Viewport zoomed(double factor, boolean onRows) {
        Optional<Item> call = item.filter(selected -> !(selected instanceof Item.Glyph));
        double share = call.map(selected -> onRows
                        ? viewport.rows().shareOf(rowOf(selected) + 0.5)
                        : viewport.time().shareOf(extentOf(selected).middle()))
                .filter(new Span(0, 1)::contains)
                .orElse(0.5);
        return onRows ? viewport.zoomRows(factor, share) : viewport.zoomTime(factor, share);
    }

    /** That of whole turns is their own time, which is the same on all ranks. */
    public Window window() {
        return chart.windowOf(viewport.axis(), viewport.time());
    }

    /** The viewport with another stretch of time. */
    public Viewport over(Window time) {
        return viewport.withTime(chart.spanOf(time, viewport.axis())).zoomTime(1, 0.5);
    }

    /** Keeps the stretch of the run, and the selection in view if it was. */
    public void setAxis(TimeAxis axis) {
        if (axis != viewport.axis()) {
            Optional<Item> inView = item.filter(selected -> isInView(extentOf(selected)));
            jump(new Viewport(axis, chart.spanOf(window(), axis), viewport.rows()).zoomTime(1, 0.5));
            inView.ifPresent(selected -> place(viewport.withTime(showing(selected.extent(chart.run(), axis)))));
        }
    }

    public void setFilter(Filter filter) {
        if (filter.ranks().equals(look.filter().ranks())) {
            look = look.with(filter, look.rows());
        } else {
            arrange(filter, look.rows().grouping(), look.rows().expanded());
        }
    }

    public void setGrouping(Grouping grouping) {
        arrange(look.filter(), grouping, look.rows().expanded());
    }

    /** Shows or hides a shown rank's lanes, and keeps it in view in rows that can be read. */
    public void toggleExpanded(int rank) {
        Set<Integer> expanded = new HashSet<>(look.rows().expanded());
        if (!expanded.remove(rank)) {
            expanded.add(rank);
        }
        Span before = viewport.rows();
        int count = look.rows().count();
        arrange(look.filter(), look.rows().grouping(), expanded);
        Span own = look.rows().rowsOf(rank);
        Span kept = new Span(
                before.from(),
                Math.max(before.from() + 1, before.to() + look.rows().count() - count));
        boolean isReadable = before.length() <= CLOSE_ROWS && kept.from() <= own.from() && own.to() <= kept.to();
        place(viewport.withRows(
                isReadable || !expanded.contains(rank)
                        ? kept
                        : Span.around(own.middle(), own.length() + CLOSE_ROWS / 2)));
    }

    /** The places of the history were among other rows. */
    void arrange(Filter filter, Grouping grouping, Set<Integer> expanded) {
        look = look.with(filter, new Rows(chart.trace(), filter.ranks(), grouping, expanded));
        viewport = viewport.withRows(look.rows().whole());
        history.clear();
    }

    public Optional<Item> item() {
        return item;
    }

    public Optional<Item.Glyph> glyph() {
        return item.filter(Item.Glyph.class::isInstance).map(Item.Glyph.class::cast);
    }

    /** That of the selected call or message, unless it is hidden. */
    Optional<Integer> selectedRank() {
        return item.flatMap(own -> own.rankIn(trace()).stream().boxed().findFirst())
                .filter(rank -> look.rows().rowOf(rank) != Rows.HIDDEN);
    }

    public Optional<Window> period() {
        return period;
    }

    public void select(Optional<Item> chosen, Optional<Window> time) {
        item = chosen;
        period = time;
    }

    /** Selects a time that another view has chosen, and brings it into view. */
    public void showTime(Window time) {
        if (!period.equals(Optional.of(time))) {
            select(Optional.empty(), Optional.of(time));
            Span span = chart.spanOf(time, viewport.axis());
            jump(viewport.withTime(span.overlaps(viewport.time()) ? viewport.time() : showing(span)));
        }
    }

    /** Selects something and the time at which it begins, and moves as little as it takes to show it. */
    public void show(Item chosen) {
        long time = chosen.timeIn(chart.run());
        select(Optional.of(chosen), Optional.of(new Window(time, time)));
        jump(chosen instanceof Item.Glyph glyph ? showingAny(glyph.occurrences()) : showingOne(chosen));
    }

    private Viewport showingAny(int[] occurrences) {
        Span rows = viewport.rows();
        if (IntStream.of(occurrences)
                .anyMatch(each -> isInView(extentOf(each)) && rowsOf(each).overlaps(rows))) {
            return viewport;
        }
        Span own = rowsOf(occurrences[0]);
        Span wanted = own.overlaps(rows) || own.length() == 0 ? rows : rows.moved(own.from() - rows.from());
        return new Viewport(axis(), showing(extentOf(occurrences[0])), wanted);
    }

    private Viewport showingOne(Item call) {
        Span rows = viewport.rows();
        int row = rowOf(call);
        Span wanted = row == Rows.HIDDEN || rows.contains(row + 0.5) ? rows : Span.around(row + 0.5, rows.length());
        return new Viewport(axis(), showing(extentOf(call)), wanted);
    }

    /** Of a call or a message's end. */
    private int rowOf(Item selected) {
        return look.rows().rowOf(selected.rankIn(trace()).orElseThrow());
    }

    /** On the axis that is shown. */
    Span extentOf(Item selected) {
        return selected.extent(run(), axis());
    }

    Span extentOf(int occurrence) {
        return viewport.axis().extentOf(chart.run(), occurrence);
    }

    private Span rowsOf(int occurrence) {
        Occurrences all = chart.run().patterns().occurrences();
        return look.rows().spanOf(all.lowestRank(occurrence), all.highestRank(occurrence));
    }

    private boolean isInView(Span extent) {
        return viewport.time().contains(extent.middle())
                || extent.contains(viewport.time().middle());
    }

    private Span showing(Span extent) {
        return isInView(extent)
                ? viewport.time()
                : Span.around(extent.middle(), viewport.time().length());
    }

    /** What lies over a picture of this chart. */
    public Overlay overlay(Picture picture, List<Bookmark> bookmarks) {
        Overlay overlay = new Overlay(chart, picture);
        TimeAxis axis = picture.frame().axis();
        overlay.show(bookmarks);
        // A time is on the step at which most ranks pass it, which need not be that of the selected call.
        period.filter(time -> axis == TimeAxis.PHYSICAL || item.isEmpty())
                .ifPresent(time ->
                        overlay.shade(chart.spanOf(time, axis), look.palette().accent()));
        item.ifPresent(overlay::select);
        return overlay;
    }
}
