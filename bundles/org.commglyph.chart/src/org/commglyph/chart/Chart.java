package org.commglyph.chart;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.RunPart;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.filter.Filter;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.formulas.Deviation;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.source.Sites;
import org.commglyph.chart.cells.Backdrop;
import org.commglyph.chart.cells.Overview;
import org.commglyph.chart.messages.Flag;
import org.commglyph.chart.scene.Clock;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Grouping;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.Look;
import org.commglyph.chart.scene.Rows;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.chart.scene.Turns;
import org.commglyph.chart.scene.Viewport;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Window;
import org.commglyph.trace.work.Progress;

/** The timeline of a run. Any thread may use it while the run is open. */
public final class Chart {
    /** In intervals: what a sketch may paint, from where on an overview is worth its memory, and a sketch its time. */
    private static final double SKETCH_COST = 500_000;

    private static final double QUICK_COST = 2_000_000;
    private static final double SLOW_COST = 12_000_000;
    private static final int USUAL_WIDTH = 1600;
    private static final int KEPT_DEVIATIONS = 512;
    private static final int KEPT_LOOKS = 2;

    private final Map<Integer, List<Deviation>> deviations = new ConcurrentHashMap<>();
    private final Run run;
    private final Clock clock;
    private final Look plain;
    private final Lazy<Sites> sites;
    private final Lazy<List<Grouping>> groupings;
    private volatile Optional<Verdict> verdict = Optional.empty();
    private volatile Optional<Flag> flag = Optional.empty();
    /** Of the latest looks, the last one first. The Communication and the Comparison view may each have one. */
    private List<Preparation> prepared = List.of();

    public Chart(Run run) {
        this.run = run;
        clock = new Clock(run);
        plain = Look.plain(run.trace());
        sites = new Lazy<>(() -> new Sites(run));
        groupings = new Lazy<>(() -> Grouping.offered(run.trace()));
    }

    public Run run() {
        return run;
    }

    public Trace trace() {
        return run.trace();
    }

    public Clock clock() {
        return clock;
    }

    /** Empty until they are found, which is after the chart can be shown. */
    public Optional<Delays> delays() {
        return verdict.map(Verdict::delays);
    }

    /** Of the whole run. It is there with the delays. */
    public Optional<Verdict> verdict() {
        return verdict;
    }

    public Optional<Flag> flag() {
        return flag;
    }

    /** All rounds of an operation. Empty until the delays are found, and if other operations begin them all. */
    public Optional<Item.Glyph> glyphOf(Operation operation) {
        return delays().flatMap(known -> Item.Glyph.whole(known.structure(), operation));
    }

    public Optional<Turns> turns(TimeAxis axis) {
        return delays().map(known -> new Turns(known.structure(), axis))
                .filter(turns -> !turns.structure().phases().isEmpty());
    }

    /** They stay the caller's to close, together with the run. */
    public void setDelays(Delays found) {
        Verdict whole = Verdict.of(found);
        flag = Flag.of(whole);
        verdict = Optional.of(whole);
    }

    /** All ranks, by function, on white, with all that is known by now. */
    public Look plain() {
        return plain.with(delays(), false);
    }

    /** The first call takes a pass over the actions. */
    public Sites sites() {
        return sites.get();
    }

    /** The first call takes a pass over the actions. */
    public List<Grouping> groupings() {
        return groupings.get();
    }

    /** Logical time, unless the run has nothing to order. */
    public TimeAxis bestAxis() {
        return run.steps().count() == 0 ? TimeAxis.PHYSICAL : TimeAxis.LOGICAL;
    }

    /** What is shown first: a typical iteration, a hung run's last, or all of a run that is short or has no loop. */
    public Viewport first(TimeAxis axis) {
        boolean hangs = delays().flatMap(Delays::hang).isPresent();
        return turns(axis)
                .flatMap(turns -> turns.typical()
                        .map(usual ->
                                turns.spanOf(hangs ? turns.at(whole(axis).time().to()) : usual)))
                .map(whole(axis)::withTime)
                .orElse(whole(axis));
    }

    public Viewport whole(TimeAxis axis) {
        return whole(axis, plain.rows());
    }

    public Viewport whole(TimeAxis axis, Rows rows) {
        return new Viewport(axis, clock.whole(axis), rows.whole());
    }

    /** The time that a stretch of an axis stands for. Whole turns have their own, which is the same on both axes. */
    public Window windowOf(TimeAxis axis, Span span) {
        return partOf(axis, span)
                .map(RunPart::window)
                .orElse(new Window(clock.time(axis, span.from()), clock.time(axis, span.to())));
    }

