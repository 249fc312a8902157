package org.commglyph.explore;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Wait;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Phase;
import org.commglyph.chart.Picture;
import org.commglyph.chart.messages.Slot;
import org.commglyph.chart.scene.Clock;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.display.table.Link;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Actions;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;

/**
 * The ways from one place or selection to another. Those that return a boolean say whether there was anywhere to go.
 */
public record Navigator(Explorer explorer) {
    /** So many rows can be told apart on any screen. */
    private static final int READABLE_ROWS = 64;

    public Run run() {
        return explorer.chart().run();
    }

    /** Zooms to the time that some occurrences span. */
    public void zoomTo(int[] occurrences) {
        Viewport viewport = explorer.viewport();
        IntStream.of(occurrences)
                .mapToObj(each -> viewport.axis().extentOf(run(), each))
                .reduce(Span::with)
                .map(viewport::withTime)
                .ifPresent(explorer::jump);
    }

    /** Shows an iteration or a phase. */
    public void showPart(Phase part) {
        showParts(List.of(part));
    }

    /** What has no steps is shown in physical time. */
    private void showParts(List<Phase> parts) {
        Phase last = parts.get(parts.size() - 1);
        TimeAxis axis = parts.get(0).firstStep() == last.endStep()
                ? TimeAxis.PHYSICAL
                : explorer.viewport().axis();
        explorer.chart()
                .turns(axis)
                .map(turns -> turns.spanOf(parts.get(0)).with(turns.spanOf(last)))
                .ifPresent(time -> explorer.jump(
                        new Viewport(axis, time, explorer.viewport().rows()).zoomTime(1, 0)));
    }

    /** Whole turns fill the view. Any other time is selected. */
    public void showTime(Window time) {
        explorer.chart()
                .turns(TimeAxis.PHYSICAL)
                .map(turns -> turns.exactly(explorer.chart().spanOf(time, TimeAxis.PHYSICAL)))
                .filter(parts -> !parts.isEmpty())
                .ifPresentOrElse(this::showParts, () -> explorer.showTime(time));
    }

    /** What a trace opens on. */
    public void showFirst() {
        explorer.jump(explorer.viewport()
                .withTime(explorer.chart().first(explorer.viewport().axis()).time()));
    }

    /** The turn after the one in the middle of the view, or the one before. */
    public boolean nextTurn(int direction) {
        Span shown = explorer.viewport().time();
        Optional<Phase> next = explorer.chart()
                .turns(explorer.viewport().axis())
                .flatMap(turns -> {
                    Span now = turns.spanOf(turns.at(shown.middle()));
                    Phase turn = turns.at(direction > 0 ? now.to() : now.from() - 0.5);
                    return Optional.of(turn)
                            .filter(any -> turns.spanOf(turn).length() > 0
                                    && !turns.spanOf(turn).equals(now));
                });
        next.ifPresent(this::showPart);
        return next.isPresent();
    }

    /**
     * Selects something, and shows the iteration in which it is unless it is in view. Rows are brought close enough to
     * read.
     */
    public void visit(Item item) {
        Viewport viewport = explorer.viewport();
        Span own = item.extent(run(), viewport.axis());
        if (!(item instanceof Item.Glyph) && !viewport.time().contains(own.middle())) {
            explorer.chart()
                    .turns(viewport.axis())
                    .map(turns -> turns.at(own.middle()))
                    .ifPresent(this::showPart);
        }
        if (show(Optional.of(item)) && viewport.rows().length() > READABLE_ROWS) {
            item.rankIn(run().trace())
                    .ifPresent(rank -> explorer.place(explorer.viewport().withRows(rowsAround(rank))));
        }
    }

    /** Selects a rank's call in the middle of the view, and keeps the time in view. */
    public void selectRank(int rank) {
        Viewport viewport = explorer.viewport();
        callNear(rank, viewport.axis(), viewport.time().middle()).ifPresent(this::visit);
        explorer.place(viewport.withRows(explorer.viewport().rows()));
    }

