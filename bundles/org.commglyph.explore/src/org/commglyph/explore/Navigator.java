package org.commglyph.explore;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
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
        return explorer.run();
    }

    /** Zooms to the time that some occurrences span. */
    public void zoomTo(int[] occurrences) {
        IntStream.of(occurrences)
                .mapToObj(explorer::extentOf)
                .reduce(Span::with)
                .map(explorer.viewport()::withTime)
                .ifPresent(explorer::jump);
    }

    /** Shows an iteration or a phase. */
    public void showPart(Phase part) {
        showParts(List.of(part));
    }

    /** What has no steps is shown in physical time. */
    private void showParts(List<Phase> parts) {
        Phase last = parts.get(parts.size() - 1);
        TimeAxis axis = parts.get(0).firstStep() == last.endStep() ? TimeAxis.PHYSICAL : explorer.axis();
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
                .withTime(explorer.chart().first(explorer.axis()).time()));
    }

    /** The turn after the one in the middle of the view, or the one before. */
    public boolean nextTurn(int direction) {
        Span shown = explorer.viewport().time();
        Optional<Phase> next = explorer.chart().turns(explorer.axis()).flatMap(turns -> {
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
        Span own = explorer.extentOf(item);
        if (!(item instanceof Item.Glyph) && !viewport.time().contains(own.middle())) {
            explorer.chart()
                    .turns(viewport.axis())
                    .map(turns -> turns.at(own.middle()))
                    .ifPresent(this::showPart);
        }
        if (show(Optional.of(item)) && viewport.rows().length() > READABLE_ROWS) {
            item.rankIn(explorer.trace())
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
                    Span time = explorer.extentOf(item);
                    OptionalInt rank = item.rankIn(explorer.trace());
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
                explorer.axis(),
                onAxis(Span.around(deviant.step() + 1, Explorer.CLOSE_STEPS)),
                rowsAround(deviant.deviation().sender()).moved(-0.5)));
    }

    Span stepsAround(double position) {
        Clock clock = explorer.chart().clock();
        TimeAxis axis = explorer.axis();
        return onAxis(Span.around(clock.position(TimeAxis.LOGICAL, clock.time(axis, position)), Explorer.CLOSE_STEPS));
    }

    private Span onAxis(Span steps) {
        return explorer.axis() == TimeAxis.LOGICAL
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
        Trace trace = explorer.trace();
        Moves moves = run().steps().moves();
        int location = trace.locations().first(rank);
        Calls calls = trace.calls();
        int call = Calls.NONE;
        if (axis == TimeAxis.LOGICAL && moves.first(rank) < moves.first(rank + 1)) {
            int move = Math.min(moves.first(rank + 1) - 1, run().steps().firstFrom(rank, (int) position));
            call = trace.actions().call(moves.firstAction(move));
        } else if (location < trace.locations().first(rank + 1) && calls.first(location) < calls.first(location + 1)) {
            long time = explorer.chart().clock().time(axis, position);
            call = calls.at(location, time);
            call = call != Calls.NONE ? call : Math.min(calls.first(location + 1) - 1, calls.firstFrom(location, time));
        }
        return call == Calls.NONE ? Optional.empty() : Optional.of(new Item.Call(call));
    }

    /** Refuses what is on a hidden rank. */
    private boolean show(Optional<? extends Item> item) {
        Optional<? extends Item> shown = item.filter(own -> own.rankIn(explorer.trace()).stream()
                .noneMatch(rank -> explorer.look().rows().rowOf(rank) == Rows.HIDDEN));
        shown.ifPresent(explorer::show);
        return shown.isPresent();
    }

    /** Shows what was found, among rows and steps that can be told apart. */
    public boolean showClosely(Optional<Item> found) {
        boolean isShown = show(found);
        found.filter(any -> isShown)
                .ifPresent(item -> explorer.selectedRank().ifPresent(rank -> {
                    Span shown = explorer.viewport().time();
                    Span own = explorer.extentOf(item);
                    double length =
                            2 * Math.max(own.length(), stepsAround(own.middle()).length());
                    Span time = length < shown.length() ? Span.around(own.middle(), length) : shown;
                    explorer.place(new Viewport(explorer.axis(), time, rowsAround(rank)).zoomTime(1, 0.5));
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

    /** The selected call, or that of a selected message's end; else {@link Calls#NONE}. */
    private int call() {
        return explorer.item().map(item -> item.call(explorer.trace())).orElse(Calls.NONE);
    }

    /** The selected rank's next call or the one before; in logical time, its next move. */
    public boolean stepAlong(int direction) {
        Calls calls = explorer.trace().calls();
        int call = call();
        if (call == Calls.NONE) {
            return false;
        }
        if (explorer.axis() == TimeAxis.PHYSICAL) {
            int next = call + direction;
            return show(Optional.of(new Item.Call(next))
                    .filter(any -> next >= 0 && next < calls.count() && calls.location(next) == calls.location(call)));
        }
        int rank = explorer.trace().rankOf(call);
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
        return show(explorer.selectedRank()
                .map(rank -> direction > 0 ? (int) rows.rowsOf(rank).to() : rows.rowOf(rank) - 1)
                .filter(row -> row >= 0 && row < rows.count())
                .flatMap(row -> callNear(
                        rows.rank(row),
                        explorer.axis(),
                        explorer.extentOf(explorer.item().orElseThrow()).middle())));
    }

    /** The ends of messages in the selected call. */
    public List<Item.Message> messages() {
        Actions actions = explorer.trace().actions();
        return IntStream.of(actions.ofCall(call()))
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

    /** The call that the selected one waits for; or, if that is late from a wait of its own, that wait. */
    public Optional<Item> cause() {
        return explorer.chart()
                .delays()
                .map(Delays::waits)
                .flatMap(waits -> waits.of(call())
                        .map(wait ->
                                new Item.Call(waits.behind(wait).map(Wait::call).orElse(wait.causeCall()))));
    }

    public boolean goToCause() {
        return show(cause());
    }

    /** Shows or hides the selected rank's lanes. */
    public boolean toggleExpanded() {
        Optional<Integer> rank = explorer.selectedRank();
        rank.ifPresent(explorer::toggleExpanded);
        return rank.isPresent();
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

                    int current = item.occurrenceIn(run()).orElseThrow();
                    int next = item instanceof Item.Glyph glyph && glyph.occurrences().length > 1
                            ? IntStream.range(0, all.length)
                                    .filter(at -> isInView(all[at]))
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
        IntSummaryStatistics own = IntStream.of(glyph.occurrences()).map(timeOf).summaryStatistics();
        int[] rounds = explorer.chart().glyphOf(operation).orElse(glyph).occurrences();
        int next = IntStream.of(rounds)
                .filter(each -> own.getMin() == own.getMax()
                        ? direction * (timeOf.applyAsInt(each) - own.getMin()) > 0
                        : isInView(each))
                .map(timeOf)
                .reduce(direction > 0 ? Math::min : Math::max)
                .orElse(-1);
        int[] chosen = IntStream.of(rounds)
                .filter(each -> timeOf.applyAsInt(each) == next)
                .toArray();
        return next < 0 ? Optional.empty() : Optional.of(new Item.Glyph(glyph.operation(), glyph.pattern(), chosen));
    }

    private boolean isInView(int occurrence) {
        return explorer.extentOf(occurrence).overlaps(explorer.viewport().time());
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
        Consumer<Item> toRank = call -> call.rankIn(explorer.trace()).ifPresent(this::selectRank);
        link.period().ifPresentOrElse(this::showTime, () -> Item.of(link).ifPresent(link.isToRank() ? toRank : show));
    }
}
