package org.commglyph.explore;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.OperationCost;
import org.commglyph.analysis.findings.Verdict;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.chart.Chart;
import org.commglyph.chart.Probe;
import org.commglyph.chart.scene.Item;
import org.commglyph.chart.scene.TimeAxis;
import org.commglyph.display.draw.Span;
import org.commglyph.trace.Actions;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Function;
import org.commglyph.trace.FunctionGroup;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Program;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** All that is known of a selected thing, as text. What is unknown is left out. */
public final class Details {
    /** In the order in which they come. */
    public static final List<String> SECTIONS =
            List.of("Glyph", "Call", "Delay", "Communication", "Message", "Send", "Receive", "Whole run");

    /** Of a call's messages or a glyph's exceptions, so many are listed. */
    private static final int LISTED = 50;

    /** Properties come section after section. */
    public record Property(String section, String name, String value) {}

    private final Chart chart;
    private final Run run;
    private final Trace trace;
    private final List<Property> properties = new ArrayList<>();
    private String section = "";

    public Details(Chart chart, Item item) {
        this.chart = chart;
        run = chart.run();
        trace = run.trace();
        if (item instanceof Item.Glyph glyph) {
            describe(glyph);
        } else if (item instanceof Item.Message end) {
            describeMessage(end.message());
        } else {
            describeCall(((Item.Call) item).call());
        }
        if (item instanceof Item.Glyph glyph && glyph.composite().isPresent()) {
            chart.verdict()
                    .ifPresent(verdict -> describe(verdict, glyph.composite().orElseThrow()));
        } else {
            item.patternIn(run).ifPresent(this::describe);
        }
    }

    public List<Property> properties() {
        return properties;
    }

    /** The first few values, for a status line. */
    public String summary() {
        return properties.stream()
                .limit(3)
                .map(each -> each.name + ": " + each.value)
                .collect(Collectors.joining(" · "));
    }

    private void add(String name, String value) {
        if (!value.isEmpty()) {
            properties.add(new Property(section, name, Words.printable(value)));
        }
    }

    /** Numbers them if there are several. */
    private void addAll(String name, List<?> values) {
        IntStream.range(0, Math.min(LISTED, values.size()))
                .forEach(at -> add(values.size() == 1 ? name : name + " " + (at + 1), String.valueOf(values.get(at))));
        add("Not listed", values.size() > LISTED ? Words.count(values.size() - LISTED) + " more" : "");
    }

    private static String bytes(long bytes) {
        return bytes < 0 ? "" : Words.bytes(bytes) + (bytes < 1000 ? "" : " (" + Words.count(bytes) + " B)");
    }

    private static String steps(Span span) {
        return span.length() == 0
                ? ""
                : (long) span.from() + (span.length() == 1 ? "" : " to " + (long) (span.to() - 1));
    }

    private void describeCall(int call) {
        Calls calls = trace.calls();
        Actions actions = trace.actions();
        Function function = trace.function(call);
        section = "Call";
        add("Function", function.name());
        add("Rank", trace.nameOf(trace.rankOf(call)));
        add("Duration", Words.duration(calls.duration(call)));
        add("Start", Words.time(calls.start(call)));
        add("End", Words.time(calls.end(call)));
        add("Step", steps(new Item.Call(call).extent(run, TimeAxis.LOGICAL)));
        add("Group", FunctionGroup.of(function).label());
        add("Recorded as", function.recordedName().equals(function.name()) ? "" : function.recordedName());
        add("Thread", trace.isByChare() ? "" : trace.locations().name(calls.location(call)));
        add("Chare", trace.definitions().chare(calls.chare(call)).toString());
        add("Node", trace.nodes().name(trace.nodes().of(trace.rankOf(call))));
        add("Defined at", function.definition().toString());
        addAll(
                "Called from",
                trace.definitions()
                        .upFrom(calls.path(call))
                        .mapToObj(trace.definitions()::callerOf)
                        .filter(CallSite::isKnown)
                        .toList());
        chart.delays().ifPresent(delays -> describeDelay(delays, call));
        section = "Communication";
        int[] own = actions.ofCall(call);
        addAll(
                "Message",
                actions.messagesOf(own)
                        .mapToObj(message -> Probe.describe(trace, message))
                        .toList());
        IntStream.of(own)
                .filter(action -> actions.kind(action) == Program.Kind.COLLECTIVE)
                .forEach(action -> {
                    add("Communicator", trace.definitions().labelOfCommunicator(actions.communicator(action)));
                    add("Root", actions.root(action) < 0 ? "" : Integer.toString(actions.root(action)));
                    add("Contribution", bytes(actions.contribution(action)));
                });
    }

    private void describeDelay(Delays delays, int call) {
        Actions actions = trace.actions();
        section = "Delay";
        delays.waits().of(call).ifPresent(wait -> {
            add("Waits", Words.duration(wait.nanos()) + ", " + wait.kind().label());
            add(
                    "Waits for",
                    trace.labelOf(wait.causeRank()) + ", "
                            + trace.function(wait.causeCall()).name());
        });
        IntStream.of(actions.ofCall(call))
                .filter(actions::takesStep)
                .map(run.steps().moves()::of)
                .max()
                .ifPresent(move -> {
                    add("Lateness", Words.duration(delays.lateness().of(move)));
                    add("Differential", Words.duration(delays.lateness().differential(move)));
                });
        add(
                "Clock offset",
                trace.clocks().areCorrected() && !trace.isByChare()
                        ? Words.duration(trace.calls().start(call)
                                - trace.asRecorded().calls().start(call))
                        : "");
    }