    /** To the selected stretch of time, or else closely to the selected thing. */
    public boolean zoomToSelection() {
        Viewport viewport = explorer.viewport();
        Optional<Viewport> target = explorer.period()
                .filter(time -> time.from() != time.to())
                .map(explorer::over)
                .or(() -> explorer.item().map(item -> {
                    Span time = item.extent(run(), viewport.axis());
                    OptionalInt rank = item.rankIn(run().trace());
                    double length = rank.isEmpty()
                            ? time.length()
                            : Math.max(
                                    1.5 * time.length(),
                                    stepsAround(time.middle()).length());
                    return new Viewport(
                            viewport.axis(),
                            Span.around(time.middle(), length),
                            rank.isEmpty() ? viewport.rows() : rowsAround(rank.getAsInt()));
                }));
        target.map(wanted -> wanted.zoomTime(1, 0.5)).ifPresent(explorer::jump);
        return target.isPresent();
    }

    /** Zooms so that the exact lines around an exception can be read. */
    public void reveal(Deviant deviant) {
        explorer.jump(new Viewport(
                explorer.viewport().axis(),
                onAxis(Span.around(deviant.step() + 1, Explorer.CLOSE_STEPS)),
                rowsAround(deviant.deviation().sender()).moved(-0.5)));
    }

    Span stepsAround(double position) {
        Clock clock = explorer.chart().clock();
        TimeAxis axis = explorer.viewport().axis();
        return onAxis(Span.around(clock.position(TimeAxis.LOGICAL, clock.time(axis, position)), Explorer.CLOSE_STEPS));
    }

    private Span onAxis(Span steps) {
        return explorer.viewport().axis() == TimeAxis.LOGICAL
                ? steps
                : explorer.over(explorer.chart().windowOf(TimeAxis.LOGICAL, steps))
                        .time();
    }

    Span rowsAround(int rank) {
        int row = explorer.look().rows().rowOf(rank);
        Span rows = explorer.viewport().rows();
        return row == Rows.HIDDEN ? rows : Span.around(row + 0.5, Math.min(rows.length(), Explorer.CLOSE_ROWS));
    }

    /** The call of a rank at a position, or else its next, or else its last. */
    Optional<Item> callNear(int rank, TimeAxis axis, double position) {
        Trace trace = run().trace();
        Moves moves = run().steps().moves();
        int location = trace.locations().first(rank);
        int call = Calls.NONE;
        if (axis == TimeAxis.LOGICAL && moves.first(rank) < moves.first(rank + 1)) {
            call = trace.actions()
                    .call(moves.firstAction(
                            Math.min(moves.first(rank + 1) - 1, run().steps().firstFrom(rank, (int) position))));
        } else if (location < trace.locations().first(rank + 1)
                && trace.calls().first(location) < trace.calls().first(location + 1)) {
            long time = explorer.chart().clock().time(axis, position);
            call = trace.calls().at(location, time);
            call = call != Calls.NONE
                    ? call
                    : Math.min(
                            trace.calls().first(location + 1) - 1, trace.calls().firstFrom(location, time));
        }
        return call == Calls.NONE ? Optional.empty() : Optional.of(new Item.Call(call));
    }

    /** Refuses what is on a hidden rank. */
    private boolean show(Optional<? extends Item> item) {
        Optional<? extends Item> shown = item.filter(own -> own.rankIn(run().trace()).stream()
                .noneMatch(rank -> explorer.look().rows().rowOf(rank) == Rows.HIDDEN));
        shown.ifPresent(explorer::show);
        return shown.isPresent();
    }

    /** Shows what was found, among rows and steps that can be told apart. */
    public boolean showClosely(Optional<Item> found) {
        boolean isShown = show(found);
        found.filter(any -> isShown)
                .ifPresent(item -> item.rankIn(run().trace()).ifPresent(rank -> {
                    Viewport viewport = explorer.viewport();
                    Span own = item.extent(run(), viewport.axis());
                    double length =
                            2 * Math.max(own.length(), stepsAround(own.middle()).length());
                    explorer.place(new Viewport(
                                    viewport.axis(),
                                    length < viewport.time().length()
                                            ? Span.around(own.middle(), length)
                                            : viewport.time(),
                                    rowsAround(rank))
                            .zoomTime(1, 0.5));
                }));
        return isShown;
    }