    /** The reverse of {@link #windowOf}. */
    public Span spanOf(Window time, TimeAxis axis) {
        return partOf(time)
                .filter(part -> axis == TimeAxis.LOGICAL && part.firstStep() < part.endStep())
                .map(part -> new Span(part.firstStep(), part.endStep()))
                .orElse(clock.spanOf(time, axis));
    }

    /** The whole turns that a time is, if it is any. */
    public Optional<RunPart> partOf(Window time) {
        return partOf(TimeAxis.PHYSICAL, clock.spanOf(time, TimeAxis.PHYSICAL));
    }

    /** All of an axis is the whole trace, which may have time before its first phase. */
    private Optional<RunPart> partOf(TimeAxis axis, Span span) {
        return turns(axis)
                .filter(any -> !span.equals(clock.whole(axis)))
                .flatMap(turns -> Optional.of(turns.exactly(span))
                        .filter(some -> !some.isEmpty())
                        .map(turns.structure()::partOf));
    }

    /**
     * What is shown of a time on an axis. In logical time that is the steps whose middles it covers, and at least one.
     */
    public Scope scopeOf(Window time, TimeAxis axis, Filter filter, Progress progress) {
        Optional<RunPart> part = partOf(time);
        if (part.isPresent()) {
            return Scope.ofPart(run, part.get(), filter, progress);
        }
        if (axis == TimeAxis.PHYSICAL) {
            return new Scope(run, time, filter, progress);
        }
        Span steps = spanOf(time, axis);
        int first = (int) Math.min(Math.round(steps.from()), steps.middle());
        return Scope.ofSteps(run, first, Math.max(first + 1, (int) Math.round(steps.to())), filter, progress);
    }

    /** The nearest viewport that shows nothing outside the run. */
    public Viewport confine(Viewport viewport, Rows rows) {
        return new Viewport(
                viewport.axis(),
                viewport.time().within(clock.whole(viewport.axis())),
                viewport.rows().within(rows.whole()));
    }

    private synchronized Preparation prepare(Look look, Progress progress) {
        Preparation serving = prepared.stream()
                .filter(latest -> latest.serves(look))
                .findFirst()
                .orElseGet(() -> new Preparation(this, look, progress));
        prepared = Stream.concat(Stream.of(serving), prepared.stream())
                .distinct()
                .limit(KEPT_LOOKS)
                .toList();
        return serving;
    }

    /** Makes wide views on an axis quick while the look stays, if they are slow. It takes as long as a few of them. */
    public void summarise(TimeAxis axis, Look look, Progress progress) {
        Preparation preparation = prepare(look, progress);
        Scene scene = new Scene(run, Frame.of(whole(axis, look.rows()), USUAL_WIDTH, 1), look);
        if (!preparation.overviews.containsKey(axis)
                && look.rows().count() * costOfRow(scene, preparation) > QUICK_COST) {
            preparation.overviews.put(axis, Overview.levels(scene, preparation.colouring, progress));
        }
    }

    private double costOfRow(Scene scene, Preparation preparation) {
        return preparation.storedOverview(scene.frame().axis()).isPresent()
                ? 0
                : new Backdrop(scene, preparation.colouring)
                        .costOfRow(clock.whole(scene.frame().axis()));
    }

    /** A quick picture from a sample of the ranks, if the exact one would take much longer. */
    public Optional<Picture> sketch(Frame frame, Look look, Progress progress) {
        Preparation preparation = prepare(look, progress);
        Scene scene = new Scene(run, frame, look);
        double cost = costOfRow(scene, preparation);
        int voters = (int) Math.max(1, SKETCH_COST / cost / frame.plotHeight());
        return cost * frame.viewport().rows().length() > SLOW_COST
                        && preparation.overviewFor(frame).isEmpty()
                        && 2 * voters < 1 / frame.rowHeight()
                ? Optional.of(new Layout(this, scene, preparation).draw(voters, progress))
                : Optional.empty();
    }

    public Picture draw(Frame frame, Look look, Progress progress) {
        return new Layout(this, new Scene(run, frame, look), prepare(look, progress)).draw(Integer.MAX_VALUE, progress);
    }

    /** Finding them sorts the occurrence's messages, which is too slow for every frame. */
    public List<Deviation> deviations(int occurrence) {
        if (deviations.size() > KEPT_DEVIATIONS) {
            deviations.clear();
        }
        return deviations.computeIfAbsent(occurrence, run.patterns()::deviations);
    }
}
