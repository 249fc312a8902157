package org.commglyph.cli;

import org.commglyph.analysis.profile.Scope;
import org.commglyph.report.plot.Plot;
import org.commglyph.report.plot.Question;
import org.commglyph.trace.text.Json;

/** A plot's numbers as JSON. */
record PlotJson(Question question, Plot plot) {

    Json.Fields toJson() {
        Scope scope = plot.scope();
        Json.Fields json = Json.object()
                .add("statistic", question.statistic().id())
                .add("measure", Json.known(question.measure()))
                .add("fromNs", scope.from())
                .add("toNs", scope.to())
                .add("filter", Json.known(scope.filter().label()))
                .add("note", Json.known(plot.note()))
                .add(question.statistic().id(), CommonJson.of(plot.values()));
        CommonJson.addRows(json, scope.trace());
        json.add("damage", CommonJson.ofDamage(scope.run().damage()));
        return json;
    }
}
