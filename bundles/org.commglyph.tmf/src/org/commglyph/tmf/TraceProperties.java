package org.commglyph.tmf;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.commglyph.jobs.JobLog;
import org.commglyph.trace.Damage;
import org.commglyph.trace.Summary;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Words;

/** What the Properties view says of an open trace. None of it needs a pass over the trace. */
final class TraceProperties {
    private TraceProperties() {}

    static Map<String, String> of(Trace trace) {
        Summary summary = trace.summary();
        Map<String, String> all = new LinkedHashMap<>();
        all.put("Format", summary.provenance().format());
        all.put("Producer", summary.provenance().producer());
        all.put("Times read in", summary.provenance().timeUnit());
        all.put("Processes", Words.count(trace.ranks()));
        all.put("Duration", Words.duration(summary.end() - summary.start()));
        if (trace.abridgement().isPresent()) {
            all.put("Abridged", trace.abridgement().get().describe());
        } else {
            all.put("Locations", Words.count(trace.locations().count()));
            all.put("Calls", Words.count(trace.calls().count()));
            all.put("Messages", Words.count(trace.messages().count()));
            all.put("Bytes", Words.bytes(summary.bytes()));
        }
        all.put("Damage", summary.damage().stream().map(Damage::toString).collect(Collectors.joining("; ")));
        return known(all);
    }

    static Map<String, String> of(JobLog log) {
        Map<String, String> all = new LinkedHashMap<>();
        all.put("Format", log.format());
        all.put("Jobs", Words.count(log.jobs().count()));
        all.put("Users", Words.count(log.users().size()));
        all.put("Time zone", log.zone().getId());
        all.put("Warnings", String.join(" ", log.warnings()));
        return known(all);
    }

    private static Map<String, String> known(Map<String, String> all) {
        all.values().removeIf(String::isEmpty);
        all.replaceAll((name, value) -> Words.printable(value));
        return all;
    }
}
