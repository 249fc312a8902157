package org.commglyph.formats.pytorch;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commglyph.trace.text.TraceException;

/** Chooses a profile for each rank, where a folder has those of several profiling cycles. */
final class Cycle {
    private static final Pattern RANK = Pattern.compile("(?is).*(?:rank|worker)[-_]?(\\d{1,6})(?!\\d).*");

    private Cycle() {}

    /**
     * That of the entry if it is a file. Else it is the last that the lowest rank has, since the first ones warm up.
     */
    static SortedMap<Integer, ProfileReader.Head> of(Path entry, List<ProfileReader.Head> heads) throws TraceException {
        SortedMap<Integer, ProfileReader.Head> chosen = new TreeMap<>();
        Optional<ProfileReader.Head> anchor = heads.stream()
                .filter(head -> head.file().normalize().equals(entry.normalize()))
                .findFirst()
                .or(() -> heads.stream()
                        .min(Comparator.comparingInt(Cycle::rankOf).thenComparingLong(head -> -head.start())));
        ToLongFunction<ProfileReader.Head> distance = head -> head == anchor.orElseThrow()
                ? -1
                : Math.abs(head.start() - anchor.orElseThrow().start());
        for (ProfileReader.Head head : heads) {
            ProfileReader.Head other = chosen.get(rankOf(head));
            if (other != null
                    && !Objects.equals(other.file().getParent(), head.file().getParent())) {
                throw JobFiles.twice(entry, "profiles", rankOf(head), other.file(), head.file());
            }
            if (head.worldSize() == anchor.orElseThrow().worldSize()
                    && (other == null || distance.applyAsLong(head) < distance.applyAsLong(other))) {
                chosen.put(rankOf(head), head);
            }
        }
        return chosen;
    }

    /** A profile that began before the process group has no rank but in its name. */
    private static int rankOf(ProfileReader.Head head) {
        Matcher name = RANK.matcher(String.valueOf(head.file().getFileName()));
        return head.rank() >= 0 ? head.rank() : name.matches() ? Integer.parseInt(name.group(1)) : 0;
    }
}
