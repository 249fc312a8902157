package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Shift;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Messages;

/**
 * A halo that goes axis by axis over axes of two ranks has the messages of a butterfly. This takes such a butterfly
 * apart again, if its call shows elsewhere that it works on a grid, or if each way along an axis has a send of its own.
 */
final class ShortAxes implements Joiner {
    /** What one call does on one range of ranks. */
    private static final class Call {
        /** The strides of the exchanges that come twice in a row: once each way round a periodic axis. */
        final IntSet doubled = new IntOpenHashSet();

        /** Where its longer axes begin and end: the strides and the groups of its rings and offsets. */
        final IntSet strides = new IntOpenHashSet();

        final IntSet groups = new IntOpenHashSet();

        /** That of its last candidate, if that is an exchange; else 0. */
        int lastStride;
    }

    private final Messages messages;
    private final Steps steps;
    private final Sources sources;
    private final Joiner next;
    private final List<Candidate> doubtful = new ArrayList<>();
    private final Map<List<Object>, Call> calls = new HashMap<>();

    ShortAxes(Messages messages, Steps steps, Sources sources, Joiner next) {
        this.messages = messages;
        this.steps = steps;
        this.sources = sources;
        this.next = next;
    }

    @Override
    public void add(Candidate candidate) {
        boolean isButterfly = candidate.formula().kind() == Kind.BUTTERFLY;
        if (isButterfly || candidate.formula().shift().isPresent()) {
            candidate.parts().stream().map(Candidate::of).forEach(this::note);
        }
        if (isButterfly && candidate.parts().size() <= Wavefronts.MOST_AXES) {
            doubtful.add(candidate);
        } else {
            next.add(candidate);
        }
    }

    private void note(Candidate direction) {
        Formula formula = direction.formula();
        formula.shift().ifPresent(shift -> {
            Call call = callOf(direction, shift);
            boolean isExchange = formula.kind() == Kind.EXCHANGE;
            if (isExchange && call.lastStride == shift.stride()) {
                call.doubled.add(shift.stride());
            } else if (!isExchange && shift.groupSize() > 2 * Math.abs(shift.stride())) {
                call.strides.add(Math.abs(shift.stride()));
                call.groups.add(shift.groupSize());
            }
            call.lastStride = isExchange ? shift.stride() : 0;
        });
    }

    private Call callOf(Candidate direction, Shift shift) {
        int tag = sources.tagOf(direction, messages);
        return calls.computeIfAbsent(
                List.of(
                        sources.pathOf(direction),
                        tag,
                        shift.first(),
                        shift.end(),
                        direction.formula().teams()),
                any -> new Call());
    }

    @Override
    public void finish() {
        for (Candidate butterfly : doubtful) {
            List<Candidate> exchanges =
                    butterfly.parts().stream().map(Candidate::of).toList();
            (isHalo(exchanges) ? exchanges : List.of(butterfly)).forEach(next::add);
        }
        next.finish();
    }

    private boolean isHalo(List<Candidate> exchanges) {
        return exchanges.stream()
                        .allMatch(each -> callOf(each, shiftOf(each))
                                .doubled
                                .contains(shiftOf(each).stride()))
                || exchanges.size() < Wavefronts.MOST_AXES && exchanges.stream().anyMatch(this::bordersOnLongAxis)
                || exchanges.stream().allMatch(this::hasSendForEachWay);
    }

    private static Shift shiftOf(Candidate exchange) {
        return exchange.formula().shift().orElseThrow();
    }

    private boolean bordersOnLongAxis(Candidate exchange) {
        Shift shift = shiftOf(exchange);
        Call call = callOf(exchange, shift);
        return call.strides.contains(2 * shift.stride()) || call.groups.contains(shift.stride());
    }

    /** A butterfly has two lines only so that one partner receives first, and then its sends take two steps. */
    private boolean hasSendForEachWay(Candidate exchange) {
        int[] ids = exchange.messages();
        ToLongFunction<IntUnaryOperator> variety =
                trait -> IntStream.of(ids).map(trait).distinct().count();
        IntUnaryOperator path = steps.traffic()::path;
        IntUnaryOperator pathAndWay =
                id -> 2 * path.applyAsInt(id) + (messages.receiver(id) > messages.sender(id) ? 1 : 0);
        return variety.applyAsLong(path) == 2
                && variety.applyAsLong(pathAndWay) == 2
                && variety.applyAsLong(steps::ofSend) == 1;
    }
}