    /** The call in the middle of the view, from which the arrow keys go on. */
    public boolean selectMiddle() {
        Viewport viewport = explorer.viewport();
        Rows rows = explorer.look().rows();
        return rows.count() > 0
                && show(callNear(
                        rows.rank((int) viewport.rows().middle()),
                        viewport.axis(),
                        viewport.time().middle()));
    }

    /** The selected call, or that of a selected message's end. */
    public OptionalInt call() {
        return explorer.item().stream()
                .mapToInt(item -> item instanceof Item.Call own
                        ? own.call()
                        : item instanceof Item.Message end ? end.call(run().trace()) : Calls.NONE)
                .filter(call -> call != Calls.NONE)
                .findFirst();
    }

    /** The selected rank's next call or the one before; in logical time, its next move. */
    public boolean stepAlong(int direction) {
        Calls calls = run().trace().calls();
        int call = call().orElse(Calls.NONE);
        if (call == Calls.NONE) {
            return false;
        }
        if (explorer.viewport().axis() == TimeAxis.PHYSICAL) {
            int next = call + direction;
            return show(Optional.of(new Item.Call(next))
                    .filter(any -> next >= 0 && next < calls.count() && calls.location(next) == calls.location(call)));
        }
        int rank = run().trace().rankOf(call);
        Span steps = new Item.Call(call).extent(run(), TimeAxis.LOGICAL);
        int next = direction > 0
                ? run().steps().firstFrom(rank, (int) steps.to())
                : run().steps().firstFrom(rank, (int) steps.from()) - 1;
        Moves moves = run().steps().moves();
        return next >= moves.first(rank)
                && next < moves.first(rank + 1)
                && show(callNear(rank, TimeAxis.LOGICAL, run().steps().of(next)));
    }

    /** The call at the same place on the rank below or above. */
    public boolean stepAcross(int direction) {
        Rows rows = explorer.look().rows();
        TimeAxis axis = explorer.viewport().axis();
        return show(explorer.item()
                .flatMap(item -> item.rankIn(run().trace()).stream()
                        .filter(rank -> rows.rowOf(rank) != Rows.HIDDEN)
                        .map(rank -> direction > 0 ? (int) rows.rowsOf(rank).to() : rows.rowOf(rank) - 1)
                        .filter(row -> row >= 0 && row < rows.count())
                        .boxed()
                        .findFirst()
                        .flatMap(row -> callNear(
                                rows.rank(row), axis, item.extent(run(), axis).middle()))));
    }

    /** The ends of messages in the selected call. */
    public List<Item.Message> messages() {
        Actions actions = run().trace().actions();
        return IntStream.of(actions.ofCall(call().orElse(Calls.NONE)))
                .filter(action -> actions.kind(action).hasMessage())
                .mapToObj(action -> new Item.Message(
                        actions.message(action), !actions.kind(action).sends()))
                .toList();
    }

    /** Goes through the messages of the selected call. */
    public boolean nextMessage() {
        List<Item.Message> ends = messages();
        return !ends.isEmpty()
                && show(Optional.of(ends.get((explorer.item().map(ends::indexOf).orElse(-1) + 1) % ends.size())));
    }

    /** The selected message, or the first of the selected call. */
    public Optional<Item.Message> message() {
        return explorer.item()
                .filter(Item.Message.class::isInstance)
                .map(Item.Message.class::cast)
                .or(() -> messages().stream().findFirst());
    }

    /** To the call that the selected one waits for; or, if that is late from a wait of its own, to that wait. */
    public boolean goToCause() {
        return show(explorer.chart()
                .delays()
                .map(Delays::waits)
                .flatMap(waits -> waits.of(call().orElse(Calls.NONE))
                        .map(wait ->
                                new Item.Call(waits.behind(wait).map(Wait::call).orElse(wait.causeCall())))));
    }

    /** Shows or hides the selected rank's lanes. */
    public boolean toggleExpanded() {
        int[] ranks = explorer.item().stream()
                .flatMapToInt(item -> item.rankIn(run().trace()).stream())
                .filter(rank -> explorer.look().rows().rowOf(rank) != Rows.HIDDEN)
                .toArray();
        IntStream.of(ranks).forEach(explorer::toggleExpanded);
        return ranks.length > 0;
    }

