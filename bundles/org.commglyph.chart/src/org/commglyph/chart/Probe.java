package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Straggler;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.chart.cells.Spot;
import org.commglyph.chart.cells.Stragglers;
import org.commglyph.chart.messages.GlyphLayer;
import org.commglyph.chart.messages.Slot;
import org.commglyph.chart.messages.Wire;
import org.commglyph.chart.scene.Frame;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.MessageStyle;
import org.commglyph.chart.scene.Scene;
import org.commglyph.chart.scene.ThreadRows;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Span;
import org.commglyph.order.steps.Moves;
import org.commglyph.trace.Abridgement;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** What lies under a point of a picture. */
public final class Probe {
    private static final int LISTED = 4;

    /** From rows of so many pixels on, a call beside a glyph can be hit. */
    private static final double SELECTABLE_ROW = 3;

    private final Chart chart;
    private final Run run;
    private final Trace trace;
    private final Picture picture;
    private final double x;
    private final double y;
    private final Optional<Slot> slot;
    private final Optional<Deviant> deviant;
    private final Optional<Straggler> straggler;
    private final Optional<Wire> wire;
    private final Optional<Spot> spot;
    private final double position;

    public Probe(Chart chart, Picture picture, double x, double y) {
        this.chart = chart;
        this.picture = picture;
        this.x = x;
        this.y = y;
        run = chart.run();
        trace = run.trace();
        Frame frame = picture.frame();
        Scene scene = new Scene(run, frame, picture.look());
        slot = picture.slotAt(x, y);
        deviant = picture.deviantAt(x, y);
        wire = picture.wireAt(x, y);
        straggler = new Stragglers(scene).at(x, y);
        position = frame.position(x);
        boolean isInPlot = frame.columns().contains(x)
                && frame.rows().contains(y)
                && frame.row(y) < scene.rows().count();
        spot = isInPlot ? Optional.of(Spot.at(scene, frame.row(y), position)) : Optional.empty();
    }

    /** What a click means: a line, a glyph or its label, or else a call. */
    public Optional<Item> item() {
        Optional<Item> call = spot.filter(here -> here.call() != Calls.NONE).map(here -> new Item.Call(here.call()));
        return wire.<Item>map(hit -> new Item.Message(hit.message(), hit.shareNear(x, y) > 0.5))
                .or(() -> slot.filter(glyph -> y < Frame.TOP
                                || picture.style() == MessageStyle.GLYPHS
                                        && (call.isEmpty()
                                                || picture.frame().rowHeight() < SELECTABLE_ROW
                                                || isOn(glyph)))
                        .map(Slot::item))
                .or(() -> call);
    }

    /** An operation's glyph is a square in the middle, and a round's runs down all rows. */
    private boolean isOn(Slot glyph) {
        Span across = GlyphLayer.columnsOf(glyph);
        return across.contains(x)
                && (glyph.item().composite().isEmpty()
                        || Span.around(picture.frame().rows().middle(), across.length())
                                .contains(y));
    }

    /** Rounds may share their steps, so a line or a call says which it is of. */
    private Optional<Item.Glyph> subject() {
        Optional<Item> own = wire.<Item>map(hit -> new Item.Message(hit.message(), false));
        return own.or(() -> item().filter(Item.Call.class::isInstance))
                .map(item -> item.occurrenceIn(run).stream()
                        .mapToObj(each -> new Item.Glyph(run.patterns().of(each), new int[] {each}))
                        .findFirst())
                .orElse(slot.map(Slot::item));
    }

    /** A tooltip; empty if there is nothing to say. */
    public String describe() {
        List<String> lines = new ArrayList<>();
        deviant.ifPresent(marked -> lines.add("Exception: " + marked.describe(trace) + "; click to go there"));
        straggler.ifPresent(late -> lines.add("Late: " + trace.labelOf(late.rank())
                + " takes " + Words.duration(late.to() - late.from()) + " longer than the others to reach step "
                + late.step()));
        subject().ifPresent(glyph -> describeGlyph(glyph, lines));
        lines.add("");
        wire.ifPresentOrElse(
                hit -> lines.add("Message " + describe(trace, hit.message())),
                () -> spot.ifPresent(here -> describeRank(here, lines)));
        return lines.stream()
                .map(Words::printable)
                .collect(Collectors.joining("\n"))
                .strip();
    }

