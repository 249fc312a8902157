package org.commglyph.analysis.compare;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.delays.PhaseCosts;
import org.commglyph.analysis.program.Operation;
import org.commglyph.analysis.program.OperationKind;

/** Lists the runs' operations in a phase as finely as all of them allow. */
final class Usages {
    private final Sightings sightings;
    private final boolean areAsLarge;

    /** For each run, in the order in which they first happen in the phase, and then those of other phases. */
    private final List<List<Usage>> all;

    /** Places that share an operation lead to the same one. */
    private final Map<String, String> links = new HashMap<>();

    Usages(List<Course> courses, PhaseMatch.Kind phase, Sightings sightings) {
        this.sightings = sightings;
        areAsLarge = courses.stream()
                        .map(course -> course.cut().entrant().trace().ranks())
                        .distinct()
                        .count()
                == 1;
        all = courses.stream()
                .map(course -> course.costsOf(phase)
                        .map(costs -> listOf(course.cut(), costs))
                        .orElse(List.of()))
                .toList();
        all.stream().flatMap(List::stream).filter(Usage::isInPhase).forEach(usage -> {
            String root = rootOf(usage);
            usage.places().stream()
                    .map(this::rootOf)
                    .filter(other -> !other.equals(root))
                    .forEach(other -> links.put(other, root));
        });
    }

    private List<Usage> listOf(Cut cut, PhaseCosts costs) {
        return joined(
                cut.entrant().delays().structure().operations().stream()
                        .sorted(Comparator.comparingInt(each -> firstStep(each, costs)))
                        .map(each -> new Usage(
                                cut, costs, List.of(each), sightings.placesOf(each.sources(), each.wrapped())))
                        .toList(),
                usage -> List.of(usage.label(), usage.places(), usage.isInPhase()));
    }

    private static int firstStep(Operation operation, PhaseCosts costs) {
        int before = operation.timesIn(0, costs.phase().firstStep());
        return before < operation.steps().length ? operation.steps()[before] : Integer.MAX_VALUE;
    }

    private static Map<Object, List<Usage>> grouped(List<Usage> usages, Function<Usage, Object> key) {
        return usages.stream().collect(Collectors.groupingBy(key, LinkedHashMap::new, Collectors.toList()));
    }

    private static List<Usage> joined(List<Usage> usages, Function<Usage, Object> key) {
        return grouped(usages, key).values().stream().map(Usage::join).toList();
    }

    private String rootOf(String place) {
        String root = place;
        while (links.containsKey(root)) {
            root = links.getOrDefault(root, root);
        }
        return root;
    }

    private String rootOf(Usage usage) {
        return rootOf(usage.places().stream().findAny().orElse(""));
    }

    /** Those that could be one in another run. On another number of ranks, the same lines may have other kinds. */
    private Object familyOf(Usage usage) {
        return sightings.detail() != Sightings.Detail.LINES || usage.places().isEmpty()
                ? usage.isCollective || usage.kind.isShift() || usage.kind == OperationKind.OTHER
                        ? usage.name()
                        : usage.kind
                : List.of(rootOf(usage), usage.isCollective ? usage.name() : areAsLarge ? usage.kind.id() : "");
    }

    /** For each run those of the phase. A family is one operation if the runs that have it divide it differently. */
    List<List<Usage>> inPhase() {
        List<List<Usage>> own = all.stream()
                .map(usages -> usages.stream().filter(Usage::isInPhase).toList())
                .toList();
        Map<Object, Set<Integer>> sizes = own.stream()
                .flatMap(usages ->
                        grouped(usages.stream().filter(Usage::happens).toList(), this::familyOf).entrySet().stream())
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        Collectors.mapping(family -> family.getValue().size(), Collectors.toSet())));
        return own.stream()
                .map(usages -> joined(
                        usages,
                        usage -> sizes.getOrDefault(familyOf(usage), Set.of()).size() > 1 ? familyOf(usage) : usage))
                .toList();
    }

    /** Fills a row's gaps with what those runs have only in other phases. */
    List<Optional<Usage>> completed(List<Optional<Usage>> row) {
        Usage known = row.stream().flatMap(Optional::stream).findFirst().orElseThrow();
        return IntStream.range(0, row.size())
                .mapToObj(run -> row.get(run)
                        .or(() -> all.get(run).stream()
                                .filter(other -> !other.isInPhase()
                                        && other.name().equals(known.name())
                                        && !other.isApartFrom(known))
                                .findFirst()))
                .toList();
    }
}
