package org.commglyph.formats.pytorch;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commglyph.builder.TraceBuilder;
import org.commglyph.formats.io.Texts;
import org.commglyph.trace.Definitions;

/** A job's process groups, of which each file names only its rank's. Any thread may add to it. */
final class Groups {
    private final Map<List<Object>, Group> declared = new HashMap<>();
    /** For the groups whose members no file lists, the ranks that use them. */
    private final Map<Group, BitSet> users = new IdentityHashMap<>();

    /** The members are a list, or a text that spells one. */
    Group of(String name, String description, Tree members) {
        Stream<String> spelt = members.isList()
                ? members.items().stream().map(Tree::text)
                : Stream.of(StringUtils.split(members.text(), "[], "));
        long[] ranks = spelt.mapToLong(Texts::integer).toArray();
        // A long list may have dots for its middle.
        boolean isWhole = LongStream.of(ranks).allMatch(rank -> rank >= 0 && rank < TraceBuilder.MAX_LOCATIONS);
        return of(
                name,
                description,
                isWhole ? LongStream.of(ranks).mapToInt(rank -> (int) rank).toArray() : new int[0]);
    }

    synchronized Group of(String name, String description, int[] members) {
        return declared.computeIfAbsent(
                List.of(name, IntArrayList.wrap(members)),
                any -> new Group(Texts.shortened(name), Texts.shortened(description), members));
    }

    synchronized void noteUser(Group group, int rank) {
        if (group.members.length == 0) {
            users.computeIfAbsent(group, any -> new BitSet()).set(rank);
        }
    }

    /** How many ranks the job has at least. */
    int ranks() {
        return 1
                + declared.values().stream()
                        .flatMapToInt(group -> IntStream.of(group.members))
                        .max()
                        .orElse(-1);
    }

    /** Makes them communicators, once all files are read. Returns them in the order in which they were made. */
    List<Group> define(int ranks, Definitions definitions) {
        users.forEach((group, some) ->
                group.members = (group.isDefault() ? IntStream.range(0, ranks) : some.stream()).toArray());
        List<Group> all = declared.values().stream()
                .sorted(Comparator.<Group>comparingInt(group -> group.name.length())
                        .thenComparing(group -> group.name)
                        .thenComparing(group -> group.members, Arrays::compare))
                .toList();
        for (Group group : all) {
            String name =
                    "group " + group.name + (group.description.matches("|undefined") ? "" : ", " + group.description);
            group.communicator = definitions.define(new Definitions.Communicator(name, group.members.length));
        }
        return all;
    }
}