    public boolean goToOtherEnd() {
        return show(message().map(Item.Message::otherEnd));
    }

    /**
     * The selected pattern's next occurrence, or the one before. From several, that goes to the first or last in view.
     */
    public boolean nextOccurrence(int direction) {
        Optional<Item.Glyph> composite =
                explorer.glyph().filter(glyph -> glyph.composite().isPresent());
        if (composite.isPresent()) {
            return show(nextTime(composite.get(), direction));
        }
        return show(explorer.item()
                .flatMap(item -> item.patternIn(run()).flatMap(pattern -> {
                    int[] all = run().patterns().occurrencesOf(pattern);
                    Viewport viewport = explorer.viewport();
                    IntPredicate inView =
                            at -> viewport.axis().extentOf(run(), all[at]).overlaps(viewport.time());
                    int current = item.occurrenceIn(run()).orElseThrow();
                    int next = item instanceof Item.Glyph glyph && glyph.occurrences().length > 1
                            ? IntStream.range(0, all.length)
                                    .filter(inView)
                                    .reduce((first, later) -> direction > 0 ? first : later)
                                    .orElse(0)
                            : IntArrayList.wrap(all).indexOf(current) + direction;
                    return next < 0 || next >= all.length
                            ? Optional.empty()
                            : Optional.of(new Item.Glyph(pattern, new int[] {all[next]}));
                })));
    }

    /**
     * The rounds of the next time that an operation happens, after a glyph's or else in the view; or of the time
     * before.
     */
    private Optional<Item.Glyph> nextTime(Item.Glyph glyph, int direction) {
        Operation operation = glyph.operation().orElseThrow();
        Occurrences all = run().patterns().occurrences();
        IntUnaryOperator timeOf = each -> operation.timesIn(0, all.lastStep(each) + 1);
        Viewport viewport = explorer.viewport();
        IntSummaryStatistics own = IntStream.of(glyph.occurrences()).map(timeOf).summaryStatistics();
        int[] rounds = explorer.chart()
                .delays()
                .flatMap(delays -> Item.Glyph.whole(delays.structure(), operation))
                .orElse(glyph)
                .occurrences();
        int next = IntStream.of(rounds)
                .filter(each -> own.getMin() == own.getMax()
                        ? direction * (timeOf.applyAsInt(each) - own.getMin()) > 0
                        : viewport.axis().extentOf(run(), each).overlaps(viewport.time()))
                .map(timeOf)
                .reduce(direction > 0 ? Math::min : Math::max)
                .orElse(-1);
        return Optional.of(new Item.Glyph(
                        glyph.operation(),
                        glyph.pattern(),
                        IntStream.of(rounds)
                                .filter(each -> timeOf.applyAsInt(each) == next)
                                .toArray()))
                .filter(any -> next >= 0);
    }

    /** The next glyph of a picture, or the one before. */
    public boolean nextGlyph(Picture picture, int direction) {
        List<Slot> slots = picture.labels();
        int selected =
                explorer.item().map(item -> item.occurrenceIn(run()).orElse(-1)).orElse(-1);
        OptionalInt current = IntStream.range(0, slots.size())
                .filter(at -> IntArrayList.wrap(slots.get(at).occurrences()).contains(selected))
                .findFirst();
        if (slots.isEmpty()) {
            return false;
        }
        Slot next = slots.get(current.isEmpty() ? 0 : Math.floorMod(current.getAsInt() + direction, slots.size()));
        return show(Optional.of(next.item()));
    }

    /** Zooms in on a call. */
    public void follow(Link link) {
        go(link, own -> showClosely(Optional.of(own)));
    }

    /** Shows a call in its iteration. */
    public void visit(Link link) {
        go(link, this::visit);
    }

    /** A time goes first. Only the item is stored with an abridged trace. */
    private void go(Link link, Consumer<Item> show) {
        link.period()
                .ifPresentOrElse(
                        this::showTime,
                        () -> Item.of(link)
                                .ifPresent(
                                        link.isToRank()
                                                ? call -> call.rankIn(run().trace())
                                                        .ifPresent(this::selectRank)
                                                : show));
    }
}
