package org.commglyph.chart.scene;

import java.util.Comparator;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.Run;
import org.commglyph.analysis.findings.Finding;
import org.commglyph.analysis.patterns.Occurrences;
import org.commglyph.analysis.patterns.Pattern;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.Structure;
import org.commglyph.display.draw.Span;
import org.commglyph.display.table.Link;
import org.commglyph.order.steps.Moves;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Actions;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Messages;
import org.commglyph.trace.Trace;
import org.commglyph.trace.store.Search;

/** Something in a run that can be selected. Its ids mean nothing in another run. */
public sealed interface Item extends Link.Target {
    static Optional<Item> of(Link link) {
        return link.item().map(Item.class::cast);
    }

    /** An interval. */
    record Call(int call) implements Item {}

    /** A message, and the end of it that the user is at. */
    record Message(int message, boolean atReceiver) implements Item {

        @Override
        public int call(Trace trace) {
            int action = atReceiver
                    ? trace.messages().receive(message)
                    : trace.messages().send(message);
            return action == Actions.NONE ? Calls.NONE : trace.actions().call(action);
        }

        public long time(Trace trace) {
            return atReceiver
                    ? trace.messages().receiveTime(message)
                    : trace.messages().sendTime(message);
        }

        public Message otherEnd() {
            return new Message(message, !atReceiver);
        }
    }

    /** Some rounds, at least one: of an operation, which gives their main pattern, or else of that pattern alone. */
    record Glyph(Optional<Operation> operation, Pattern pattern, int[] occurrences) implements Item {
        public Glyph(Pattern pattern, int[] occurrences) {
            this(Optional.empty(), pattern, occurrences);
        }

        public static Glyph whole(Run run, Pattern pattern) {
            return new Glyph(pattern, run.patterns().occurrencesOf(pattern));
        }

        /** Empty if all its messages are in rounds that other operations begin. */
        public static Optional<Glyph> whole(Structure structure, Operation operation) {
            int[] own = structure
                    .run()
                    .outline()
                    .occurrences()
                    .filter(each -> structure.operationOf(each) == operation)
                    .toArray();
            return operation.patterns().stream()
                    .max(Comparator.comparingLong(Pattern::messages))
                    .filter(any -> own.length > 0)
                    .map(main -> new Glyph(Optional.of(operation), main, own));
        }

        /** Its operation, if that has a glyph of its own. */
        public Optional<Operation> composite() {
            return operation.filter(Operation::isComposite);
        }

        public String name() {
            return operation.map(Operation::name).orElse(pattern.formula().title());
        }

        public String detail() {
            return operation.map(Operation::detail).orElse(pattern.formula().detail());
        }

        public String label() {
            return operation.map(Operation::label).orElse(pattern.formula().label());
        }

        public List<CallSite> sources() {
            return operation.map(Operation::sources).orElse(pattern.sources());
        }

        public List<CallSite> wrapped() {
            return operation.map(Operation::wrapped).orElse(pattern.wrapped());
        }

        public String sourceLabel() {
            return composite().isEmpty() && sources().isEmpty() ? pattern.sourceLabel() : CallSite.labelOf(sources());
        }

        /** How often it happens in a view. An operation counts as in the summary, and a pattern by its rounds. */
        public int timesIn(Run run, Viewport viewport) {
            Span steps = extent(run, TimeAxis.LOGICAL);
            Span shown = viewport.axis() == TimeAxis.LOGICAL ? viewport.time().clamp(steps) : steps;
            return composite()
                    .map(own -> own.timesIn((int) shown.from(), (int) Math.ceil(shown.to())))
                    .orElse(occurrences.length);
        }
    }

    /** Where to look for a finding. */
    static Optional<Item> of(Run run, Finding.Where where) {
        return where.call() == Calls.NONE
                ? where.pattern().map(pattern -> Glyph.whole(run, pattern))
                : Optional.of(new Call(where.call()));
    }

