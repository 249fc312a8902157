package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.order.steps.Rounds;
import org.commglyph.order.steps.Steps;
import org.commglyph.trace.Messages;
import org.commglyph.trace.store.Buckets;
import org.commglyph.trace.store.IntColumn;
import org.commglyph.trace.store.PairIds;
import org.commglyph.trace.store.Scratch;

/**
 * Names a round by what its call usually does. Alone, a ring that lacks its wrap-around is an offset, a small one that
 * lacks any message is irregular, and so is a message too many. Among the call's other rounds they are exceptions.
 */
final class UsualNames {
    /** A round may differ from a habit in one message of so many, and in so many at most. */
    private static final int LEEWAY = 4;

    /** Dealing messages to parts takes the product of their numbers. */
    private static final int MOST_PARTS = 128;

    /** A habit of so many rounds holds even if it is not half of its call. */
    private static final int FIRM = 4;

    private static final int NONE = -1;

    /** A candidate without its messages. */
    private record Name(Formula formula, List<Direct> parts) {}

    private final Messages messages;
    private final Rounds rounds;
    private final Classifier classifier;
    private final Sources sources;
    private final Repeats repeats;
    private final Int2ObjectOpenHashMap<Map<List<Name>, Integer>> habitsOfCall = new Int2ObjectOpenHashMap<>();

    /** For a round that is far smaller than its call's others, the one of those that it follows. */
    private final IntColumn hosts;

    private final Buckets guests;
    /** The candidates of the rounds that have been surveyed, until their turn comes. */
    private final Map<Integer, List<Candidate>> surveyed = new HashMap<>();

    UsualNames(Messages messages, Steps steps, Classifier classifier, Sources sources, Scratch scratch) {
        this.messages = messages;
        this.classifier = classifier;
        this.sources = sources;
        rounds = steps.rounds();
        repeats = new Repeats(messages, steps, scratch);
        hosts = findHosts(scratch);
        guests = Buckets.sort(rounds.count(), rounds.count(), hosts::get, scratch);
    }

    private static int leeway(long size) {
        return (int) Math.min(LEEWAY, (size + 1) / LEEWAY);
    }

    private IntColumn findHosts(Scratch scratch) {
        IntColumn usual = scratch.ints(rounds.labelCount(), label -> NONE);
        IntStream.range(0, rounds.count())
                .forEach(round -> rounds.labels(round)
                        .filter(label -> usual.get(label) == NONE || repeats.compare(round, usual.get(label)) > 0)
                        .forEach(label -> usual.set(label, round)));
        IntColumn latest = scratch.ints(rounds.labelCount(), usual::get);
        return scratch.ints(rounds.count(), round -> {
            int label = rounds.labels(round).findFirst().orElse(NONE);
            if (label == NONE) {
                return NONE;
            }
            if (2 * repeats.size(round) > repeats.size(usual.get(label))) {
                rounds.labels(round).forEach(each -> latest.set(each, round));
                return NONE;
            }
            return repeats.count(round) <= Math.max(1, repeats.count(usual.get(label)) / 2) ? latest.get(label) : NONE;
        });
    }

    /** Every message is in exactly one candidate of one round. */
    List<Candidate> candidatesOf(int round) {
        if (hosts.get(round) != NONE && withGuests(hosts.get(round)).isPresent()) {
            return List.of();
        }
        return withGuests(round).orElseGet(() -> named(round));
    }

    /** A guest must be like a message of its host, in its ends or in its size. */
    private Optional<List<Candidate>> withGuests(int host) {
        int leeway = leeway(repeats.size(host));
        if (guests.size(host) == 0
                || guests.size(host) > leeway
                || hosts.get(host) != NONE
                || IntStream.of(guests.toArray(host)).map(repeats::size).sum() > leeway) {
            return Optional.empty();
        }
        List<Candidate> own = named(host);
        int[] ids = Candidate.messagesOf(own);
        int[] extras = IntStream.of(guests.toArray(host))
                .flatMap(guest -> rounds.families(guest).stream().flatMapToInt(IntStream::of))
                .toArray();
        boolean areAlike = IntStream.of(extras)
                .allMatch(extra -> IntStream.of(ids)
                        .anyMatch(id -> pair(id) == pair(extra) || messages.bytes(id) == messages.bytes(extra)));
        return areAlike
                ? deal(IntStream.concat(IntStream.of(ids), IntStream.of(extras)).toArray(), namesOf(own))
                : Optional.empty();
    }

