package org.commglyph.analysis.patterns;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Direct;
import org.commglyph.analysis.formulas.Pairs;
import org.commglyph.analysis.formulas.Rooted;
import org.commglyph.analysis.formulas.Stencil;
import org.commglyph.analysis.formulas.Teams;
import org.commglyph.analysis.formulas.Within;
import org.commglyph.trace.Trace;

/** Finds the formula of some messages: among all ranks, or else within teams. */
final class Namer {
    /** Fewer messages are too easily some pattern among the ranks that they happen to touch. */
    private static final int FEWEST_MESSAGES_IN_TEAMS = 6;

    /** Fewer exceptions are a shorter description than a set of teams. */
    private static final int EXCEPTIONS_WORTH_TEAMS = 8;

    /** The names of about so many messages are remembered, since a program's rounds repeat. */
    private static final int REMEMBERED = 1 << 16;

    private final Trace trace;

    private final Map<Integer, GridFinder> gridsBySize = new HashMap<>();
    private final Map<Routes, Candidate> names = new HashMap<>();
    private int remembered;

    Namer(Trace trace) {
        this.trace = trace;
    }

    Candidate name(int[] ids) {
        if (remembered > REMEMBERED) {
            names.clear();
            remembered = 0;
        }
        return names.computeIfAbsent(Routes.of(ids, trace), this::name).among(ids);
    }

    private Candidate name(Routes routes) {
        remembered += routes.size();
        Optional<Candidate> inArray = TeamFinder.array(trace, routes).flatMap(array -> within(array, routes));
        if (inArray.isPresent()) {
            return inArray.get();
        }
        Candidate inWorld = among(trace.ranks(), routes);
        boolean stands = inWorld.isNamed()
                && (inWorld.exceptions() < EXCEPTIONS_WORTH_TEAMS
                        || inWorld.formula().shift().isPresent());
        if (stands || routes.size() < FEWEST_MESSAGES_IN_TEAMS) {
            return inWorld;
        }
        return inTeams(routes)
                .filter(inTeams -> !inWorld.isNamed() || inTeams.isExact())
                .orElse(inWorld);
    }

    Optional<Candidate> inTeams(int[] ids) {
        return inTeams(Routes.of(ids, trace)).map(found -> found.among(ids));
    }

    private Optional<Candidate> inTeams(Routes routes) {
        return TeamFinder.connected(trace, routes).flatMap(teams -> within(teams, routes));
    }

    private Candidate among(int size, Routes routes) {
        int[] ids = routes.ids();
        Candidate direct = Candidate.of(new Part(DirectFinder.find(Pairs.of(ids, routes), size), ids));
        return direct.isExact()
                ? direct
                : gridsBySize
                        .computeIfAbsent(size, GridFinder::new)
                        .find(ids, routes)
                        .filter(onGrid -> !direct.isNamed() || onGrid.exceptions() < direct.exceptions())
                        .orElse(direct);
    }

    /** Each team must come to the same formula. */
    private Optional<Candidate> within(Teams teams, Routes routes) {
        List<IntArrayList> shares =
                Stream.generate(IntArrayList::new).limit(teams.count()).toList();
        IntStream.range(0, routes.size())
                .forEach(id -> shares.get(teams.teamOf(routes.sender(id))).add(id));
        Map<Routes, Candidate> inTeam = new HashMap<>();
        List<Candidate> each = new ArrayList<>();
        for (IntArrayList share : shares) {
            int[] ids = share.toIntArray();
            Candidate own = inTeam.computeIfAbsent(routes.within(teams, ids), places -> among(teams.size(), places));
            each.add(own.among(ids));
            if (!own.isNamed() || !own.formula().equals(each.get(0).formula())) {
                return Optional.empty();
            }
        }
        List<Part> parts = IntStream.range(0, each.get(0).parts().size())
                .mapToObj(part -> Part.of(
                        inWorldRanks(
                                (Direct) each.get(0).parts().get(part).fit().formula(), teams),
                        each.stream()
                                .flatMapToInt(own ->
                                        IntStream.of(own.parts().get(part).messages()))
                                .toArray(),
                        routes))
                .toList();
        List<Direct> formulas =
                parts.stream().map(part -> (Direct) part.fit().formula()).toList();
        return Optional.of(new Candidate(
                each.get(0).formula() instanceof Stencil stencil
                        ? new Stencil(stencil.grid(), stencil.points(), formulas, Optional.of(teams))
                        : formulas.get(0),
                parts));
    }

    /** A shift within teams is often a shift of the world too. That of an array keeps the array's indices. */
    private Direct inWorldRanks(Direct local, Teams teams) {
        int root = local instanceof Rooted rooted ? rooted.root() : Direct.NOBODY;
        String first = root == Direct.NOBODY ? "" : trace.nameOf(teams.rank(0, root));
        Within within = new Within(local, teams, teams.count() > 1 ? first + "…" : first);
        if (local.shift().isPresent() && teams.name().isEmpty()) {
            Fit fit = DirectFinder.find(within.pairs(), trace.ranks());
            if (fit.isExact() && fit.formula() instanceof Direct direct && direct.kind() == local.kind()) {
                return direct;
            }
        }
        return within;
    }
}
