package org.commglyph.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.commglyph.display.table.Listing;
import org.commglyph.trace.CallSite;
import org.commglyph.trace.Damage;
import org.commglyph.trace.SourceLine;
import org.commglyph.trace.Trace;
import org.commglyph.trace.text.Json;

/** The JSON that several commands share. */
final class CommonJson {
    private CommonJson() {}

    /** Adds the names of the ranks, if they are chares. */
    static Json.Fields withRows(Json.Fields json, Trace trace) {
        return trace.isByChare() ? json.add("rows", Json.array(trace.ranks(), trace::nameOf)) : json;
    }

    static void print(Json json, PrintWriter out) {
        json.print(out, true);
        out.println();
    }

    /** With the ranks whose calls are known, unless all are. */
    static void print(Json.Fields json, Trace trace, PrintWriter out) {
        trace.abridgement().ifPresent(own -> json.add("ranksInFull", own.ranksInFull()));
        print(json, out);
    }

    static Json ofSources(List<CallSite> sources) {
        return ofSources(sources, List.of());
    }

    /** After a wrapper's callers come its own calls. */
    static Json ofSources(List<CallSite> sources, List<CallSite> wrapped) {
        return Json.array(() -> Stream.concat(
                sources.stream().map(CommonJson::of), wrapped.stream().map(site -> of(site).add("inWrapper", true))));
    }

    static Json ofDamage(List<Damage> damage) {
        return Json.array(
                damage,
                each -> Json.object()
                        .add("kind", each.kind().id())
                        .add("count", each.count())
                        .add("first", each.first()));
    }

    /** An object for each row. */
    static Json of(Listing values) {
        return Json.array(() -> values.rows().get().map(row -> of(values, row)));
    }

    static Json of(Listing values, Listing.Row row) {
        Json.Fields json = Json.object();
        for (int at = 0; at < row.cells().size(); at++) {
            json.add(values.columns().get(at).key(), row.cells().get(at));
        }
        return json;
    }

    static Json.Fields of(CallSite site) {
        return Json.object()
                .add("function", Json.known(site.caller().name()))
                .add("file", Json.known(site.file()))
                .add("line", lineOf(site.call()))
                .add("functionLine", lineOf(site.caller().definition()));
    }

    private static Json lineOf(SourceLine place) {
        return Json.known(place.line() > 0 ? place.line() : -1);
    }
}