    /** Of the habits that fit, those with half the strongest's rounds count, and of those the closest. */
    private List<Candidate> named(int round) {
        List<Candidate> own =
                Objects.requireNonNullElseGet(surveyed.remove(round), () -> classifier.candidatesOf(round));
        if (repeats.isAlwaysTheSame(repeats.call(round))) {
            return own;
        }
        Map<List<Name>, Integer> habits = habitsOfCall.computeIfAbsent(repeats.call(round), (int call) -> survey(call));
        int fewest = roundsToPrevail(round, own, habits);
        Optional<List<Candidate>> best = Optional.empty();
        for (Map.Entry<List<Name>, Integer> habit : habits.entrySet()) {
            if (habit.getValue() < fewest) {
                break;
            }
            Optional<List<Candidate>> found = asHabit(own, habit.getKey());
            if (found.isPresent() && (best.isEmpty() || exceptions(found.get()) < exceptions(best.get()))) {
                best = found;
                fewest = Math.max(fewest, (habit.getValue() + 1) / 2);
            }
        }
        return best.orElse(own);
    }

    /** The names that a call's rounds have on their own, and how many have each; the commonest first. */
    private Map<List<Name>, Integer> survey(int call) {
        Map<List<Name>, Integer> habits = new LinkedHashMap<>();
        repeats.commonest(call)
                .forEach(round -> habits.merge(
                        namesOf(surveyed.computeIfAbsent(round, classifier::candidatesOf)),
                        repeats.count(round),
                        Integer::sum));
        return habits.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Integer::sum, LinkedHashMap::new));
    }

    /** A name yields only to a much stronger habit. Without lines, one that recurs may well be of another call. */
    private int roundsToPrevail(int round, List<Candidate> own, Map<List<Name>, Integer> habits) {
        if (!own.stream().allMatch(Candidate::isNamed)) {
            return repeats.count(round);
        }
        int alike = Math.max(repeats.count(round), habits.getOrDefault(namesOf(own), 0));
        int all = habits.values().stream().mapToInt(Integer::intValue).sum();
        return Math.max(Math.min(FIRM, all / 2), (alike == 1 || sources.knowsLineOf(own.get(0)) ? 2 : 4) * alike);
    }

    private Optional<List<Candidate>> asHabit(List<Candidate> own, List<Name> names) {
        List<Direct> parts = names.stream().flatMap(name -> name.parts.stream()).toList();
        long size = parts.stream().mapToLong(Direct::messages).sum();
        int most = leeway(size) + exceptions(own);
        if (Math.abs(size - own.stream().mapToInt(Candidate::size).sum()) > most) {
            return Optional.empty();
        }
        int[] ids = Candidate.messagesOf(own);
        long strangers = IntStream.of(ids)
                .limit(2L * most + 1)
                .filter(id -> parts.stream().noneMatch(part -> describes(part, id)))
                .count();
        return strangers > most ? Optional.empty() : deal(ids, names).filter(found -> exceptions(found) <= most);
    }

    /** None if a candidate has no name. */
    private static List<Name> namesOf(List<Candidate> candidates) {
        return candidates.stream().allMatch(Candidate::isNamed)
                        && candidates.stream()
                                        .mapToInt(each -> each.parts().size())
                                        .sum()
                                <= MOST_PARTS
                ? candidates.stream()
                        .map(each -> new Name(
                                each.formula(),
                                each.parts().stream()
                                        .map(part -> (Direct) part.fit().formula())
                                        .toList()))
                        .toList()
                : List.of();
    }

    /** Gives each message to the first part that misses it. Empty if a part gets none. */
    private Optional<List<Candidate>> deal(int[] ids, List<Name> names) {
        List<Direct> formulas =
                names.stream().flatMap(name -> name.parts.stream()).toList();
        List<IntArrayList> hands = new ArrayList<>();
        IntArrayList left = new IntArrayList(ids);
        for (Direct formula : formulas) {
            IntArrayList hand = new IntArrayList();
            LongOpenHashSet taken = new LongOpenHashSet();
            left.removeIf((int id) -> describes(formula, id) && taken.add(pair(id)) && hand.add(id));
            hands.add(hand);
        }
        if (hands.isEmpty() || hands.stream().anyMatch(IntArrayList::isEmpty)) {
            return Optional.empty();
        }
        left.intStream()
                .forEach(extra -> hands.get(IntStream.range(0, hands.size())
                                .filter(part -> describes(formulas.get(part), extra))
                                .findFirst()
                                .orElse(0))
                        .add(extra));
        Iterator<IntArrayList> next = hands.iterator();
        return Optional.of(names.stream()
                .map(name -> new Candidate(
                        name.formula,
                        name.parts.stream()
                                .map(part -> Part.of(part, next.next().toIntArray(), messages))
                                .toList()))
                .toList());
    }

    private boolean describes(Direct formula, int message) {
        return formula.describes(messages.sender(message), messages.receiver(message));
    }

    private long pair(int message) {
        return PairIds.pack(messages.sender(message), messages.receiver(message));
    }

    private static int exceptions(List<Candidate> candidates) {
        return candidates.stream().mapToInt(Candidate::exceptions).sum();
    }
}
