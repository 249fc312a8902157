package org.commglyph.cli;

import java.util.List;
import java.util.Optional;
import org.commglyph.builder.Portion;
import org.commglyph.formats.TraceSource;
import org.commglyph.formats.io.TimeUnit;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.TraceException;
import picocli.CommandLine.Option;

/** The option for formats that do not state their unit of time. */
final class TimeUnitOption {
    @Option(
            names = "--time-unit",
            paramLabel = "UNIT",
            description = "s, ms, us or ns, for Paje and pj_dump; by default the producer's.")
    private Optional<TimeUnit> unit = Optional.empty();

    void check(List<TraceSource> sources, Subcommand command) {
        if (unit.isPresent()
                && sources.stream().allMatch(source -> source.format().statesTimeUnit())) {
            throw command.misuse("--time-unit does not apply: the format "
                    + sources.get(0).format().id() + " states its own");
        }
    }

    /** The trace stays open until the command ends. */
    Trace open(TraceSource source, Portion portion, Subcommand command) throws TraceException {
        return command.keep(bar -> command.stores().open(source, unitOf(source), portion, bar), Trace::close);
    }

    Optional<TimeUnit> unitOf(TraceSource source) {
        return unit.filter(any -> !source.format().statesTimeUnit());
    }
}