    private void describeGlyph(Item.Glyph glyph, List<String> lines) {
        Occurrences occurrences = run.patterns().occurrences();
        int[] shown = glyph.occurrences();
        lines.add(glyph.label());
        chart.delays()
                .map(known -> known.structure().operationOf(shown[0]))
                .filter(own -> own.isComposite() && glyph.operation().isEmpty())
                .ifPresent(own -> lines.add("a round of " + own.inWords()));
        glyph.sources().stream().limit(LISTED).forEach(site -> lines.add(site.toString()));
        glyph.wrapped().stream().limit(LISTED).forEach(site -> lines.add("through " + site));
        Occurrences.Sum sum = occurrences.sumOf(shown);

        int times = glyph.timesIn(run, picture.frame().viewport());
        Span steps = glyph.extent(run, TimeAxis.LOGICAL);
        String which = times <= 1
                ? "Steps " + (long) steps.from() + " to " + (long) (steps.to() - 1)
                : Words.count(times) + " times in view";
        String size = sum.messages() > 0
                ? Words.count(sum.messages(), "message")
                : Words.count(glyph.pattern().ranks(), "rank");
        lines.add(which + ": " + Formula.join(size, sum.bytes() < 0 ? "" : Words.bytes(sum.bytes()))
                + (picture.look().filter().isOn() ? ", unfiltered" : ""));
        long exceptions = sum.missing() + sum.extra();
        IntStream.of(shown)
                .filter(each -> occurrences.missing(each) + occurrences.extra(each) > 0)
                .findFirst()
                .ifPresent(each -> lines.add(Words.count(exceptions, "exception") + ": "
                        + chart.deviations(each).get(0).describe(trace) + (exceptions > 1 ? ", …" : "")));
    }

    private void describeRank(Spot here, List<String> lines) {
        int location = here.location();
        long time = trace.summary().start() + (long) position;
        String thread = location == ThreadRows.NONE
                        || trace.isByChare()
                        || trace.locations().name(location).isEmpty()
                ? ""
                : ", " + trace.locations().name(location);
        lines.add((trace.isByChare() ? "" : "Rank ") + trace.nameOf(here.rank()) + thread + ", "
                + (picture.frame().isLogical() ? "step " + (int) position : Words.time(time)));
        if (!trace.hasCallsOf(here.rank())) {
            lines.add(Abridgement.OVERVIEW_ONLY);
        }
        int call = here.call();
        if (call != Calls.NONE) {
            Calls calls = trace.calls();
            Function function = trace.function(call);
            String spelling =
                    function.name().equals(function.recordedName()) ? "" : " (" + function.recordedName() + ")";
            lines.add(function.name() + spelling + ": " + Words.duration(calls.duration(call)) + " from "
                    + Words.time(calls.start(call)));
            CallSite caller = trace.definitions().callerOf(calls.path(call));
            if (calls.chare(call) != Definitions.NONE) {
                lines.add("on " + trace.definitions().chare(calls.chare(call)));
            }
            if (caller.isKnown()) {
                lines.add("called from " + caller);
            }
        }
        if (here.move() != Moves.NONE) {
            IntArrayList messages = new IntArrayList();
            run.steps().moves().forEachMessage(here.move(), messages::add);
            messages.intStream().limit(LISTED).forEach(message -> lines.add(describe(trace, message)));
            if (messages.size() > LISTED) {
                lines.add("and " + Words.count(messages.size() - LISTED, "more message"));
            }
        }
    }

    /** "7 → 8, 4.10 kB, tag 0". */
    public static String describe(Trace trace, int message) {
        Messages messages = trace.messages();
        String size = messages.bytes(message) < 0 ? "" : ", " + Words.bytes(messages.bytes(message));
        String tag = messages.tag(message) < 0 ? "" : ", tag " + messages.tag(message);
        String doubt =
                switch (messages.evidence(message)) {
                    case RECORDED -> "";
                    case INFERRED_SEND -> " (send inferred)";
                    case INFERRED_RECEIVE -> " (receive inferred)";
                    case INFERRED_SOURCE -> " (sender inferred)";
                    case UNRECEIVED -> " (never received)";
                };
        return trace.nameOf(messages.sender(message)) + " → " + trace.nameOf(messages.receiver(message)) + size + tag
                + doubt;
    }
}
