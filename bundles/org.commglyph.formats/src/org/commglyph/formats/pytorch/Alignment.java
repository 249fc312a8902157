package org.commglyph.formats.pytorch;

import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Partners meet by counting, but their records begin at different launches. This leaves out what not all of them have.
 */
final class Alignment {
    /** For each group, the number from which on all its members' records have its collectives. */
    private final Map<Group, Long> firsts = new IdentityHashMap<>();
    /** For each channel of a dump, how many sends and how many receives are done. */
    private final Map<List<Object>, int[]> ends = new HashMap<>();

    private final Job job;

    Alignment(Job job) {
        this.job = job;
        job.recorded().forEach(rank -> {
            Set<Group> seen = new HashSet<>();
            for (Launch launch : job.launchesOf(rank)) {
                if (launch.primitive.isCollective() && launch.number != Launch.NONE && seen.add(launch.group)) {
                    firsts.merge(launch.group, launch.number, Math::max);
                }
                if (launch.primitive.isMessage() && !launch.isUnfinished && !job.hasProfiles()) {
                    ends.computeIfAbsent(launch.channel(rank), any -> new int[2])[sideOf(launch)]++;
                }
            }
        });
    }

    private static int sideOf(Launch message) {
        return message.primitive == Primitive.SEND ? 0 : 1;
    }

    /** Says of a rank's launches which are matched. */
    void apply(int rank, List<Launch> launches) {
        Map<List<Object>, int[]> passed = new HashMap<>();
        for (Launch launch : launches) {
            if (launch.primitive.isCollective()) {
                launch.isMatched &=
                        launch.number == Launch.NONE || launch.number >= firsts.getOrDefault(launch.group, 0L);
            } else if (launch.primitive == Primitive.SEND_RECV
                    || launch.isUnfinished
                    || launch.place != Launch.ANY && !job.isRecorded(launch.partner())) {
                launch.isMatched = false;
            } else if (!job.hasProfiles()) {
                int[] both = ends.getOrDefault(launch.channel(rank), new int[2]);
                int at = passed.computeIfAbsent(launch.channel(rank), any -> new int[2])[sideOf(launch)]++;
                int others = both[1 - sideOf(launch)];
                // Rings that have turned over agree at their ends.
                launch.isMatched = job.reachesBack(rank) && job.reachesBack(launch.partner())
                        ? at < others
                        : at >= both[sideOf(launch)] - others;
            }
        }
    }
}
