package org.commglyph.chart;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.patterns.Deviant;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.steps.Operations;
import org.commglyph.analysis.steps.StepTimes;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.Function;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.Words;

/** What lies under a point of a picture. */
public final class Probe {
    private static final int LISTED = 4;

    private final Run run;
    private final Trace trace;
    private final Picture picture;
    private final Optional<Slot> slot;
    private final Optional<Deviant> deviant;
    private final Optional<StepTimes.Straggler> straggler;
    private final boolean isInPlot;
    private final int rank;
    /** Only in physical time. */
    private final int location;

    private final double position;
    private final int operation;

    public Probe(Run run, Picture picture, double x, double y) {
        this.run = run;
        this.picture = picture;
        trace = run.trace();
        Frame frame = picture.frame();
        slot = picture.slotAt(x, y);
        deviant = picture.deviantAt(x, y);
        straggler = new Stragglers(run, frame).at(x, y);
        rank = (int) frame.rank(y);
        position = frame.position(x);
        isInPlot = frame.columns().contains(x) && frame.rows().contains(y) && rank < trace.ranks();
        location = isInPlot && !frame.isLogical()
                ? new ThreadRows(trace, frame).locationAt(frame.rank(y))
                : ThreadRows.NONE;
        int next = isInPlot && frame.isLogical() ? run.steps().firstFrom(rank, (int) position) : Operations.NONE;
        boolean isThere = next != Operations.NONE
                && next < run.steps().operations().first(rank + 1)
                && run.steps().of(next) == (int) position;
        operation = isThere ? next : Operations.NONE;
    }

    /** The call of the operation at the point, or in physical time the innermost call; or {@link Calls#NONE}. */
    public int call() {
        if (operation != Operations.NONE) {
            return trace.actions().call(run.steps().operations().firstAction(operation));
        }
        return location == ThreadRows.NONE
                ? Calls.NONE
                : trace.calls().at(location, trace.summary().start() + (long) position);
    }

    /** Where single calls can be told apart, the site of the one at the point; else none. */
    public Optional<CallSite> site() {
        boolean isExact = picture.style() != MessageStyle.GLYPHS || slot.isEmpty();
        return isExact && call() != Calls.NONE ? Optional.of(siteOfCall()).filter(CallSite::isKnown) : Optional.empty();
    }

    private CallSite siteOfCall() {
        return trace.definitions().siteOf(trace.calls().path(call()));
    }

    /** A tooltip; empty if there is nothing to say. */
    public String describe() {
        List<String> lines = new ArrayList<>();
        deviant.ifPresent(marked -> lines.add("Exception: " + marked.describe(trace) + "; click to go there"));
        straggler.ifPresent(late -> lines.add("Late: " + (trace.isByChare() ? "" : "rank ") + trace.nameOf(late.rank())
                + " takes " + Words.duration(late.to() - late.from()) + " longer than the others to reach step "
                + late.step()));
        slot.ifPresent(glyph -> describeGlyph(glyph, lines));
        if (isInPlot) {
            lines.add("");
            describeRank(lines);
        }
        return lines.stream()
                .map(Words::printable)
                .collect(Collectors.joining("\n"))
                .strip();
    }

    private void describeGlyph(Slot glyph, List<String> lines) {
        Occurrences occurrences = run.patterns().occurrences();
        int[] shown = glyph.occurrences();
        lines.add(glyph.pattern().formula().label());
        glyph.pattern().sources().stream().limit(LISTED).forEach(site -> lines.add(site.toString()));
        glyph.pattern().wrapped().stream().limit(LISTED).forEach(site -> lines.add("through " + site));
        long messages = IntStream.of(shown).mapToLong(occurrences::messageCount).sum();
        long bytes =
                IntStream.of(shown).mapToLong(occurrences::bytes).reduce(Messages.UNKNOWN_SIZE, Messages::addSizes);
        String which = shown.length == 1
                ? "Steps " + occurrences.firstStep(shown[0]) + " to " + occurrences.lastStep(shown[0])
                : Words.count(shown.length) + " times in view";
        String size = messages > 0
                ? Words.count(messages, "message")
                : Words.count(glyph.pattern().ranks(), "rank");
        lines.add(which + ": " + Formula.join(size, bytes < 0 ? "" : Words.bytes(bytes)));
        long exceptions = IntStream.of(shown)
                .mapToLong(each -> occurrences.missing(each) + occurrences.extra(each))
                .sum();
        IntStream.of(shown)
                .filter(each -> occurrences.missing(each) + occurrences.extra(each) > 0)
                .findFirst()
                .ifPresent(each -> lines.add(Words.count(exceptions, "exception") + ": "
                        + run.patterns().deviations(each).get(0).describe(trace) + (exceptions > 1 ? ", …" : "")));
    }

    private void describeRank(List<String> lines) {
        long time = trace.summary().start() + (long) position;
        String thread = location == ThreadRows.NONE
                        || trace.isByChare()
                        || trace.locations().name(location).isEmpty()
                ? ""
                : ", " + trace.locations().name(location);
        lines.add((trace.isByChare() ? "" : "Rank ") + trace.nameOf(rank) + thread + ", "
                + (picture.frame().isLogical() ? "step " + (int) position : Words.time(time)));
        int call = call();
        if (call != Calls.NONE) {
            Calls calls = trace.calls();
            Function function = trace.function(call);
            String spelling =
                    function.name().equals(function.recordedName()) ? "" : " (" + function.recordedName() + ")";
            lines.add(function.name() + spelling + ": " + Words.duration(calls.end(call) - calls.start(call)) + " from "
                    + Words.time(calls.start(call)));
            CallSite caller = trace.definitions().callerOf(calls.path(call));
            if (calls.chare(call) != Definitions.NONE) {
                lines.add("on " + trace.definitions().chare(calls.chare(call)));
            }
            if (caller.isKnown()) {
                lines.add("called from " + caller);
            }
        }
        if (operation != Operations.NONE) {
            IntArrayList messages = new IntArrayList();
            run.steps().operations().forEachMessage(operation, messages::add);
            messages.intStream().limit(LISTED).forEach(message -> lines.add(describe(message)));
            if (messages.size() > LISTED) {
                lines.add("and " + Words.count(messages.size() - LISTED, "more message"));
            }
        }
    }

    private String describe(int message) {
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
