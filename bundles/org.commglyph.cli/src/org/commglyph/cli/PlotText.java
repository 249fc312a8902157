package org.commglyph.cli;

import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import java.io.PrintWriter;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.commglyph.analysis.profile.Scope;
import org.commglyph.chart.plot.Plot;
import org.commglyph.chart.plot.Question;
import org.commglyph.chart.plot.Values;
import org.commglyph.formats.io.Csv;

/** A plot's numbers for programs. An unknown value is null in JSON, and empty in CSV. */
record PlotText(Question question, Plot plot) {
    private static Optional<Object> known(Object cell) {
        return Optional.of(cell).filter(value -> !(value instanceof Double number && !Double.isFinite(number)));
    }

    JsonObject toJson() {
        Scope scope = plot.scope();
        JsonObject json = new JsonObject();
        json.addProperty("statistic", question.statistic().id());
        json.add("measure", Json.known(question.measure()));
        json.addProperty("fromNs", scope.from());
        json.addProperty("toNs", scope.to());
        json.add("filter", Json.known(scope.filter().label()));
        json.add("note", Json.known(plot.note()));
        json.add(
                question.statistic().id(), Json.array(plot.values().rows().get().toList(), this::of));
        if (scope.trace().isByChare()) {
            json.add(
                    "rows",
                    Json.array(
                            IntStream.range(0, scope.trace().ranks())
                                    .mapToObj(scope.trace()::nameOf)
                                    .toList(),
                            JsonPrimitive::new));
        }
        json.add("damage", Json.array(scope.run().damage(), Json::of));
        return json;
    }

    private JsonObject of(Values.Row row) {
        JsonObject json = new JsonObject();
        for (int at = 0; at < row.cells().size(); at++) {
            json.add(
                    plot.values().columns().get(at).key(),
                    known(row.cells().get(at))
                            .<JsonElement>map(cell -> cell instanceof Number number
                                    ? new JsonPrimitive(number)
                                    : new JsonPrimitive(cell.toString()))
                            .orElse(JsonNull.INSTANCE));
        }
        return json;
    }

    void printCsv(PrintWriter out) {
        if (!plot.values().columns().isEmpty()) {
            out.print(plot.values().columns().stream()
                    .map(Values.Column::key)
                    .collect(Collectors.joining(",", "", "\n")));
        }
        plot.values()
                .rows()
                .get()
                .forEach(row -> out.print(row.cells().stream()
                        .map(cell -> known(cell)
                                .map(value -> value instanceof String text ? Csv.text(text) : value.toString())
                                .orElse(""))
                        .collect(Collectors.joining(",", "", "\n"))));
    }
}
