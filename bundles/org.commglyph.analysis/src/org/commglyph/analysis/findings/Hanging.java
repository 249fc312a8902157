package org.commglyph.analysis.findings;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.commglyph.analysis.delays.Delays;
import org.commglyph.analysis.delays.Hang;
import org.commglyph.analysis.delays.Place;
import org.commglyph.trace.Calls;
import org.commglyph.trace.Habit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** The run ends with ranks stuck. */
record Hanging(Trace trace, Delays delays, Hang hang) implements Fact {

    static void find(Inquiry inquiry) {
        inquiry.delays.hang().filter(any -> inquiry.reachesTheEnd()).ifPresent(hang -> {
            int call = hang.absent().stream()
                    .map(Hang.Absent::call)
                    .filter(own -> own != Calls.NONE)
                    .findFirst()
                    .orElse(hang.stuck().get(0).calls().get(0));
            inquiry.costs.all().forEach(costs -> inquiry.lossesIn(costs).takeWaitingAtEnd(Long.MAX_VALUE));
            inquiry.add(
                    new Hanging(inquiry.trace, inquiry.delays, hang),
                    hang.stuck().stream()
                            .mapToLong(each -> each.nanos() * each.ranks().size())
                            .sum(),
                    inquiry.at(call));
        });
    }

    @Override
    public Finding.Type type() {
        return Finding.Type.HANG;
    }

    @Override
    public String advice() {
        if (hang.culprits().isEmpty()
                && hang.stuck().stream().anyMatch(each -> !each.which().isEmpty())) {
            return "Look at the network and the devices of the ranks that have all come.";
        }
        return hang.absent().isEmpty()
                ? "Post the receives before the sends, or make the calls in one order on all ranks."
                : "Look at what the rank that is waited for does in its place.";
    }

    @Override
    public String sentence() {
        Hang.Stuck first = hang.stuck().get(0);
        boolean isDeadlock = hang.absent().isEmpty() && !first.waitingFor().isEmpty();
        return (isDeadlock ? "The run is deadlocked: " : "The run hangs: ")
                + hang.stuck().stream()
                        .limit(Hang.SPELT_OUT)
                        .map(this::describe)
                        .collect(Collectors.joining("; "))
                + (hang.stuck().size() > Hang.SPELT_OUT
                        ? "; and "
                                + Words.count(
                                        hang.stuck().stream()
                                                .skip(Hang.SPELT_OUT)
                                                .mapToLong(each -> each.ranks().size())
                                                .sum(),
                                        "more rank")
                                + " elsewhere."
                        : ".")
                + hang.absent().stream()
                        .collect(Collectors.groupingBy(
                                each -> List.of(each.state(), delays.placeOf(each.call())),
                                LinkedHashMap::new,
                                Collectors.toList()))
                        .values()
                        .stream()
                        .limit(Hang.SPELT_OUT)
                        .map(this::describe)
                        .collect(Collectors.joining());
    }

    private String describe(Hang.Stuck stuck) {
        return Words.ranks(stuck.ranks())
                + (stuck.ranks().size() == 1 ? " waits in " : " wait in ")
                + delays.placeOf(stuck.calls().get(0))
                + (stuck.which().isEmpty()
                        ? ""
                        : ", " + stuck.which() + (stuck.waitingFor().isEmpty() ? ", to which all have come" : ","))
                + (stuck.waitingFor().isEmpty()
                        ? ""
                        : (stuck.isInferred() ? ", probably for " : " for ") + Words.ranks(stuck.waitingFor()));
    }

    private String describe(List<Hang.Absent> alike) {
        Hang.Absent absent = alike.get(0);
        String has = alike.size() == 1 ? " has " : " have ";
        String silence = absent.nanos() > 0 && !trace.habits().contains(Habit.UNTIMED)
                ? " for " + Words.duration(absent.nanos())
                : "";
        Place place = delays.placeOf(absent.call());
        return " "
                + Words.capital(
                        Words.ranks(alike.stream().map(Hang.Absent::rank).toList())) + has
                + switch (absent.state()) {
                    case UNRECORDED -> "left no record, as when a process dies";
                    case IDLE -> "launched nothing that is unfinished, as when a host is stuck in its own code";
                    case OVERTAKEN -> "not finished the " + place + " that others have, as after a device error";
                    case INSIDE -> "been in " + place + silence;
                    case AFTER ->
                        trace.function(absent.call()).isFinalize()
                                ? "gone on to " + place
                                : "made no call" + silence
                                        + (absent.call() == Calls.NONE
                                                ? ""
                                                : (silence.isEmpty() ? "" : ",") + " since " + place);
                }
                + ".";
    }
}