    /** The stretch of an axis that it spans; of a message, that of its end. */
    default Span extent(Run run, TimeAxis axis) {
        long zero = run.trace().summary().start();
        if (this instanceof Glyph glyph) {
            return IntStream.of(glyph.occurrences)
                    .mapToObj(each -> axis.extentOf(run, each))
                    .reduce(Span::with)
                    .orElseThrow();
        }
        if (this instanceof Message end) {
            int step = end.atReceiver
                    ? run.steps().ofReceive(end.message)
                    : run.steps().ofSend(end.message);
            return axis == TimeAxis.LOGICAL ? new Span(step, step + 1) : Span.around(end.time(run.trace()) - zero, 0);
        }
        int call = ((Call) this).call;
        Calls calls = run.trace().calls();
        return axis == TimeAxis.LOGICAL ? steps(run, call) : new Span(calls.start(call) - zero, calls.end(call) - zero);
    }

    /** The steps of a call's own moves, or else of those within it, or else the edge between two. */
    private static Span steps(Run run, int call) {
        Trace trace = run.trace();
        Steps steps = run.steps();
        IntSummaryStatistics own = IntStream.of(trace.actions().ofCall(call))
                .filter(trace.actions()::takesStep)
                .map(steps::ofAction)
                .summaryStatistics();
        if (own.getCount() > 0) {
            return new Span(own.getMin(), own.getMax() + 1);
        }
        Moves moves = steps.moves();
        int rank = trace.rankOf(call);
        Calls calls = trace.calls();
        IntToLongFunction start = move -> {
            int other = trace.actions().call(moves.firstAction(move));
            return other == Calls.NONE ? Long.MIN_VALUE : calls.start(other);
        };
        int last = moves.first(rank + 1);
        int first = Search.first(moves.first(rank), last, each -> start.applyAsLong(each) >= calls.start(call));
        int end = Search.first(first, last, each -> start.applyAsLong(each) >= calls.end(call));
        return first < end
                ? new Span(steps.of(first), steps.of(end - 1) + 1)
                : Span.around(first == moves.first(rank) ? 0 : steps.of(first - 1) + 1, 0);
    }

    /** Its call; {@link Calls#NONE} for a glyph, and for a message's end that the trace lacks. */
    default int call(Trace trace) {
        return this instanceof Call own ? own.call : Calls.NONE;
    }

    /** Empty for a glyph. */
    default OptionalInt rankIn(Trace trace) {
        if (this instanceof Message end) {
            Messages all = trace.messages();
            return OptionalInt.of(end.atReceiver ? all.receiver(end.message) : all.sender(end.message));
        }
        return this instanceof Call own ? OptionalInt.of(trace.rankOf(own.call)) : OptionalInt.empty();
    }

    /** When it begins, in the trace's time. */
    default long timeIn(Run run) {
        return this instanceof Call own
                ? run.trace().calls().start(own.call)
                : this instanceof Message end
                        ? end.time(run.trace())
                        : run.patterns().occurrences().start(((Glyph) this).occurrences[0]);
    }

    /** The pattern that it is part of; for a call, that of its first message or of its collective. */
    default Optional<Pattern> patternIn(Run run) {
        return this instanceof Glyph glyph
                ? Optional.of(glyph.pattern)
                : occurrenceIn(run).stream().mapToObj(run.patterns()::of).findFirst();
    }

    /** Of a glyph, the first. */
    default OptionalInt occurrenceIn(Run run) {
        Occurrences all = run.patterns().occurrences();
        if (!(this instanceof Call own)) {
            return OptionalInt.of(this instanceof Message end ? all.of(end.message) : ((Glyph) this).occurrences[0]);
        }
        return IntStream.of(run.trace().actions().ofCall(own.call))
                .flatMap(action -> run.occurrenceOf(action).stream())
                .findFirst();
    }
}
