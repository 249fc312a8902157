package org.commglyph.cli;

import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.plot.Plot;
import org.commglyph.chart.plot.Question;

/** A plot's numbers as JSON. */
record PlotJson(Question question, Plot plot) {

    JsonObject toJson() {
        Scope scope = plot.scope();
        JsonObject json = new JsonObject();
        json.addProperty("statistic", question.statistic().id());
        json.add("measure", Json.known(question.measure()));
        json.addProperty("fromNs", scope.from());
        json.addProperty("toNs", scope.to());
        json.add("filter", Json.known(scope.filter().label()));
        json.add("note", Json.known(plot.note()));
        json.add(question.statistic().id(), Json.of(plot.values()));
        Json.addRows(json, scope.trace());
        json.add("damage", Json.array(scope.run().damage(), Json::of));
        return json;
    }
}
