package org.commglyph.analysis.delays;

import it.unimi.dsi.fastutil.longs.Long2ObjectMap;
import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import org.commglyph.analysis.delays.Accounts.Share;
import org.commglyph.trace.Definitions;
import org.commglyph.trace.store.LongColumn;
import org.commglyph.trace.store.PairIds;

/** The time of each account on each call path, and the first call with the longest stretch. */
final class PathAccounts {
    private static final int WORDS = 4;

    private static final class OnPath {
        long nanos;
        long longest;
        int call;
    }

    private final Long2ObjectOpenHashMap<OnPath> all = new Long2ObjectOpenHashMap<>();

    void add(Account account, int path, int call, long stretch) {
        add(PairIds.pack(account.ordinal(), path), stretch, stretch, call);
    }

    private void add(long key, long nanos, long longest, int call) {
        OnPath own = all.computeIfAbsent(key, any -> new OnPath());
        own.nanos += nanos;
        if (longest > own.longest) {
            own.longest = longest;
            own.call = call;
        }
    }

    void writeTo(LongColumn words) {
        all.forEach((key, own) ->
                LongStream.of(key, own.nanos, own.longest, own.call).forEach(words::add));
    }

    /** What one of later ranks has written. */
    void addAll(LongColumn words) {
        for (int at = 0; at < words.size(); at += WORDS) {
            add(words.get(at), words.get(at + 1), words.get(at + 2), (int) words.get(at + 3));
        }
    }

    Optional<Share> largestIn(Account account, Definitions definitions) {
        Map<Place, Share> shares = new LinkedHashMap<>();
        all.long2ObjectEntrySet().stream()
                .filter(each -> PairIds.first(each.getLongKey()) == account.ordinal())
                .sorted(Comparator.comparingLong(Long2ObjectMap.Entry::getLongKey))
                .forEach(each -> {
                    Place place = Place.of(definitions, (int) each.getLongKey());
                    shares.merge(
                            place,
                            new Share(place, each.getValue().nanos, each.getValue().call),
                            (one, other) -> new Share(
                                    place,
                                    one.nanos() + other.nanos(),
                                    one.nanos() >= other.nanos() ? one.call() : other.call()));
                });
        return shares.values().stream().max(Comparator.comparingLong(Share::nanos));
    }
}