    private void describeMessage(int message) {
        Messages messages = trace.messages();
        Messages.Evidence evidence = messages.evidence(message);
        section = "Message";
        add("From", trace.labelOf(messages.sender(message)));
        add("To", trace.labelOf(messages.receiver(message)));
        add("Size", bytes(messages.bytes(message)));
        add("Tag", messages.tag(message) < 0 ? "" : Integer.toString(messages.tag(message)));
        add("Communicator", trace.definitions().labelOfCommunicator(messages.communicator(message)));
        boolean hasBothEnds = messages.send(message) != Actions.NONE && messages.receive(message) != Actions.NONE;
        add(
                "Send to receive",
                hasBothEnds
                        ? Words.duration(messages.receiveTime(message) - messages.sendTime(message)) + ", by two clocks"
                        : "");
        add("Evidence", evidence.name().toLowerCase(Locale.ROOT).replace('_', ' '));
        for (boolean atReceiver : new boolean[] {false, true}) {
            Item.Message end = new Item.Message(message, atReceiver);
            section = atReceiver ? "Receive" : "Send";
            if ((atReceiver ? messages.receive(message) : messages.send(message)) != Actions.NONE) {
                add("Function", trace.function(end.call(trace)).name());
                add("Time", Words.time(end.time(trace)));
                add("Step", steps(end.extent(run, TimeAxis.LOGICAL)));
                CallSite site = trace.definitions().siteOf(trace.calls().path(end.call(trace)));
                add("Source", site.toString());
            }
        }
    }

    private void describe(Item.Glyph glyph) {
        Occurrences all = run.patterns().occurrences();
        int[] own = glyph.occurrences();
        long zero = trace.summary().start();
        Span time = glyph.extent(run, TimeAxis.PHYSICAL);
        Occurrences.Sum sum = all.sumOf(own);
        section = "Glyph";
        if (glyph.composite().isPresent()) {
            add("Operation", glyph.label());
            add("Times", Words.count(glyph.timesIn(run, chart.whole(TimeAxis.LOGICAL))));
            add("Rounds", Words.count(own.length));
        } else {
            describeRounds(glyph);
        }
        add("Step", steps(glyph.extent(run, TimeAxis.LOGICAL)));
        add("Start", Words.time(zero + (long) time.from()));
        add("End", Words.time(zero + (long) time.to()));
        add("Messages", sum.messages() == 0 ? "" : Words.count(sum.messages()));
        add("Bytes", bytes(sum.bytes()));
        add("Exceptions", Pattern.exceptionLabel(sum.missing(), sum.extra()));
        if (own.length == 1) {
            addAll(
                    "Exception",
                    chart.deviations(own[0]).stream()
                            .map(each -> each.describe(trace))
                            .toList());
        }
    }

    private void describeRounds(Item.Glyph glyph) {
        int[] own = glyph.occurrences();
        int all = glyph.pattern().occurrences();
        add("Pattern", glyph.pattern().formula().label());
        if (own.length == 1) {
            int number = 1
                    + IntArrayList.wrap(run.patterns().occurrencesOf(glyph.pattern()))
                            .indexOf(own[0]);
            add("Occurrence", "number " + Words.count(number) + " of " + Words.count(all));
        } else {
            add(
                    "Occurrences",
                    (own.length >= all ? "all " : Words.count(own.length) + " of its ")
                            + Words.count(Math.max(all, own.length)));
        }
        chart.delays()
                .map(delays -> delays.structure().operationOf(own[0]))
                .filter(Operation::isComposite)
                .ifPresent(operation -> add("Operation", operation.label()));
    }

    private void describe(Verdict verdict, Operation operation) {
        section = "Whole run";
        add("Operation", operation.label());
        addAll("Source", operation.sources());
        addAll("Through", operation.wrapped());
        add("Times", Words.count(operation.steps().length));
        add("Messages", Words.count(operation.volume().messages()));
        add("Bytes", bytes(operation.volume().bytes()));
        verdict.accounts().ifPresent(accounts -> {
            add("Time", accounts.describe(verdict.sum(operation, OperationCost::time)));
            add("Waiting", accounts.describe(verdict.sum(operation, OperationCost::waiting)));
        });
        addAll(
                "Pattern",
                operation.patterns().stream()
                        .map(each -> each.formula().label())
                        .distinct()
                        .toList());
    }

    private void describe(Pattern pattern) {
        section = "Whole run";
        add("Pattern", pattern.formula().label());
        addAll("Source", pattern.sources());
        addAll("Through", pattern.wrapped());
        add("Ranks", Words.count(pattern.ranks()));
        add("Times", Words.count(pattern.occurrences()));
        add("Messages", pattern.messages() == 0 ? "" : Words.count(pattern.messages()));
        add("Bytes", bytes(pattern.bytes()));
        add("Exceptions", pattern.exceptionLabel());
        chart.delays()
                .flatMap(Delays::totals)
                .ifPresent(totals -> add(
                        "Waiting",
                        Words.duration(totals.of(pattern)) + ", " + Words.percent(totals.shareOf(totals.of(pattern)))
                                + " of all"));
        addAll(
                "Part",
                pattern.parts().stream().map(part -> part.formula().label()).toList());
    }
}
