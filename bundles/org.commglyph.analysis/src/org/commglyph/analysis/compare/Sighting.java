package org.commglyph.analysis.compare;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.commglyph.analysis.formulas.Collective;
import org.commglyph.analysis.formulas.Formula;
import org.commglyph.analysis.formulas.GridShift;
import org.commglyph.analysis.formulas.Kind;
import org.commglyph.analysis.formulas.Stencil;
import org.commglyph.analysis.formulas.Transpose;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Messages;

/**
 * A pattern within the compared part of one run. Bytes and waiting are negative if they are unknown.
 *
 * @param shape its label; of a collective only the name, since not every tracer records roots and communicators
 * @param operations the indices of those that it is part of
 * @param places its sending calls, in the terms that all runs know them by
 * @param tracer its family, such as Score-P
 * @param waiting nanoseconds, summed over the ranks
 */
public record Sighting(
        Formula formula,
        String shape,
        Set<Integer> operations,
        List<CallSite> sources,
        Set<String> places,
        String tracer,
        long occurrences,
        long messages,
        long bytes,
        long waiting)
        implements Pairing.Candidate<Sighting> {
    @Override
    public int likeness(Sighting other) {
        if (shape.equals(other.shape)) {
            return Pairing.EQUAL;
        }
        return formula instanceof Collective || other.formula instanceof Collective
                ? 0
                : formula.kind() != other.formula.kind()
                        ? 1
                        : formula.title().equals(other.formula.title()) ? Pairing.NAMESAKES : 2;
    }

    @Override
    public boolean isAsFrequent(Sighting other) {
        return occurrences == other.occurrences;
    }

    /**
     * Two that have different places are one only if they are equal: an edit has moved the line, or tracers name it
     * differently.
     */
    @Override
    public boolean mayBe(Sighting other) {
        return shape.equals(other.shape)
                || (places.isEmpty() || other.places.isEmpty())
                        && (formula.kind() == other.formula.kind()
                                || formula.shift().isPresent()
                                        && other.formula.shift().isPresent());
    }

    Sighting plus(Sighting other) {
        return new Sighting(
                formula,
                shape,
                Stream.concat(operations.stream(), other.operations.stream()).collect(Collectors.toSet()),
                Stream.concat(sources.stream(), other.sources.stream())
                        .distinct()
                        .toList(),
                places,
                tracer,
                occurrences + other.occurrences,
                messages + other.messages,
                Math.min(bytes, other.bytes) < 0 ? Messages.UNKNOWN_SIZE : Messages.addSizes(bytes, other.bytes),
                Messages.addSizes(waiting, other.waiting));
    }

    /** Those that it has and that are known. */
    public Map<Trait, Object> traits() {
        Map<Trait, Object> traits = new EnumMap<>(Trait.class);
        traits.put(Trait.KIND, formula.kind().id());
        formula.local().shift().ifPresent(shift -> {
            traits.put(Trait.STRIDE, (long) shift.stride());
            if (shift.kind() != Kind.EXCHANGE) {
                traits.put(Trait.GROUP, shift.isGrouped() ? (Object) (long) shift.groupSize() : "all");
            }
        });
        formula.teams().ifPresent(teams -> traits.putIfAbsent(Trait.GROUP, (long) teams.size()));
        if (formula instanceof Collective collective && collective.groupSize() > 0) {
            traits.put(
                    Trait.GROUP,
                    collective.groupSize() == collective.worldSize() ? "all" : (Object) (long) collective.groupSize());
        } else if (formula instanceof Stencil stencil) {
            traits.put(Trait.GRID, stencil.grid().shape());
        } else if (formula.local() instanceof GridShift shift) {
            traits.put(Trait.GRID, shift.grid().shape());
        } else if (formula.local() instanceof Transpose transpose) {
            traits.put(Trait.GRID, transpose.width() + "×" + transpose.height());
        }
        traits.put(Trait.FORMULA, shape);
        traits.putAll(Map.of(
                Trait.OCCURRENCES, occurrences, Trait.MESSAGES, messages, Trait.BYTES, bytes, Trait.WAITING, waiting));
        traits.entrySet().removeIf(each -> each.getKey().isAmount() && (long) each.getValue() < 0);
        return traits;
    }
}
